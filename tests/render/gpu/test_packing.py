"""The compiled loops against their NumPy twins."""

import numpy as np
import pygame
import pytest
from random_scene import RandomScene

from tickwork import Emitter, Position, Sprite, Tilemap
from tickwork.kernels import Kernels, workers
from tickwork.render.renderer import Renderer


def without_numba(studio, backend):
    kernels = studio.game.resource(Kernels)
    loops, kernels.compiled = kernels.compiled, None
    try:
        studio.game.resource(Renderer).erase()
        studio.game.resource(Renderer).draw()
        return pygame.surfarray.array3d(backend.read())
    finally:
        kernels.compiled = loops


@pytest.mark.parametrize("y_sort", [True, False])
@pytest.mark.parametrize("depths", [[0], [0, 1, -2, 0.5], range(99)], ids=str)
def test_the_picture_is_the_same_without_numba(new_studio, backend_of, depths, y_sort):
    pytest.importorskip("numba")
    studio = new_studio(size=(90, 70), snap=False, y_sort=y_sort)
    scene = RandomScene(studio, 1, wild=True, depths=depths)
    studio.game.remove_system(scene.paint)
    scene.populate(150)
    studio.world.spawn(Position(40, 30), Emitter(rate=200, additive=True))
    for x in 0, 30:
        tiles = Tilemap([[1, 2], [3, 0]], tile_size=12, sheet="sheet", y_sort=bool(x))
        studio.world.spawn(Position(x, 20), tiles)
    for _ in range(8):
        for _ in range(5):
            scene.frame()
        assert np.array_equal(studio.picture(), without_numba(studio, backend_of(studio)))


def test_a_crowd_shared_between_cores_loses_no_one(new_studio, backend_of):
    pytest.importorskip("numba")
    studio, count = new_studio(size=(100, 100), snap=False), workers.WORTH_SHARING
    studio.game.resource(Kernels).workers.size = 3
    studio.world.spawn_many(count, Position(), Sprite("solid", anchor=(0, 0)))
    with studio.world.columns(Position, Sprite) as (p, s):
        p.x, p.y, p.angle = np.random.default_rng(0).uniform(-700, 700, (3, count))
        s.scale = 1 + np.arange(count) % 2
    picture = studio.picture()
    assert (picture != studio.game.background).any(axis=2).mean() > 0.5
    assert np.array_equal(picture, without_numba(studio, backend_of(studio)))
