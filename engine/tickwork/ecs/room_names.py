"""Warnings for a mistyped room's name, which would otherwise just be another room."""

import warnings
from collections.abc import Collection, Iterable

from tickwork.core.slips import is_slip
from tickwork.ecs.schedule import Entry


class RoomNames:
    """Judges at the start of a tick, since `build` may name a room before it makes it."""

    def __init__(self) -> None:
        self.due = False
        """Whether a room or a system has been added since the last check."""
        self.unasked: set[str] = set()
        """The new rooms that were made only by going there."""
        self._warned: set[frozenset[str]] = set()

    def check(self, rooms: Collection[str], entries: Iterable[Entry]) -> None:
        """Warn, once, of each name that looks like a slip for another."""
        named = {room: entry.name for entry in entries for room in entry.rooms}
        unasked, self.unasked, self.due = self.unasked, set(), False
        for name in sorted(unasked - named.keys()):
            self._warn(name, {*rooms, *named}, f"{name!r} is a new room, which no system names")
        for name in sorted(named.keys() - set(rooms)):
            self._warn(name, rooms, f"{named[name]} runs in {name!r}, and there is no such room")

    def _warn(self, name: str, known: Iterable[str], problem: str) -> None:
        other = min((other for other in known if is_slip(name, other)), default=None)
        if other is not None and (pair := frozenset((name, other))) not in self._warned:
            self._warned.add(pair)
            advice = f"If not, make it in build() with game.room({name!r})"
            warnings.warn(f"{problem}; did you mean {other!r}? {advice}", stacklevel=2)
