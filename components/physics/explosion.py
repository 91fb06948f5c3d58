"""`Explosion`: a radial impulse."""

from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from tickwork.components.physics.force import amount_rule, signed_rule
from tickwork.ecs.watched import Rule, Validated


@dataclass
class Explosion(Validated):
    """Throws bodies away from `Position` once, then kills its entity unless that has a Lifetime."""

    impulse: float
    """Mass times pixels a second, for a body right at it. Below 0 it sucks them in."""
    _: KW_ONLY
    radius: float
    """Pixels to a body's nearest point, at which the impulse has fallen evenly to 0."""

    _rules: ClassVar[dict[str, Rule]] = {"impulse": signed_rule, "radius": amount_rule}
