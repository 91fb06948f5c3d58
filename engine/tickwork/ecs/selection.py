"""Archetypes and cached query results."""

import weakref
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.core.arrays import any_of
from tickwork.core.errors import BadType
from tickwork.ecs.markers import Killed
from tickwork.ecs.pool import Ids, Pool, Rows

Types = tuple[type, ...]
_FEW = 16
"""Entities up to which reading each is quicker than a call to NumPy."""
_SMALL = 4000
"""Rows up to which one look-up is quicker than a comparison for each archetype."""


@dataclass(eq=False)
class Archetype:
    """The entities of one room that have exactly one set of component types."""

    code: int
    types: frozenset[type]
    watched: Types
    count: int = 0
    counts_for: Types = ()
    """What its entities make present: their types and those types' bases, or else `Killed`."""
    occupied: bool = False
    """Whether it had any entities when `Table.present` last looked."""
    killed: "Archetype | None" = None
    """The same types and `Killed`, once it has been looked up."""
    selections: list["Selection"] = field(default_factory=list)
    queries: list["Query"] = field(default_factory=list)


class Selection:
    """The entities that have some types and lack others. Arrays are made when first asked for."""

    def __init__(self, pool: Pool, need: Types, without: Types) -> None:
        self._pool = pool
        self._need = frozenset(need)
        self._without = frozenset(without) | ({Killed} - self._need)
        self.archetypes: list[Archetype] = []
        self.count = 0
        self.version = 0
        """Changes whenever an entity may have joined or left."""
        self._made: dict[object, Any] = {}

    def matches(self, archetype: Archetype) -> bool:
        """Whether an archetype's entities belong here."""
        return self._need <= archetype.types and self._without.isdisjoint(archetype.types)

    def invalidate(self) -> None:
        """Forget the arrays."""
        self.count = sum([archetype.count for archetype in self.archetypes])
        self.version += 1
        self._made = {}

    @cached_property
    def kinds(self) -> NDArray[np.bool_]:
        """By an archetype's code, whether it belongs here. The last stands for all later codes."""
        codes = [archetype.code for archetype in self.archetypes]
        kinds = np.zeros(max(codes, default=0) + 2, np.bool_)
        kinds[codes] = True
        return kinds

    def forget_kinds(self) -> None:
        """Call when `archetypes` has changed."""
        vars(self).pop("kinds", None)

    def _mask(self) -> NDArray[np.bool_]:
        kind = self._pool.kind[: self._pool.top]
        if len(kind) < _SMALL:
            return self.kinds.take(kind, mode="clip")
        codes = [archetype.code for archetype in self.archetypes if archetype.count]
        if not codes or len(codes) > 8:
            return self.kinds.take(kind, mode="clip")
        mask: NDArray[np.bool_] = kind == codes[0]
        for code in codes[1:]:
            mask |= kind == code
        return mask

    @property
    def rows(self) -> Rows:
        """The rows, rising."""
        rows: Rows | None = self._made.get("rows")
        if rows is None:
            rows = self._made["rows"] = self._mask().nonzero()[0]
        return rows

    @property
    def listed(self) -> list[int]:
        """`rows`, for a Python loop."""
        listed: list[int] | None = self._made.get("listed")
        if listed is None:
            listed = self._made["listed"] = self.rows.tolist()
        return listed

    def bytes_of(self, *types: type) -> bytes:
        """Their packed components as they now are, to compare with another moment."""
        if self.count > _FEW:
            return b"".join([self._pool.column(cls).reader(self.index)() for cls in types])
        windows = self._made.get(types)
        if windows is None:
            columns = map(self._pool.column, types)
            windows = [each.window(row, row + 1) for each in columns for row in self.listed]
            self._made[types] = windows
        return b"".join(windows)

    @property
    def index(self) -> Rows | slice:
        """`rows`, or a slice where they have no gaps, which indexes without copying."""
        index: Rows | slice | None = self._made.get("index")
        if index is None:
            rows = self.rows
            gapless = len(rows) and rows[-1] - rows[0] + 1 == len(rows)
            index = self._made["index"] = (
                slice(int(rows[0]), int(rows[-1]) + 1) if gapless else rows
            )
        return index

    @property
    def span(self) -> tuple[slice, Rows]:
        """The shortest run of rows that holds them all, and the rows in it that do not belong."""
        span: tuple[slice, Rows] | None = self._made.get("span")
        if span is None:
            mask = self._mask()
            flags = mask.tobytes()
            start, stop = max(flags.find(1), 0), flags.rfind(1) + 1
            holes = (~mask[start:stop]).nonzero()[0] + start
            span = self._made["span"] = slice(start, stop), holes
        return span

    @property
    def ordered(self) -> Rows:
        """The rows in the order of their ids."""
        ordered: Rows | None = self._made.get("ordered")
        if ordered is None:
            ordered = self.rows
            ids = self._pool.entity[self.index]
            if any_of(ids[1:] < ids[:-1]):
                if len(ids) > 1000 + self._pool.top // 4:
                    everyone = self._pool.in_order()
                    ordered = everyone.compress(self._mask().take(everyone))
                else:
                    ordered = self._pool.sort(ordered)
            self._made["ordered"] = ordered
        return ordered

    @property
    def ordered_index(self) -> Rows | slice:
        """`ordered`, or a slice where that is the same."""
        return self.index if self.ordered is self.rows else self.ordered

    @property
    def ids(self) -> Ids:
        """The ids, rising."""
        return self._pool.entity.take(self.ordered)


