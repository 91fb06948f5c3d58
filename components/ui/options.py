"""The components that mark the parts of `ui.options()`. A game has no need to name them."""

from dataclasses import dataclass


@dataclass
class OptionsScreen:
    """On its root, whose buttons the engine answers."""


@dataclass
class OptionRows:
    """On the column that the engine fills with the game's languages and actions."""

    actions: dict[str, str] | None = None
    """The label of each action to offer, or None for every action."""
    filled: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    """The languages and the actions that it has rows for."""
