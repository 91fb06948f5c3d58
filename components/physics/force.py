"""The columns through which systems push bodies. Every movable `Body` brings both along."""

from dataclasses import KW_ONLY
from functools import partial
from typing import Any

from tickwork.core import checks
from tickwork.core.checks import Point
from tickwork.ecs.packed import Packed
from tickwork.ecs.watched import Rule

amount_rule: Rule = partial(checks.number, low=0, high=1e9)
signed_rule: Rule = partial(checks.number, low=-1e9, high=1e9)


def vector_rule(what: str, value: Any) -> Point:
    """Two numbers, neither so large that a force made from it overflows."""
    x, y = checks.point(what, value)
    return signed_rule(what, x), signed_rule(what, y)


class Force(Packed):
    """What acts on a body throughout the coming step. Add to it; the step sets it back to 0."""

    x: float = 0
    """Mass times pixels a second squared, to the right, through the centre of mass."""
    y: float = 0
    """The same, down."""
    _: KW_ONLY
    torque: float = 0
    """Force times pixels, clockwise."""


class Inertia(Packed):
    """A body's measures, to read. The engine fills them in from `Body` at each change."""

    mass: float = 0
    """`Body.mass`."""
    moment: float = 0
    """The moment of inertia about the centre of mass: mass times pixels squared."""
    area: float = 0
    """The shape's area in square pixels."""
    _: KW_ONLY
    centre_x: float = 0
    """Pixels from `Position` to the centre of mass, before turning. 0 with an `AxisLock`."""
    centre_y: float = 0
    """The same, down."""
    reach: float = 0
    """Pixels from that centre to the shape's farthest point."""
