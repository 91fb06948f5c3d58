"""The constraints for a Rope."""

import pymunk

from tickwork.components import Rope
from tickwork.physics.joints.ends import ConstraintSpec, End, arms, span


def pieces(rope: Rope, a: End, b: End) -> list[ConstraintSpec]:
    """Fill in what the rope leaves open, and say what stands for it."""
    distance = span(rope, a, b)
    if rope.length is None:
        rope.length = distance
    return [ConstraintSpec(pymunk.SlideJoint, arms(rope, a, b) | {"min": 0, "max": rope.length})]
