import math
import random

import pytest
from pytest import approx
from work import calls

from tickwork import (
    Body,
    Box,
    Circle,
    Game,
    Physics,
    Polygon,
    Position,
    Sprite,
    TickworkError,
    Velocity,
)
from tickwork.components.values.shapes import signed_area

CUP = [(-50, -40), (-40, -40), (-40, 30), (40, 30), (40, -40), (50, -40), (50, 40), (-50, 40)]


@pytest.mark.parametrize(
    ("sprite", "shape"),
    [
        (Sprite.box(30, 10, "red"), Box(30, 10)),
        (Sprite.disc(8, "red"), Circle(8)),
        (Sprite.box(30, 10, "red", scale=2, anchor=(0.5, 1)), Box(60, 20, offset=(0, -10))),
        (Sprite.box(30, 10, "red", anchor=(0, 0), flip_x=True), Box(30, 10, offset=(-15, 5))),
    ],
)
def test_the_default_shape_is_the_sprites_worked_out_once(game, world, sprite, shape):
    thing = world.spawn(Position(0, 0), sprite, Body())
    game.step()
    world.get(thing, Sprite).scale = 5
    game.step()
    assert world.get(thing, Body).shape == shape


def test_a_body_with_nothing_to_take_a_shape_from_is_an_error(game, world):
    thing = world.spawn(Position(0, 0), Body())
    with pytest.raises(TickworkError, match=f"entity {thing}.*shape"):
        game.step()
    world.get(thing, Body).shape = Circle(3)
    game.step()


@pytest.mark.parametrize(
    "shape",
    [
        Box(20, 20, offset=(70, -10)),
        Circle(10, offset=(70, -10)),
        Polygon([(0, 0), (40, 0), (20, -20)], offset=(70, 0)),
    ],
)
def test_an_offset_shape_rests_on_its_own_edge(game, world, floor, shape):
    thing = world.spawn(Position(0, 280), Body(shape))
    game.step(90)
    position = world.get(thing, Position)
    assert (position.x, position.y, position.angle) == approx((0, 300, 0), abs=0.3)


def test_a_body_spins_about_its_centre_of_mass(game, world):
    thing = world.spawn(Position(0, 0), Velocity(spin=90), Body(Circle(5, offset=(10, 0))))
    game.step(60)
    position = world.get(thing, Position)
    assert (position.x, position.y, position.angle) == approx((10, -10, 90))


@pytest.mark.parametrize("points", [CUP, CUP[::-1]])
@pytest.mark.parametrize("mass", [0, 5])
def test_a_ball_falls_into_a_concave_cup(game, world, floor, points, mass):
    world.spawn(Position(0, 260), Body(Polygon(points), mass=mass))
    ball = world.spawn(Position(0, 150), Body(Circle(10)))
    game.step(120)
    assert world.get(ball, Position).y == approx(280, abs=0.5)


@pytest.mark.parametrize("grid", [0, 10])
def test_the_parts_of_any_outline_add_up_to_its_area(world, physics, grid):
    chance, tried = random.Random(1), 0
    for _ in range(150):
        count = chance.randint(4, 14)
        spokes = [(chance.uniform(10, 60), math.tau * i / count) for i in range(count)]
        points = [(r * math.cos(a), r * math.sin(a)) for r, a in spokes]
        if grid:  # for corners in a line
            points = [(round(x / grid) * grid, round(y / grid) * grid) for x, y in points]
        try:
            world.spawn(Position(0, 0), Body(Polygon(points)))
        except TickworkError:
            continue
        sides = zip(points, points[1:] + points[:1], strict=True)
        area = abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in sides)) / 2
        assert sum(shape.area for shape in physics.space.shapes) == approx(area), points
        world.clear()
        tried += 1
    assert tried > 100


def hill(corners):
    top = [(8 * i, 100 * math.sin(i / 9) + 20 * math.sin(1.7 * i)) for i in range(corners - 2)]
    return [*top, (top[-1][0], 400), (0, 400)]


def test_a_polygon_of_many_corners_is_solid_up_to_its_edge(game, world):
    points, physics = hill(500), game.resource(Physics)
    world.spawn(Position(), Body(Polygon(points), mass=0))
    for (x, y), (_, next_y) in zip(points[:-3:23], points[1::23], strict=False):
        assert physics.cast((x + 4, -200), (x + 4, 399)).point.y == approx((y + next_y) / 2)
    assert sum(shape.area for shape in physics.space.shapes) == approx(abs(signed_area(points)))


def test_a_polygons_work_grows_with_its_corners():
    def work(corners):
        game = Game()
        return calls(
            lambda: (
                game.world.spawn(Position(), Body(Polygon(hill(corners)), mass=0)),
                game.step(),
            )
        )

    work(40)  # which imports the library
    assert work(1000) < 12 * work(100)


def test_a_polygon_has_a_stated_limit_and_a_large_one_must_not_cross_itself():
    Polygon(hill(2048))
    with pytest.raises(TickworkError, match="2,048"):
        Polygon(hill(2049))
    with pytest.raises(TickworkError, match="cross"):
        Polygon([*hill(500)[:400], (3300, 500), *hill(500)[400:]])
