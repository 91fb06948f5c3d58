"""Frames that reuse the last frame's placing, against the naive painter."""

import numpy as np
import pytest

from tickwork import Position, Sprite
from tickwork.core.errors import BadValue


def agrees(studio):
    return np.abs(studio.picture() - studio.expected()).max() <= 1


@pytest.mark.parametrize("count", [3, 60])
def test_sprites_come_on_and_go_off_the_page_in_looks_never_rendered(studio, count):
    world = studio.world
    for i in range(count):
        world.spawn(Position(-30, 2 * i), Sprite("holes", tint=(255, i, 9), anchor=(0, 0.5)))
    for x in (-30, -19, -18, -17, 100, 199, 200, 201, 1e9, 50):
        for _, position in world.query(Position):
            position.x = x
        assert agrees(studio), x


def test_the_camera_finds_sprites_that_never_moved(studio):
    for i in range(40):
        studio.world.spawn(Position(17 * i, 70, angle=90 * i), Sprite("holes", tint=(6 * i, 0, 9)))
    for x in range(100, 600, 23):
        studio.camera.x = x
        assert agrees(studio), x


def test_a_look_that_comes_back_follows_the_zoom_and_the_art(studio):
    entity = studio.world.spawn(Position(90, 70), Sprite("solid"))
    for turn in range(24):
        studio.world.get(entity, Sprite).flip_x = turn % 2 == 0
        studio.world.get(entity, Position).angle = 90 * (turn % 3)
        studio.camera.zoom = 1 + turn // 16
        if turn == 8:
            studio.add("solid", 9, (4, 12), [255])
        assert agrees(studio), turn


@pytest.mark.parametrize("count", [1, 60])
def test_the_picture_is_right_after_a_frame_that_was_refused(studio, count):
    ids = studio.world.spawn_many(count, Position(50, 50), Sprite("sheet"))
    studio.picture()
    with studio.world.columns(Position) as (p,):
        p.x += 9
    studio.world.get(ids[-1], Sprite).frame = 7
    with pytest.raises(BadValue, match="frames 0 to 2"):
        studio.picture()
    studio.world.get(ids[-1], Sprite).frame = 0
    assert agrees(studio)


def test_a_shape_that_takes_a_freed_ones_place_is_drawn_as_itself(studio):
    entity = studio.world.spawn(Position(50, 50))
    for number in range(450):
        colour = number % 256, number // 256, 200
        studio.world.add(entity, Sprite.box(6, 6, colour))
        if number % 3 == 0:
            assert studio.game.screenshot().get_at((50, 50))[:3] == colour
