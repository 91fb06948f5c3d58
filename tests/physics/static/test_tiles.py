import numpy as np
import pytest

from tickwork import (
    Body,
    Box,
    Circle,
    Game,
    Polygon,
    Position,
    TickworkError,
    Tile,
    Tilemap,
    Velocity,
)


@pytest.fixture(autouse=True)
def gravity(physics):
    physics.gravity = (0, 900)


@pytest.mark.parametrize(
    ("tile", "y"),
    [
        (Tile(), -4),
        (Tile(one_way=True), -4),
        (Tile(solid=False), 12),
        (Tile(slope=(0.5, 0.5)), 4),
        (Tile(Box(16, 4, offset=(0, 6))), 8),
        (Tile(Circle(5)), -1),
        (Tile(Polygon([(-8, -8), (-6, 2), (6, 2), (8, -8), (8, 8), (-8, 8)])), 6),
    ],
)
def test_a_ball_rests_on_each_kind_of_tile(game, world, physics, tile, y):
    level = world.spawn(Position(100, 0), Tilemap([[2], [1]], tile_size=16, tiles={2: tile}))
    ball = world.spawn(Position(108, -30), Body(Circle(4)))
    game.step(50)
    assert world.get(ball, Position).y == pytest.approx(y, abs=0.3)
    assert [contact.b for contact in physics.touching(ball)] == [level]


@pytest.mark.parametrize("shape", [Box(10, 10), Circle(5)])
@pytest.mark.parametrize("x", [24, 32])
def test_one_way_tiles_are_jumped_through_and_landed_on(game, world, shape, x):
    tiles = {1: Tile(one_way=True), 2: Tile(one_way=True, friction=2)}
    world.spawn(Tilemap([[1, 1, 2, 2]], tile_size=16, tiles=tiles))
    body = world.spawn(Position(x, 40), Velocity(0, -400), Body(shape))
    game.step(70)
    at = world.get(body, Position)
    assert (at.x, at.y) == pytest.approx((x, -5), abs=0.3)


def test_a_tile_has_its_own_grip_and_bounce(game, world):
    tiles = {1: Tile(friction=0.4), 2: Tile(elasticity=0.5)}
    world.spawn(Tilemap([[2] + [1] * 40], tile_size=16, tiles=tiles))
    box = world.spawn(Position(40, -3), Velocity(200, 0), Body(Box(20, 6), friction=0.5))
    ball = world.spawn(Position(8, -104), Body(Circle(4), elasticity=1))
    game.step(43)
    assert world.get(ball, Position).y == pytest.approx(-4 - 25, abs=3)
    game.step(40)
    assert world.get(box, Position).x - 40 == pytest.approx(200**2 / (2 * 0.2 * 900), rel=0.03)


def test_a_huge_map_is_built_near_bodies_and_rebuilt_near_changes(game, world, physics):
    grid = np.ones((1000, 1000), int)
    grid[:500] = 0
    tilemap = world.get(world.spawn(Tilemap(grid, tile_size=16)), Tilemap)
    near, far = (world.spawn(Position(x, 7995), Body(Box(10, 10))) for x in (8072, 1000))
    game.step(60)
    before = set(physics.space.shapes)
    assert len(before) < 12
    tilemap.set(*tilemap.cell(8072, 8001), 0)
    game.step(40)
    assert [world.get(e, Position).y for e in (near, far)] == pytest.approx([8011, 7995], abs=0.3)
    assert len(before - set(physics.space.shapes)) == 1


def test_changed_tiles_come_back_from_a_save(game, world, tmp_path):
    level = world.spawn(Tilemap([[1, 1], [1, 1]], tile_size=16))
    world.get(level, Tilemap).set(1, 0, 0)
    game.save(tmp_path / "save")
    new = Game(size=game.size)
    new.load(tmp_path / "save")
    assert new.world.get(level, Tilemap).grid.tolist() == [[1, 0], [1, 1]]
    ball = new.world.spawn(Position(24, -10), Body(Circle(4)))
    new.step(40)
    assert new.world.get(ball, Position).y == pytest.approx(12, abs=0.3)
    world.get(level, Tilemap).sheet = "bricks"
    with pytest.raises(TickworkError, match="no image 'bricks'"):
        game.save(tmp_path / "save")


def test_what_stood_on_a_killed_map_falls(game, world):
    level = world.spawn(Tilemap([[1]], tile_size=16))
    box = world.spawn(Position(8, -5), Body(Box(10, 10)))
    game.step(60)
    world.kill(level)
    game.step(30)
    assert world.get(box, Position).y > 50
