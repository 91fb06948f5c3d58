"""`Hinge`: a revolute joint."""

from dataclasses import dataclass
from typing import ClassVar

from tickwork.components.joints.joint import (
    Joint,
    angle_rule,
    limits_rule,
    near_rule,
    place_rule,
    strength_rule,
)
from tickwork.core.checks import Point
from tickwork.ecs.watched import Rule, optional


@dataclass(kw_only=True)
class Hinge(Joint):
    """Pins `a` to `b`: at `at`, or an anchor, or the fixed point, or else the Position of `a`."""

    at: Point | None = None
    """Where to pin, in the world. The next step turns it into the anchors, and sets it to None."""
    limits: tuple[float, float] | None = None
    """The least and most degrees that `a` may turn clockwise from `rest_angle`."""
    motor: float | None = None
    """Degrees a second at which to turn `a` clockwise against `b`. 0 is a brake; None is free."""
    motor_torque: float | None = None
    """The motor's most, as force times pixels. None is a million times the mass of both ends."""
    rest_angle: float | None = None
    """The angle of `a` less that of `b`, where `limits` count from. None takes it as it is."""

    _rules: ClassVar[dict[str, Rule]] = Joint._rules | {
        "at": optional(place_rule),
        "limits": limits_rule,
        "motor": optional(near_rule),
        "motor_torque": optional(strength_rule),
        "rest_angle": angle_rule,
    }
