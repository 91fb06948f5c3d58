"""Where sprites land: turned, hugely enlarged, or wrong."""

import math

import numpy as np
import pygame
import pytest

from tickwork import Parallax, Position, Sprite, TickworkError, Velocity
from tickwork.render.renderer import Renderer

QUARTERS = np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (250, 250, 250)]])
BACKDROP = 20, 40, 60


def add_quarters(studio, size):
    image = pygame.surfarray.make_surface(QUARTERS.repeat(size[0] // 2, 0).repeat(size[1] // 2, 1))
    studio.game.assets.add("quarters", image)


def assert_little_is_cached(studio):
    if studio.game.renderer != "gpu":  # which keeps no picture of a look
        assert studio.game.resource(Renderer).backend.cache.bytes < 200_000


def assert_quarters(studio, entity, size, *, edge):
    """Map each pixel back into the image. Those within `edge` pixels of a border may be either."""
    p, s = studio.world.get(entity, Position), studio.world.get(entity, Sprite)
    x, y = np.indices(studio.game.size) + 0.5 - np.array([p.x, p.y])[:, None, None]
    cos, sin = math.cos(math.radians(p.angle)), math.sin(math.radians(p.angle))
    w, h = size[0] * s.scale, size[1] * s.scale
    u = (x * cos + y * sin) * (-1 if s.flip_x else 1) + s.anchor[0] * w
    v = (y * cos - x * sin) * (-1 if s.flip_y else 1) + s.anchor[1] * h
    inside = (u > 0) & (u < w) & (v > 0) & (v < h)
    expected = np.where(inside[..., None], QUARTERS[1 * (u > w / 2), 1 * (v > h / 2)], BACKDROP)
    sure = np.all([(abs(u - w * f) > edge) & (abs(v - h * f) > edge) for f in (0, 0.5, 1)], axis=0)
    assert (sure & inside).any()
    assert (studio.picture()[sure] == expected[sure]).all()


@pytest.mark.parametrize("pixel_art", [True, False])
@pytest.mark.parametrize("angle", [1, 30, 45, 133, -20, 269, 725])
def test_any_angle_turns_clockwise_about_the_anchor(new_studio, angle, pixel_art):
    studio = new_studio(pixel_art=pixel_art)
    add_quarters(studio, (40, 24))
    entity = studio.world.spawn(Position(100.3, 75, angle=angle))
    for options in {}, {"anchor": (0, 1), "flip_x": True}, {"scale": 2.5, "flip_y": True}:
        studio.world.add(entity, Sprite("quarters", **options))
        assert_quarters(studio, entity, (40, 24), edge=2)


@pytest.mark.parametrize("angle", [0, 90, 30])
@pytest.mark.parametrize("scale", [300, 5000, 1e7])
def test_a_huge_sprite_costs_no_more_than_the_page(studio, scale, angle):
    add_quarters(studio, (8, 8))
    entity = studio.world.spawn(Position(90, 70, angle=angle), Sprite("quarters", scale=scale))
    assert_quarters(studio, entity, (8, 8), edge=1)
    assert_little_is_cached(studio)


def test_a_huge_sprite_moves_pixel_by_pixel(studio):
    add_quarters(studio, (8, 8))
    entity = studio.world.spawn(Position(0, 70, angle=45), Sprite("quarters", scale=1000))
    for x in range(2, -4, -1):
        studio.world.get(entity, Position).x = x
        assert_quarters(studio, entity, (8, 8), edge=0.1)


@pytest.mark.parametrize(("size", "angle"), [((6000, 10), 45), ((9000, 9000), 0)])
def test_a_vast_box_costs_no_more_than_the_page(studio, size, angle):
    studio.world.spawn(Position(100, 75, angle=angle), Sprite.box(*size, "red"))
    assert studio.picture()[130, 105].tolist() == [255, 0, 0]
    assert_little_is_cached(studio)


@pytest.mark.parametrize("scale", [0, 1e-9, 1e308])
def test_extreme_sizes_far_away_draw_nothing(studio, scale):
    studio.world.spawn(Position(-1e308, 1e308), Sprite("solid", scale=scale, anchor=(1, 0)))
    assert (studio.picture() == BACKDROP).all()


def test_a_shrunk_solid_image_keeps_its_colour(new_studio):
    studio = new_studio()
    add_quarters(studio, (40, 24))
    entity = studio.world.spawn(Position(100, 75), Sprite("quarters", scale=0.7))
    assert_quarters(studio, entity, (40, 24), edge=2)


@pytest.mark.parametrize("start", [100, 100.5])
def test_opposite_speeds_are_drawn_the_same_distance(studio, start):
    for y, speed in (20, 30), (60, -30):
        studio.world.spawn(Position(start, y), Velocity(speed, 0), Sprite.box(4, 4, "red"))
    before = studio.picture()
    studio.game.step(60, draw=True)
    after = studio.picture()
    lefts = [[int(page[:, y, 0].argmax()) for page in (before, after)] for y in (20, 60)]
    assert [end - begin for begin, end in lefts] == [30, -30]


@pytest.mark.parametrize("zoom", [1, 2.37, 0.3])
@pytest.mark.parametrize("size", [(1, 40), (30, 20)])
def test_a_repeating_sprite_leaves_no_gap(studio, size, zoom):
    endless = Parallax(0.3, 0.6, repeat_x=True, repeat_y=True)
    studio.world.spawn(Position(5, 5), Sprite.box(*size, "red"), endless)
    for x in 0, 13.37, -1e6:
        studio.camera.x, studio.camera.y, studio.camera.zoom = x, x / 3, zoom
        assert (studio.picture() == (255, 0, 0)).all()


@pytest.mark.parametrize("extra", [(), Parallax(repeat_x=True)], ids=["plain", "repeating"])
@pytest.mark.parametrize(
    ("cls", "field", "value"),
    [
        *((Position, field, math.nan) for field in ("x", "y", "z", "angle")),
        (Position, "angle", math.inf),
        (Sprite, "scale", -1),
        (Sprite, "scale", math.nan),
        (Sprite, "alpha", math.nan),
        (Sprite, "frame", 3),
        (Sprite, "frame", -1),
    ],
)
def test_a_bad_field_is_named_and_drawing_recovers(studio, cls, field, value, extra):
    studio.world.spawn(Position(20, 20), Sprite("solid"))
    entity = studio.world.spawn(Position(50, 50), Sprite("sheet"), extra)
    good, old = studio.picture(), getattr(studio.world.get(entity, cls), field)
    # Unchecked, as a save may hold it.
    np.frombuffer(studio.world.get(entity, cls), cls._dtype)[field] = value
    with pytest.raises(TickworkError, match=rf"entity {entity}\b.*{cls.__name__}\.{field} is"):
        studio.picture()
    setattr(studio.world.get(entity, cls), field, old)
    assert (studio.picture() == good).all()


def test_an_unknown_image_names_the_entity_and_the_nearest_name(studio):
    entity = studio.world.spawn(Position(), Sprite("soldi"))
    with pytest.raises(TickworkError, match=rf"entity {entity}: .*'soldi'.*'solid'"):
        studio.picture()


@pytest.mark.parametrize("pixel_art", [True, False])
def test_a_rolling_disc_keeps_its_outline(new_studio, pixel_art):
    studio = new_studio(pixel_art=pixel_art)
    disc = studio.world.spawn(Position(50.3, 50), Sprite.disc(9, "gold"))
    upright = studio.picture()
    studio.world.get(disc, Position).angle = 37
    assert (studio.picture() == upright).all()
