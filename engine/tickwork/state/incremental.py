"""Capturing a state on every tick, for rewinding: what has not changed is not encoded again.

Successive states share the very objects of such parts, so those take no more memory either.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec
import numpy as np

from tickwork.ecs.interning import Interned, intern
from tickwork.ecs.packed import Packed
from tickwork.ecs.pool import Pool, Rows
from tickwork.ecs.selection import Selection
from tickwork.ecs.table import Table
from tickwork.state import entities
from tickwork.state.arrays import pack_columns, pack_ids
from tickwork.state.rooms import Room
from tickwork.state.schema import Group, RoomState, State, encode, label
from tickwork.state.snapshots import Snapshots
from tickwork.state.unchanged import Contents
from tickwork.state.writing import Unsavable, Writer

_OVERHEAD = 200
"""Bytes that the Python objects round a piece of state take."""
_PATIENCE = 60
"""Captures that are made whole after one in which the kept parts would not do."""


@dataclass
class _Kept:
    """The components of one type in one room, as they were last encoded."""

    selection: Selection
    version: int = -1
    rows: Rows = field(default_factory=lambda: np.zeros(0, np.intp))
    ids: bytes = b""
    mark: object = None
    """While this and the version are the same, so is the group."""
    group: Group = field(default_factory=lambda: Group(b""))
    texts: list[Interned] = field(default_factory=list)
    """So that the codes in `mark` keep their meaning."""


@dataclass
class _Idle:
    """A room that is not being played, and all that its state came from."""

    room: Room
    state: RoomState
    objects: list[Any]
    """Those in its state that another part of the game could hold too."""
    watched: list[Any]
    rows: dict[type, Rows]
    records: dict[type, bytes]

    def __post_init__(self) -> None:
        self.contents = Contents(self.watched)

    def holds(self, pool: Pool) -> bool:
        return self.contents.hold() and _records(pool, self.rows) == self.records


class Incremental:
    """One game's captures."""

    def __init__(self, snapshots: Snapshots, pool: Pool) -> None:
        self._snapshots, self._pool = snapshots, pool
        self._kept: dict[Table, dict[type | None, _Kept]] = {}
        self._idle: dict[str, _Idle] = {}
        self._together: _Idle | None = None
        """Every idle room at once, so that one test covers them."""
        self._ids: set[int] = set()
        self._whole = 0
        self._size = 0

    def capture(self) -> tuple[State, int]:
        """The state as it is, and about how many bytes of it are new."""
        rooms, current = self._snapshots.rooms.all, self._snapshots.rooms.stack[-1]
        if not self._whole:
            self._size, writer = 0, self._snapshots.writer()
            states = self._idle_rooms(rooms, current)
            if states is not None:
                states[current] = self._room(writer, current, rooms[current])
                state = self._snapshots.assemble(writer, states, described=False)
                if not (writer.met_sealed or writer.noted_any(self._ids)):
                    return state, self._size + _bytes(state.parts, state.resources) + 40 * len(
                        rooms
                    )
            # An object is held in two places, and only one writer of everything can say so.
            self._whole, self._idle, self._together = _PATIENCE + 1, {}, None
        self._whole -= 1
        state = self._snapshots.capture(described=False)
        return state, len(encode(state))

    def _idle_rooms(self, rooms: Mapping[str, Room], current: str) -> dict[str, RoomState] | None:
        idle, others = self._idle, {name: room for name, room in rooms.items() if name != current}
        same = others == {name: each.room for name, each in idle.items()}
        if not (same and self._together and self._together.holds(self._pool)):
            self._kept = {r.table: self._kept.get(r.table, {}) for r in rooms.values()}
            self._idle = idle = {
                name: old
                for name, old in idle.items()
                if others.get(name) is old.room and old.holds(self._pool)
            }
            for name in others.keys() - idle.keys():
                if (fresh := self._idle_room(name, others[name])) is None:
                    return None
                idle[name] = fresh
            self._ids = {id(each) for room in idle.values() for each in room.objects}
            if len(self._ids) < sum(len(room.objects) for room in idle.values()):
                return None
            self._together = self._joined(rooms[current], list(idle.values()))
        return {name: each.state for name, each in idle.items()}

    def _idle_room(self, name: str, room: Room) -> _Idle | None:
        writer, table = self._snapshots.writer(), room.table
        state = self._room(writer, name, room)
        if writer.met_sealed or writer.shared():
            return None
        pending, objects = room.events.pending, writer.noted()
        watched = [*objects, *room.resources.values(), room.resources, pending, *pending.values()]
        watched += [table.changed[cls].edits for cls in entities.types_in(table) if _is_sealed(cls)]
        packed = (cls for cls in entities.types_in(table) if issubclass(cls, Packed))
        rows: dict[type, Rows] = {cls: entities.rows_with(table, cls) for cls in packed}
        return _Idle(room, state, objects, watched, rows, _records(self._pool, rows))

    def _joined(self, room: Room, idle: list[_Idle]) -> _Idle:
        rows = {
            cls: np.concatenate([each.rows[cls] for each in idle if cls in each.rows])
            for cls in {cls for each in idle for cls in each.rows}
        }
        watched = [thing for each in idle for thing in each.watched]
        return _Idle(
            room, RoomState(b"", {}, {}, {}), [], watched, rows, _records(self._pool, rows)
        )

    def _room(self, writer: Writer, name: str, room: Room) -> RoomState:
        table = room.table
        kept = self._kept.setdefault(table, {})
        groups = {
            writer.name(cls): self._group(writer, name, table, cls, _members(table, kept, cls))
            for cls in entities.types_in(table)
        }
        ids = _members(table, kept, None).ids
        state = self._snapshots.capture_room(writer, name, ids, dict(sorted(groups.items())), True)
        self._size += _bytes(state.events, state.parts, state.hints, state.resources)
        self._size += 40 * len(groups)
        return state

    def _group(self, writer: Writer, room: str, table: Table, cls: Any, kept: _Kept) -> Group:
        packed = issubclass(cls, Packed)
        if packed:
            mark: object = (records := table.data(cls).take(kept.rows)).tobytes()
        else:
            mark = table.changed[cls].edits[0] if _is_sealed(cls) else None
        if mark is not None and mark == kept.mark:
            return kept.group
        group, ids = Group(kept.ids), table.pool.entity.take(kept.rows)
        if packed:
            group.arrays = pack_columns(cls, records)
            kept.texts = [intern(t) for each in group.arrays.values() for t in each.texts or ()]
            self._size += sum([len(each.data) + _OVERHEAD for each in group.arrays.values()])
        elif mark is not None:
            _fill_sealed(group, table, cls, ids.tolist(), self._snapshots.writer)
        else:
            entities.fill(
                group, table, cls, ids.tolist(), writer, label("components", writer.name(cls), room)
            )
        self._size += len(group.values) + _OVERHEAD
        kept.mark, kept.group = mark, group
        return group


