"""No body passes through what is immovable, or snags on it."""

import math
import random

import pytest
from pytest import approx

from tickwork import (
    AxisLock,
    Body,
    Box,
    Circle,
    Explosion,
    Fade,
    Polygon,
    Position,
    Tilemap,
    Time,
    Velocity,
)

ELL = Polygon([(0, 0), (12, 0), (12, 4), (4, 4), (4, 12), (0, 12)])


@pytest.mark.parametrize("quality", ["fast", "balanced"])
@pytest.mark.parametrize("one_way", [False, True])
@pytest.mark.parametrize("shape", [Circle(4), Box(8, 8), Circle(4, offset=(9, -20)), ELL])
def test_a_long_fall_ends_on_a_thin_floor(game, world, physics, quality, one_way, shape):
    physics.gravity, physics.quality = (0, 900), quality
    floor = world.spawn(Position(0, 1002), Body(Box(20_000, 4), mass=0, one_way=one_way))
    balls = [world.spawn(Position(100 * i, -0.7 * i), Body(shape)) for i in range(30)]
    game.step(130)
    assert [hit.b for hit in physics.touching(floor)] == balls
    assert max(world.get(ball, Position).y for ball in balls) < 1000 + abs(shape.offset[1]) + 3


@pytest.mark.parametrize("speed", [1500, 200_000])
@pytest.mark.parametrize("wall", ["tiles", "slanted", "enclosure", "oncoming"])
@pytest.mark.parametrize("shape", [Circle(2), Box(4, 4)])
def test_a_shot_stops_at_a_wall(game, world, physics, speed, wall, shape):
    if wall == "tiles":
        world.spawn(Position(100, -400), Tilemap([[1]] * 200, tile_size=8))
    elif wall == "enclosure":
        physics.enclose((-9000, -400, 9100, 2000))
    else:
        motion = [Velocity(-200, 0)] * (wall == "oncoming")
        angle = 0 if motion else 1
        world.spawn(Position(100, 300, angle=angle), Body(Box(2, 1e5), mass=0), *motion)
    shots = [
        world.spawn(Position(-i * speed / 1200, 30 * i), Velocity(speed, 0), Body(shape))
        for i in range(20)
    ]
    game.step(7)
    for shot in shots:
        x, y = world.get(shot, Position).xy
        assert x < 100 + (wall == "slanted") * (300 - y) * 0.01746


def test_a_fast_paddle_does_not_miss_a_ball_at_rest(game, world):
    paddle = world.spawn(Position(0, 300), Velocity(3000, 0), Body(Box(4, 2000), mass=0))
    balls = [world.spawn(Position(100 + 1.3 * i, 30 * i), Body(Circle(3))) for i in range(20)]
    game.step(10)
    assert min(world.get(ball, Position).x for ball in balls) > world.get(paddle, Position).x


@pytest.mark.parametrize("count", [3, 20])
@pytest.mark.parametrize(
    ("spin", "faded", "bullet"),
    [(1200, False, False), (1200, True, False), (2400, False, True), (4000, False, False)],
)
def test_a_flipper_does_not_miss_a_ball(game, world, spin, faded, bullet, count):
    flipper = world.spawn(Position(angle=-40), Body(Box(200, 4, offset=(100, 0)), mass=0))
    if faded:
        world.spawn(Fade(Position, "angle", 320, entity=flipper, seconds=360 / spin))
    else:
        world.add(flipper, Velocity(spin=spin))
    ball = Body(Circle(4), bullet=bullet, layer="ball", hits="default")
    balls = [world.spawn(Position(110 - 3.1 * i, 20 + i), ball) for i in range(count)]
    while (angle := world.get(flipper, Position).angle) < 100:
        for at in (world.get(each, Position) for each in balls):
            assert (
                math.degrees(math.atan2(at.y, at.x)) % 360 > angle or math.hypot(at.x, at.y) > 190
            )
        game.step()
    assert all(world.get(each, Velocity).xy.length() > 900 for each in balls)


@pytest.mark.parametrize("scale", [0.2, 1])
@pytest.mark.parametrize("speed", [150, 400])
def test_a_body_that_is_steered_into_a_wall_at_every_tick_stays_out(game, world, scale, speed):
    world.spawn(Position(21, 0), Body(Box(2, 2000), mass=0))
    hero = world.spawn(Position(), Body(Box(10, 10), friction=0), AxisLock(rotation=True))
    game.resource(Time).scale = scale
    for _ in range(round(60 / scale)):
        world.get(hero, Velocity).xy = speed, 60
        game.step()
    assert world.get(hero, Position).x < 18
    assert world.get(hero, Position).y == approx(60, abs=2)


