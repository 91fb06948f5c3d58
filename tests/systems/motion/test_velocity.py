import math

import pygame
import pytest

from tickwork import AxisLock, Position, Sprite, TickworkError, Velocity


def test_opposite_speeds_are_drawn_the_same_distance_away(game):
    game.world.spawn(Position(100, 20), Velocity(30, 0), Sprite.box(4, 4, "red"))
    game.world.spawn(Position(100, 60), Velocity(-30, 0), Sprite.box(4, 4, "blue"))

    def lefts():
        picture = game.screenshot()
        masks = [pygame.mask.from_threshold(picture, c, (1, 1, 1)) for c in ("red", "blue")]
        return [mask.get_bounding_rects()[0].left for mask in masks]

    red, blue = lefts()
    game.step(60)
    assert lefts() == [red + 30, blue - 30]


@pytest.mark.parametrize("pattern", ["mmmm", "mmsmm", "msssssm"])
def test_only_what_has_a_velocity_moves(game, pattern):
    ids = [game.world.spawn(Position(1, 2, z=3), Velocity(60, -120, spin=30)) for _ in pattern]
    for entity, kind in zip(ids, pattern, strict=True):
        if kind == "s":
            game.world.remove(entity, Velocity)
    game.step(2)
    expected = {"m": Position(3, -2, z=3, angle=1), "s": Position(1, 2, z=3)}
    assert [game.world.get(e, Position) for e in ids] == [expected[kind] for kind in pattern]


@pytest.mark.parametrize(
    ("axis", "expected"), [("x", (0, 2, 3)), ("y", (1, 0, 3)), ("rotation", (1, 2, 0))]
)
def test_an_axis_lock_needs_no_body(game, axis, expected):
    entity = game.world.spawn(Position(), Velocity(60, 120, spin=180), AxisLock(**{axis: True}))
    position = game.world.get(entity, Position)
    game.step()
    assert (position.x, position.y, position.angle) == expected
    setattr(game.world.get(entity, AxisLock), axis, False)
    position.x = position.y = position.angle = 0
    game.step()
    assert (position.x, position.y, position.angle) == (1, 2, 3)


@pytest.mark.parametrize("value", [math.nan, math.inf, -math.inf])
@pytest.mark.parametrize(
    ("cls", "field"), [(Position, "x"), (Position, "angle"), (Velocity, "y"), (Velocity, "spin")]
)
def test_a_value_that_is_not_finite_is_caught_before_anything_moves(game, cls, field, value):
    ids = game.world.spawn_many(5, Position(), Velocity(60, 0))
    with game.world.columns(cls) as (column,):
        getattr(column, field)[3] = value
    with pytest.raises(TickworkError, match=f"entity {ids[3]}: {cls.__name__}.{field} is {value}"):
        game.step()
    assert game.world.get(ids[0], Position) == Position()
    game.world.kill(ids[3])
    game.step(2)
    assert game.world.get(ids[4], Position) == Position(2, 0)
