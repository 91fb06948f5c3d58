"""A room's physics settings, as plain data that checks itself."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from tickwork.components.body import elasticity_rule, friction_rule
from tickwork.ecs import checks
from tickwork.ecs.checks import Area, Point
from tickwork.ecs.watched import Rule

SIDES = ("left", "right", "top", "bottom")


def _near(rule: Rule) -> Rule:
    """`rule` for several numbers, none of them so large that pymunk's sums overflow."""
    bounded = partial(checks.number, low=-1e9, high=1e9)
    return lambda what, value: tuple(bounded(what, each) for each in rule(what, value))


def _settle(settings: Any, owner: str, rules: Mapping[str, Rule]) -> None:
    for name, rule in rules.items():
        object.__setattr__(settings, name, rule(owner + name, getattr(settings, name)))


@dataclass(frozen=True)
class Enclosure:
    """The walls that `Physics.enclose` asked for."""

    area: Area
    sides: tuple[str, ...]
    friction: float
    elasticity: float

    def __post_init__(self) -> None:
        rules = {
            "area": _near(checks.area),
            "friction": friction_rule,
            "elasticity": elasticity_rule,
        }
        _settle(self, "the enclosure's ", rules)
        for side in self.sides:
            checks.choice("a side", side, SIDES)


@dataclass(frozen=True)
class Settings:
    """Replaced whole at each change, so that one comparison tells the space to catch up."""

    gravity: Point = (0.0, 0.0)
    substeps: int = 2
    iterations: int = 10
    sleep: bool = True
    enclosure: Enclosure | None = None

    def __post_init__(self) -> None:
        _settle(self, "Physics.", RULES)


RULES: dict[str, Rule] = {
    "gravity": _near(checks.point),
    "substeps": partial(checks.whole, low=1, high=256),
    "iterations": partial(checks.whole, low=1, high=1000),
    "sleep": checks.flag,
}
