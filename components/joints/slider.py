"""`Slider`: a prismatic joint."""

from dataclasses import dataclass
from typing import ClassVar

from tickwork.components.joints.joint import Joint, angle_rule, limits_rule, near_rule
from tickwork.ecs.watched import Rule


@dataclass(kw_only=True)
class Slider(Joint):
    """Lets `a` slide, without turning, along a rail that `b` carries through where `a` starts."""

    angle: float = 0
    """The rail's direction, in degrees clockwise from the right of `b`. It turns with `b`."""
    limits: tuple[float, float] | None = None
    """The least and most pixels along the rail from `anchor_b`. (0, 0) welds the two."""
    rest_angle: float | None = None
    """The angle of `a` less that of `b`, which it keeps. None takes it as it is."""

    _rules: ClassVar[dict[str, Rule]] = Joint._rules | {
        "angle": near_rule,
        "limits": limits_rule,
        "rest_angle": angle_rule,
    }
