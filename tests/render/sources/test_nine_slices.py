"""`NineSlice`, against a picture put together pixel by pixel."""

import numpy as np
import pygame
import pytest

import tickwork as tw
from tickwork import NineSlice, Position, Sprite, TickworkError
from tickwork.content.frame_table import FrameTable


def picks(own, wanted, near, far, repeat):
    middle, room = own - near - far, wanted - near - far
    inner = [near + (i % middle if repeat else int((i + 0.5) * middle / room)) for i in range(room)]
    return [*range(near), *inner, *range(own - far, own)]


def twin(studio, name, size, borders, repeat=False):
    """Register the panel as plain art."""
    image, (left, top, right, bottom) = studio.art[name][0], borders
    whole = pygame.Surface(size, pygame.SRCALPHA)
    for x, u in enumerate(picks(image.width, size[0], left, right, repeat)):
        for y, v in enumerate(picks(image.height, size[1], top, bottom, repeat)):
            whole.set_at((x, y), image.get_at((u, v)))
    studio.game.assets.add("twin", whole)


@pytest.mark.parametrize(
    ("given", "borders", "repeat"),
    [(None, (6, 3, 6, 3), False), (2, (2, 2, 2, 2), True), ((1, 0, 5, 4), (1, 0, 5, 4), False)],
)
def test_corners_keep_their_size_whatever_else_is_done_to_it(studio, given, borders, repeat):
    twin(studio, "holes", (45, 30), borders, repeat)
    sprite = Sprite("holes", scale=2, alpha=0.7, flip_x=True, anchor=(0.2, 1), tint="orange")
    extras = tw.ClipRect(0, 0, 150, 120), tw.Effect("grey"), tw.Parallax(0.5, 1, repeat_x=True)
    rule = NineSlice(45, 30, borders=given, repeat=repeat)
    panel = studio.world.spawn(Position(90, 70, angle=20), sprite, rule, *extras)
    sliced = studio.picture()
    studio.world.remove(panel, NineSlice)
    studio.world.get(panel, Sprite).image = "twin"
    assert (sliced == studio.picture()).all()
    assert len(np.unique(sliced)) > 50


@pytest.mark.parametrize(("angle", "zoom"), [(0, 1.52), (33, 1)])
def test_a_translucent_panel_has_no_seams(new_studio, angle, zoom):
    studio = new_studio(background="black", snap=False)
    studio.camera.zoom = zoom
    look = Sprite.box(12, 12, (255, 255, 255, 128), outline=0)
    studio.world.spawn(Position(100.3, 75.2, angle=angle), look, NineSlice(70.4, 60, borders=5))
    red = studio.picture()[..., 0]
    assert red.max() <= 129
    assert red[80:120, 57:93].min() >= 127
    assert red.sum() / 128 == pytest.approx(70.4 * 60 * zoom**2, rel=0.03)


def test_a_smooth_middle_takes_nothing_from_the_borders_or_from_clear_pixels(new_studio):
    studio, art = new_studio(background="white"), pygame.Surface((4, 3), pygame.SRCALPHA)
    art.fill("blue")
    art.set_at((1, 1), "red")
    art.set_at((2, 1), (0, 0, 0, 0))
    studio.game.assets.add("art", art)
    studio.world.spawn(Position(), Sprite("art", anchor=(0, 0)), NineSlice(42, 9, borders=1))
    row = studio.picture()[1:41, 4]
    assert row[:, 0].min() >= 253
    assert (np.diff(row[:, 1]) >= 0).all()
    assert len(np.unique(row[:, 1])) > 15


def test_borders_shrink_when_there_is_no_room_and_no_size_shows_nothing(studio):
    art = pygame.Surface((9, 9))
    art.fill("red", (0, 0, 4, 9))
    art.fill("green", (5, 0, 4, 9))
    studio.game.assets.add("art", art)
    studio.world.spawn(Position(), Sprite("art", anchor=(0, 0)), NineSlice(4, 20, borders=4))
    studio.world.spawn(Position(50, 50), Sprite("art"), NineSlice(0, 20))
    picture = studio.picture()
    assert picture[:4, 10].tolist() == [[255, 0, 0]] * 2 + [[0, 255, 0]] * 2
    assert (picture[4:] == (20, 40, 60)).all()


def test_text_beside_it_is_not_sliced(studio):
    entity = studio.world.spawn(Position(9, 9), tw.Text("hello"))
    before = studio.picture()
    studio.world.add(entity, NineSlice(90, 90))
    assert (studio.picture() == before).all()


def test_hit_boxes_and_bodies_go_by_its_size_as_it_fades_and_after_a_load(tmp_path):
    game = tw.Game()
    world, physics = game.world, game.resource(tw.Physics)
    panel = world.spawn(Position(0, 0), Sprite.box(9, 9), NineSlice(100, 20), tw.Body(mass=0))
    game.step()
    assert physics.cast((-100, 0), (0, 0)).fraction == pytest.approx(0.5, abs=0.01)
    world.spawn(tw.Fade(NineSlice, "width", 180, entity=panel, seconds=0.1))
    game.step(3)
    game.save(tmp_path / "slot")
    game.load(tmp_path / "slot")
    game.step(9)
    assert game.world.get(panel, Sprite).stretch == pytest.approx((20, 20 / 9))


def test_sizes_that_are_gone_or_out_of_view_keep_no_picture(new_software_studio):
    studio = new_software_studio()
    pictures = studio.game.resource(FrameTable).pictures
    for i in range(50):
        studio.world.spawn(Position(5000, 0), Sprite("holes"), NineSlice(500 + i, 500))
    panel = studio.world.spawn(Position(), Sprite.box(9, 9), NineSlice(1, 1000))
    studio.picture()
    assert sum(picture is not None for picture in pictures) == 3
    for width in range(1000, 1030):
        studio.world.get(panel, NineSlice).width = width
        studio.game.step(draw=True)
    assert sum(picture is not None for picture in pictures) < 24


@pytest.mark.parametrize("borders", [9, (0, 12, 0, 0)])
def test_borders_that_do_not_suit_the_art_are_named(studio, borders):
    panel = studio.world.spawn(Position(), Sprite("holes"), NineSlice(50, 50, borders=borders))
    with pytest.raises(TickworkError, match=rf"entity {panel}.*'holes' is 18x11.*borders"):
        studio.picture()


@pytest.mark.parametrize("borders", [-1, (1, 2), 1.5, "wide"])
def test_wrong_borders_are_refused(borders):
    with pytest.raises(TickworkError, match=r"NineSlice\.borders"):
        NineSlice(9, 9, borders=borders)
