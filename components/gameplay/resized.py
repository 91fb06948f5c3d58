"""The event of a game whose size follows its window."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Resized:
    """`game.size` has changed, with `fit="expand"`. Each room hears of it in its next tick."""

    width: int
    """In the game's pixels."""
    height: int
    """In the game's pixels."""
