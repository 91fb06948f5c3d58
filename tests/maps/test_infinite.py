"""Infinite Tiled maps whose chunks lie far apart."""

import tracemalloc
from contextlib import contextmanager

import numpy as np
import pygame
import pytest

from tickwork import (
    Camera,
    Light,
    Lighting,
    Maps,
    Navigation,
    Physics,
    Position,
    Shadow,
    Sprite,
    TickworkError,
    Tilemap,
    Viewport,
)

FLIPPED = 1 << 31


def islands(ed, far, layers=1, **options):
    chunks = [
        {"x": -2, "y": -1, "width": 2, "height": 1, "data": [1, 2]},
        {"x": far, "y": far, "width": 1, "height": 1, "data": [1 | FLIPPED]},
    ]
    solid = [{"id": 0, "properties": ed.properties(solid=("bool", True))}]
    each = [{"type": "tilelayer", "name": f"L{n}", "chunks": chunks} for n in range(layers)]
    ed.tiled(*each, tiles=solid, infinite=True, **options)


def play(ed, far, zoom=1, **options):
    """What is seen and felt about both islands, as tiles are changed, saved and rewound."""
    game, seen = ed.game(rewind=1, **options), []
    entity = game.resource(Maps).spawn("map").layers["L0"]

    def look():
        game.step()
        camera, physics = game.resource(Camera), game.resource(Physics)
        for cell in 0, far:
            camera.x, camera.y, camera.zoom = 8 * cell, 8 * cell, zoom
            seen.append(pygame.image.tobytes(game.screenshot(), "RGB"))
            for x in range(8 * cell - 12, 8 * cell + 12, 8):
                hit = physics.cast((x, 8 * cell - 20), (x, 8 * cell + 20))
                seen.append(hit and round(hit.point.y - 8 * cell))
        seen.append([game.world.get(entity, Tilemap).get(far - n, far) for n in range(-1, 3)])

    look()
    game.save(ed.folder / "before")
    for column, number in (far - 1, 1), (far, 3):
        game.world.get(entity, Tilemap).set(column, far, number)
        look()
    game.save(ed.folder / "after")
    game.rewind(1)
    look()
    for name in "before", "after":
        game.load(ed.folder / name)
        look()
    return seen


def test_far_chunks_act_as_near_ones_do_and_cost_no_more(ed):
    seen, peaks = [], []
    for far in 40, 8000:
        islands(ed, far, layers=3)
        tracemalloc.start()
        try:
            seen.append(play(ed, far))
            peaks.append(tracemalloc.get_traced_memory()[1])
        finally:
            tracemalloc.stop()
    assert seen[0] == seen[1] and len(set(map(str, seen[0]))) >= 9
    assert peaks[1] < peaks[0] + 15e6  # the rectangle round one layer would be 256 MB


@pytest.mark.parametrize("zoom", [0.125, 0.04])
def test_a_sparse_layer_draws_from_afar_as_a_dense_one_does(ed, monkeypatch, zoom):
    islands(ed, 600)
    sparse = play(ed, 600, zoom)
    monkeypatch.setattr("tickwork.content.formats.tiled.cells._SMALL", 1 << 30)
    assert play(ed, 600, zoom) == sparse


@contextmanager
def within_megabytes(most):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < most * 1e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("renderer", ["sdl", "gpu"])
def test_far_chunks_block_light_as_near_ones_do_and_cost_no_more(ed, renderer, request):
    if renderer == "gpu":
        request.getfixturevalue("opengl")

    def lit(far, blocks=True):
        islands(ed, far)
        game = ed.game(size=(176, 80), renderer=renderer, background="white")
        world, camera = game.world, game.resource(Camera)
        game.resource(Lighting).ambient = 0.1
        world.get(game.resource(Maps).spawn("map").layers["L0"], Tilemap).blocks_light = blocks
        for at in -16, 8 * far:
            for aside in 0, 20:
                world.spawn(Position(at - 10 + aside, at - 10), Light(radius=40))
            world.spawn(Position(at + 14, at + 14), Sprite.box(4, 4, "red"), Shadow())
        camera.x, camera.y = 8 * far + 30, 8 * far
        world.spawn(Viewport((0, 0, 24, 24)))
        world.spawn(Viewport((96, 0, 80, 80), x=4 * far, y=4 * far, zoom=0.001))  # sees both
        game.screenshot()
        with within_megabytes(15):
            world.get(world.single(Tilemap)[0], Tilemap).set(far - 1, far, 1)
            return pygame.surfarray.array3d(game.screenshot())[:96].astype(int)

    near = lit(40)
    assert np.abs(lit(8000) - near).max() <= 2 and np.abs(lit(40, False) - near).max() > 50


@pytest.mark.parametrize("orientation", ["orthogonal", "isometric"])
def test_navigation_refuses_far_solid_chunks_at_once_and_passes_over_scenery(ed, orientation):
    islands(ed, 8000, orientation=orientation)
    game = ed.game()
    tilemap = game.world.get(game.resource(Maps).spawn("map").layers["L0"], Tilemap)
    navigation = game.resource(Navigation)
    with within_megabytes(15):
        with pytest.raises(TickworkError, match=r"8003 by 8002 tiles.*16,777,216"):
            navigation.path((0, 0), (50, 0))
        for cell in (-2, -1), (8000, 8000):
            tilemap.set(*cell, 2)
        assert navigation.path((0, 0), (50, 0)) == [(0, 0), (50, 0)]


@pytest.mark.parametrize("orientation", ["orthogonal", "isometric"])
def test_a_path_goes_round_the_tiles_of_a_sparse_layer_as_of_a_dense(ed, monkeypatch, orientation):
    def path():
        game = ed.game()
        tilemap = game.world.get(game.resource(Maps).spawn("map").layers["L0"], Tilemap)
        tilemap.set(5, 5, 1)
        return game.resource(Navigation).path(tilemap.centre(3, 5), tilemap.centre(7, 5))

    islands(ed, 600, orientation=orientation)
    sparse = path()
    monkeypatch.setattr("tickwork.content.formats.tiled.cells._SMALL", 1 << 30)
    assert len(sparse) > 2 and sparse == path()


def test_its_grid_still_reads_as_an_array(ed):
    islands(ed, 600)
    game = ed.game()
    level = game.resource(Maps).spawn("map")
    grid = game.world.get(level.layers["L0"], Tilemap).grid
    assert np.argwhere(grid == 1).tolist() == [[0, 0], [601, 602]]
    assert Tilemap(grid, tile_size=8).get(1, 0) == 2
    assert level.area == (-128, -128, 39 * 128, 39 * 128)
