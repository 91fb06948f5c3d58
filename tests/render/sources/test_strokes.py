import itertools

import numpy as np
import pygame
import pytest

from tickwork import (
    Attached,
    ClipRect,
    Fade,
    Game,
    Overlay,
    Parallax,
    Position,
    ShownIn,
    Sprite,
    Stroke,
    TickworkError,
    Viewport,
)
from tickwork.render.renderer import Renderer

ZIGZAG = [(0, 0), (60, 41.5), (100, -3), (30, 20), (30, 20), (121.25, 50)]
BACK = np.array([20, 40, 60])


def cover(points, width, size=(200, 150)):
    """The share of each pixel that is within half a width of a line, by taking 64 samples."""
    x, y = np.ogrid[: size[0] * 8, : size[1] * 8]
    z, inside = (x + 0.5 + (y + 0.5) * 1j) / 8, False
    for a, b in itertools.pairwise(points):
        nearest = a + (b - a) * ((z - a) / (b - a or 1)).real.clip(0, 1)
        inside = inside | (abs(z - nearest) <= width / 2)
    return inside.reshape(size[0], 8, size[1], 8).mean(axis=(1, 3))[..., None]


def assert_close(picture, expected, most=45):
    assert np.abs(picture - expected).mean() < 0.6
    assert np.abs(picture - expected).max() < most


@pytest.mark.parametrize(("width", "angle", "zoom"), [(13, 0, 1), (1, 25, 1), (3, -40, 1.7)])
def test_it_covers_what_is_within_half_its_width_once(new_studio, width, angle, zoom):
    studio = new_studio()
    studio.camera.zoom = zoom
    studio.world.spawn(Position(50, 70, angle=angle), Stroke(ZIGZAG, "#ffc86480", width=width))
    places = [50 + 70j + complex(*p) * np.exp(1j * np.radians(angle)) for p in ZIGZAG]
    share = cover([(p - (100 + 75j)) * zoom + 100 + 75j for p in places], width * zoom) * 128 / 255
    assert_close(studio.picture(), BACK + ((255, 200, 100) - BACK) * share)


@pytest.mark.parametrize("width", [1, 2, 5])
def test_pixel_art_has_whole_pixels(studio, width):
    studio.world.spawn(Position(10.2, 20.1), Stroke([(0, 0), (50, 0), (90, 33)], width=width))
    picture = studio.picture()
    assert {*np.unique(picture[..., 0])} == {20, 255}
    assert np.count_nonzero(picture[30, :, 0] == 255) == width
    assert (picture[11:99, :, 0] == 255).any(axis=1).all()


@pytest.mark.parametrize("blend", ["normal", "add", "multiply"])
def test_it_blends_as_a_sprite_does(studio, blend):
    look = {"alpha": 0.6, "blend": blend}
    studio.world.spawn(Position(50, 20), Sprite.box(20, 20, "orange", **look))
    studio.world.spawn(Position(50, 80), Stroke([(0, 0)], "orange", width=20, **look))
    picture = studio.picture()
    assert np.abs(picture[50, 80] - picture[50, 20]).max() <= 2
    assert (picture[59, 89] == BACK).all()


def test_it_is_sorted_with_the_sprites_and_is_over_its_own(studio):
    spawn, line = studio.world.spawn, Stroke([(-60, 0), (60, 0)], "red", width=4)
    spawn(Position(100, 50), line, Sprite.box(10, 10, "blue"))
    for x, y, z in (50, 49, 0), (70, 51, 0), (130, 49, 1), (150, 51, -1):
        spawn(Position(x, y, z=z), Sprite.box(10, 10, "white"))
    assert studio.picture()[[50, 70, 100, 130, 150], 50, 1].tolist() == [0, 255, 0, 255, 0]


def test_overlay_clip_parallax_and_parents_place_it(studio):
    def dot(*parts):
        studio.world.spawn(*parts, Stroke([(10, 0)], width=8))

    studio.camera.x += 40
    dot(Position(10, 10), Overlay())
    dot(Position(50, 30), Parallax(0.5, 1))
    dot(Position(50, 50), ClipRect(20, 0, 50, 150))
    parent = studio.world.spawn(Position(140, 90, angle=90), Sprite("solid", flip_x=True))
    dot(Position(), Attached(parent, 20, 0))
    white = (studio.picture() == 255).all(axis=2)
    assert white[[20, 40, 20, 100], [10, 30, 50, 60]].all()
    assert not white[19, 50]


def test_it_turns_with_the_camera_and_keeps_to_its_views(new_studio):
    studio = new_studio()
    studio.camera.angle = 90
    studio.world.spawn(Position(100, 75), Stroke([(0, 0), (50, 0)], width=6), ShownIn("camera"))
    studio.world.spawn(Viewport((0, 0, 40, 40), x=100, y=75))
    white = (studio.picture() == 255).all(axis=2)
    assert white[100, 26:75].all()
    assert not white[:40].any()
    assert not white[104:].any()


