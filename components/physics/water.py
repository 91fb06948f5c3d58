"""`Water`: buoyancy and drag in an area."""

from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import ClassVar

from tickwork.components.physics.force import amount_rule, vector_rule
from tickwork.core import checks
from tickwork.core.checks import Point
from tickwork.ecs.watched import Rule, Validated


@dataclass
class Water(Validated):
    """An upright rectangle, centred on `Position`, that buoys up and slows what is in it."""

    width: float
    """Pixels."""
    height: float
    """Pixels."""
    _: KW_ONLY
    density: float = 0.005
    """Mass per square pixel. By default a 20 by 20 box of mass 1 floats half under."""
    drag: float = 3
    """Per second: what floats loses 63% of its speed through the water in `1 / drag` seconds."""
    flow: Point = (0, 0)
    """The current, in pixels a second."""

    _rules: ClassVar[dict[str, Rule]] = {
        "width": amount_rule,
        "height": amount_rule,
        "density": partial(checks.number, low=0, high=1e6),
        "drag": amount_rule,
        "flow": vector_rule,
    }
