import numpy as np
import pytest

import tickwork as tw
from tickwork import Body, Box, Circle, Hitbox, Polygon, Position

ELL = Polygon([(-20, -20), (0, -20), (0, 0), (20, 0), (20, 20), (-20, 20)], offset=(4, 0))
SHAPES = [Circle(12, offset=(5, -3)), Box(40, 8, offset=(0, 6)), ELL]


@pytest.mark.parametrize("shape", [None, *SHAPES])
def test_a_hitbox_is_met_where_a_body_of_its_shape_would_be(shape):
    boxes, bodies, chance = tw.Game(), tw.Game(), np.random.default_rng(0)
    for i, (x, y) in enumerate(np.ndindex(4, 3)):
        at = Position(90 * x, 90 * y, angle=chance.uniform(0, 360))
        boxes.world.spawn(at, Hitbox(SHAPES[i % 3]))
        bodies.world.spawn(at, Body(SHAPES[i % 3], mass=0))
    met = 0
    for y0, y1, angle in chance.uniform(-60, 260, (25, 3)):
        line = (-90, y0), (300, y1), shape
        assert boxes.resource(tw.Physics).cast(*line) is None
        ours = boxes.resource(tw.Physics).cast(*line, angle=angle, hitboxes=True)
        theirs = bodies.resource(tw.Physics).cast(*line, angle=angle)
        assert (ours and ours.entity) == (theirs and theirs.entity)
        if ours:
            met += 1
            found, expected = ((e.fraction, *e.point, *e.normal) for e in (ours, theirs))
            assert found == pytest.approx(expected, abs=1e-6)
    assert met > 10


def test_the_nearest_wins_and_the_ignored_killed_and_overlaid_are_passed():
    game = tw.Game()
    world, physics, box = game.world, game.resource(tw.Physics), Hitbox(Box(10, 10))
    shooter, near, far = (world.spawn(Position(x, 0), box) for x in (0, 100, 300))
    wall = world.spawn(Position(200, 0), Body(Box(10, 10), mass=0), Hitbox(Box(300, 10)))
    world.spawn(Position(30, 0), box, tw.Overlay())

    def first(*ignore, **options):
        return physics.cast((0, 0), (400, 0), ignore=ignore, hitboxes=True, **options)

    assert (first().entity, first().fraction) == (shooter, 0)
    assert (first(shooter).entity, first(shooter).point) == (near, (95, 0))
    world.kill(near)
    assert (first(shooter).entity, first(shooter).point) == (wall, (195, 0))
    assert first(shooter, hits=[]).entity == far