def test_it_is_drawn_at_the_density_of_the_picture(new_studio):
    studio = new_studio(size=(100, 75))
    studio.world.spawn(Position(), Stroke([(9, 9), (90, 60)], width=3), ClipRect(0, 0, 50, 75))
    share = cover([18 + 18j, 180 + 120j], 6)
    share[100:] = 0
    assert_close(
        pygame.surfarray.array3d(studio.game.screenshot(scale=2)), BACK + (255 - BACK) * share
    )


@pytest.mark.parametrize("far", [1e5, 1e12])
def test_ends_that_are_far_away_leave_it_in_its_place(new_studio, far):
    studio = new_studio()
    studio.world.spawn(Position(100, 75), Stroke([(-2 * far, -far), (2 * far, far)], width=5))
    studio.world.spawn(Position(), Stroke([(-1e308, 1e308), (1e308, 1e308)]))
    assert_close(studio.picture(), BACK + (255 - BACK) * cover([-100 - 25j, 300 + 175j], 5))


def test_changes_leave_the_picture_that_a_new_game_would_draw(new_studio):
    studio, random = new_studio(), np.random.default_rng(1)
    world = studio.world
    strokes = [world.spawn(Position(30 * i, 20 * i), Stroke(ZIGZAG)) for i in range(5)]
    for step in range(40):
        stroke = world.get(strokes[step % 5], Stroke)
        match step % 4:
            case 0:
                stroke.points = random.uniform(-30, 30, (random.integers(9), 2))
            case 1:
                stroke.colour, stroke.blend = (step, 200, 9, 99), ("add", "normal")[step % 8 > 4]
            case 2:
                world.get(strokes[0], Position).x += 0.3
            case 3:
                world.kill(strokes[step % 5])
                strokes[step % 5] = world.spawn(Position(step, 90), Stroke(ZIGZAG[:3], width=7))
        studio.game.step(draw=True)
        if step % 7 == 6:
            other = new_studio()
            for _, p, s in world.query(Position, Stroke):
                copy = Stroke(s.points, s.colour, width=s.width, blend=s.blend)
                other.world.spawn(Position(p.x, p.y), copy)
            assert (studio.picture() == other.picture()).all()


def test_software_repaints_only_what_has_changed(new_software_studio):
    studio = new_software_studio()
    entity = studio.world.spawn(Position(5, 5), Stroke([(0, 0), (180, 130), (185, 120)]))
    backend = studio.game.resource(Renderer).backend
    studio.game.step(2, draw=True)
    assert backend.repainted() == []
    studio.world.get(entity, Stroke).points = [(0, 0), (180, 130), (170, 135)]
    picture = studio.picture()
    assert min(box.left for box in backend.repainted()) > 150
    assert (picture == studio.redrawn()).all()


@pytest.mark.parametrize("pixel_art", [False, True])
def test_both_blitters_give_the_same_pixels(pixel_art):
    pytest.importorskip("numba")
    pictures = []
    for renderer in ("sdl", "compiled"):
        game, random = (
            Game(size=(99, 70), renderer=renderer, pixel_art=pixel_art),
            np.random.default_rng(2),
        )
        for blend in ("normal", "add", "multiply") * 4:
            points, colour = random.uniform(-20, 120, (5, 2)), random.integers(256, size=4).tolist()
            game.world.spawn(
                Position(), Stroke(points, colour, width=9 * random.random(), blend=blend)
            )
        pictures.append(pygame.image.tobytes(game.screenshot(), "RGB"))
    assert pictures[0] == pictures[1]


def test_it_fades():
    game = Game()
    entity = game.world.spawn(Position(), Stroke(ZIGZAG, "red"))
    game.world.spawn(Fade(Stroke, "colour", "blue", entity=entity, seconds=0.1))
    game.world.spawn(Fade(Stroke, "width", 9, entity=entity, seconds=0.1))
    game.step(9)
    assert game.world.get(entity, Stroke) == Stroke(ZIGZAG, "blue", width=9)


@pytest.mark.parametrize(
    "points",
    ["red", 3, [1, 2], [(1, 2, 3)], [(0, np.nan)], np.full((2, 2), np.inf), np.ones((2, 3))],
)
def test_wrong_points_are_refused_by_name(points):
    with pytest.raises(TickworkError, match=r"Stroke\.points"):
        Stroke(points)


def test_a_position_that_cannot_be_drawn_is_named(studio):
    entity = studio.world.spawn(Position(), Stroke(ZIGZAG))
    studio.world.get(entity, Position).angle = np.nan
    with pytest.raises(TickworkError, match=rf"entity {entity}.*Position\.angle"):
        studio.picture()


@pytest.mark.parametrize("alpha", [1, 0.5])
def test_both_blitters_agree_on_a_line_as_wide_as_a_road(alpha):
    pytest.importorskip("numba")
    pictures = []
    for renderer in "sdl", "compiled":
        game = Game(size=(200, 150), renderer=renderer)
        road = Stroke([(0, 0), (120, 30), (90, 110), (-10, 95)], "orange", width=61, alpha=alpha)
        game.world.spawn(Position(30.3, 10.6), road)
        pictures.append(pygame.surfarray.array3d(game.screenshot()).astype(int))
    assert np.abs(pictures[0] - pictures[1]).max() <= 2 < pictures[1][90, 25, 0]
