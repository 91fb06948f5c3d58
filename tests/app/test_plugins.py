"""`add_plugin`, `needs=` and `EVERY_ROOM`."""

from dataclasses import dataclass

import pytest

import tickwork as tw
from tickwork import EVERY_ROOM, Game, Position, TickworkError, World


@dataclass
class Gust:
    force: float = 1


@dataclass
class Gale(Gust): ...


class Wet: ...


def test_a_plugin_is_added_once_to_each_game():
    calls = []

    def one(game):
        calls.append(game)
        game.add_plugin(other)

    def other(game):
        game.add_plugin(one)

    games = [Game(), Game()]
    for game in games:
        game.add_plugin(one, one)
        game.add_plugin(other)
        game.step()
        game.restart()
        game.add_plugin(one)
    assert calls == games


def test_a_plugin_cannot_be_added_in_a_tick():
    game, calls = Game(), []
    game.add_system(lambda: game.add_plugin(calls.append))
    with pytest.raises(TickworkError, match="plugin"):
        game.step()
    assert not calls


def test_nor_in_a_hook_at_the_end_of_one():
    game, calls = Game(), []
    game.world.on_remove(Wet, lambda *_: game.add_plugin(calls.append))
    game.world.kill(game.world.spawn(Wet()))
    with pytest.raises(TickworkError, match="plugin"):
        game.step()
    assert not calls


def test_a_plugin_that_raises_can_be_tried_again():
    game, tries = Game(), []

    def flaky(game):
        tries.append(game)
        if len(tries) == 1:
            raise KeyError("no art")

    with pytest.raises(KeyError, match="no art"):
        game.add_plugin(flaky)
    game.add_plugin(flaky)
    game.add_plugin(flaky)
    assert len(tries) == 2


@pytest.mark.parametrize("mistake", [None, "weather", tw, Gust, lambda: None, lambda _: (yield)])
def test_what_is_no_plugin_is_refused(mistake):
    with pytest.raises(TickworkError, match="plugin"):
        Game().add_plugin(mistake)


def watched(needs, **how):
    """A game, and a function that ticks it and says where the system ran."""
    game, ran = Game(rewind=1), []

    def system(world: World):
        ran.append(world.name)

    def tick():
        ran.clear()
        game.step()
        return ran

    game.add_system(system, needs=needs, **how)
    return game, tick


@pytest.mark.parametrize("cls", [Gust, Wet, Position])
def test_a_system_runs_while_its_room_has_what_it_needs(cls):
    game, tick = watched(cls)
    game.room("cave").spawn(cls())
    assert not tick()
    entity = game.world.spawn(cls())
    assert tick() == ["main"]
    game.world.remove(entity, cls)
    assert not tick()
    game.world.add(entity, cls())
    assert tick()
    game.world.kill(entity)
    assert not tick()


@pytest.mark.parametrize("cls", [Gust, Wet])
def test_any_of_several_is_enough(cls):
    game, tick = watched([Gust, Wet])
    game.world.spawn(Position())
    assert not tick()
    game.world.spawn(cls())
    assert tick() == ["main"]


def test_a_subclass_counts_as_its_base():
    game, tick = watched(Gust)
    game.world.spawn(Gale())
    assert tick()
    game, tick = watched(Gale)
    game.world.spawn(Gust())
    assert not tick()


def test_what_an_earlier_system_spawns_counts_in_that_tick():
    game, tick = watched(Gust, after=tw.PhysicsSolve)
    game.add_system(lambda world: world.spawn(Gust()))
    assert tick()


def test_an_event_counts_for_as_long_as_it_can_be_read():
    game, tick = watched(Gust)
    seen = []
    game.add_system(lambda world: seen.append(bool(world.events(Gust))))
    game.world.emit(Gust())
    assert [bool(tick()) for _ in range(3)] == seen
    assert seen.count(True) == 1


def test_when_is_not_asked_meanwhile():
    _, tick = watched(Gust, when=lambda: 1 / 0)
    assert not tick()


def test_needs_follows_a_load_a_rewind_a_restart_and_a_move(tmp_path):
    game, tick = watched(Gust)
    assert not tick()
    entity = game.world.spawn(Gust())
    game.save(path := tmp_path / "gust.save")
    game.restart()
    assert not tick()
    game.load(path)
    assert tick()
    game.move(entity, "cave")
    assert not tick()
    game.enter("cave")
    assert tick() == ["cave"]
    game.rewind(3)
    assert tick() == ["main"]


@pytest.mark.parametrize("needs", [(), Gust(), "Gust", [Gust, None], tw.Time])
def test_a_need_that_could_never_be_met_is_refused(needs):
    with pytest.raises(TickworkError, match="needs"):
        watched(needs)


@pytest.mark.parametrize(("room", "in_menu"), [(EVERY_ROOM, ["menu"]), (None, [])])
def test_every_room_includes_pushed_ones(room, in_menu):
    game, tick = watched(None, room=room)
    game.enter("new")
    assert tick() == ["new"]
    game.push("menu")
    assert tick() == in_menu


def test_a_pushed_room_needs_its_own():
    game, tick = watched(Gust, room=EVERY_ROOM)
    game.world.spawn(Gust())
    game.push("menu")
    assert not tick()
    game.world.spawn(Gust())
    assert tick() == ["menu"]
