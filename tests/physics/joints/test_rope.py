import math

import pytest

from tickwork import Position, Rope


@pytest.mark.parametrize("quality", ["fast", "balanced", "accurate"])
@pytest.mark.parametrize("length", [40, 200])
def test_pendulum_period(world, physics, ball, trace, period, quality, length):
    physics.gravity, physics.quality = (0, 900), quality
    bob = ball(length * math.sin(0.15), length * math.cos(0.15))
    world.spawn(Rope(bob, (0, 0)))
    expected = math.tau * math.sqrt(length / 900)
    assert period(trace(bob, "x", 520)) == pytest.approx(expected, rel=0.02)


def test_slack_until_taut_and_can_be_wound_in(game, world, physics, ball, trace):
    physics.gravity = (0, 900)
    bob = ball(0, 0)
    rope = world.get(world.spawn(Rope(bob, (0, 0), length=150)), Rope)
    fall = trace(bob, "y", 150)
    assert fall[29] == pytest.approx(900 * 0.5**2 / 2, rel=0.03)
    assert fall[-1] == pytest.approx(150, abs=0.1)
    for _ in range(50):
        rope.length -= 1
        game.step()
    game.step(90)
    assert world.get(bob, Position).y == pytest.approx(100, abs=0.1)
