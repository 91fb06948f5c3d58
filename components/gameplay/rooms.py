"""Room events, and the `Global` tag for entities that follow the current room."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RoomEntered:
    """The game has entered or pushed this room."""

    name: str
    """This room."""
    previous: str
    """The room that was current before."""
    first: bool
    """Whether it had never been visited."""


@dataclass(frozen=True)
class RoomLeft:
    """The game has left a room, or popped it."""

    name: str
    """The room that was left."""


@dataclass
class Global:
    """Makes an entity the game's own: it is always in the current room, pushed ones too."""
