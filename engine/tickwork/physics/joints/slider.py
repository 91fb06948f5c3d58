"""The constraints for a Slider."""

from math import radians

import pymunk

from tickwork.components import Slider
from tickwork.physics.joints.ends import ConstraintSpec, End, meet

_ENDLESS = -1e7, 1e7
_SHORTEST = 1e-3
"""Pixels. A groove of no length has no direction, and makes its bodies NaN."""


def pieces(slider: Slider, a: End, b: End) -> list[ConstraintSpec]:
    """Fill in what the slider leaves open, and say what stands for it."""
    meet(slider, a, b)
    if slider.rest_angle is None:
        slider.rest_angle = a.angle - b.angle
    along = pymunk.Vec2d(1, 0).rotated_degrees(slider.angle)
    low, high = slider.limits or _ENDLESS
    start, stop = (b.arm(slider.anchor_b) + along * limit for limit in (low, high))
    rider = {"anchor_b": a.arm(slider.anchor_a)}
    if high - low < _SHORTEST:
        found = [ConstraintSpec(pymunk.PivotJoint, {"anchor_a": start} | rider)]
    else:
        found = [ConstraintSpec(pymunk.GrooveJoint, {"groove_a": start, "groove_b": stop} | rider)]
    if a.moment or b.moment:  # or pymunk would divide by zero
        found.append(
            ConstraintSpec(pymunk.GearJoint, {"phase": radians(slider.rest_angle), "ratio": 1})
        )
    return found
