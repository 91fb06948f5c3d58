"""`Preferences`: the settings that belong to the player."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar

from tickwork.core import checks
from tickwork.core.errors import BadType
from tickwork.ecs.watched import Rule, Validated

_level = partial(checks.number, low=0, high=1)


def checked_bindings(what: str, value: Any) -> dict[str, tuple[str, ...]]:
    """A copy of a mapping from actions to the names of their controls."""
    if not isinstance(value, Mapping) or not all(
        isinstance(names, tuple | list) for names in value.values()
    ):
        raise BadType(f"{what} must be like {{'jump': ('space', 'pad_a')}}, not {value!r}")
    return {
        checks.text(f"an action in {what}", action): tuple(
            checks.text(f"a control in {what}", name) for name in names
        )
        for action, names in value.items()
    }


@dataclass(kw_only=True)
class Preferences(Validated):
    """A persistent resource that every game has. No load, restart or rewind changes it."""

    master: float = 1.0
    """The volume of everything, from 0 to 1. The three levels multiply those of `Audio`."""
    music: float = 1.0
    """The volume of the music, from 0 to 1."""
    effects: float = 1.0
    """The volume of everything but the music, from 0 to 1."""
    fullscreen: bool = False
    """Whether the window fills the screen. F11 changes it too."""
    language: str = ""
    """The language that widgets are shown in; "" is the one that the game was written in."""
    bindings: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The controls of each action that the player has rebound. They beat `Input.bind`."""

    _rules: ClassVar[dict[str, Rule]] = {
        "master": _level,
        "music": _level,
        "effects": _level,
        "fullscreen": checks.flag,
        "language": checks.text,
        "bindings": checked_bindings,
    }
