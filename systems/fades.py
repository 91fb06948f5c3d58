"""The rule for Fade."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from tickwork.components import Fade, FadeEnded, Global
from tickwork.components.timing import SLACK
from tickwork.ecs.errors import NotFound, TickworkError
from tickwork.ecs.events import Events
from tickwork.ecs.interning import code_of, text_of
from tickwork.ecs.naming import PREFIX, name_of
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table
from tickwork.systems.fade_fields import Floats, PackedField, PlainField, in_bulk


class Room(Protocol):
    """A room, as far as fades care."""

    table: Table
    resources: dict[type, Any]


class Rooms(Protocol):
    """A game's rooms."""

    @property
    def all(self) -> Mapping[str, Room]:
        """Every room by name."""


@dataclass
class _Batch:
    """The fades that move one field of one type."""

    rows: Rows
    field: PackedField | PlainField
    count: int
    """How many numbers a value has."""
    whole: bool


class Fader:
    """Runs the current room's fades. It keeps nothing from tick to tick."""

    def __init__(self, resources: Mapping[type, Any], rooms: Rooms) -> None:
        self._resources, self._rooms = resources, rooms

    def run(self, table: Table, events: Events, dt: float, real_dt: float) -> None:
        """Advance each fade, and end those that have arrived or have nothing left to move."""
        selection = table.select(Fade)
        if not selection.count:
            return
        fades, arrived = table.data(Fade), []
        try:
            for rows in _by_field(table, selection.ordered):
                if batch := self._batch(table, rows):
                    _begin(table, batch)
                    arrived.append(_advance(fades, batch, dt, real_dt))
        finally:
            if arrived and len(rows := np.concatenate(arrived)):
                _announce(table, events, table.pool.sort(rows))
                _end(table, rows)

    def _batch(self, table: Table, rows: Rows) -> _Batch | None:
        fades = table.data(Fade)
        first, subjects = fades[rows[0]], fades["subject"][rows]
        kind, name, whole = text_of(first["kind"]), text_of(first["field"]), bool(first["whole"])
        count, resource = int(first["to"][0]), None
        types = (cls for each in table.archetypes.values() if each.count for cls in each.types)
        cls = next((cls for cls in set(types) if name_of(cls) == kind), None)
        if cls is None or not subjects[0]:
            resource = self._resource(kind)
        if not subjects[0] and resource:
            if not first["started"]:
                self._replace_elsewhere(table, resource, first)
            owners = [self._resources[resource]]
            field = PlainField(owners, resource, name, whole=whole)
            return _Batch(rows, field, count, whole)
        if cls is None or not subjects[0]:
            new = not fades["started"][rows].all()
            _end(table, rows)
            kind = kind.removeprefix(PREFIX)
            if new and not subjects[0]:
                raise NotFound(
                    f"a fade of {kind}.{name} found no resource {kind}: add one with "
                    "game.add_resource(...), or for a component say whose, with entity="
                )
            if new and resource:
                raise NotFound(f"{kind} is a resource: fade {kind}.{name} without entity=")
            return None
        at = table.rows_of(subjects.tolist())
        if not (there := table.within(table.select(cls), at)).all():
            _end(table, rows[~there])
            rows, subjects, at = rows[there], subjects[there], at[there]
            if not len(rows):
                return None
        if in_bulk(cls, name):
            return _Batch(rows, PackedField(table, cls, name, at), count, whole)
        owners = [table.fetch(entity, cls) for entity in subjects.tolist()]
        return _Batch(rows, PlainField(owners, cls, name, whole=whole), count, whole)

    def _resource(self, kind: str) -> type | None:
        """The type of the resource of this name, or else of one that derives from it."""
        found = [cls for cls in self._resources if name_of(cls) == kind]
        found = found or [cls for cls in self._resources if kind in map(name_of, cls.__mro__)]
        return found[0] if len(found) == 1 else None

    def _replace_elsewhere(self, table: Table, resource: type, new: Any) -> None:
        """End fades of the same game-wide field that were left part-way in other rooms."""
        fades = table.data(Fade)
        for room in self._rooms.all.values():
            if room.table is not table and resource not in room.resources:
                rows = room.table.select(Fade).rows
                old = fades[rows]
                same = (old["kind"] == new["kind"]) & (old["field"] == new["field"])
                _end(room.table, rows[same & old["started"] & (old["subject"] == 0)])


