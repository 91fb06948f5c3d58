"""A state that has been decoded, but not yet applied."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from tickwork.state.entities import DecodedEntities
from tickwork.state.reading import Reader
from tickwork.state.schema import label


@dataclass
class LoadedRoom:
    """A room's state, decoded."""

    population: DecodedEntities
    events: list[Any]
    parts: dict[str, Any]
    hints: dict[str, Any]
    resources: list[Any]

    def values(self) -> list[Any]:
        """Its events, its resources, and its components that are not packed."""
        return self.events + self.resources + self.population.values()


@dataclass
class Loaded:
    """A game's state, decoded and checked. It can be applied once."""

    next_id: int
    stack: list[str]
    rooms: dict[str, LoadedRoom]
    resources: list[Any]
    parts: dict[str, Any]
    readers: list[Reader]
    """The state's, then that of whatever a patch adds to it."""


def missing_resources(
    types: Iterable[type], saved: dict[str, bytes], reader: Reader, room: str = ""
) -> list[Any]:
    """Decode the resources of a game or a room that are not of these types."""
    known = set(types)
    new = {name: data for name, data in saved.items() if reader.resolve(name)[0] not in known}
    return decode_values(new, reader, "resources", room)


def decode_values(saved: dict[str, bytes], reader: Reader, kind: str, room: str = "") -> list[Any]:
    """Decode "events" or "resources", without those that a migration has dropped."""
    rows = (reader.rows(label(kind, name, room), data) for name, data in saved.items())
    return [thing for each in rows for thing in map(reader.value, each) if thing is not None]
