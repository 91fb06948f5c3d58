"""The `SaveFailed` event."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SaveFailed:
    """A save that a system asked for could not be written, and the game in the window goes on."""

    problem: str
    """The file and the cause, such as a full disk."""
