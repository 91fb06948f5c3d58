"""Every back end's picture under random changes, against a naive painter."""

import numpy as np
import pytest
from random_scene import ROUNDING, RandomScene

from tickwork import Position, Sprite


@pytest.mark.parametrize(
    ("seed", "count", "frames"), [(0, 6, 120), (1, 12, 120), (2, 30, 60), (3, 300, 15), (4, 700, 8)]
)
def test_the_picture_is_the_naive_painters(new_studio, seed, count, frames):
    studio = new_studio(pixel_art=True, y_sort=seed != 1)
    scene = RandomScene(studio, seed)
    scene.populate(count)
    for frame in range(frames):
        scene.frame()
        assert np.abs(studio.picture() - scene.expected()).max() <= ROUNDING, frame


@pytest.mark.parametrize("y_sort", [True, False])
@pytest.mark.parametrize(
    "depths", [[0], [0, 1, 2], [-0.5, 0.25, 0.3], range(200), [-1e300, 0, 70_000]], ids=str
)
def test_a_crowd_is_ordered_by_z_then_y_then_id(new_studio, depths, y_sort):
    studio = new_studio(size=(60, 50), pixel_art=True, y_sort=y_sort)
    scene = RandomScene(studio, 0, depths=depths)
    for _ in range(2):  # the second lot takes freed rows, and some of its looks are new
        for _ in range(600):
            scene.spawn()
        for _ in range(100):
            scene.kill()
            scene.alter()
        studio.game.step()
        assert np.abs(studio.picture() - studio.expected()).max() <= ROUNDING


def test_a_crowd_spread_over_a_tall_world_is_ordered_by_y(studio):
    studio.camera.zoom = 0.001
    for y in np.random.default_rng(0).integers(-7000, 7000, 500) * 10:
        look = Sprite("solid", scale=2000)
        studio.world.spawn(Position(y % 30_000, y, z=y // 1 % 3), look)
    assert (studio.picture() == studio.expected()).all()
