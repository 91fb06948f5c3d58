"""`Body`: a rigid body."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from operator import is_
from typing import Any, ClassVar

from tickwork.components.physics.force import Force, Inertia
from tickwork.components.values import shapes
from tickwork.components.velocity import Velocity
from tickwork.core import checks
from tickwork.core.errors import BadType
from tickwork.ecs.bundles import Bundle
from tickwork.ecs.watched import Rule, Watched, optional

_USUAL = 0, 0, 0, 1, False, False
_USUAL_FIELDS = {
    **{"damping": 0.0, "spin_damping": 0.0, "stop_speed": 0.0, "gravity_scale": 1.0},
    **{"bullet": False, "one_way": False},
}
"""The options that few bodies set, which then need no checking."""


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
    """The name of this body's group. A room can have 31 in use at once."""
    hits: Iterable[str] | None
    """The layers that it meets, or None for all. Both bodies must agree."""
    damping: float = 0
    """Per second: it loses 63% of its speed in `1 / damping` seconds."""
    spin_damping: float = 0
    """The same, for its spin."""
    stop_speed: float = 0
    """Pixels a second. A body that slows to below this stops dead, unless it is falling freely."""
    gravity_scale: float = 1
    """A factor on the room's gravity."""
    bullet: bool = False
    """Whether it meets movable bodies and sensors at any speed. Immovable ones stop any body."""
    one_way: bool = False
    """Whether it only holds up what comes from above, and lets the rest through."""

    _sealed: ClassVar = True
    _rules: ClassVar[dict[str, Rule]] = {
        "shape": optional(shapes.shape),
        "mass": _mass,
        "friction": friction_rule,
        "elasticity": elasticity_rule,
        "sensor": checks.flag,
        "layer": checks.text,
        "hits": optional(layer_names),
        **dict.fromkeys(
            ("damping", "spin_damping", "stop_speed"), partial(checks.number, low=0, high=1e6)
        ),
        "gravity_scale": partial(checks.number, low=-1e3, high=1e3),
        "bullet": checks.flag,
        "one_way": checks.flag,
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
        damping: float = 0,
        spin_damping: float = 0,
        stop_speed: float = 0,
        gravity_scale: float = 1,
        bullet: bool = False,
        one_way: bool = False,
    ) -> None:
        tuning = damping, spin_damping, stop_speed, gravity_scale, bullet, one_way
        if all(map(is_, tuning, _USUAL)):
            vars(self).update(_USUAL_FIELDS)
        else:
            for name, value in zip(_USUAL_FIELDS, tuning, strict=True):
                setattr(self, name, value)
        self.shape, self.mass, self.sensor, self.layer, self.hits = shape, mass, sensor, layer, hits
        self.friction = (0.5 if mass else 1) if friction is None else friction
        self.elasticity = (0 if mass else 1) if elasticity is None else elasticity

    def _companions(self) -> Bundle:
        return (Velocity(), Force(), Inertia(self.mass)) if self.mass else ()