@pytest.mark.parametrize("mass", [30, 1000])
def test_an_anvil_does_not_drive_a_crate_through_the_floor(game, world, physics, mass):
    physics.gravity = 0, 900
    world.spawn(Position(0, 301), Body(Box(2000, 2), mass=0))
    crate = world.spawn(Position(0, 296), Body(Box(8, 8)))
    anvil = world.spawn(Position(0, 0), Body(Box(30, 30), mass=mass))
    game.step(120)
    assert max(world.get(each, Position).y for each in (crate, anvil)) < 300


def test_a_body_that_jumps_only_part_way_through_a_one_way_floor_falls_back(game, world, physics):
    physics.gravity = 0, 900
    world.spawn(Position(0, 2), Body(Box(200, 4), mass=0, one_way=True))
    world.spawn(Position(900, 0), Body(Circle(5), mass=1000, gravity_scale=0))
    ball = world.spawn(Position(0, 46), Velocity(0, -300), Body(Circle(10)))
    game.step(50)
    assert world.get(ball, Position).y > 50


@pytest.mark.parametrize("quality", ["fast", "balanced"])
@pytest.mark.parametrize("masses", [[1], [1, 5, 40]])
def test_nothing_is_blown_out_of_a_thin_box(game, world, physics, quality, masses):
    physics.gravity, physics.quality = (0, 900), quality
    for angle in range(0, 360, 60):
        place = Position(*Velocity.polar(angle, 100).xy, angle=angle)
        world.spawn(place, Body(Box(2, 130), mass=0))
    chance = random.Random(2)
    shapes = Circle(2), Circle(7), Box(4, 4), Box(18, 3), Polygon([(6, 0), (-4, 4), (-4, -4)])
    for i in range(30):
        body = Body(shapes[i % 5], mass=chance.choice(masses), elasticity=chance.choice([0, 0.9]))
        world.spawn(Position(20 * (i % 6) - 50, 20 * (i // 6) - 50), body)
    for _ in range(8):
        world.spawn(Position(chance.uniform(-50, 50), 60), Explosion(4000, radius=150))
        game.step(20)
    assert max(place.xy.length() for _, place, _ in world.query(Position, Velocity)) < 116


def row(world, kind):
    if kind == "polygon":  # concave, so it is built of several pieces
        teeth = [(16 * i, 16 + 9 * (i % 2)) for i in range(24, -1, -1)]
        world.spawn(Position(-16, 0), Body(Polygon([(0, 0), (384, 0), *teeth]), mass=0))
        return
    for i in range(-1, 24):
        if kind == "mixed" and i % 2:
            world.spawn(Position(16 * i, 0), Tilemap([[1, 0]], tile_size=16))
        else:
            lift = [Velocity()] * (kind == "lifts" or (kind == "some lifts" and i % 2))
            body = Body(Box(16, 16), mass=0, one_way=kind == "one-way")
            world.spawn(Position(16 * i + 8, 8), body, *lift)


@pytest.mark.parametrize("kind", ["boxes", "one-way", "mixed", "lifts", "some lifts", "polygon"])
@pytest.mark.parametrize("shape", [Box(12, 12), Circle(6)])
@pytest.mark.parametrize("drop", [0, 3, 40])
def test_a_body_slides_over_a_row_of_immovable_ones(game, world, physics, kind, shape, drop):
    physics.gravity = 0, 900
    row(world, kind)
    puck = world.spawn(Position(0, -6 - drop), Velocity(120, 0), Body(shape, friction=0))
    game.step(120)
    assert tuple(world.get(puck, Position).xy) == approx((240, -6), abs=0.5)


def test_a_lift_that_arrives_level_with_the_floor_is_no_snag(game, world, physics):
    physics.gravity = 0, 900
    world.spawn(Position(250, 8), Body(Box(400, 16), mass=0))
    lift = world.spawn(Position(0, 68), Velocity(0, -60), Body(Box(100, 16), mass=0))
    puck = world.spawn(Position(0, 54), Body(Box(12, 12), friction=0))
    game.step(60)
    world.get(lift, Velocity).y = 0
    game.step(20)
    world.get(puck, Velocity).x = 120
    game.step(60)
    assert world.get(puck, Position).x == approx(120, abs=0.5)


def test_a_step_in_the_row_still_stops_it_and_a_cast_sees_past_what_it_ignores(
    game, world, physics
):
    physics.gravity = 0, 900
    low = world.spawn(Position(0, 8), Body(Box(200, 16), mass=0))
    high = world.spawn(Position(200, 4), Body(Box(200, 16), mass=0))
    body = Body(Box(12, 12), friction=0)
    puck = world.spawn(Position(0, -6), Velocity(120, 0), body, AxisLock(rotation=True))
    game.step(90)
    assert world.get(puck, Position).x == approx(94, abs=0.5)
    assert physics.cast((0, 8), (300, 8), ignore=low).entity == high
