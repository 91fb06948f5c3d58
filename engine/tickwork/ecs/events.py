"""A room's event queue. Events are read in the tick after they are emitted."""

from collections.abc import Iterable
from typing import Any


class Events:
    """Events by type: those being gathered, and those that systems can read now."""

    def __init__(self) -> None:
        self.pending: dict[type, list[Any]] = {}
        self.seen: set[type] = set()
        """The type of every event that has had its tick."""
        self._current: dict[type, list[Any]] | None = None

    def emit(self, event: object) -> None:
        """Queue an event for the next tick."""
        self.pending.setdefault(type(event), []).append(event)

    def read(self, cls: type) -> list[Any]:
        """This tick's events of a type; between ticks, those that the next one will read."""
        return list((self.pending if self._current is None else self._current).get(cls, ()))

    def present(self, types: Iterable[type]) -> bool:
        """Whether this tick has an event of any of these types."""
        return bool(self._current and not self._current.keys().isdisjoint(types))

    def begin_tick(self) -> None:
        """Make the queued events readable."""
        self._current, self.pending = self.pending, {}
        if self._current:
            self.seen.update(self._current)

    def end_tick(self) -> None:
        """Drop the events that have had their tick."""
        self._current = None

    def clear(self) -> None:
        """Drop every event."""
        self.pending = {}
        if self._current:
            self._current = {}
