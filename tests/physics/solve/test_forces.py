import math

import pytest

from tickwork import AxisLock, Body, Box, Circle, Force, Game, Inertia, Position, Velocity

QUALITIES = ["fast", "balanced", "accurate"]


def crowd(world, count, body, y=0, **velocity):
    return [world.spawn(Position(100 * i, y), Velocity(**velocity), body) for i in range(count)]


@pytest.mark.parametrize("quality", QUALITIES)
@pytest.mark.parametrize("count", [3, 60])
def test_force_and_torque_follow_newton_for_one_tick_each(game, world, physics, quality, count):
    physics.quality = quality
    world.spawn(Position(0, 500), Body(Box(10, 10), mass=0))
    bodies = crowd(world, count, Body(Box(30, 10), mass=2))
    for _ in range(30):
        with world.columns(Force) as force:
            force.x += force.entity
            force.torque += 100
        game.step()
    game.step(10)
    for entity in bodies:
        velocity = world.get(entity, Velocity)
        assert (velocity.x, velocity.y) == pytest.approx((entity / 2 * 0.5, 0))
        assert velocity.spin == pytest.approx(math.degrees(100 / (2 * 1000 / 12) * 0.5))


@pytest.mark.parametrize("push", ["force", "impulse"])
@pytest.mark.parametrize("lever", [0, 4])
def test_a_push_turns_an_offset_shape_about_its_centre(game, world, physics, push, lever):
    body = world.spawn(Position(0, 0, angle=90), Body(Circle(5, offset=(20, 0)), mass=2))
    if push == "force":
        physics.apply_force(body, (600, 0), at=(0, 20 - lever))
    else:
        physics.apply_impulse(body, (10, 0), at=(0, 20 - lever))
    game.step()
    velocity = world.get(body, Velocity)
    assert (velocity.x, velocity.y) == pytest.approx((5, 0))
    assert velocity.spin == pytest.approx(math.degrees(10 * lever / 25), abs=1e-9)
    assert world.get(body, Inertia) == Inertia(2, 25, math.pi * 25, centre_x=20, reach=5)


def test_pushes_respect_locks(game, world, physics):
    body = world.spawn(Position(), Body(Box(6, 6)), AxisLock(y=True, rotation=True))
    physics.apply_impulse(body, (3, 3), at=(9, 0))
    physics.apply_force(body, (60, 60))
    physics.apply_torque(body, 50)
    game.step()
    velocity = world.get(body, Velocity)
    assert (velocity.x, velocity.y, velocity.spin) == pytest.approx((4, 0, 0))


@pytest.mark.parametrize("quality", QUALITIES)
@pytest.mark.parametrize("count", [1, 40])
@pytest.mark.parametrize("share", [0.9, 1.2])
def test_friction_holds_up_to_its_limit(game, world, physics, floor, quality, count, share):
    physics.quality = quality
    blocks = crowd(world, count, Body(Box(40, 10), mass=2), y=295)
    game.step(45)
    for _ in range(60):
        with world.columns(Force) as force:
            force.x += share * 0.5 * 2 * 900
        game.step()
    for i, block in enumerate(blocks):
        slid = world.get(block, Position).x - 100 * i
        assert slid == pytest.approx(max(share - 1, 0) * 450 / 2, rel=0.03, abs=0.05)


@pytest.mark.parametrize("quality", QUALITIES)
@pytest.mark.parametrize("friction", [0.2, 0.5, 1])
@pytest.mark.parametrize("beyond", [-0.5, 0.5])
def test_a_block_slides_from_the_angle_of_friction(game, world, physics, quality, friction, beyond):
    physics.gravity, physics.quality = (0, 900), quality
    angle = math.degrees(math.atan(friction)) + beyond
    world.spawn(Position(angle=angle), Body(Box(2000, 20, offset=(0, 10)), mass=0))
    block = world.spawn(Position(angle=angle), Body(Box(40, 10, offset=(0, -5)), friction=friction))
    game.step(30)
    before = world.get(block, Position).x
    game.step(60)
    slid = world.get(block, Position).x - before
    assert slid > 3 if beyond > 0 else abs(slid) < 0.05


