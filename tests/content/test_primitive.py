"""Boxes, discs and polygons: as they are drawn, saved and hit."""

import math
import random

import numpy as np
import pygame
import pytest
from pygame import Vector2

from tickwork import (
    Body,
    Circle,
    Game,
    Hitbox,
    Physics,
    Polygon,
    Position,
    Sprite,
    TickworkError,
)

DART = [(18, 0), (-12, 11), (-6, 0), (-12, -7.5)]
ELL = [(10, 5), (40, 5), (40, 15), (20, 15), (20, 35), (10, 35)]  # (0, 0) is outside it


def rock(chance, radius=20):
    return [Vector2(chance.uniform(0.5, 1) * radius, 0).rotate(30 * i) for i in range(12)]


def placed(points, angle=0, scale=1, flip_x=False, flip_y=False, at=(100, 100)):
    signs = -1 if flip_x else 1, -1 if flip_y else 1
    return [(Vector2(p).elementwise() * signs * scale).rotate(angle) + at for p in points]


def depths(corners):
    """How far inside each pixel's centre is, by [x, y]: every pixel against every edge."""
    z = np.add.outer(np.arange(200) + 0.5, 1j * (np.arange(200) + 0.5))
    ring = [complex(*corner) for corner in corners]
    distance, winding = np.inf, 0
    for a, b in zip(ring, ring[1:] + ring[:1], strict=True):
        share = ((z - a) / (b - a)).real.clip(0, 1)
        distance = np.minimum(distance, abs(z - a - share * (b - a)))
        winding += np.angle((b - z) * (a - z).conj())
    return np.where(abs(winding) > math.pi, distance, -distance)


def picture(sprite, angle=0, at=(100, 100), **options):
    game = Game(size=(200, 200), background="black", renderer="sdl", **options)
    game.world.spawn(Position(*at, angle=angle), sprite)
    return pygame.surfarray.array3d(game.screenshot())[..., 0] / 255


LOOKS = [
    {"angle": 0},
    {"angle": 90, "flip_x": True},
    {"angle": 37, "scale": 2},
    {"angle": 200, "flip_y": True, "scale": 1.5},
    {"angle": 311, "flip_x": True, "flip_y": True},
]


@pytest.mark.parametrize("points", [DART, ELL, ELL[::-1]])
@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("outline", [0, 3])
def test_a_polygon_is_drawn_about_its_origin(points, look, outline):
    options = {name: value for name, value in look.items() if name != "angle"}
    drawn = picture(Sprite.polygon(points, outline=outline, **options), look["angle"])
    depth, line = depths(placed(points, **look)), outline * look.get("scale", 1) or np.inf
    slack = 1.3  # half a pixel of smoothing, and the rounding of the picture's place
    assert (drawn[(depth > slack) & (depth < line - slack)] == 1).all()
    assert not drawn[(depth < -slack) | (depth > line + slack)].any()
    assert drawn.sum() == pytest.approx(((depth > 0) & (depth < line)).sum(), rel=0.12)


@pytest.mark.parametrize("outline", [0, 1, 2.5, 12])
@pytest.mark.parametrize("angle", [0, 45, 107])
@pytest.mark.parametrize("radius", [20, 60])
def test_edges_are_smoothed_by_their_distance(outline, angle, radius):
    star = [Vector2(radius if i % 3 == 0 else radius * 0.4, 0).rotate(30 * i) for i in range(12)]
    depth = depths(placed(star, angle))
    expected = (depth + 0.5).clip(0, 1) - (depth + 0.5 - (outline or 999)).clip(0, 1)
    if not (angle or outline):  # it may share an edge with another, so it covers all that is inside
        expected = (2 * depth + 1).clip(0, 1)
    assert abs(picture(Sprite.polygon(star, outline=outline), angle) - expected).max() < 0.02


def test_pixel_art_is_not_smoothed():
    for sprite in Sprite.polygon(DART, outline=1), Sprite.disc(9, outline=1):
        assert set(picture(sprite, 20, pixel_art=True).flat) == {0, 1}


def test_a_polygon_far_larger_than_the_page_is_still_sharp():
    look = {"angle": 10, "scale": 500, "at": (-8750, -1450)}
    drawn = picture(Sprite.polygon(DART, outline=0.04, scale=500), 10, look["at"])
    depth = depths(placed(DART, **look))
    assert drawn.sum() > 1000
    assert abs(drawn - (depth + 0.5).clip(0, 1) + (depth - 19.5).clip(0, 1)).max() < 0.02


