import math

import pygame
import pytest

from tickwork import Game, Position, TickworkError, Velocity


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


@pytest.mark.parametrize("cls", [Position, Velocity])
def test_xy_reads_as_a_copy_and_takes_any_pair(cls):
    world = Game().world
    live = world.get(world.spawn(cls(3, 4)), cls)
    before = live.xy
    live.xy += pygame.Vector2(1, 2) * 0.5
    assert (before.length(), live) == (5, cls(3.5, 5))
    live.xy = [7, 8]
    for wrong in 5, (1, 2, 3), (1, "2"), (1, math.nan):
        with pytest.raises(TickworkError, match=f"{cls.__name__}.xy must be"):
            live.xy = wrong
    assert live == cls(7, 8)


def test_polar_takes_a_spin():
    assert Velocity.polar(0, 2, spin=9) == Velocity(2, 0, spin=9)
