"""Component storage: the rows and columns that all the rooms of a game share."""

import ctypes
import weakref
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.core.arrays import reserved
from tickwork.core.errors import WorldFull
from tickwork.ecs.bundles import forget_types
from tickwork.ecs.first_use import FirstUse
from tickwork.ecs.interning import SPARE, Holder, Interned, hold
from tickwork.ecs.packed import Packed

Ids = NDArray[np.int64]
Rows = NDArray[np.intp]
Records = NDArray[Any]

ROW_BITS = 25
"""A row number fits in this many bits, which caps `max_entities`."""


class ColumnTexts(Holder):
    """Holds the texts in a column. Those that are no longer in it are let go in batches."""

    def __init__(self, fields: list[NDArray[Any]], pool: "Pool") -> None:
        self._fields, self._pool = fields, weakref.ref(pool)
        self._changes = 0

    def add_new(self, text: Interned) -> None:
        """Hold a text that has just been written."""
        self[text.code] = text
        self.changed(1)

    def changed(self, count: int) -> None:
        """Note writes or removals that may have left texts unused."""
        self._changes += count
        if len(self) <= SPARE or (pool := self._pool()) is None:
            return
        if self._changes > max(len(self) // 2, pool.top // 256):  # so a search costs each little
            self._changes, taken = 0, pool.taken()
            self.keep_only(codes[: pool.top][taken] for codes in self._fields)


class Column:
    """The records of one packed type, one for each row. The memory never moves."""

    def __init__(self, cls: type[Packed], pool: "Pool") -> None:
        self.size, capacity = cls._dtype.itemsize, pool.capacity
        self.bytes = reserved((capacity, self.size), np.uint8)
        self.data: Records = self.bytes.reshape(-1).view(cls._dtype)
        self.fresh = reserved((capacity,), np.bool_)
        """Rows that were filled, or teleported, since the window last noted their positions."""
        self.memory = self.bytes.reshape(-1).data
        self._fresh = self.fresh.data
        # A component taken from this array keeps the array, and so the memory, alive.
        self.live = (cls * capacity).from_buffer(self.memory)  # type: ignore[attr-defined, operator]
        self.on_teleport: list[Callable[[Sequence[int]], None]] = []
        """Each is called at once with the rows that were teleported."""
        self.live.fresh, self.live.on_teleport = self._fresh, self.on_teleport
        self._text_fields, self._codes = list(cls._text_fields), list(cls._text_fields.values())
        self.texts = ColumnTexts([self.data[name] for name in self._text_fields], pool)
        self.live.texts = self.texts

    @cached_property
    def floats(self) -> NDArray[np.float64]:
        """The records as rows of floats, for a type that has no other kind of field."""
        return self.bytes.view(np.float64)

    def window(self, start: int, stop: int) -> memoryview:
        """The live bytes of a run of rows. For a few, they are much quicker to read than `data`."""
        return self.memory[start * self.size : stop * self.size]

    def reader(self, at: Rows | slice) -> Callable[[], bytes]:
        """What copies some rows as they then are."""
        if isinstance(at, slice):
            return self.window(at.start, at.stop).tobytes
        return lambda: self.bytes.take(at, axis=0).tobytes()

    def write(self, row: int, component: Any, fresh: bool) -> None:
        """Copy a component into a row."""
        start = row * self.size
        self.memory[start : start + self.size] = bytes(component)
        if fresh:
            self._fresh[row] = True
        for read in self._codes:
            if read(component) not in self.texts:
                self.texts.add_new(hold(read(component)))

    def fill(self, rows: Rows, component: Any) -> None:
        """Copy a component into many new rows."""
        record = f"V{self.size}"
        self.data.view(record)[rows] = np.frombuffer(bytes(component), record)[0]
        self.fresh[rows] = True
        for read in self._codes:
            if read(component) not in self.texts:
                self.texts.add_new(hold(read(component)))

    def hold_texts(self, rows: Rows) -> None:
        """Hold the texts in rows that were filled through `bytes` or `data`."""
        before = len(self.texts)
        for name in self._text_fields:
            self.texts.add(self.data[name][rows])
        self.texts.changed(len(self.texts) - before)

    def teleported(self, rows: Rows) -> None:
        """Note that these rows have jumped, rather than moved."""
        self.fresh[rows] = True
        for listener in self.on_teleport:
            listener(rows.tolist())


def mark_fresh(component: Any) -> None:
    """`Column.teleported`, for a live component's row."""
    if (live := component._b_base_) is not None:
        offset = ctypes.addressof(component) - ctypes.addressof(live)
        live.fresh[row := offset // ctypes.sizeof(component)] = True
        for listener in live.on_teleport:
            listener((row,))


class _Columns(dict[type, Column]):
    """Each packed type's column, made when it is first asked for."""

    def __init__(self, pool: "Pool") -> None:
        self._pool = pool
        self.families: dict[type, list[type]] = {}
        """For a class, the types with a column that are it or derive from it."""
        self.texts: list[ColumnTexts] = []

    def __missing__(self, cls: Any) -> Column:
        column = self[cls] = Column(cls, self._pool)
        if cls._text_fields:
            self.texts.append(column.texts)
        for base in cls.__mro__:
            self.families.setdefault(base, []).append(cls)
        return column


class Pool:
    """Hands out ids and rows. Which row an entity gets is not state: nothing may depend on it."""

    def __init__(self, capacity: int) -> None:
        forget_types()
        self.capacity = capacity
        self.next_id = 1
        self.top = 0
        """No row from here up is in use."""
        self.entity: Ids = reserved((capacity,), np.int64)
        self.kind = reserved((capacity,), np.int32)
        """The code of each row's archetype; 0 for a free row."""
        self.entity_at, self.kind_at = self.entity.data, self.kind.data  # quicker for one row
        self.first_use = FirstUse()
        self.kinds_made = 0
        self.top_kind = 0
        """The highest code of an archetype."""
        self.spare_kinds: list[int] = []
        self.ticking = False
        """True while a tick's systems run."""
        self.drawing = False
        """True while the picture is made, when nothing may change."""
        self._free: list[int] = []
        self._order: tuple[Rows, Ids] = np.zeros(0, np.intp), np.zeros(0, np.int64)
        self._order_holds = True
        # Once it has seen a block this large freed, glibc stops handing NumPy's temporaries back
        # to the system, and faulting them in again, on every tick.
        np.empty(3 << 20, np.uint8)
        self.columns = _Columns(self)
        self.column = self.columns.__getitem__
        """The column of a packed type."""

    def take(self) -> int:
        """A free row."""
        self._order_holds = False
        if self._free:
            return self._free.pop()
        self.need(1)
        self.top += 1
        return self.top - 1

    def take_many(self, count: int) -> Rows:
        """Free rows, in rising order."""
        self.need(count)
        self._order_holds = False
        keep = max(len(self._free) - count, 0)
        reused = np.sort(np.array(self._free[keep:], np.intp))
        del self._free[keep:]
        start, self.top = self.top, self.top + count - len(reused)
        return np.concatenate([reused, np.arange(start, self.top)])

    def release(self, rows: list[int]) -> None:
        """Take rows back."""
        self.kind[rows] = 0
        self._order_holds = False
        self._free += sorted(rows, reverse=True)  # lowest out first, so that a run stays unbroken
        if len(self._free) == self.top:
            self._free, self.top = [], 0
        for texts in self.columns.texts:
            if len(texts) > SPARE:
                texts.changed(len(rows))

    def taken(self) -> NDArray[np.bool_]:
        """For each row below `top`, whether it is in use or being filled."""
        taken = np.ones(self.top, np.bool_)
        taken[self._free] = False
        return taken

    def new_kind(self) -> int:
        """A code for an archetype."""
        self.kinds_made += 1
        if self.spare_kinds:
            return self.spare_kinds.pop()
        self.top_kind += 1
        return self.top_kind

    def in_order(self) -> Rows:
        """Every row in use, by id. Ids rise, so the last answer is sifted and added to."""
        if not self._order_holds:
            rows, ids = self._order
            used, entity = self.kind[: self.top] != 0, self.entity[: self.top]
            kept = rows.compress((self.entity.take(rows) == ids) & (self.kind.take(rows) != 0))
            new = (used & (entity > (ids[-1] if len(ids) else 0))).nonzero()[0]
            if len(kept) + len(new) != np.count_nonzero(used):  # a load has brought old ids back
                kept, new = kept[:0], used.nonzero()[0]
            rows = np.concatenate([kept, self.sort(new)])
            self._order, self._order_holds = (rows, self.entity.take(rows)), True
        return self._order[0]

    def sort(self, rows: Rows) -> Rows:
        """Rows by id. NumPy sorts values several times faster than it argsorts them."""
        return np.sort(self.entity.take(rows) << ROW_BITS | rows) & (1 << ROW_BITS) - 1

    def need(self, count: int) -> None:
        """Raise unless there is room for `count` more."""
        used = self.top - len(self._free)
        if used + count > self.capacity:
            raise WorldFull(
                f"no room for {count:,} more: the game holds {used:,} entities of "
                f"{self.capacity:,}; raise Game(max_entities=...) or kill some"
            )
