"""A room's physics settings, as plain data that checks itself."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Literal, NamedTuple

from tickwork.components.body import elasticity_rule, friction_rule
from tickwork.core import checks
from tickwork.core.checks import Area, Point
from tickwork.ecs.watched import Rule, optional

WALLS = {"left": -1, "right": -2, "top": -3, "bottom": -4}
"""What stands for each wall of `enclose` where an entity would. No entity's id is negative."""
BIAS = 0.8**60
"""Undo a fifth of an error each 1/60 s: at pymunk's tenth, bodies fall asleep still sunk."""


class Effort(NamedTuple):
    """How hard the solver works."""

    substeps: int
    iterations: int
    slop: float


Quality = Literal["fast", "balanced", "accurate"]
QUALITIES = {
    "fast": Effort(1, 6, 0.5),
    "balanced": Effort(2, 10, 0.1),
    "accurate": Effort(6, 20, 0.05),
}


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
            checks.choice("a side", side, WALLS)


@dataclass(frozen=True)
class Settings:
    """Replaced whole at each change, so that one comparison tells the space to catch up."""

    gravity: Point = (0.0, 0.0)
    quality: Quality = "balanced"
    substeps: int | None = None
    iterations: int | None = None
    slop: float | None = None
    sleep: bool = True
    enclosure: Enclosure | None = None

    def __post_init__(self) -> None:
        _settle(self, "Physics.", RULES)

    @cached_property
    def effort(self) -> Effort:
        """The quality's settings, with those that were overridden."""
        own = {name: getattr(self, name) for name in Effort._fields}
        return QUALITIES[self.quality]._replace(**{k: v for k, v in own.items() if v is not None})


RULES: dict[str, Rule] = {
    "gravity": _near(checks.point),
    "quality": partial(checks.choice, options=QUALITIES),
    "substeps": optional(partial(checks.whole, low=1, high=256)),
    "iterations": optional(partial(checks.whole, low=1, high=1000)),
    "slop": optional(partial(checks.number, low=0.001, high=10)),
    "sleep": checks.flag,
}
