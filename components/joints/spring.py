"""`Spring`: a damped spring joint."""

from dataclasses import dataclass
from typing import ClassVar

from tickwork.components.joints.joint import Joint, length_rule, strength_rule
from tickwork.ecs.watched import Rule


@dataclass(kw_only=True)
class Spring(Joint):
    """Pulls its anchors together when stretched, and pushes them apart when squashed."""

    length: float | None = None
    """Pixels at rest. None takes the distance between the anchors at the next step."""
    stiffness: float = 100
    """Force for each pixel of stretch. It acts as no more than a substep can keep stable."""
    damping: float = 1
    """Force for each pixel a second of stretching. At 0 it bounces for ever."""

    _rules: ClassVar[dict[str, Rule]] = Joint._rules | {
        "length": length_rule,
        "stiffness": strength_rule,
        "damping": strength_rule,
    }
