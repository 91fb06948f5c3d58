"""Whatever finds its way keeps to the track of an AxisLock."""

import numpy as np
import pytest

import tickwork as tw
from tickwork.testing import Script, assert_no_hidden_state, play

LAYOUTS = [None, "isometric", "pointy_hex", "flat_hex"]
MOVERS = ["chase", "walk", "selected"]


def build(mover, layout=None, wall=False, lock="y"):
    """A mover in cell (2, 4), with a goal that is 100 pixels to the right and 30 down."""
    game = tw.Game()
    tilemap = tw.Tilemap(np.zeros((12, 12), int), tile_size=16, layout=layout)
    x, y = tilemap.centre(2, 4)
    if wall:
        tilemap.set(*tilemap.cell(x + 48, y + 2), 1)
    game.world.spawn(tilemap)
    target = game.world.spawn(tw.Position(x + 100, y + 32))
    parts = {
        "chase": tw.Chase(target, speed=120),
        "body": (tw.Chase(target, speed=120), tw.Body(tw.Circle(4))),
        "walk": tw.Walk(x + 100, y + 32, speed=120),
        "selected": tw.Selected(speed=120),
    }
    entity = game.world.spawn(tw.Position(x, y + 2), parts[mover], tw.AxisLock(**{lock: True}))
    return game, entity, (x, y + 2)


@pytest.mark.parametrize("mover", ["chase", "body", "walk"])
@pytest.mark.parametrize(("lock", "moved"), [("y", (100, 0)), ("x", (0, 30))])
def test_it_draws_level_with_its_goal_at_full_speed(mover, lock, moved):
    game, entity, start = build(mover, lock=lock)
    game.step(sum(moved) // 2 + 12 * (mover == "body"))
    at = game.world.get(entity, tw.Position)
    assert tuple(at.xy - start) == pytest.approx(moved, abs=1 if mover == "body" else 1e-9)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("mover", MOVERS)
def test_a_wall_on_the_track_stops_it(mover, layout):
    game, entity, (x, y) = build(mover, layout, wall=True)
    play(game, Script().hold("right", "down", ticks=60))
    at = game.world.get(entity, tw.Position)
    assert at.y == y and 20 < at.x - x < 48
    assert not game.world.has(entity, tw.Walk)


@pytest.mark.parametrize("mover", ["chase", "walk"])
def test_a_lock_may_come_and_go_on_the_way(mover):
    game, entity, (x, y) = build(mover, wall=True)
    at, lock = game.world.get(entity, tw.Position), game.world.get(entity, tw.AxisLock)
    lock.y = False
    game.step(5)
    lock.y, held = True, at.y
    game.step(5)
    assert at.y == held
    lock.y = False
    game.step(70)
    assert tuple(at.xy) == pytest.approx((x + 100, y + 30))


def test_a_walk_reaches_only_a_goal_on_its_track():
    game = tw.Game()
    for y in 0, 9:
        game.world.spawn(tw.Position(), tw.Walk(6, y, speed=120), tw.AxisLock(y=True))
    game.step(3)
    assert [each.reached for each in game.world.events(tw.Arrived)] == [True, False]


def test_fellows_do_not_jostle_it_off():
    game, entity, (x, y) = build("chase")
    target = game.world.get(entity, tw.Chase).target
    game.world.spawn_many(6, tw.Position(x + 3, y - 2), tw.Chase(target, speed=120))
    game.step(60)
    assert game.world.get(entity, tw.Position).y == y


@pytest.mark.parametrize("mover", ["chase", "body", "walk"])
def test_a_save_holds_it(mover):
    assert_no_hidden_state(lambda: build(mover)[0], Script().wait(12), every=5)
