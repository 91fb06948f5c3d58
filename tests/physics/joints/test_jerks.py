import pytest

from tickwork import Body, Circle, Game, Physics, Position, Rope, Velocity


@pytest.mark.parametrize("quality", ["fast", "balanced", "accurate"])
@pytest.mark.parametrize(("strength", "holds"), [(0.8, False), (1.5, True)])
def test_a_jerk_breaks_a_rope_alike_at_any_quality(quality, strength, holds):
    game = Game(renderer="sdl")
    game.resource(Physics).quality = quality
    ball = game.world.spawn(Position(50, 0), Velocity(300, 0), Body(Circle(4)))
    stopping_force = 300 * 60  # all of its momentum in one tick
    rope = game.world.spawn(Rope(ball, (0, 0), length=101, break_force=strength * stopping_force))
    game.step(30)
    assert game.world.alive(rope) == holds
