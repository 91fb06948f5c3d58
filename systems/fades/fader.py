"""The rule for Fade: finding what each one moves."""

from collections.abc import Mapping
from itertools import compress
from typing import Any

import numpy as np

from tickwork.clock.time import Step, Time, part_dt
from tickwork.components import Attached, Fade, Global, Killed, Position, Text
from tickwork.core.arrays import all_of, any_of
from tickwork.core.errors import BadField, NotFound, suggest
from tickwork.ecs.events import Events
from tickwork.ecs.interning import text_of
from tickwork.ecs.naming import PREFIX, display_name, name_of
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table
from tickwork.plugin.protocols import RoomsLike
from tickwork.systems.attachments.following import follow_parents
from tickwork.systems.fades.axes import share_axes
from tickwork.systems.fades.fields import PackedField, PlainField, in_bulk
from tickwork.systems.fades.steps import (
    Batch,
    advance,
    announce,
    begin,
    by_field,
    count_down,
    end,
    split,
)


class Fader:
    """Runs the current room's fades. It keeps no state from tick to tick."""

    def __init__(self, resources: Mapping[type, Any], rooms: RoomsLike) -> None:
        self._resources, self._rooms = resources, rooms
        self._named: dict[str, type | None] = {}

    def run_fades(self, table: Table, events: Events, step: Step, time: Time) -> None:
        """Advance each fade, and end those that are over. It follows each part of a fast tick."""
        moved = self._run(table, events, part_dt(time), time.real_dt if step.parts == 1 else 0)
        if moved & {Position, Attached} and table.present((Attached, Killed)):
            follow_parents(table)  # or children would trail by a tick

    def _run(self, table: Table, events: Events, dt: float, real_dt: float) -> set[type]:
        """Returns the types that were written."""
        selection, moved = table.select(Fade), set[type]()
        if not selection.count:
            return moved
        fades, arrived = table.data(Fade), []
        (ready, waiting), revision = _by_delay(table, self._unpaused(table)), table.revision
        share_axes(table, ready)
        if table.revision != revision:
            ready, waiting = _by_delay(table, self._unpaused(table))
        try:
            for rows in by_field(table, ready):
                kind = text_of(fades["kind"][rows[0]])
                find = self._of_components if fades["subject"][rows[0]] else self._of_resource
                if batch := find(table, rows, kind, text_of(fades["field"][rows[0]])):
                    begin(table, batch)
                    arrived.append(advance(fades, batch, dt, real_dt))
                    moved.add(batch.cls)
            if len(waiting):
                self._check_waiting(table, waiting)
                count_down(fades, waiting, dt, real_dt)
        finally:
            if arrived and len(rows := np.concatenate(arrived)):
                announce(table, events, table.pool.sort(rows))
                end(table, rows)
        return moved

    def _unpaused(self, table: Table) -> Rows:
        """The fades, less the `Global` ones whose entity or resource is under a pushed room."""
        rows = table.select(Fade).ordered
        if Global not in table.classes_seen or not (carried := table.select(Fade, Global)).count:
            return rows
        fades, (*under, top), paused = table.data(Fade), self._rooms.shown, []
        for row in carried.rows.tolist():
            if subject := int(fades["subject"][row]):
                waits = any(room.table.alive(subject) for room in under)
            else:
                pushed = 0 < fades["depth"][row] <= len(under)
                waits = pushed and self._resource(text_of(fades["kind"][row])) in top.resources
            if waits:
                paused.append(row)
            else:
                fades["depth"][row] = len(under) + 1
        return rows[~np.isin(rows, paused)] if paused else rows

    def _check_waiting(self, table: Table, rows: Rows) -> None:
        """End the delayed fades that have nothing to move, as if they were running."""
        fades = table.data(Fade)
        of_resource = fades["subject"][rows] == 0
        for part in split(fades["kind"][rows].astype(np.int64) << 1 | of_resource):
            first = fades[rows[part][0]]
            find = self._find_components if first["subject"] else self._find_resource
            find(table, rows[part], text_of(first["kind"]), text_of(first["field"]))

    def _of_resource(self, table: Table, rows: Rows, kind: str, name: str) -> Batch | None:
        if (cls := self._find_resource(table, rows, kind, name)) is None:
            return None
        if not (fade := table.data(Fade)[rows[0]])["started"]:
            self._replace_elsewhere(table, cls, fade)
        return _plain(table, rows, cls, name, [self._resources[cls]])

    def _find_resource(self, table: Table, rows: Rows, kind: str, name: str) -> type | None:
        fade, cls = table.data(Fade)[rows[0]], self._resource(kind)
        if cls is None:
            end(table, rows)
            if fade["started"] or fade["waited"]:
                return None
            kind = kind.removeprefix(PREFIX)
            raise NotFound(
                f"a fade of {kind}.{name} found no resource {kind}: add one with "
                "game.add_resource(...), or for a component say whose, with entity="
            )
        return cls

    def _of_components(self, table: Table, rows: Rows, kind: str, name: str) -> Batch | None:
        cls, rows, at = self._find_components(table, rows, kind, name)
        if cls is None or not len(rows):
            return None
        if in_bulk(cls, name):
            return Batch(rows, cls, PackedField(table, cls, name, at))
        subjects = table.pool.entity[at].tolist()
        return _plain(table, rows, cls, name, [table.fetch(each, cls) for each in subjects])

    def _find_components(
        self, table: Table, rows: Rows, kind: str, name: str
    ) -> tuple[type | None, Rows, Rows]:
        """The type, the fades whose entities have it, and those entities' rows."""
        subjects = table.data(Fade)["subject"][rows]
        cls = self._named.get(kind)
        if cls is None or not table.select(cls).count:
            types = {cls for each in table.archetypes.values() if each.count for cls in each.types}
            cls = self._named[kind] = next((cls for cls in types if name_of(cls) == kind), None)
        at = table.rows_of(subjects.tolist())
        there = table.within(table.select(cls), at) if cls else np.zeros(len(at), np.bool_)
        if not all_of(there):
            self._drop(table, rows[~there], kind, name)
            rows, at = rows[there], at[there]
        return cls, rows, at

    def _drop(self, table: Table, rows: Rows, kind: str, name: str) -> None:
        """End fades that have no component to move, and explain one that never could have."""
        fades = table.data(Fade)
        new = rows[~(fades["started"][rows] | fades["waited"][rows])]
        local = new[table.within(table.select(without=(Global,)), new)]
        end(table, rows)
        short = kind.removeprefix(PREFIX)
        what = f"{short}.{name}"
        for entity in fades["subject"][local].tolist():
            for title, room in self._rooms.all.items():
                if room.table is not table and room.table.alive(entity):
                    raise NotFound(f"entity {entity} is in {title!r}: spawn its {what} fade there")
        if len(new) and (cls := self._resource(kind)) and cls not in table.types_seen:
            raise NotFound(f"{display_name(cls)} is a resource: fade {what} without entity=")
        for entity in fades["subject"][new].tolist():
            if entity >= table.pool.next_id:
                raise NotFound(f"a fade of {what} names entity {entity}, which was never spawned")
            if table.alive(entity):
                has = sorted(map(display_name, table.archetype_of(entity).types))
                raise NotFound(
                    f"a fade of {what} names entity {entity}, which has no {short}; it has "
                    f"{', '.join(has) or 'nothing'}"
                )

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
                end(room.table, rows[same & old["started"] & (old["subject"] == 0)])


