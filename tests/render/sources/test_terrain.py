import numpy as np
import pygame
import pytest

from tickwork import Box, Circle, Position, Terrain
from tickwork.content.frame_table import FrameTable


def test_the_picture_follows_the_cuts_a_square_at_a_time(studio, monkeypatch):
    studio.add("land", 7, (300, 140), [0, 128, 255, 255])
    land = studio.world.spawn(Position(-50, 5), Terrain("land"))
    terrain, image = studio.world.get(land, Terrain), studio.art["land"][0].copy()
    studio.picture()
    painted, enter = [], FrameTable.enter
    monkeypatch.setattr(FrameTable, "enter", lambda *a: painted.append(a) or enter(*a))
    for x, y, squares in [(100, 60, 1), (128, 60, 2), (128, 128, 4), (900, 0, 0)]:
        terrain.carve(x, y, Box(20, 10))
        image.fill((0, 0, 0, 0), (x - 10, y - 5, 20, 10))
        expected = pygame.Surface(studio.game.size)
        expected.fill(studio.game.background)
        expected.blit(image, (-50, 5))
        assert np.abs(studio.picture() - pygame.surfarray.array3d(expected)).max() <= 2
        assert len(painted) == squares
        painted.clear()
    studio.world.kill(land)
    studio.game.step()
    assert (studio.picture() == studio.game.background).all()


@pytest.mark.parametrize("zoom", [1.5, 2.37, 0.61])
def test_the_backdrop_shows_through_a_crater_and_nowhere_else(new_studio, zoom):
    studio, land = new_studio(background=(0, 0, 255)), pygame.Surface((500, 500))
    land.fill("red")
    studio.game.assets.add("land", land)
    studio.world.spawn(Terrain("land", cuts=[(256, 256, Circle(20))]))
    studio.camera.zoom = zoom
    for step in range(8):
        studio.camera.x = studio.camera.y = 256 + step / 7
        blue = studio.picture()[..., 2] / 255
        assert np.sqrt(blue.sum() / np.pi) == pytest.approx(20 * zoom, abs=0.75)
        assert not blue[:40].any()
        assert not blue[:, :15].any()
