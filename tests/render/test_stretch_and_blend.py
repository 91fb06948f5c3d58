"""`Sprite.stretch` and `Sprite.blend`, as each renderer draws them."""

import numpy as np
import pytest

from tickwork import Parallax, Position, Sprite, Tilemap


@pytest.mark.parametrize("blend", ["normal", "add", "multiply"])
def test_stretched_and_blended_sprites_are_as_the_naive_painter_has_them(studio, blend):
    for i, name in enumerate(["holes", "glass", "solid"] * 4):
        look = Sprite(name, stretch=(1 + i % 3, 3 - i % 2), anchor=(i % 2, 0), flip_x=i % 4 == 1)
        look.blend, look.alpha = blend if i % 4 else "normal", 0.6 if i > 8 else 1
        studio.world.spawn(Position(20 + 16 * i, 50 + 4 * i, angle=90 * (i % 5 == 2)), look)
    assert np.abs(studio.picture() - studio.expected()).max() <= 3
    studio.world.get(2, Position).x += 3
    assert (studio.picture() == studio.redrawn()).all()


def test_a_stretched_sprite_repeats_by_its_stretched_size(studio):
    rule = Parallax(1, 1, repeat_x=True, repeat_y=True)
    studio.world.spawn(Position(3, 4), Sprite("solid", anchor=(0, 0), stretch=(3, 2)), rule)
    assert (studio.picture() == studio.expected()).all()


def test_a_sprite_far_off_is_seen_if_it_is_stretched_into_view(studio):
    studio.world.spawn(Position(-900, 10), Sprite.box(10, 4, anchor=(0, 0), stretch=(95.1, 1)))
    lit = (studio.picture() == 255).all(axis=2)
    assert lit.sum() == lit[:51, 10:14].sum() == 51 * 4


@pytest.mark.parametrize(
    ("blend", "colour"), [("add", (148, 168, 188)), ("multiply", (10, 20, 30))]
)
def test_a_tilemap_has_a_blend_mode(studio, blend, colour):
    sheet = Sprite.box(8, 8, (128, 128, 128)).image
    tilemap = studio.world.spawn(Position(0, 0), Tilemap([[1, 1]], tile_size=8, sheet=sheet))
    studio.picture()
    studio.world.get(tilemap, Tilemap).blend = blend
    assert np.abs(studio.picture()[:16, :8] - colour).max() <= 1
