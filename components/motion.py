"""Where an entity is, and how it moves."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Self, overload

import pygame

from tickwork.components.vector import Vector2, freeze
from tickwork.ecs import checks
from tickwork.ecs.bundles import Bundle
from tickwork.ecs.fields import Entity, Number
from tickwork.ecs.packed import Checked, Packed
from tickwork.ecs.pool import mark_fresh
from tickwork.ecs.watched import Rule, Watched


class _Vector:
    """`x` and `y` together. It reads as a read-only copy, and takes any pair of numbers."""

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> Vector2: ...
    def __get__(self, instance: Any, owner: type) -> Any:
        if instance is None:
            return self
        vector = Vector2(instance.x, instance.y)
        freeze(vector, owner)
        return vector

    def __set__(self, instance: Any, value: Sequence[float] | pygame.Vector2) -> None:
        if isinstance(value, pygame.Vector2):  # the usual case; PhysicsSolve names a non-finite one
            instance.x, instance.y = value[0], value[1]
        else:
            instance.x, instance.y = checks.point(f"{type(instance).__name__}.xy", value)


class Position(Packed):
    """A place in the world. Entities are drawn in order of z, then y, then id."""

    x: float = 0
    """Pixels to the right."""
    y: float = 0
    """Pixels down."""
    _: KW_ONLY
    z: float = 0
    """Depth, without a unit: higher is in front."""
    angle: float = 0
    """Degrees, clockwise on screen. It is never wrapped to 360."""

    xy = _Vector()
    """`x` and `y` as a read-only `pygame.Vector2`. Assign any pair: `position.xy += step`."""

    def teleport(self, x: float, y: float) -> None:
        """Go to (x, y) without a window showing the way there."""
        self.x, self.y = checks.point("teleport's place", (x, y))
        mark_fresh(self)


class Velocity(Packed):
    """How fast `Position` changes."""

    x: float = 0
    """Pixels a second to the right."""
    y: float = 0
    """Pixels a second down."""
    _: KW_ONLY
    spin: float = 0
    """Degrees a second, clockwise."""

    xy = _Vector()
    """`x` and `y` as a read-only `pygame.Vector2`. Assign any pair: `velocity.xy += push * dt`."""

    @classmethod
    def polar(cls, angle: float, speed: float, *, spin: float = 0) -> Self:
        """`speed` pixels a second towards `angle`, in degrees clockwise from the right."""
        radians = math.radians(checks.number("Velocity.polar's angle", angle))
        speed = checks.number("Velocity.polar's speed", speed)
        return cls(speed * math.cos(radians), speed * math.sin(radians), spin=spin)


@dataclass(kw_only=True)
class AxisLock(Watched):
    """Holds `Position` still on some axes, whatever the velocity, force or load.

    It works with or without a `Body`. Writing to `Position` still moves the entity.
    """

    x: bool = False
    """No movement left or right."""
    y: bool = False
    """No movement up or down."""
    rotation: bool = False
    """No turning."""

    _rules: ClassVar[dict[str, Rule]] = dict.fromkeys(("x", "y", "rotation"), checks.flag)


class Attached(Checked):
    """Follows a parent's position, angle and flip, and dies with it."""

    parent: Entity = Entity()
    """The entity to follow."""
    x: Number = Number(0)
    """Pixels to the right of the parent, before it turns or flips."""
    y: Number = Number(0)
    """Pixels below the parent, before it turns or flips."""
    _: KW_ONLY
    angle: Number = Number(0)
    """Degrees added to the parent's angle."""

    def _companions(self) -> Bundle:
        return (Position(),)
