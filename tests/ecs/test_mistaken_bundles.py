import enum

import numpy as np
import pygame
import pytest

from tickwork import Circle, Fade, Game, Position, TickworkError, Timer


@pytest.mark.parametrize(
    ("bundle", "advice"),
    [
        ((Timer(1), Timer(2)), r"class Reload\(Timer\)"),
        ([Fade(Position, axis, 1, entity=1, seconds=1) for axis in "xy"], 'fade "xy"'),
        (["ship"], r"Sprite\(name\)"),
        ([(3, 4)], "a bare int"),
        ([np.float64(1)], "a bare float64"),
        ([b"a"], "a bare bytes"),
        ([pygame.Surface((1, 1))], "game.assets.add"),
        ([pygame.Vector2()], r"Position\(\*vector\)"),
        ([pygame.Rect(0, 0, 1, 1)], "rect.center"),
        ([Circle(5)], r"Hitbox\(Circle"),
    ],
)
def test_a_bundle_that_cannot_be_meant_is_refused(bundle, advice):
    world = Game().world
    entity = world.spawn()
    for call, first in (world.spawn, Position()), (world.add, entity), (world.spawn_many, 2):
        with pytest.raises(TickworkError, match=advice):
            call(first, *bundle)
    assert (world.count(), world.count(Position)) == (1, 0)


def test_a_bundles_timer_can_be_overridden():
    world = Game().world
    assert world.get(world.spawn((Position(), Timer(1)), Timer(2)), Timer).seconds == 2


def test_a_games_own_subclasses_and_namesakes_are_components():
    class Name(str): ...

    class Box: ...

    Team = enum.IntEnum("Team", "RED")
    world = Game().world
    entity = world.spawn(Name("Ann"), Team.RED, Box())
    assert (world.get(entity, Name), world.get(entity, Team)) == ("Ann", Team.RED)
