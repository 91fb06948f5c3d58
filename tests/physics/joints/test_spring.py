import math

import numpy as np
import pytest

from tickwork import Body, Box, Position, Spring, Time, Velocity


@pytest.mark.parametrize("quality", ["fast", "balanced", "accurate"])
@pytest.mark.parametrize(("mass", "stiffness"), [(1, 40), (5, 100), (2, 800)])
def test_period(world, physics, ball, trace, period, quality, mass, stiffness):
    physics.quality = quality
    bob = ball(130, 0, mass=mass)
    world.spawn(Spring(bob, (0, 0), length=100, stiffness=stiffness, damping=0))
    swing = trace(bob, "x", 330) - 100
    assert period(swing) == pytest.approx(math.tau * math.sqrt(mass / stiffness), rel=0.02)
    assert swing[-90:].max() == pytest.approx(30, rel=0.03)


def test_two_free_ends_swing_with_their_reduced_mass(world, ball, trace, period):
    a, b = ball(0, 0, mass=3), ball(120, 0, mass=6)
    world.spawn(Spring(a, b, length=90, stiffness=80, damping=0))
    assert period(trace(b, "x", 300) - 110) == pytest.approx(math.tau * (2 / 80) ** 0.5, rel=0.02)


def test_damping_is_a_force_for_each_unit_of_speed(world, ball, trace):
    bob = ball(130, 0, mass=2)
    world.spawn(Spring(bob, (0, 0), length=100, stiffness=2 * math.tau**2, damping=2))
    assert trace(bob, "x", 121)[-1] - 100 == pytest.approx(30 / math.e, rel=0.03)


def test_a_load_stretches_it_from_the_length_that_it_found(game, world, physics, ball):
    physics.gravity = (0, 900)
    bob = ball(0, 80, mass=2)
    spring = world.get(world.spawn(Spring(bob, (0, 0), stiffness=100, damping=20)), Spring)
    game.step(240)
    assert spring.length == 80
    assert world.get(bob, Position).y == pytest.approx(98, abs=0.2)
    spring.stiffness = 50
    game.step(240)
    assert world.get(bob, Position).y == pytest.approx(116, abs=0.5)


@pytest.mark.parametrize("damping", [0, 1e20])
@pytest.mark.parametrize("count", [1, 12])
def test_too_stiff_stays_bounded(world, ball, trace, damping, count):
    bob = ball(110, 0, mass=0.01)
    for _ in range(count):
        world.spawn(Spring(bob, (0, 0), length=100, stiffness=1e20, damping=damping))
    assert np.abs(trace(bob, "x", 120) - 100).max() < 15


def test_too_stiff_stays_bounded_off_centre_and_when_time_speeds_up(game, world, trace):
    box = world.spawn(Position(110, 0), Body(Box(20, 20)), Velocity(spin=90))
    world.spawn(Spring(box, (0, 0), anchor_a=(-10, 10), length=100, stiffness=1e12, damping=5))
    game.step(30)
    game.resource(Time).scale = 4
    assert np.abs(trace(box, "x", 200)).max() < 130
