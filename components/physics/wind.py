"""`Wind`: a force from moving air."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from tickwork.components.physics.force import amount_rule, signed_rule
from tickwork.core import checks
from tickwork.core.checks import Point
from tickwork.ecs.watched import Rule, Validated, optional


def _size(what: str, value: Any) -> Point:
    width, height = checks.items(what, value, 2, "(width, height)")
    return amount_rule(what, width), amount_rule(what, height)


@dataclass
class Wind(Validated):
    """Drags bodies towards its own velocity, the light ones soonest."""

    x: float = 0
    """Pixels a second, to the right."""
    y: float = 0
    """Pixels a second, down."""
    _: KW_ONLY
    size: Point | None = None
    """The width and height that it fills, centred on `Position`. None is everywhere."""
    strength: float = 1
    """The force for each pixel a second by which a body's velocity differs from the wind's."""

    _rules: ClassVar[dict[str, Rule]] = {
        "x": signed_rule,
        "y": signed_rule,
        "size": optional(_size),
        "strength": amount_rule,
    }
