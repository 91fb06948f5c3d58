"""What makes an entity solid."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from tickwork.components import shapes
from tickwork.components.motion import Velocity
from tickwork.ecs import checks
from tickwork.ecs.bundles import Bundle
from tickwork.ecs.errors import BadType
from tickwork.ecs.watched import Rule, Watched, optional


def _mass(what: str, value: Any) -> float:
    mass = checks.number(what, value, low=0, high=1e12)
    return mass and checks.number(f"{what}, unless it is 0,", mass, low=1e-9)


def layer_names(what: str, value: Any) -> tuple[str, ...]:
    """One name or several, as a sorted tuple."""
    if not isinstance(value, Iterable):
        raise BadType(f"{what} must be the names of layers, not {value!r}")
    names = [value] if isinstance(value, str) else value
    return tuple(sorted({checks.text(f"a layer in {what}", name) for name in names}))


friction_rule: Rule = partial(checks.number, low=0, high=1e6)
elasticity_rule: Rule = partial(checks.number, low=0, high=100)


@dataclass(init=False)
class Body(Watched):
    """Makes an entity collide. `Position` and `Velocity` stay the truth: write them to move it."""

    shape: shapes.Shape | None
    """The outline. None takes the sprite's box or disc, at the next step, and stores it here."""
    mass: float
    """In any one unit. 0 is immovable; with a `Velocity` it then moves as told."""
    friction: float
    """Grip, multiplied by the other body's. 0.5 by default, or 1 if immovable."""
    elasticity: float
    """The share of speed kept in a bounce, times the other's. 0 by default, or 1 if immovable."""
    sensor: bool
    """A sensor reports contacts and pushes nothing."""
    layer: str
    """The name of this body's group. A room can have 31."""
    hits: Iterable[str] | None
    """The layers that it meets, or None for all. Both bodies must agree."""

    _rules: ClassVar[dict[str, Rule]] = {
        "shape": optional(shapes.shape),
        "mass": _mass,
        "friction": friction_rule,
        "elasticity": elasticity_rule,
        "sensor": checks.flag,
        "layer": checks.text,
        "hits": optional(layer_names),
    }

    def __init__(
        self,
        shape: shapes.Shape | None = None,
        *,
        mass: float = 1,
        friction: float | None = None,
        elasticity: float | None = None,
        sensor: bool = False,
        layer: str = "default",
        hits: Iterable[str] | None = None,
    ) -> None:
        self.shape, self.mass, self.sensor, self.layer, self.hits = shape, mass, sensor, layer, hits
        self.friction = (0.5 if mass else 1) if friction is None else friction
        self.elasticity = (0 if mass else 1) if elasticity is None else elasticity

    def _companions(self) -> Bundle:
        return (Velocity(),) if self.mass else ()
