"""Holding an entity still on some axes."""

from dataclasses import dataclass
from typing import ClassVar

from tickwork.core import checks
from tickwork.ecs.watched import Rule, Watched


@dataclass(kw_only=True)
class AxisLock(Watched):
    """Holds `Position` still on some axes, whatever the velocity, force or load.

    It works with or without a `Body`. Writing to `Position` still moves the entity.
    """

    x: bool = False
    """No movement left or right."""
    y: bool = False
    """No movement up or down."""
    rotation: bool = False
    """No turning."""

    _sealed: ClassVar = True
    _rules: ClassVar[dict[str, Rule]] = dict.fromkeys(("x", "y", "rotation"), checks.flag)
