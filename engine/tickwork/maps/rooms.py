"""What maps need of a game's rooms."""

from collections.abc import Mapping
from typing import Any, Protocol

from tickwork.ecs.table import Table


class Room(Protocol):
    """A room, as far as maps care."""

    name: str
    table: Table
    resources: dict[type, Any]


class Rooms(Protocol):
    """A game's rooms."""

    @property
    def building(self) -> bool:
        """Whether `build` is still running."""

    @property
    def all(self) -> Mapping[str, Room]:
        """Every room by name."""

    @property
    def current(self) -> Room:
        """The room that ticks."""

    def get(self, name: str) -> Room:
        """The room of this name, which is made if it is new."""