def test_outlines_lie_inside_boxes_and_discs():
    expected = np.zeros((200, 200))
    expected[80:120, 90:110], expected[83:117, 93:107] = 1, 0
    assert (picture(Sprite.box(40, 20, outline=3)) == expected).all()
    assert (picture(Sprite.box(40, 20, outline=99)) == picture(Sprite.box(40, 20))).all()
    ring = picture(Sprite.disc(20, outline=4, scale=2), 30)
    assert ring.sum() == pytest.approx(math.pi * (40**2 - 32**2), rel=0.01)
    assert not ring[80:120, 80:120].any()


def test_the_name_is_the_same_however_the_points_were_worked_out():
    name = "polygon 0,0 10.5,0 0,-3.33 #ff0000ff outline 1.5"
    for points in (
        [(0, 0), (10.5, -0.0), (-1e-15, -10 / 3)],
        np.array([[0, 0], [10.5, 0], [0, -3.33]], np.float32),
        map(Vector2, [(0, 0), (10.5, 0), (0, -3.33)]),
    ):
        assert Sprite.polygon(points, "red", outline=1.5).image == name


def test_a_shape_made_in_play_is_saved(tmp_path):
    games = [Game(size=(200, 200)) for _ in range(2)]
    sprite = Sprite.polygon(rock(random.Random(1)), "gold", outline=2)
    entity = games[0].world.spawn(Position(90, 90, angle=20), sprite, Hitbox())
    games[0].save(tmp_path / "rocks.save")
    games[1].load(tmp_path / "rocks.save")
    assert games[1].resource(Physics).at((90, 90)) == [entity]
    before, after = (pygame.image.tobytes(game.screenshot(), "RGB") for game in games)
    assert before == after


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("kind", [Hitbox, Body])
def test_hitboxes_and_bodies_follow_the_polygon(look, kind):
    game = Game()
    options = {name: value for name, value in look.items() if name != "angle"}
    sprite = Sprite.polygon(ELL, outline=1, **options)
    shape = game.world.spawn(Position(100, 100, angle=look["angle"]), sprite, kind())
    game.step()
    x, y = np.mgrid[0:200:4, 0:200:4].reshape(2, -1)
    dots = game.world.spawn_many(len(x), Position(), Hitbox(Circle(0.01)))
    with game.world.columns(Position, entities=dots) as (p,):
        p.x[:], p.y[:] = x + 0.5, y + 0.5
    depth = depths(placed(ELL, **look))[x, y]
    hit = np.isin(dots, game.resource(Physics).overlaps(shape, Position).b)
    assert hit.any()
    assert (hit == (depth > -0.01)).all()


def test_a_body_takes_the_very_points():
    game = Game()
    entity = game.world.spawn(Position(), Sprite.polygon(DART), Body())
    game.step()
    assert game.world.get(entity, Body).shape == Polygon(DART)


def test_the_parts_of_shapes_that_are_gone_are_let_go():
    game = Game()
    world, physics = game.world, game.resource(Physics)
    lasting = world.spawn(Position(500, 0), Sprite.polygon(DART), Hitbox())
    for width in range(1, 41):
        looks = (Sprite.polygon([(0, 0), (width, 0), (0, height)]) for height in range(1, 41))
        some = [world.spawn(Position(), look, Hitbox()) for look in looks]
        assert physics.at((505, 0)) == [lasting]
        world.kill(some)
    assert len(physics._finder._hitboxes._polygons) < 1300


@pytest.mark.parametrize(
    ("points", "message"),
    [
        ("red", "list of .x, y. and then a colour"),
        (5, "list of"),
        ([0, 0, 5, 0, 0, 5], r"corner of Sprite.polygon must be \(x, y\)"),
        ([], "three different corners"),
        ([(0, 0), (0.001, 0), (0, 5)], "three different corners"),
        ([(0, 0), (1, 1), (2, 2)], "in a line"),
        ([(0, 0), (9, 9), (9, 0), (0, 9)], "cross itself"),
        ([(0, 0), (9, math.nan), (9, 0)], "finite"),
        ([(0, 0), (1e9, 1), (9, 0)], "at most 16384"),
        ([(-9000, 0), (9000, 1), (9, 9)], "width and height must be at most 16384"),
        ([(i, i * i % 7) for i in range(513)], "at most 512 corners"),
    ],
)
def test_bad_points(points, message):
    with pytest.raises(TickworkError, match=message):
        Sprite.polygon(points)


def test_bad_options():
    with pytest.raises(TickworkError, match="outline must be at least 0"):
        Sprite.disc(5, outline=-1)
    with pytest.raises(TickworkError, match="outline must be a number"):
        Sprite.box(5, 5, outline="red")
    with pytest.raises(TickworkError, match=r"no option 'width'.*'outline'"):
        Sprite.polygon(DART, width=2)
