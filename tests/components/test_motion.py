import math

import pytest

from tickwork import Position, TickworkError, Velocity


@pytest.mark.parametrize(("angle", "x", "y"), [(0, 2, 0), (90, 0, 2), (-150, -math.sqrt(3), -1)])
def test_polar_angles_go_clockwise_from_the_right(angle, x, y):
    velocity = Velocity.polar(angle, 2)
    assert (velocity.x, velocity.y) == pytest.approx((x, y))


def test_a_position_keeps_every_bit_of_a_float64():
    assert Position(1e15 + 0.125, 0.1).x == 1e15 + 0.125


def test_teleport_keeps_depth_and_refuses_a_non_finite_place():
    position = Position(z=3)
    position.teleport(1, 2)
    with pytest.raises(TickworkError, match="finite"):
        position.teleport(5, math.nan)
    assert position == Position(1, 2, z=3)
