"""`Attractor`: a force towards a point."""

from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import ClassVar

from tickwork.components.physics.force import amount_rule, signed_rule
from tickwork.core import checks
from tickwork.ecs.watched import Rule, Validated


@dataclass
class Attractor(Validated):
    """Pulls bodies towards `Position`, whatever their mass: a planet, a magnet or a vacuum."""

    strength: float
    """Pixels a second, each second, at the middle. Below 0 it repels."""
    _: KW_ONLY
    radius: float
    """Pixels within which it acts on a body's centre of mass."""
    falloff: float = 1
    """The pull is `strength * (1 - distance / radius) ** falloff`, so 0 is the same throughout."""
    spread: float = 360
    """Degrees: the width of the cone that it acts in, which points along `Position.angle`."""
    drag: float = 0
    """Per second: slows what it acts on, so that things gather instead of orbiting."""

    _rules: ClassVar[dict[str, Rule]] = {
        "strength": signed_rule,
        "radius": amount_rule,
        "falloff": partial(checks.number, low=0, high=100),
        "spread": partial(checks.number, low=0, high=360),
        "drag": amount_rule,
    }
