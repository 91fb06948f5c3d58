"""The base class of joints, and the `JointBroke` event."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from numbers import Integral
from typing import Any, ClassVar

from tickwork.core import checks
from tickwork.core.checks import Point
from tickwork.core.errors import BadType, BadValue
from tickwork.ecs.watched import Rule, Watched, optional

near_rule: Rule = partial(checks.number, low=-1e6, high=1e6)
length_rule: Rule = optional(partial(checks.number, low=0, high=1e9))
strength_rule: Rule = partial(checks.number, low=0, high=1e24)
angle_rule: Rule = optional(partial(checks.number, low=-2e12, high=2e12))


def place_rule(what: str, value: Any) -> Point:
    """A point that is not so far off that the solver's sums overflow."""
    x, y = (checks.number(what, v, low=-1e9, high=1e9) for v in checks.point(what, value))
    return x, y


def end_rule(what: str, value: Any) -> int | Point:
    """An entity, or a fixed point."""
    if isinstance(value, Integral):
        return checks.whole(what, value, low=1)
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise BadType(f"{what} must be an entity or a point (x, y), not {value!r}")
    return place_rule(what, value)


def limits_rule(what: str, value: Any) -> tuple[float, float] | None:
    """The least and the most, in that order, or None."""
    if value is None:
        return None
    low, high = (near_rule(what, each) for each in checks.items(what, value, 2, "(least, most)"))
    if low > high:
        raise BadValue(f"{what} must be (least, most), not {value!r}")
    return low, high


def _entity(what: str, value: Any) -> int:
    if isinstance(value, Iterable):
        raise BadType(f"{what} must be an entity, not {value!r}; only b can be a fixed point")
    return checks.whole(what, value, low=1)


@dataclass
class Joint(Watched):
    """Ties two bodies together. Its entity is killed when either of them goes."""

    a: int
    """An entity with a Body."""
    b: int | Point
    """Another, or a fixed point in the world."""
    _: KW_ONLY
    anchor_a: Point | None = None
    """Pixels from the Position of `a`, turning with it. None is worked out at the next step."""
    anchor_b: Point | None = None
    """The same, for `b`."""
    break_force: float | None = None
    """It breaks under more than this, in mass times pixels a second squared."""
    collide: bool = False
    """Whether its two bodies collide with each other."""

    joined: bool = field(default=False, init=False, repr=False)  # whether it has taken hold

    _internal: ClassVar[tuple[str, ...]] = ("joined",)
    _rules: ClassVar[dict[str, Rule]] = {
        "a": _entity,
        "b": end_rule,
        "anchor_a": optional(place_rule),
        "anchor_b": optional(place_rule),
        "break_force": optional(strength_rule),
        "collide": checks.flag,
        "joined": checks.flag,
    }

    def _checked(self, name: str, value: Any) -> Any:
        value = super()._checked(name, value)
        if name in ("a", "b") and value == self.__dict__.get("b" if name == "a" else "a"):
            raise BadValue(f"a {type(self).__name__} cannot join entity {value} to itself")
        return value


@dataclass(frozen=True)
class JointBroke:
    """A joint bore more than its `break_force`, and was killed."""

    joint: int
    """The joint's entity."""
    a: int
    """The entity at one end."""
    b: int | Point
    """The entity or fixed point at the other."""
