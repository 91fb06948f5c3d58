import math
from dataclasses import dataclass, field

import pygame
import pytest
from pytest import approx

import tickwork as tw
from tickwork import Body, Box, Fade, FadeEnded, Game, Position, Sprite, Text, Time


def bounce(t):
    for end, top, height in (1, 0, 0), (2, 1.5, 0.75), (2.5, 2.25, 0.9375), (3, 2.625, 0.984375):
        if t < end / 2.75:
            return 7.5625 * (t - top / 2.75) ** 2 + height


PENNER = {
    "back": lambda t: 1 + 2.70158 * (t - 1) ** 3 + 1.70158 * (t - 1) ** 2,
    "bounce": bounce,
    "elastic": lambda t: 2 ** (-10 * t) * math.sin((t * 10 - 0.75) * 2 * math.pi / 3) + 1,
}


def scene(*more):
    game = Game(size=(32, 32))
    return game, game.world, game.world.spawn(Position(), *more)


def trace(game, entity, ticks, kind=Position, name="x"):
    seen = []
    for _ in range(ticks):
        game.step()
        seen.append(getattr(game.world.get(entity, kind), name))
    return seen


def test_the_eases_are_penners_also_when_mixed():
    game, world, _ = scene()
    movers = {ease: world.spawn(Position()) for ease in PENNER}
    for ease, mover in movers.items():
        world.spawn(Fade(Position, "x", 100, entity=mover, seconds=1, ease=ease))
    for tick in range(1, 61):
        game.step()
        for ease, mover in movers.items():
            wanted = 100 if tick == 60 else approx(100 * PENNER[ease](tick / 60))
            assert world.get(mover, Position).x == wanted


@pytest.mark.parametrize(
    ("options", "wanted", "ends"),
    [
        ({"times": 2}, [1, 2, 3, 1, 2, 3, 3, 3, 3, 3], True),
        ({"yoyo": True}, [1, 2, 3, 2, 1, 0, 0, 0, 0, 0], True),
        ({"yoyo": True, "times": 3}, [1, 2, 3, 2, 1, 0, 1, 2, 3, 3], True),
        ({"loop": True}, [1, 2, 3, 1, 2, 3, 1, 2, 3, 1], False),
        ({"loop": True, "yoyo": True, "delay": 2 / 60}, [0, 0, 1, 2, 3, 2, 1, 0, 1, 2], False),
        ({"delay": 1.5 / 60, "start": 0}, [0, 0, 1.5, 2.5, 3, 3, 3, 3, 3, 3], True),
        ({"yoyo": True, "ease": "in"}, [1 / 3, 4 / 3, 3, 4 / 3, 1 / 3, 0, 0, 0, 0, 0], True),
    ],
)
@pytest.mark.parametrize("pace", [{"seconds": 0.05}, {"rate": 60}])
def test_runs(options, wanted, ends, pace):
    game, world, mover = scene()
    ended = []
    game.add_system(lambda: ended.extend(world.events(FadeEnded)))
    world.spawn(Fade(Position, "x", 3, entity=mover, **pace, **options))
    assert trace(game, mover, 10) == approx(wanted)
    assert (len(ended), world.count(Fade)) == (ends, not ends)


@pytest.mark.parametrize("scale", [0.25, 1, 3.5])
@pytest.mark.parametrize("first", [0.1, 0.11])
def test_delays_chain_the_fades_of_one_field(scale, first):
    game, world, mover = scene()
    ended = []
    world.on_remove(Fade, lambda entity, fade: ended.append(world.get(mover, Position).xy))
    world.spawn(Fade(Position, "x", -50, entity=mover, rate=100, delay=first))
    world.spawn(Fade(Position, "xy", (10, 20), entity=mover, seconds=first))
    game.resource(Time).scale = scale
    game.step(round(14 / scale))
    assert tuple(world.get(mover, Position).xy) == approx((10 - 100 * (14 / 60 - first), 20))
    assert len(ended) == 1


def test_a_pause_holds_a_delay_unless_it_is_in_real_time():
    game, world, mover = scene()
    world.spawn(Fade(Position, "x", 5, entity=mover, seconds=0, delay=0.05))
    world.spawn(Fade(Position, "y", 5, entity=mover, seconds=0, delay=0.05, real_time=True))
    game.resource(Time).scale = 0
    game.step(9)
    assert world.get(mover, Position).xy == (0, 5)
    game.resource(Time).scale = 1
    assert trace(game, mover, 4) == [0, 0, 0, 5]


