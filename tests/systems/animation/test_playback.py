from fractions import Fraction

import pygame
import pytest

from tickwork import Animation, AnimationEnded, Frames, Sprite, TickworkError, Time

RUNS = {
    "walk": Frames([1, 2, 3], seconds=0.1),
    "die": Frames([4, 5], seconds=0.1, loop=False),
    "uneven": Frames([0, 1, 2], seconds=[1 / 60, 0.1, 2 / 60]),
    "blink": Frames([6, 7], seconds=0.25, loop=False),
}


def actor(game, name, **options):
    game.assets.add_sheet("hero", pygame.Surface((32, 4)), cell=(4, 4), animations=RUNS)
    entity = game.world.spawn(Sprite("hero"), Animation(name, **options))
    return entity, game.world.get(entity, Sprite), game.world.get(entity, Animation)


def film(game, sprite, ticks):
    return "".join(game.step() or str(sprite.frame) for _ in range(ticks))


def endings(game, ticks):
    found = []
    for tick in range(1, ticks + 1):
        game.step()
        found += [(tick, event) for event in game.world.events(AnimationEnded)]
    return found


@pytest.mark.parametrize(
    ("scale", "speed"), [("1", "1"), ("0.3", "1"), ("1", "1.7"), ("1", "-1"), ("2", "23")]
)
def test_a_loop_never_drifts(game, scale, speed):
    _, sprite, _ = actor(game, "walk", speed=float(speed))
    game.resource(Time).scale = float(scale)
    per_tick = Fraction(scale) * Fraction(speed) / 6
    expected = "".join("123"[tick * per_tick // 1 % 3] for tick in range(1, 2001))
    assert film(game, sprite, 2000) == expected


def test_frames_of_different_lengths_never_drift(game):
    assert film(game, actor(game, "uneven")[1], 900) == "111111220" * 100


def test_one_that_does_not_loop_holds_its_last_frame_and_says_so_once(game):
    entity, sprite, animation = actor(game, "die")
    assert endings(game, 30) == [(12, AnimationEnded(entity, "die"))]
    assert sprite.frame == 5
    animation.restart()
    assert film(game, sprite, 7) == "4444455"
    assert endings(game, 30) == [(5, AnimationEnded(entity, "die"))]


@pytest.mark.parametrize("ticks", [1, 2, 3, 6, 12, 15, 30])
def test_played_backwards_it_ends_at_its_first_frame(game, ticks):
    entity, sprite, _ = actor(game, "blink", speed=-1, elapsed=ticks / 60)
    assert endings(game, 40) == [(ticks, AnimationEnded(entity, "blink"))]
    assert sprite.frame == 6


def test_only_a_new_name_restarts_it(game):
    _, sprite, animation = actor(game, "walk")
    game.step(7)
    animation.name = "walk"
    assert film(game, sprite, 5) == "22223"
    animation.name = "die"
    assert film(game, sprite, 6) == "444445"


def test_while_not_playing_the_game_sets_the_frame(game):
    _, sprite, animation = actor(game, "walk", playing=False)
    sprite.frame = 7
    assert film(game, sprite, 8) == "77777777"
    animation.playing = True
    assert film(game, sprite, 6) == "111112"


def test_a_replaced_sheet_brings_its_own_runs(game):
    _, sprite, _ = actor(game, "walk")
    game.step()
    runs = {"walk": Frames([0])}
    game.assets.add_sheet("hero", pygame.Surface((4, 4)), cell=(4, 4), animations=runs)
    assert film(game, sprite, 2) == "00"


def test_an_unknown_run_names_the_entity_and_the_nearest(game):
    entity, _, _ = actor(game, "wlak")
    with pytest.raises(TickworkError, match=f"entity {entity}: .*'wlak'.*'walk'"):
        game.step()


def test_a_run_that_does_not_loop_plays_backwards_from_its_end(game, tmp_path):
    run = {"open": Frames([0, 1, 2, 3], seconds=2 / 60, loop=False)}
    game.assets.add_sheet("door", pygame.Surface((16, 4)), cell=(4, 4), animations=run)
    door = game.world.spawn(Sprite("door"), Animation("open", speed=-1))
    for _ in range(2):
        frames, ends = "", 0
        for _ in range(12):
            frames += film(game, game.world.get(door, Sprite), 1)
            ends += len(game.world.events(AnimationEnded))
            game.save(tmp_path / "save")
            game.load(tmp_path / "save")
        assert (frames, ends) == ("332211000000", 1)
        game.world.get(door, Animation).restart()
