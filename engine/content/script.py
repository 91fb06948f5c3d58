"""A story's entries, as plain data."""

from typing import NamedTuple


class Item(NamedTuple):
    """What the player is told of an item."""

    title: str
    """Its name as players see it."""
    text: str
    """Its description."""
    image: str | None
    """An image asset's name."""


class Line(NamedTuple):
    """One boxful of dialogue."""

    speaker: str
    """Empty for narration."""
    text: str


class Dialogue(NamedTuple):
    """Something said, which may be a topic."""

    title: str
    """Its wording in a list of choices."""
    lines: tuple[Line, ...]
    shows: tuple[str, ...]
    """The topics that it opens."""
    hides: tuple[str, ...]
    """The topics that it closes."""


class Script(NamedTuple):
    """Every entry by name."""

    items: dict[str, Item]
    dialogue: dict[str, Dialogue]
