import random
from fractions import Fraction

import pygame
import pytest

from tickwork import (
    Animation,
    AnimationEnded,
    AnimationEvent,
    Frames,
    Sprite,
    TickworkError,
    Time,
)

TICKS = [3, 1, 6, 2]
EVENTS = {0: "start", 1: ("hit", "flash"), 3: "end"}
SWING = Frames([5, 6, 5, 7], seconds=[n / 60 for n in TICKS], events=EVENTS)


def actor(game, **options):
    runs = {"swing": SWING, "idle": Frames([0, 1])}
    game.assets.add_sheet("hero", pygame.Surface((32, 4)), cell=(4, 4), animations=runs)
    return game.world.get(
        game.world.spawn(Sprite("hero"), Animation("swing", **options)), Animation
    )


def heard(game, ticks=1):
    names = []
    for _ in range(ticks):
        game.step()
        names += [event.name for event in game.world.events(AnimationEvent)]
    return names


@pytest.mark.parametrize("loop", [None, False])
def test_events_agree_with_a_walk_through_time_in_small_steps(game, loop):
    animation, rng = actor(game, loop=loop), random.Random(1)
    places = [place for place, ticks in enumerate(TICKS) for _ in range(4 * ticks)]
    names = [["start"], ["hit", "flash"], [], ["end"]]
    now, wanted = 0, ["start"]
    for tick in range(300):
        quarters = rng.choice([0, 1, 4, 4, 9, 130, -1, -4, -60]) if tick else 1
        if loop is False and now + quarters <= 0:
            continue  # from its very start, it would play from its end
        animation.speed = float(Fraction(quarters, 4))
        for _ in range(abs(quarters)):
            was, now = now, now + (1 if quarters > 0 else -1)
            now = now % 48 if loop is None else min(now, 48)
            if (place := places[min(now, 47)]) != places[min(was, 47)]:
                wanted += names[place]
        assert heard(game) == wanted
        assert animation.index == places[min(now, 47)]
        assert animation.finished == (now == 48 and quarters >= 0)
        wanted = []


def test_a_looping_run_plays_once_and_the_next_name_loops_again(game):
    animation = actor(game, loop=False)
    assert heard(game, 11) == ["start", "hit", "flash", "end"] and not animation.finished
    game.step()
    assert animation.finished and game.world.events(AnimationEnded) == [AnimationEnded(1, "swing")]
    assert not heard(game, 20) and (animation.finished, animation.index) == (True, 3)
    animation.restart()
    assert (animation.finished, animation.index, heard(game)) == (False, 0, ["start"])
    animation.name = "idle"
    game.step(13)
    assert (animation.loop, animation.finished, animation.index) == (None, False, 0)


def test_backwards_from_the_end(game):
    animation = actor(game, loop=False, speed=-1)
    assert heard(game, 20) == ["end", "hit", "flash", "start"] and animation.finished


def test_a_pause_repeats_nothing_and_a_head_start_skips_its_laps(game):
    actor(game, elapsed=5 * 0.2 + 3.5 / 60)
    game.resource(Time).scale = 0
    assert heard(game, 5) == ["hit", "flash"]


def test_a_save_at_any_tick_neither_loses_nor_repeats_an_event(game, tmp_path):
    actor(game)
    names = []
    for _ in range(23):
        game.save(tmp_path / "a.save")
        game.step(2)
        game.load(tmp_path / "a.save")
        names += heard(game)
    assert names == ["start", "hit", "flash", "end"] * 2


def test_runs_and_events_are_added_to_a_sheet_in_play(game):
    animation = actor(game)
    game.step()
    game.assets.add_events("hero", "swing", {1: "shout", 2: "rest"})
    assert heard(game, 5) == ["hit", "flash", "shout", "rest"]
    game.assets.add_animation("hero", "jab", Frames([7], events={0: "jab"}))
    animation.name = "jab"
    assert heard(game, 13) == ["jab"] * 3


def test_mistakes(game):
    actor(game)
    for call, words in [
        (lambda: Frames([4, 5], events={5: "hit"}), "places 0 to 1"),
        (lambda: Frames([4, 5], events=["hit"]), "by place"),
        (lambda: game.assets.add_events("hero", "swung", {0: "a"}), "'swing'"),
        (lambda: game.assets.add_animation("hero", "jab", Frames([8])), "frames 0 to 7"),
        (lambda: game.assets.add_animation("hera", "jab", Frames([0])), "'hero'"),
    ]:
        with pytest.raises(TickworkError, match=words):
            call()
