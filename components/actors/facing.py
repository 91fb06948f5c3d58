"""`Facing`: the direction in which an entity looks."""

from dataclasses import KW_ONLY
from typing import ClassVar

from tickwork.ecs.fields import Number
from tickwork.ecs.packed import Checked


class Facing(Checked):
    """Turns the way that its entity moves, and chooses the row of a sheet that has directions."""

    angle: Number = Number(90)
    """Degrees clockwise from the right, so 90 is down the screen."""
    _: KW_ONLY
    locked: bool = False
    """While True, moving does not turn it."""
    moving: bool = False
    """Read it: whether a `Walk`, the player or a `Velocity` moved it in the last tick."""

    _outputs: ClassVar[tuple[str, ...]] = ("moving",)
