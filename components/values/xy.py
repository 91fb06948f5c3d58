"""The `xy` field of a component that has an `x` and a `y`."""

from collections.abc import Sequence
from typing import Any, Self, overload

import pygame

from tickwork.components.values.vector import Vector2, freeze
from tickwork.core import checks


class XY:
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