def _by_field(table: Table, rows: Rows) -> list[Rows]:
    """Fades in id order, split by what they move, once those that are replaced have ended."""
    fades = table.data(Fade)
    subjects = fades["subject"][rows]
    keys = fades["kind"][rows].astype(np.int64) << 32 | fades["field"][rows] << 1 | (subjects == 0)
    groups = []
    for part in _split(keys):
        group, whose = rows[part], subjects[part]
        if (whose[1:] <= whose[:-1]).any():
            # The last of each subject stays: a new fade before a running one, then the higher id.
            order = np.lexsort((~fades["started"][group], whose))
            replaced = order[:-1][whose[order[1:]] == whose[order[:-1]]]
            _end(table, group[replaced])
            group = np.delete(group, replaced)
        shapes = fades["to"][group, 0] * 2 + fades["whole"][group]
        groups += [group[alike] for alike in _split(shapes)]
    return groups


def _split(keys: NDArray[Any]) -> list[Rows | slice]:
    """The places of each distinct key, in the order that they first appear."""
    if (keys == keys[0]).all():
        return [slice(None)]
    order = keys.argsort(kind="stable")
    parts = np.split(order, np.diff(keys[order]).nonzero()[0] + 1)
    return [*sorted(parts, key=lambda part: part[0])]


def _begin(table: Table, batch: _Batch) -> None:
    """Note where new fades start from, and how long those with a rate will take."""
    fades, values = table.data(Fade), slice(1, 1 + batch.count)
    if not len(new := (~fades["started"][batch.rows]).nonzero()[0]):
        return
    rows, start = batch.rows[new], fades["start"]
    for_reading = new[start[rows, 0] == 0]
    try:
        if len(for_reading):
            start[batch.rows[for_reading], values] = batch.field.read(for_reading, batch.count)
    except TickworkError:
        _drop_faulty(table, batch, for_reading)
        raise
    start[rows, 0], fades["started"][rows] = batch.count, True
    paced = rows[fades["rate"][rows] > 0]
    furthest = np.abs(fades["to"][paced, values] - start[paced, values]).max(axis=1)
    fades["seconds"][paced] = furthest / fades["rate"][paced]


def _drop_faulty(table: Table, batch: _Batch, places: Rows) -> None:
    """End the fades that cannot start, so that a mistake is raised once."""
    for one in places[:, None]:
        try:
            batch.field.read(one, batch.count)
        except TickworkError:
            _end(table, batch.rows[one])


def _advance(fades: Any, batch: _Batch, dt: float, real_dt: float) -> Rows:
    """Write this tick's values, each worked out from its start. Returns the fades that arrived."""
    rows, values = batch.rows, slice(1, 1 + batch.count)
    elapsed = fades["elapsed"][rows] + np.where(fades["real_time"][rows], real_dt, dt)
    fades["elapsed"][rows], seconds = elapsed, fades["seconds"][rows]
    done = elapsed >= seconds - SLACK
    share = _eased(np.minimum(elapsed / np.maximum(seconds, SLACK), 1), fades["ease"][rows])
    start, to = fades["start"][rows, values], fades["to"][rows, values]
    now = start + (to - start) * share[:, None]
    now = np.clip(now, np.minimum(start, to), np.maximum(start, to))  # rounding may pass a limit
    now[done] = to[done]
    batch.field.write(np.rint(now) if batch.whole else now)
    return rows.compress(done)


def _eased(t: Floats, ease: NDArray[Any]) -> Floats:
    if (ease == code_of("linear")).all():
        return t
    curves = {"smooth": t * t * (3 - 2 * t), "in": t * t, "out": t * (2 - t)}
    for name, curve in curves.items():
        t = np.where(ease == code_of(name), curve, t)
    return t


def _announce(table: Table, events: Events, rows: Rows) -> None:
    fades = table.data(Fade)
    ids, own = table.pool.entity[rows], table.within(table.select(Global), rows)
    columns = ids, fades["subject"][rows], fades["field"][rows], own
    for fade, subject, field, is_global in zip(*(each.tolist() for each in columns), strict=True):
        events.emit(FadeEnded(fade, subject or None, text_of(field), is_global))


def _end(table: Table, rows: Rows) -> None:
    """Kill fades. One that was added to the very entity that it moves is only taken off it."""
    if len(rows):
        ids = table.pool.entity[rows]
        own = table.data(Fade)["subject"][rows] == ids
        for entity in np.sort(ids[own]).tolist():
            table.remove(entity, (Fade,))
        table.kill_rows(rows[~own], immortals=True)
