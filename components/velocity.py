"""`Velocity`: linear and angular velocity."""

import math
from dataclasses import KW_ONLY
from typing import Self

from tickwork.components.values.xy import XY
from tickwork.core import checks
from tickwork.ecs.packed import Packed


class Velocity(Packed):
    """How fast `Position` changes."""

    x: float = 0
    """Pixels a second to the right."""
    y: float = 0
    """Pixels a second down."""
    _: KW_ONLY
    spin: float = 0
    """Degrees a second, clockwise."""

    xy = XY()
    """`x` and `y` as a read-only `pygame.Vector2`. Assign any pair: `velocity.xy += push * dt`."""

    @classmethod
    def polar(cls, angle: float, speed: float, *, spin: float = 0) -> Self:
        """`speed` pixels a second towards `angle`, in degrees clockwise from the right."""
        radians = math.radians(checks.number("Velocity.polar's angle", angle))
        speed = checks.number("Velocity.polar's speed", speed)
        return cls(speed * math.cos(radians), speed * math.sin(radians), spin=spin)
