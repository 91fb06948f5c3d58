"""Items and dialogue as plain data."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Item:
    """What the player is told of an item."""

    title: str
    """Its name as players see it."""
    text: str
    """Its description."""
    image: str | None
    """An image asset's name."""


@dataclass(frozen=True)
class Line:
    """One boxful of dialogue."""

    speaker: str
    """Empty for narration."""
    text: str
    """The words."""


@dataclass(frozen=True)
class Dialogue:
    """Something said, which may be a topic."""

    title: str
    """Its wording in a list of choices."""
    lines: tuple[Line, ...]
    """What is said, in order."""
    shows: tuple[str, ...]
    """The topics that it opens."""
    hides: tuple[str, ...]
    """The topics that it closes."""


class Script(NamedTuple):
    """Every entry by name."""

    items: dict[str, Item]
    dialogue: dict[str, Dialogue]
