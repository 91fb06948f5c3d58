import math

import pytest

from tickwork import AxisLock, Body, Box, Hinge, Position, Velocity


@pytest.fixture
def arm(world):
    """100 long, of mass 2, reaching right from (0, 0)."""
    return world.spawn(Position(50, 0), Body(Box(100, 4), mass=2))


def test_a_rod_swings_as_a_physical_pendulum(world, physics, trace, period):
    physics.gravity = (0, 900)
    rod = world.spawn(Position(-50 * math.sin(0.1), 50 * math.cos(0.1)), Body(Box(2, 100)))
    world.get(rod, Position).angle = math.degrees(0.1)
    world.spawn(Hinge(rod, (0, 0)))
    expected = math.tau * math.sqrt(2 * 100 / (3 * 900))
    assert period(trace(rod, "angle", 400)) == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize(("gravity", "expected"), [(900, 30), (-900, -10)])
def test_limits_count_from_the_angle_at_joining(world, physics, arm, trace, gravity, expected):
    physics.gravity = (0, gravity)
    world.get(arm, Position).angle = 720
    world.spawn(Hinge(arm, (0, 0), limits=(-10, 30)))
    turned = trace(arm, "angle", 120) - 720
    assert turned[-1] == pytest.approx(expected, abs=0.2)
    assert abs(turned).max() < abs(expected) + 2


@pytest.mark.parametrize("speed", [90, -720, 0.5])
def test_motor_speed_and_a_change_of_it(game, world, ball, trace, speed):
    wheel = ball(0, 0)
    hinge = world.get(world.spawn(Hinge(wheel, (0, 0), motor=speed)), Hinge)
    angles = trace(wheel, "angle", 121)
    assert angles[-1] - angles[0] == pytest.approx(2 * speed, rel=1e-3)
    hinge.motor = 0
    game.step(90)
    assert world.get(wheel, Velocity).spin == pytest.approx(0, abs=1e-6)
    hinge.motor = 45
    game.step(2)
    assert world.get(wheel, Velocity).spin == pytest.approx(45)


@pytest.mark.parametrize(("share", "holds"), [(1.05, True), (0.95, False)])
def test_motor_torque(world, physics, arm, trace, share, holds):
    physics.gravity = (0, 900)
    world.spawn(Hinge(arm, (0, 0), motor=0, motor_torque=share * 2 * 900 * 50))
    assert (trace(arm, "angle", 60)[-1] < 2) == holds


@pytest.mark.parametrize("torque", [None, 1e20])
def test_a_motor_stops_at_a_limit(world, arm, trace, torque):
    world.spawn(Hinge(arm, (0, 0), motor=90, motor_torque=torque, limits=(0, 45)))
    assert trace(arm, "angle", 240)[60:] == pytest.approx(45, abs=2)


def test_a_car_drives_at_its_wheels_speed(game, world, floor, ball):
    car = world.spawn(Position(0, 280), Body(Box(60, 10), mass=10))
    for x in (-25, 25):
        world.spawn(Hinge(ball(x, 290, radius=10, friction=1), car, motor=360))
    game.step(90)
    assert world.get(car, Velocity).x == pytest.approx(math.tau * 10, rel=0.02)


def test_at_becomes_anchors_on_turned_and_lopsided_bodies(game, world, physics):
    physics.gravity = (0, 900)
    a = world.spawn(Position(10, 20, angle=90), Body(Box(10, 10, offset=(30, 0))))
    b = world.spawn(Position(0, 0, angle=180), Body(Box(4, 4), mass=0))
    hinge = world.get(world.spawn(Hinge(a, b, at=(10, 20))), Hinge)
    world.get(a, Velocity).x = 30
    game.step(60)
    assert (hinge.at, hinge.rest_angle) == (None, -90)
    assert hinge.anchor_a + hinge.anchor_b == pytest.approx((0, 0, -10, -20))
    at = world.get(a, Position)
    assert (at.x, at.y) == pytest.approx((10, 20), abs=0.1)


def test_a_motor_and_limits_on_what_cannot_turn_leave_a_pin(game, world, physics, ball):
    physics.gravity = (0, 900)
    bob = ball(0, 50, AxisLock(rotation=True))
    world.spawn(Hinge(bob, (0, 0), motor=90, limits=(10, 20)))
    game.step(30)
    at = world.get(bob, Position)
    assert (at.x, at.y, at.angle) == pytest.approx((0, 50, 0), abs=0.01)
