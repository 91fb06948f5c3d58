"""What state needs of a game's rooms, which are a layer above."""

from collections.abc import Collection, Mapping
from typing import Any, Protocol

from tickwork.ecs.events import Events
from tickwork.ecs.table import Table
from tickwork.state.parts import Parts
from tickwork.state.room_resources import RoomResources


class Room(Protocol):
    """A room, as far as state cares."""

    table: Table
    events: Events
    parts: Parts
    hints: Parts
    resources: dict[type, Any]

    def empty(self) -> None:
        """Drop everything that is in it."""


class Rooms(Protocol):
    """A game's rooms."""

    per_room: RoomResources

    @property
    def all(self) -> Mapping[str, Room]:
        """Every room by name."""

    @property
    def stack(self) -> list[str]:
        """The current room, after those that it is laid over."""

    def settle(self) -> None:
        """Note that `build` is over."""

    def blank(self) -> Room:
        """A new room that belongs to no game."""

    def arrange(self, names: Collection[str], stack: list[str]) -> None:
        """Have exactly these rooms, and stand in these."""
