"""A joint that limits a distance."""

from dataclasses import dataclass
from typing import ClassVar

from tickwork.components.joints.joint import Joint, length_rule
from tickwork.ecs.watched import Rule


@dataclass(kw_only=True)
class Rope(Joint):
    """Keeps its anchors within a length of each other. It weighs nothing and touches nothing."""

    length: float | None = None
    """Pixels when taut. None takes the distance between the anchors at the next step."""

    _rules: ClassVar[dict[str, Rule]] = Joint._rules | {"length": length_rule}