def test_a_delayed_fade_reports_a_mistake_at_once_and_goes_quietly_with_its_component():
    game, world, mover = scene(Sprite.box(2, 2))
    world.spawn(Fade(Sprite, "alpha", 0, entity=mover, seconds=1, delay=9))
    game.step()
    world.remove(mover, Sprite)
    game.step()
    assert not world.count(Fade)
    world.spawn(Fade(Sprite, "alpha", 0, entity=mover, seconds=1, delay=9))
    with pytest.raises(tw.TickworkError, match="no Sprite"):
        game.step()


@dataclass
class Paint:
    colour: pygame.Color = field(default_factory=lambda: pygame.Color(0, 0, 0))
    plain: tuple[int, int, int] = (0, 0, 0)


@pytest.mark.parametrize("ease", ["back", "elastic"])
@pytest.mark.parametrize(
    ("kind", "name", "start", "to", "limit"),
    [
        (Sprite, "alpha", 0, 0.95, 1),
        (Sprite, "alpha", 1, 0, 0),
        (Sprite, "scale", 1, 0, 0),
        (Text, "alpha", 0, 0.95, 1),
        (Text, "size", 90, 3, 1),
        (Sprite, "frame", 9, 3, 3),
    ],
)
def test_overshoot_stops_at_a_fields_limit(ease, kind, name, start, to, limit):
    game, world, mover = scene(Sprite.box(2, 2), Text("a"))
    world.spawn(Fade(kind, name, to, entity=mover, seconds=0.5, ease=ease, start=start))
    free = [start + (to - start) * PENNER[ease](tick / 30) for tick in range(1, 30)]
    wanted = [(min if to > start else max)(each, limit) for each in free]
    whole = name in ("size", "frame")
    assert trace(game, mover, 30, kind, name) == approx([*wanted, to], abs=0.5 if whole else 1e-6)


@pytest.mark.parametrize(
    ("kind", "name"), [(Sprite, "tint"), (Text, "colour"), (Paint, "colour"), (Paint, "plain")]
)
def test_each_channel_of_a_colour_overshoots_by_itself(kind, name):
    game, world, mover = scene(Sprite.box(2, 2), Text("a"), Paint())
    options = {"seconds": 0.5, "ease": "back", "start": (0, 255, 0)}
    world.spawn(Fade(kind, name, (255, 0, 100), entity=mover, **options))
    assert tuple(trace(game, mover, 17, kind, name)[-1])[:3] == (255, 0, 110)


def test_a_save_at_any_tick_goes_on_alike(tmp_path):
    def build():
        game, world, mover = scene()
        world.spawn(Fade(Position, "x", 9, entity=mover, rate=99, ease="elastic", yoyo=True))
        world.spawn(Fade(Position, "xy", (1, 5), entity=mover, seconds=0.07, delay=0.11, times=2))
        return game

    wanted, game = trace(build(), 1, 18), build()
    for x in wanted:
        game.save(tmp_path / "a.save")
        (game := build()).load(tmp_path / "a.save")
        assert trace(game, 1, 1) == [x]


@pytest.mark.parametrize("yoyo", [True, False])
def test_a_looping_platform_carries_its_rider_and_never_flings_it(yoyo):
    game = Game()
    world, game.resource(tw.Physics).gravity = game.world, (0, 900)
    lift = world.spawn(Position(100, 300), Body(Box(400, 10), mass=0))
    rider = world.spawn(Position(100, 287), Body(Box(16, 16)), tw.Platformer())
    world.spawn(Fade(Position, "x", 130, entity=lift, seconds=0.5, delay=0.5, loop=True, yoyo=yoyo))
    seen = trace(game, rider, 90)
    assert [seen[29], seen[59], seen[89]] == approx([100, 130, 100 if yoyo else 160], abs=2)


@pytest.mark.parametrize(
    ("options", "word"),
    [
        ({"times": 0}, "times"),
        ({"times": 2, "loop": True}, "loop"),
        ({"delay": -1}, "delay"),
        ({"seconds": 0, "loop": True}, "seconds"),
        ({"ease": "bonce"}, "'bounce'"),
        ({"yoyo": True}, "start="),
    ],
)
def test_mistakes(options, word):
    with pytest.raises(tw.TickworkError, match=word):
        Fade(tw.Audio, "master_volume", 0, **{"seconds": 1} | options)
