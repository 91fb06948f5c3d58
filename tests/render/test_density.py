"""Pictures with more or fewer pixels than the game has."""

import numpy as np
import pygame
import pytest

import tickwork as tw
from tickwork import Canvas, ClipRect, Draw, Game, Position, Sprite, TickworkError


def pixels(picture):
    return pygame.surfarray.array3d(picture).astype(int)


def scene(renderer, k):
    """A game in which every length is `k` times as great."""
    game = Game(size=(60 * k, 40 * k), renderer=renderer, background="navy")
    spawn, camera = game.world.spawn, game.resource(tw.Camera)
    camera.x, camera.y, camera.zoom, camera.clip = 30, 20, k, (2 * k, 0, 55 * k, 37 * k)
    (tile := pygame.Surface((4, 4))).fill("white")
    game.assets.add("tile", tile)
    spawn(Position(15, 15), Sprite.disc(9, "gold"))
    spawn(Position(40, 14, angle=30), Sprite.box(20, 9, "red"), ClipRect(0, 0, 44 * k, 40 * k))
    tiles = tw.Tilemap(np.ones((3, 15), int), tile_size=4, sheet="tile")
    spawn(Position(0, 28), tiles, ClipRect(0, 0, 9 * k, 99 * k))
    spawn(Position(50 * k, 30 * k), Sprite.disc(5 * k, "green"), tw.Overlay())
    spawn(Position(20, 15), tw.Light(radius=30))
    game.resource(tw.Lighting).ambient = 0.4
    return game


def test_a_scaled_screenshot_is_the_picture_of_a_larger_game(renderer):
    game = scene(renderer, 1)
    plain, checksum = pixels(game.screenshot()), game.checksum()
    large, expected = pixels(game.screenshot(scale=3)), pixels(scene(renderer, 3).screenshot())
    assert np.abs(large - expected).max() <= 3
    assert np.abs(plain.repeat(3, 0).repeat(3, 1) - expected).max() > 50
    assert np.array_equal(pixels(game.screenshot()), plain) and game.checksum() == checksum


@pytest.mark.parametrize("scale", [3, 2.5])
def test_canvas_paints_the_same_places_at_any_density(renderer, scale):
    game, stamp = Game(size=(120, 80), renderer=renderer), pygame.Surface((10, 6))
    stamp.fill("white")
    game.assets.add("stamp", stamp)
    painting = []

    def paint(canvas: Canvas):
        painting[-1](canvas)

    game.add_system(paint, after=Draw)
    for each in (
        lambda c: c.rect((10, 20, 30, 40), "white", width=4, radius=8),
        lambda c: c.circle((60, 40), 20, "white"),
        lambda c: c.circle((60, 40), 20, "white", width=3),
        lambda c: c.line((5, 5), (100, 60), "white", width=5),
        lambda c: c.polygon([(10, 5), (110, 20), (40, 75)], "white"),
        lambda c: c.image(stamp, (-4, 76)),
        lambda c: c.image("stamp", (100, 10)),
        lambda c: c.text("Hello", (60, 20), size=30, align="centre"),
    ):
        painting.append(each)
        measures = []
        for k in (1, scale):
            ink = pixels(game.screenshot(scale=k))[..., 0] / 255
            centroid = [np.average(axis + 0.5, weights=ink) / k for axis in np.indices(ink.shape)]
            measures.append((ink.sum() / k**2, centroid))
        assert measures[1][0] == pytest.approx(measures[0][0], rel=0.08)
        assert measures[1][1] == pytest.approx(measures[0][1], abs=0.75)  # a half is rounding


def test_a_size_of_another_shape_stretches_the_whole_picture(renderer):
    game = Game(size=(640, 360), renderer=renderer)
    game.world.spawn(Position(480, 90), Sprite.box(320, 180, "white"))
    picture, expected = pixels(game.screenshot(size=(84, 84)))[..., 0], np.zeros((84, 84))
    expected[42:, :42] = 255
    assert np.abs(picture - expected).mean() < 3


def test_pixel_art_keeps_its_grid(studio):
    studio.world.spawn(Position(50.3, 40.6, angle=30), Sprite("holes", scale=2))
    enlarged = studio.picture().repeat(6, 0).repeat(6, 1)
    assert np.array_equal(pixels(studio.game.screenshot(scale=6)), enlarged)


@pytest.mark.parametrize(
    "asked",
    [
        {"scale": 0},
        {"scale": 1e6},
        {"size": (0, 4)},
        {"size": (1, 16_000)},
        {"scale": 2, "size": (4, 4)},
    ],
)
def test_a_bad_size_is_named(asked):
    with pytest.raises(TickworkError, match=next(iter(asked))):
        Game(renderer="sdl").screenshot(**asked)


def test_a_screenshot_from_inside_a_frame_is_never_of_the_wrong_view_or_density():
    game, taken = Game(size=(20, 10), renderer="sdl", background="red"), []

    def photograph(camera: tw.Camera):
        taken.append(game.screenshot())
        with pytest.raises(TickworkError, match="larger"):
            game.screenshot(scale=4)
        camera.x += 5
        with pytest.raises(TickworkError, match="camera"):
            game.screenshot()

    game.add_system(photograph, after=Draw)
    game.step(2, draw=True)
    game.screenshot(scale=2)
    assert [(each.size, each.get_at((3, 3))[:3]) for each in taken] == [((20, 10), (255, 0, 0))] * 3


def test_a_clipped_map_that_moves_keeps_its_clip_at_any_density(new_studio):
    studio = new_studio(background="black")
    tiles = tw.Tilemap([[1] * 8] * 8, tile_size=10, sheet="solid")
    entity = studio.world.spawn(tw.Position(), tiles, tw.ClipRect(20, 30, 40, 10))
    for x in 0, 1, 2:
        studio.world.get(entity, tw.Position).x = x
        across, down = pygame.surfarray.array3d(studio.game.screenshot(scale=2)).any(2).nonzero()
        assert (across.min(), down.min(), across.max(), down.max()) == (40, 60, 119, 79)
