"""A load or a rewind leaves persistent resources alone, and so must the fades that it puts back."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from tickwork.components import Fade
from tickwork.ecs.interning import text_of
from tickwork.ecs.naming import name_of
from tickwork.state.rooms import Rooms

_Key = tuple[int, str, str, bytes]
"""A fade's entity, kind, field and target."""


def moving(rooms: Rooms) -> set[_Key]:
    """The fades that have a resource's field in hand, so that its value is their own doing."""
    return {key for key, fade in _under_way(rooms) if fade["started"] and not fade["outdated"]}


def mark_outdated(rooms: Rooms, saved: Iterable[Any], kept: Iterable[Any], own: set[_Key]) -> None:
    """Stop a fade from writing a `kept` field that has changed since, other than by its `own` work.

    It still runs its time and ends, since the game may be waiting for it.
    """
    for (entity, kind, field, to), fade in _under_way(rooms):
        now, then = _of_kind(kept, kind), _of_kind(saved, kind)
        if now is not None and (entity, kind, field, to) not in own:
            values: Any = (getattr(each, field, None) for each in (now, then))
            fade["outdated"] |= not np.array_equal(*values)


def _of_kind(resources: Iterable[Any], kind: str) -> Any:
    """The one of that name, or else one that derives from it."""
    found = [each for each in resources if kind in map(name_of, type(each).__mro__)]
    return min(found, key=lambda each: name_of(type(each)) != kind, default=None)


def _under_way(rooms: Rooms) -> Iterator[tuple[_Key, Any]]:
    """Each fade of a resource that a tick has seen, with its record."""
    for table in (room.table for room in rooms.all.values()):
        if Fade in table.classes_seen and (selection := table.select(Fade)).count:
            fades, rows = table.data(Fade), selection.rows
            seen = fades["started"][rows] | fades["waited"][rows]
            for row in rows[seen & (fades["subject"][rows] == 0)].tolist():
                fade = fades[row]
                names = text_of(fade["kind"]), text_of(fade["field"])
                yield (int(table.pool.entity[row]), *names, fade["to"].tobytes()), fade
