"""Art and shapes that are scaled or turned, on every renderer."""

import numpy as np
import pygame
import pytest

from tickwork import Position, Sprite


@pytest.mark.parametrize("pixel_art", [False, True])
def test_enlarged_art_has_greys_between_black_and_white(new_studio, pixel_art):
    studio, art = new_studio(pixel_art=pixel_art), pygame.Surface((2, 1))
    art.set_at((1, 0), "white")
    studio.game.assets.add("art", art)
    studio.world.spawn(Position(), Sprite("art", scale=8, anchor=(0, 0)))
    x = np.arange(16) + 0.5
    expected = 255 * (x > 8 if pixel_art else ((x - 4) / 8).clip(0, 1))
    assert np.abs(studio.picture()[:16, 4, 0] - expected).max() <= 2


@pytest.mark.parametrize("snap", [False, True])
def test_polygons_that_share_an_edge_have_no_seam(new_studio, snap):
    studio = new_studio(background="black", snap=snap)
    studio.camera.zoom = 1.52
    diamond = [(0, -9), (18, 0), (0, 9), (-18, 0)]
    for row in range(19):
        for column in range(7):
            at = Position(column * 36 + row % 2 * 18, row * 9)
            studio.world.spawn(at, Sprite.polygon(diamond))
    for step in range(4):
        studio.camera.x, studio.camera.y = 100 + step * 0.37, 75 + step * 0.21
        assert studio.picture().min() >= 250


@pytest.mark.parametrize("blend", ["normal", "add", "multiply"])
def test_a_turned_and_stretched_sprite_blends_within_its_own_edges(new_studio, blend):
    studio, art = new_studio(background=(100, 100, 100)), pygame.Surface((10, 10))
    art.fill((100, 200, 50))
    studio.game.assets.add("art", art)
    look = Sprite("art", stretch=(8, 2), blend=blend, alpha=0.5)
    studio.world.spawn(Position(100, 75, angle=30), look)
    change = studio.picture()[..., 1] - 100
    wanted = {"normal": 50, "add": 100, "multiply": 50 * 200 / 255 - 50}[blend]
    x, y = np.indices(change.shape) + 0.5 - [[[100]], [[75]]]
    along, across = x * 3**0.5 / 2 + y / 2, y * 3**0.5 / 2 - x / 2
    depth = np.minimum(40 - abs(along), 10 - abs(across))
    assert np.abs(change[depth > 1.5] - wanted).max() <= 2
    assert not change[depth < -1.5].any()


@pytest.mark.parametrize("stretch", [(1.13, 1.37), (1.5, 1), (2, 1.21), (1.01, 1.6)])
def test_large_art_is_enlarged_about_the_centres_of_its_texels(new_studio, stretch):
    studio, art = new_studio(), pygame.Surface((100, 100))
    wave = np.abs(np.arange(100) % 20 - 10) * 20
    pygame.surfarray.pixels3d(art)[...] = np.dstack(
        [*np.meshgrid(wave, wave)[::-1], [[255] * 100] * 100]
    )
    studio.game.assets.add("art", art)
    studio.world.spawn(Position(), Sprite("art", stretch=stretch, anchor=(0, 0)))
    picture = studio.picture()[: int(100 * stretch[0]), : int(100 * stretch[1])]
    for channel, line in enumerate((picture[:, 50, 0], picture[50, :, 1])):
        texels = (np.arange(len(line)) + 0.5) / stretch[channel] - 0.5
        assert np.abs(line - np.interp(texels, np.arange(100), wave)).max() <= 4
    assert picture[..., 2].min() == 255
