"""Sensor tiles."""

import random

import pytest
from pytest import approx

from tickwork import (
    Body,
    Box,
    Circle,
    Game,
    Physics,
    Platformer,
    Position,
    TickworkError,
    Tile,
    Tilemap,
    Velocity,
)

TILES = {
    2: Tile(sensor=True),
    3: Tile(Box(16, 4, offset=(0, 6)), sensor=True),
    4: Tile(one_way=True),
}


def stage(grid, at=(0, 0), **options):
    game = Game(max_entities=99)
    ground = game.world.spawn(Position(*at), Tilemap(grid, tile_size=16, tiles=TILES, **options))
    return game, game.resource(Physics), ground


def cells(physics, entity):
    return [(tile.column, tile.row, tile.number) for tile in physics.tiles_touching(entity)]


def test_a_disc_is_in_the_tiles_that_are_nearer_than_its_radius():
    dice = random.Random(1)
    grid = [[dice.choice([0, 2, 2, 2, 3]) for _ in range(20)] for _ in range(20)]
    game, physics, _ = stage(grid, (100, -50))
    ball = game.world.spawn(Position(), Body(Circle(19)))
    for _ in range(40):
        x, y = dice.uniform(-20, 340), dice.uniform(-20, 340)
        game.world.get(ball, Position).teleport(100 + x, y - 50)
        near = [
            (c, r, n)
            for r, row in enumerate(grid)
            for c, n in enumerate(row)
            for dx in [max(16 * c - x, x - 16 * c - 16, 0)]
            for dy in [max(16 * r + 12 * (n == 3) - y, y - 16 * r - 16, 0)]
            if n and dx * dx + dy * dy < 19 * 19
        ]
        assert cells(physics, ball) == near


def test_a_body_passes_through_with_one_contact_and_one_parting(tmp_path):
    game, physics, ground = stage([[0], [2], [2], [2], [0], [0], [4]])
    ball = game.world.spawn(Position(8, 0), Velocity(0, 120), Body(Circle(3)))
    heard = []
    for tick in range(40):
        game.step()
        heard += [("in", c.point.y) for c in physics.contacts(ball, ground)]
        heard += [("out", 0) for _ in physics.separations(ball, ground)]
        assert any(physics.touching(ball, Tilemap)) == (6 <= tick <= 32)
        if tick == 15:
            game.save(tmp_path / "slot")
            game.load(tmp_path / "slot")
    assert heard == [("in", approx(16.5, abs=1)), ("out", 0)]
    assert game.world.get(ball, Velocity).y == 120
    assert physics.cast((8, 0), (8, 70), ignore=ball) is None
    assert physics.cast((8, 0), (8, 70), sensors=True).point.y == approx(16)
    game.world.add(ball, Position(8, 120), Velocity(0, -120))
    for _ in range(20):  # up through the platform of the same map, which is no touch
        game.step()
        assert not any(physics.touching(ball, ground))


def test_spikes_on_the_floors_own_map_are_felt_and_do_not_trip():
    game, physics, ground = stage([[0, 0, 3, 0, 0, 0], [1] * 6])
    hero = game.world.spawn(Position(8, 6), Body(Box(10, 20)), Platformer(run_speed=60, move=1))
    at = game.world.get(hero, Position)
    for tick in range(55):
        game.step()
        assert cells(physics, hero) == [(2, 0, 3)] * (27 < at.x < 53)
        assert tick < 3 or game.world.get(hero, Velocity).xy == approx((60, 0))
    game.world.get(ground, Tilemap).set(3, 0, 2)
    assert cells(physics, hero) == [(3, 0, 2)]
    game.world.get(hero, Body).hits = ()
    assert cells(physics, hero) == []
    with pytest.raises(TickworkError, match="Body"):
        physics.tiles_touching(ground)


def test_they_are_not_solid_for_anything():
    assert not Tile(sensor=True).solid and not Tile(ladder=True).solid