class Narrowed(Selection):
    """A selection at one moment, less some rows. No table keeps it up to date."""

    def __init__(self, whole: Selection, left_out: NDArray[np.bool_]) -> None:
        super().__init__(whole._pool, (), ())
        self.archetypes = whole.archetypes
        self._kept = whole._mask() & ~left_out
        self.count = int(np.count_nonzero(self._kept))

    def _mask(self) -> NDArray[np.bool_]:
        return self._kept


class _Rows(list[tuple[Any, ...] | None]):
    """A query's rows at one moment, in id order, which loops run over."""

    __slots__ = ("__weakref__", "ids")
    ids: list[int]


class QueryRows(filter):  # type: ignore[type-arg]
    """What `world.query` returns. As a plain iterator, it would be true even when empty."""

    __slots__ = ()

    def __bool__(self) -> bool:
        raise BadType("a query is neither true nor false: ask world.count(...) or world.first(...)")


class Query:
    """The `(entity, *components)` rows of a selection, kept up to date one entity at a time."""

    def __init__(self, types: Types, selection: Selection) -> None:
        self.types = types
        self.selection = selection
        self.members: dict[int, tuple[Any, ...]] = {}
        self._highest = 0
        self._in_order = True
        self._rows: _Rows | None = None
        self._in_use: list[weakref.ref[_Rows]] = []

    def put(self, entity: int, row: tuple[Any, ...] | None) -> None:
        """Add or replace an entity's row, or with None take it out."""
        members = self.members
        if row is None:
            if members.pop(entity, None) is None:
                return
            self._rows = None
        else:
            if entity not in members:
                self._in_order &= entity > self._highest
                self._highest = max(entity, self._highest)
                self._rows = None
            members[entity] = row
        for reference in self._in_use:  # a running loop has its own list, which must follow
            if rows := reference():
                at = bisect_left(rows.ids, entity)
                if at < len(rows) and rows.ids[at] == entity:
                    rows[at] = row

    def first(self) -> tuple[Any, ...] | None:
        """The row with the lowest id."""
        if not self._in_order:
            self._sort()
        return next(iter(self.members.values()), None)

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        if self._rows is None:
            self._sort()
            self._rows = _Rows(self.members.values())
            self._rows.ids = list(self.members)
            self._in_use = [*(each for each in self._in_use if each()), weakref.ref(self._rows)]
        return QueryRows(None, self._rows)  # all in C: a generator would cost more than most loops

    def _sort(self) -> None:
        if not self._in_order:
            self.members = dict(sorted(self.members.items()))
            self._in_order = True
