import copy
import operator

import pygame
import pytest

from tickwork import Body, Box, Game, Input, Physics, Position, TickworkError, Velocity


def test_the_engines_vectors_work_with_approx_and_are_saved(tmp_path):
    game = Game()
    game.world.spawn(Position(20, 0), Body(Box(10, 10), mass=0))
    hit = game.resource(Physics).cast((0, 0), (50, 0))
    assert hit.normal == pytest.approx((-1, 0)) and hit.normal != pytest.approx((1, 0))
    assert hit.point - 2 * hit.normal == pytest.approx((17.01, 0), abs=0.1)
    assert Position(1, 2).xy == pytest.approx((1, 2))
    assert game.resource(Input).vector() == pytest.approx((0, 0))
    assert hit.normal == pygame.Vector2(-1, 0) and hit.normal != (0, 1) and hit.normal != 1
    game.add_resource(hit)
    game.save(tmp_path / "save")
    (later := Game()).load(tmp_path / "save")
    assert later.resource(type(hit)) == hit


@pytest.mark.parametrize(
    "change",
    [
        lambda v: v.scale_to_length(100),
        lambda v: v.normalize_ip(),
        lambda v: v.rotate_ip(90),
        lambda v: v.clamp_magnitude_ip(1),
        lambda v: v.move_towards_ip((0, 0), 1),
        lambda v: v.update(1, 2),
        lambda v: v.from_polar((1, 2)),
        lambda v: setattr(v, "x", 1),
        lambda v: setattr(v, "yx", (1, 2)),
        lambda v: operator.setitem(v, 0, 1),
    ],
)
def test_xy_refuses_a_change_that_would_be_lost_and_what_comes_from_it_does_not(change):
    velocity, expected = Velocity(3, 4), pygame.Vector2(3, 4)
    with pytest.raises(TickworkError, match="assign xy"):
        change(velocity.xy)
    change(expected)
    xy = velocity.xy
    for vector in xy.copy(), copy.copy(xy), copy.deepcopy(xy), xy * 1, (0, 0) + xy, xy.yx.yx, +xy:  # noqa: RUF005
        change(vector)
        assert vector == expected
    assert velocity.xy == (3, 4)


@pytest.mark.parametrize(
    ("apply", "other"),
    [
        (operator.iadd, (1, 2)),
        (operator.isub, (1, 2)),
        (operator.imul, 2),
        (operator.itruediv, 2),
        (operator.ifloordiv, 2),
    ],
)
def test_augmented_assignment_gives_an_ordinary_vector(apply, other):
    xy = Position(3, 4).xy
    result = apply(xy, other)
    assert (result, xy) == (apply(pygame.Vector2(3, 4), other), (3, 4))
    assert apply(result, other) is result