def _members(table: Table, kept: dict[type | None, _Kept], cls: type | None) -> _Kept:
    selection = table.select(cls) if cls else table.select()
    if (own := kept.get(cls)) is None or own.selection is not selection:
        own = kept[cls] = _Kept(selection)
    # The killed are in no selection, and stay if it was done after Reap.
    if own.version != selection.version or table.dying:
        own.version = -1 if table.dying else selection.version
        own.rows = entities.rows_with(table, *[cls] if cls else ())
        if (ids := pack_ids(table.pool.entity.take(own.rows))) != own.ids:
            own.ids, own.mark = ids, None
    return own


def _fill_sealed(
    group: Group, table: Table, cls: type, ids: list[int], new_writer: Callable[[], Writer]
) -> None:
    writer, rows = new_writer(), []
    names = writer.fields(cls)
    assert names
    for entity in ids:
        component = table.records[entity][cls]
        if (row := getattr(component, "_encoded", None)) is None:
            try:
                row = msgspec.Raw(encode(writer.row(component, names)))
            except Unsavable as error:
                raise error.explained(f"entity {entity}: {cls.__name__}") from None
            object.__setattr__(component, "_encoded", row)
        rows.append(row)
    group.fields, group.values = list(names), encode(rows)


def _is_sealed(cls: type) -> bool:
    return bool(vars(cls).get("_sealed"))


def _records(pool: Pool, rows: dict[type, Rows]) -> dict[type, bytes]:
    return {cls: pool.column(cls).data.take(at).tobytes() for cls, at in rows.items()}


def _bytes(*encoded: dict[str, bytes]) -> int:
    return sum([len(data) + _OVERHEAD // 2 for each in encoded for data in each.values()])
