"""Isometric, staggered and hex maps in play."""

import os
import shutil
import subprocess
from itertools import pairwise

import numpy as np
import pygame
import pytest
from shaped_maps import LAYOUTS, depth, neighbours, spawned

import tickwork as tw
from tickwork.testing import Script, play

NUMBERED = np.arange(1, 21).reshape(4, 5)
SHAPES = "isometric", "staggered-x-even", "staggered-y-odd", "hexagonal-x-odd", "hexagonal-y-even"


def agrees(tilemap, picture):
    pixels = pygame.surfarray.array3d(picture)
    drawn = pixels[..., 1] == 99
    assert set(pixels[drawn, 0].tolist()) == set(NUMBERED.flat)
    for x, y in np.argwhere(drawn)[::23].tolist():
        assert tilemap.get(*tilemap.cell(x + 0.5, y + 0.5)) == pixels[x, y, 0], (x, y)
    for (row, column), number in np.ndenumerate(NUMBERED):
        middle = np.argwhere(drawn & (pixels[..., 0] == number)).mean(axis=0) + 0.5
        assert tuple(tilemap.centre(column, row)) == pytest.approx(middle, abs=0.01)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_cells_and_centres_are_where_they_are_drawn(tmp_path, layout):
    game, tilemap = spawned(tmp_path, layout, NUMBERED)
    agrees(tilemap, game.screenshot())
    for cell in np.ndindex(7, 7):
        cell = cell[0] - 3, cell[1] - 3
        assert tilemap.cell(*tilemap.centre(*cell)) == cell


@pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs tmxrasterizer, from Tiled")
@pytest.mark.parametrize("layout", LAYOUTS)
def test_cells_and_centres_are_where_tiled_draws_them(tmp_path, layout):
    _, tilemap = spawned(tmp_path, layout, NUMBERED)
    command = ["tmxrasterizer", "--no-smoothing", tmp_path / "map.tmx", tmp_path / "out.png"]
    env = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(command, env=env, check=True, capture_output=True)
    agrees(tilemap, pygame.image.load(tmp_path / "out.png"))


def walls(tilemap):
    return np.array(
        [tuple(tilemap.centre(c, r)) for r, c in np.argwhere(tilemap.grid == 2).tolist()]
    )


def deepest(layout, tilemap, points):
    return depth(layout, *(np.array(points)[:, None] - walls(tilemap)).T).max()


def rubble(folder, layout, seed):
    """A map with scattered walls, and the cells that can be reached from its middle."""
    grid = 1 + (np.random.default_rng(seed).random((11, 10)) < 0.3)
    grid[4:7, 4:7] = 1
    game, tilemap = spawned(folder, layout, grid)
    reached = [(5, 5)]
    for cell in reached:
        beside = neighbours(layout, tilemap, cell)
        reached += [c for c in beside if tilemap.get(*c) == 1 and c not in reached]
    return game, tilemap, reached


@pytest.mark.parametrize("layout", SHAPES)
def test_a_path_exists_where_a_flood_reaches_and_keeps_out_of_walls(tmp_path, layout):
    game, tilemap, reached = rubble(tmp_path, layout, 3)
    assert len(reached) > 30
    for cell in list(np.ndindex(10, 11))[::2]:
        path = game.resource(tw.Navigation).path(tilemap.centre(5, 5), tilemap.centre(*cell))
        assert (path is not None) == (cell in reached)
        if path:
            points = np.concatenate([np.linspace(a, b, 60) for a, b in pairwise(map(tuple, path))])
            assert deepest(layout, tilemap, points) < 0
            assert all(tilemap.get(*tilemap.cell(*point)) for point in points[::5].tolist())


@pytest.mark.parametrize("layout", SHAPES)
def test_chasers_and_walkers_go_round_solid_tiles(tmp_path, layout):
    game, tilemap, reached = rubble(tmp_path, layout, 3)
    world, goal = game.world, tilemap.centre(*reached[-1])
    target = world.spawn(tw.Position(*goal))
    for cell in reached[::4]:
        for mover in tw.Chase(target, speed=240, spacing=0), tw.Walk(*goal, speed=240):
            world.spawn(tw.Position(*tilemap.centre(*cell)), mover)
    for _ in range(170):
        game.step()
        points = [(at.x, at.y) for _, at, _ in world.query(tw.Position, tw.Facing)]
        assert deepest(layout, tilemap, points) < 0
    assert np.abs(np.array(points) - tuple(goal)).max() < 1e-6


@pytest.mark.parametrize("layout", ["isometric", "hexagonal-y-odd"])
@pytest.mark.parametrize("tower", ["tile", "body"])
def test_the_last_tower_of_a_row_closes_the_way(tmp_path, layout, tower):
    game, tilemap = spawned(tmp_path, layout, np.ones((5, 5), int))
    for row in range(5):
        assert game.resource(tw.Navigation).path(tilemap.centre(0, 2), tilemap.centre(4, 2))
        if tower == "tile":
            tilemap.set(2, row, 2)
        else:
            game.world.spawn(tw.Position(*tilemap.centre(2, row)), tw.Body(tw.Circle(9), mass=0))
    assert game.resource(tw.Navigation).path(tilemap.centre(0, 2), tilemap.centre(4, 2)) is None


@pytest.mark.parametrize("layout", ["isometric", "hexagonal-y-odd"])
def test_solid_tiles_stop_the_selected_actor_and_a_body(tmp_path, layout):
    grid = np.full((5, 5), 2)
    grid[2, 2] = 1
    game, tilemap = spawned(tmp_path, layout, grid)
    world, (x, y) = game.world, tilemap.centre(2, 2)
    hero = world.get(world.spawn(tw.Position(x, y), tw.Selected(speed=200)), tw.Position)
    ball = world.spawn(tw.Position(x, y), tw.Body(tw.Circle(2)), tw.Velocity(120, 0))
    play(game, Script().hold("right", ticks=30))
    assert tilemap.cell(hero.x, hero.y) == (2, 2)
    assert hero.x > x + 11
    assert x + 11 < world.get(ball, tw.Position).x < x + 14.2


@pytest.mark.parametrize("layout", SHAPES)
def test_casts_meet_just_the_solid_cells_as_they_change(tmp_path, layout):
    rng = np.random.default_rng(1)
    game, tilemap = spawned(tmp_path, layout, 1 + (rng.random((40, 20)) < 0.4))
    physics = game.resource(tw.Physics)
    for cell in rng.integers(-1, (21, 41), (60, 2)).tolist():
        point = tilemap.centre(*cell) + rng.uniform(-16, 16, 2)
        for _ in range(2):
            number = tilemap.get(*(under := tilemap.cell(*point)))
            assert bool(physics.cast(point, point)) == (number == 2)
            if number:
                tilemap.set(*under, 3 - number)


@pytest.mark.parametrize("shape", [tw.Circle(6), tw.Box(8, 8)])
@pytest.mark.parametrize("layout", ["isometric", "hexagonal-x-odd"])
def test_a_chaser_with_a_body_finds_its_way_between_them(tmp_path, layout, shape):
    game, tilemap, reached = rubble(tmp_path, layout, 3)
    world, goal = game.world, tilemap.centre(*reached[-1])
    chase = tw.Chase(world.spawn(tw.Position(*goal)), speed=150, spacing=0)
    for cell in reached[::6]:
        world.spawn(
            tw.Position(*tilemap.centre(*cell)), chase, tw.Body(shape, layer="a", hits="default")
        )
    game.step(260)
    assert max(goal.distance_to(at.xy) for _, at, _ in world.query(tw.Position, tw.Chase)) < 3
