"""The point of a contact that pymunk gives none for."""

import math

import numpy as np
import pygame
import pytest
from pytest import approx

from tickwork import Body, Box, Circle, Polygon, Position, Terrain, Tilemap, Velocity


def sensor(world, x, y, shape, *more):
    return world.spawn(Position(x, y), Body(shape, mass=0, sensor=True), *more)


def lay(game, kind):
    """Something solid from (96, 72) to (104, 80), whose Position is at the origin."""
    if kind == "terrain":
        land = pygame.Surface((160, 160), pygame.SRCALPHA)
        land.fill("red", (96, 72, 8, 8))
        game.assets.add("land", land)
        return game.world.spawn(Terrain("land"))
    if kind == "body":
        return game.world.spawn(Position(), Body(Box(8, 8, offset=(100, 76)), mass=0))
    grid = np.zeros((20, 20), int)
    grid[9, 12] = 1
    return game.world.spawn(Tilemap(grid, tile_size=8))


@pytest.mark.parametrize("kind", ["tiles", "terrain", "body"])
@pytest.mark.parametrize(
    ("place", "shape", "low", "high"),
    [
        ((98, 70), Circle(4), (96, 72), (102, 74)),
        ((98, 70), Box(6, 6), (96, 72), (101, 73)),
        ((0, 70), Box(200, 6), (96, 72), (100, 73)),
        ((60, 60), Box(100, 100), (96, 72), (104, 80)),
        ((99, 75), Circle(1), (99, 75), (99, 75)),
        (
            (0, 0),
            Polygon([(0, 0), (99, 0), (99, 74), (97, 74), (97, 2), (0, 2)]),
            (97, 72),
            (99, 74),
        ),
    ],
)
def test_the_point_is_in_both_even_after_a_load(
    game, physics, tmp_path, kind, place, shape, low, high
):
    solid, probe = lay(game, kind), sensor(game.world, *place, shape)
    game.step()
    (touch,) = physics.contacts(probe)
    assert tuple(touch.point) == approx(tuple(np.clip(touch.point, low, high)), abs=0.2)
    assert [each.point for each in physics.touching(solid)] == [touch.point]
    game.save(tmp_path / "save")
    game.load(tmp_path / "save")
    assert [each.point for each in physics.contacts(probe)] == [touch.point]


@pytest.mark.parametrize("kind", ["tiles", "terrain", "body"])
def test_a_separation_is_at_the_side_that_was_left(game, physics, kind):
    lay(game, kind)
    probe = sensor(game.world, 100, 76, Circle(2), Velocity())
    game.step()
    game.world.get(probe, Velocity).x = 3000
    game.step()
    assert [tuple(each.point) for each in physics.separations(probe)] == [approx((104, 76), abs=1)]


def test_a_wall_of_the_enclosure(game, world, physics):
    physics.enclose((0, 0, 100, 100))
    probe = sensor(world, 98, 40, Circle(4))
    game.step()
    assert [tuple(each.point) for each in physics.contacts(probe)] == [approx((101, 40))]


def test_moving_a_body_in_the_loop_does_not_move_its_other_contacts(game, world, physics):
    ball = world.spawn(Position(50, 50), Body(Circle(5)))
    sensor(world, 44, 50, Circle(3))
    sensor(world, 56, 50, Circle(3))
    game.step()
    for touch in physics.contacts(ball):
        assert math.dist(touch.point, (50, 50)) == approx(4)
        world.get(ball, Position).teleport(900, 900)