def _by_delay(table: Table, rows: Rows) -> tuple[Rows, Rows]:
    """The fades that run in this tick, and those that wait."""
    waits = table.data(Fade)["delay"][rows] > 0
    return (rows[~waits], rows[waits]) if any_of(waits) else (rows, rows[:0])


def _plain(table: Table, rows: Rows, cls: type, name: str, owners: list[Any]) -> Batch | None:
    fades, lost = table.data(Fade), np.array([not hasattr(owner, name) for owner in owners])
    if any_of(lost):  # mistyped on a class that declares no fields, or dropped since a save
        end(table, rows[lost])
        if not all_of(fades["started"][rows[lost]]):
            hint = suggest(name, (key for key in dir(owners[lost.argmax()]) if key[0] != "_"))
            raise BadField(f"{cls.__name__} has no field {name!r}{hint}")
        rows, owners = rows[~lost], list(compress(owners, ~lost))
    if not owners:
        return None
    if name == "colour" and issubclass(cls, Text) and any(len(each.colour) > 3 for each in owners):
        for ends in fades["start"], fades["to"]:  # a solid colour has only three numbers
            solid = rows[ends[rows, 0] == 3]
            ends[solid, 0], ends[solid, 4] = 4, 255
    return Batch(rows, cls, PlainField(owners, cls, name, whole=bool(fades["whole"][rows[0]])))
