import math

import pytest

from tickwork import AxisLock, Position, Slider, Velocity


@pytest.mark.parametrize("more", [(), (AxisLock(rotation=True),)])
def test_slides_down_a_slope_to_its_limit(game, world, physics, ball, more):
    physics.gravity = (0, 900)
    bead = ball(10, 20, Velocity(spin=0 if more else 50), *more)
    world.spawn(Slider(bead, (0, 0), angle=30, limits=(-5, 100)))
    game.step(30)
    assert world.get(bead, Velocity).y == pytest.approx(900 * 0.5 * 0.5**2, rel=0.01)
    game.step(90)
    at = world.get(bead, Position)
    assert (at.x, at.y, at.angle) == pytest.approx((10 + 50 * math.sqrt(3), 70, 0), abs=0.1)


def test_the_rail_turns_with_b(game, world, ball):
    hub, bead = ball(0, 0, Velocity(spin=90), mass=0), ball(30, 0)
    world.get(bead, Position).angle = 15
    world.spawn(Slider(bead, hub))
    game.step(60)
    at = world.get(bead, Position)
    assert (at.x, at.angle) == pytest.approx((0, 105), abs=0.5)
    assert at.y == pytest.approx(30 * math.cosh(math.pi / 2), rel=0.03)


@pytest.mark.parametrize("limits", [(0, 0), (0, 1e-300)])
def test_no_travel_is_a_weld(game, world, physics, ball, limits):
    physics.gravity = (300, 900)
    bead = ball(40, 0)
    world.spawn(Slider(bead, (0, 0), limits=limits))
    game.step(60)
    at = world.get(bead, Position)
    assert (at.x, at.y, at.angle) == pytest.approx((40, 0, 0), abs=0.01)
