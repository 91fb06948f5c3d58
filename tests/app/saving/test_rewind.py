import pygame
import pytest

from tickwork import (
    Body,
    Game,
    Input,
    Lifetime,
    Position,
    Random,
    Sprite,
    TickworkError,
    Velocity,
    World,
)
from tickwork.state.history import History


def rain(world: World, random: Random):
    look = Sprite.disc(2, "white"), Body(hits=()), Lifetime(0.2)
    world.spawn(Position(random.uniform(0, 640), 0), Velocity(3, 90, spin=50), look)


def build(**options):
    game = Game(renderer="sdl", **options)
    game.add_system(rain)
    return game


def play(game, ticks):
    """The checksum now and after each tick."""
    sums = [game.checksum()]
    for _ in range(ticks):
        game.step()
        sums.append(game.checksum())
    return sums


def test_saving_changes_nothing_and_every_load_goes_on_alike(tmp_path):
    expected = play(build(), 40)
    game = build()
    game.step(20)
    game.save(tmp_path / "save")
    assert play(game, 20) == expected[20:]
    for loader in (game, game, build()):
        loader.load(tmp_path / "save")
        assert play(loader, 20) == expected[20:]


def test_restart_undoes_everything_since_the_game_was_built():
    game = build()
    game.restart()
    hero = game.world.spawn(Position())
    expected = play(game, 15)
    game.move(hero, "cave")
    game.push("pause")
    game.restart()
    assert play(game, 15) == expected


def test_rewind_lands_on_the_checksum_and_goes_on_as_before():
    game = build(rewind=1)
    sums = play(game, 30)
    for ticks, lands in ((0, 30), (1, 29), (12, 17)):
        assert game.rewind(ticks) == ticks
        assert game.checksum() == sums[lands]
    assert play(game, 13) == sums[17:]
    assert game.rewind(999) == 30
    assert game.checksum() == sums[0]
    assert game.rewind(1) == 0


def test_rewind_held_in_a_system_goes_back_each_tick_then_holds_still():
    game = build(rewind=0.1)
    sums = play(game, 20)
    game.add_system(lambda _: game.rewind(2))
    assert play(game, 5) == [sums[tick] for tick in (20, 18, 16, 14, 14, 14)]


def test_two_rewinds_in_a_tick_add_up():
    game = build(rewind=1)
    sums = play(game, 20)

    def twice():
        assert (game.rewind(5), game.rewind(2)) == (5, 2)

    game.add_system(twice)
    game.step()
    game.remove_system(twice)
    assert play(game, 4) == sums[13:18]
    game.rewind(6)
    assert game.checksum() == sums[11]


def test_a_load_drops_the_history(tmp_path):
    game, went = build(rewind=1), []
    game.step(5)
    game.save(tmp_path / "save")
    saved = game.checksum()
    game.step(5)
    game.add_system(lambda _: (game.load(tmp_path / "save"), went.append(game.rewind(1))))
    game.step()
    assert (went, game.rewind(1), game.checksum()) == ([0], 0, saved)


def test_rewind_needs_a_history():
    with pytest.raises(TickworkError, match=r"Game\(rewind="):
        Game().rewind(1)


def test_the_history_keeps_the_newest_states_that_fit_its_budget():
    history = History(100, budget=1000)
    for tick in range(50):
        history.keep(tick, bytes([tick]) * 300, 300)
    assert (history.oldest, history.bytes, history.at(48)) == (47, 900, bytes([48]) * 300)


def key(kind, letter):
    scancode = getattr(pygame, f"KSCAN_{letter.upper()}")
    pygame.event.post(pygame.event.Event(kind, key=ord(letter), scancode=scancode, mod=0))


@pytest.mark.parametrize("how", ["load", "rewind"])
def test_in_a_window_held_input_comes_from_the_devices_again(how, tmp_path):
    game, seen = build(rewind=1, tick_rate=30), []

    def script(keys: Input):
        seen.append((keys.held("a"), keys.held("b"), keys.pressed("b")))
        if seen[-1] == (False, False, False):
            key(pygame.KEYDOWN, "a")
        elif keys.held("a") and not keys.pressed("a"):
            game.save(tmp_path / "save")
            key(pygame.KEYUP, "a")
            key(pygame.KEYDOWN, "b")
        elif keys.pressed("b"):
            game.load(tmp_path / "save") if how == "load" else game.rewind(1)
        elif keys.held("b"):
            game.quit()

    game.add_system(script)
    game.run(ticks=40)
    assert seen[-3:] == [(True, False, False), (False, True, True), (False, True, False)]