@pytest.mark.parametrize("tick_rate", [30, 120])
@pytest.mark.parametrize("count", [1, 40])
def test_damping_is_exponential(tick_rate, count):
    game = Game(size=(64, 64), tick_rate=tick_rate)
    bodies = crowd(game.world, count, Body(Circle(4), damping=2, spin_damping=3), x=100, spin=90)
    game.step(tick_rate)
    velocity = game.world.get(bodies[-1], Velocity)
    assert (velocity.x, velocity.spin) == pytest.approx((100 * math.exp(-2), 90 * math.exp(-3)))


def test_damping_gives_a_terminal_speed_and_never_reverses(game, world, physics):
    physics.gravity = (0, 900)
    leaf = world.spawn(Position(), Body(Circle(4), damping=3))
    stuck = world.spawn(Position(50, 0), Velocity(500, 0), Body(Circle(4), damping=1e6))
    game.step(180)
    assert world.get(leaf, Velocity).y == pytest.approx(300, rel=0.03)
    assert world.get(stuck, Velocity).x == pytest.approx(0, abs=1e-6)


def test_a_damped_body_at_rest_sleeps(game, world, physics, floor):
    world.spawn(Position(0, 290), Body(Box(10, 10), damping=1))
    game.step(90)
    assert [body.is_sleeping for body in physics.space.bodies if body.mass == 1] == [True]


def test_stop_speed_stops_what_slows_and_not_what_starts(game, world, physics):
    ball = world.spawn(Position(), Velocity(100, 0), Body(Circle(4), damping=2, stop_speed=20))
    pushed = world.spawn(Position(0, 50), Body(Circle(4), stop_speed=20))
    for _ in range(90):
        physics.apply_force(pushed, (10, 0))
        game.step()
    assert world.get(ball, Velocity).x == 0
    assert world.get(ball, Position).x == pytest.approx((100 - 20) / 2, rel=0.02)
    assert world.get(pushed, Velocity).x == pytest.approx(15)


def test_stop_speed_does_not_hold_a_thrown_body_in_the_air(game, world, physics):
    physics.gravity = (0, 900)
    ball = world.spawn(Position(), Velocity(30, -300), Body(Circle(4), stop_speed=50))
    game.step(60)
    velocity = world.get(ball, Velocity)
    assert (velocity.x, velocity.y) == pytest.approx((30, 600))


def test_stop_speed_stops_a_rolling_ball(game, world, floor):
    body = Body(Circle(10), damping=1, stop_speed=20)
    ball = world.spawn(Position(0, 290), Velocity(100, 0), body)
    game.step(180)
    assert world.get(ball, Velocity).x == 0
    assert world.get(ball, Velocity).spin == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("scale", [-1, 0, 0.25, 3])
def test_gravity_scale(game, world, physics, scale):
    physics.gravity = (300, 900)
    ball = world.spawn(Position(), Body(Circle(4), mass=3, gravity_scale=scale))
    game.step(60)
    velocity = world.get(ball, Velocity)
    assert (velocity.x, velocity.y) == pytest.approx((300 * scale, 900 * scale), abs=1e-6)


@pytest.mark.parametrize("quality", QUALITIES)
@pytest.mark.parametrize(("mass", "drop"), [(10, 100), (10, 400), (100, 0)])
def test_a_locked_platform_bears_a_rider_and_keeps_its_momentum(
    game, world, physics, quality, mass, drop
):
    physics.gravity, physics.quality = (0, 900), quality
    lock = AxisLock(y=True, rotation=True)
    raft = world.spawn(Position(0, 10), Velocity(110, 0), Body(Box(600, 20)), lock)
    rider = world.spawn(Position(0, -10 - drop), Body(Box(20, 20), mass=mass))
    for _ in range(150):
        game.step()
        assert world.get(raft, Position).y == 10
        assert world.get(rider, Position).y < 10
    assert world.get(rider, Position).y == pytest.approx(-10, abs=1.5 if quality == "fast" else 0.5)
    for each in raft, rider:
        assert world.get(each, Velocity).x == pytest.approx(110 / (1 + mass), rel=0.01)
