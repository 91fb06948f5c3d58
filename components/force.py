"""The columns through which systems push bodies. Every movable `Body` brings both along."""

from dataclasses import KW_ONLY

from tickwork.ecs.packed import Packed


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
