"""The constraints for a DragJoint."""

import pymunk

from tickwork.components import DragJoint
from tickwork.physics.joints.ends import ConstraintSpec, End, arms

_PULL = 30_000
"""The most acceleration, in pixels a second squared."""
_FRICTION = 10
"""Radians a second squared, or a body that is held off its centre would swing for ever."""


def pieces(joint: DragJoint, a: End, b: End) -> list[ConstraintSpec]:
    """A weak pivot, and a weak brake."""
    found = [ConstraintSpec(pymunk.PivotJoint, arms(joint, a, b), _PULL * a.mass)]
    if a.moment:
        found.append(ConstraintSpec(pymunk.SimpleMotor, {"rate": 0}, _FRICTION * a.moment))
    return found
