"""The constraints for a Hinge."""

from math import radians

import pymunk

from tickwork.components import Hinge
from tickwork.physics.joints.ends import ConstraintSpec, End, arms, meet

_TORQUE = 1e6
"""For each unit of mass. An endless torque would force its way through walls and limits."""


def pieces(hinge: Hinge, a: End, b: End) -> list[ConstraintSpec]:
    """Fill in what the hinge leaves open, and say what stands for it."""
    if hinge.at is not None:
        hinge.anchor_a, hinge.anchor_b = a.to_anchor(hinge.at), b.to_anchor(hinge.at)
        hinge.at = None
    if not (isinstance(hinge.b, int) or hinge.anchor_a or hinge.anchor_b):
        hinge.anchor_b = (0, 0)
    meet(hinge, a, b)
    if hinge.rest_angle is None:
        hinge.rest_angle = a.angle - b.angle
    found = [ConstraintSpec(pymunk.PivotJoint, arms(hinge, a, b))]
    if not (a.moment or b.moment):  # pymunk would divide by zero
        return found
    if hinge.motor is not None:
        torque = _TORQUE * (a.mass + b.mass) if hinge.motor_torque is None else hinge.motor_torque
        found.append(ConstraintSpec(pymunk.SimpleMotor, {"rate": -radians(hinge.motor)}, torque))
    if hinge.limits:  # last, so that it has the last word over the motor
        low, high = (radians(hinge.rest_angle + limit) for limit in hinge.limits)
        found.append(ConstraintSpec(pymunk.RotaryLimitJoint, {"min": low, "max": high}))
    return found
