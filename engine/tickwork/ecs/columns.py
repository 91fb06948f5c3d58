"""`world.columns`: the fields of packed components as arrays."""

import math
from types import TracebackType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.core.errors import BadField, BadType, BadValue, Refused, suggest
from tickwork.ecs.failures import Failures
from tickwork.ecs.fields import Field
from tickwork.ecs.naming import display_name
from tickwork.ecs.packed import Packed
from tickwork.ecs.pool import Ids, Records, Rows
from tickwork.ecs.resources import provided
from tickwork.ecs.table import Table


@provided("world.columns(...)")
class Columns:
    """One packed type's numeric fields as arrays, with `entity` as the ids.

    Where the rows are one unbroken run, an array is a view of the column itself. Otherwise it is a
    copy, and only the elements that were changed go back, so that a write made meanwhile through a
    live component or another block is not lost. Narrow integers are always copied, as 64-bit ones,
    so that a sum which does not fit is refused instead of wrapping round.

    A field's own limits apply when the block ends, so that a value may pass beyond them on the way.
    """

    __slots__ = ("_arrays", "_before", "_cls", "_data", "_ids", "_index", "_limited", "_open")
    _arrays: dict[str, NDArray[Any]]
    _before: dict[str, NDArray[Any]]
    _cls: type[Packed]
    _data: Records
    _ids: Ids
    _index: Rows | slice
    _limited: dict[str, tuple[float, float, NDArray[Any]]]
    """For each array that has limits: those, and its values when it was first asked for."""
    _open: bool

    def __init__(self, cls: type[Packed], data: Records, index: Rows | slice, ids: Ids) -> None:
        values: tuple[object, ...] = {}, {}, cls, data, ids, index, {}, True
        for name, value in zip(self.__slots__, values, strict=True):
            object.__setattr__(self, name, value)

    @property
    def entity(self) -> Ids:
        """The ids, one for each element of every array."""
        return self._ids

    def __len__(self) -> int:
        return len(self._ids)

    def __getattr__(self, name: str) -> NDArray[Any]:
        array = self._arrays.get(name)
        if array is None:
            field = self._field(name)
            array = self._data[name][self._index]
            narrow = array.dtype.kind in "iu" and array.itemsize < 8
            array = self._arrays[name] = array.astype(np.int64) if narrow else array
            if narrow or not isinstance(self._index, slice):
                self._before[name] = array.copy()
            if field and field.limits and (array.dtype.kind == "f" or field.limits[0] > -math.inf):
                self._limited[name] = *field.limits, array.copy()
        return array

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in self._arrays and self._overwrite(name, value):
            return
        array = self.__getattr__(name)
        if value is array:  # `v.x += 1` has done its work already
            if array.dtype.kind == "i":
                self._store(name)
            return
        label = f"{self._cls.__name__}.{name}"
        given = np.asarray(value)
        if given.dtype.kind not in ("biuf" if array.dtype.kind == "f" else "biu"):
            wanted = "numbers" if array.dtype.kind == "f" else "whole numbers"
            raise BadType(f"{label} takes {wanted}, not {given.dtype} values")
        self._check_range(name, given)
        try:
            array[...] = given
        except ValueError:
            raise BadValue(
                f"{label} has the shape {array.shape} here, which {given.shape} does not fit"
            ) from None
        if array.dtype.kind == "i":
            self._store(name)

    def _overwrite(self, name: str, value: Any) -> bool:
        """Write a column that has not been read, with no copy to undo from, if nothing is amiss."""
        field, given, column = self._field(name), np.asarray(value), self._data[name]
        shape = len(self), *column.shape[1:]
        kinds = {"f": "biuf", "b": "b"}.get(column.dtype.kind, "biu")
        if given.dtype.kind not in kinds or given.shape not in (shape, shape[1:]) or not len(self):
            return False
        if field and field.limits:
            (low, high), least, most = field.limits, given.min(), given.max()
            if not (low <= least <= most <= high and math.isfinite(least) and math.isfinite(most)):
                return False
        self._check_range(name, given)
        if column.ndim == 1:
            column[self._index] = given
        else:  # a channel at a time, since NumPy is slow over a short last axis
            given = given.copy() if np.may_share_memory(given, column) else given
            for channel in range(shape[1]):
                column[self._index, channel] = given[..., channel]
        return True

    def _field(self, name: str) -> Field[Any, Any] | None:
        """Raise unless `name` is a column. A plain float or bool has no `Field`."""
        owner = self._cls.__name__
        if not self._open:
            raise Refused(f"the columns of {owner} were used after their `with` block")
        members = self._cls._by_name
        if name not in members:
            raise BadField(f"{owner} has no column {name!r}{suggest(name, members)}")
        if (field := members[name].field) and not (field.in_columns and field.limits):
            raise BadField(f"{owner}.{name} is not numeric, so it has no column; use a query")
        return field

    def _check_range(self, name: str, values: NDArray[Any]) -> None:
        stored = self._data.dtype[name].base
        if stored.kind in "iu" and values.size and not np.can_cast(values.dtype, stored):
            limits, low, high = np.iinfo(stored), values.min(), values.max()
            if low < limits.min or high > limits.max:
                raise BadValue(
                    f"{self._cls.__name__}.{name} takes numbers from {limits.min} to {limits.max}, "
                    f"not {low if low < limits.min else high}; limit them with np.clip"
                )

    def _store(self, name: str) -> None:
        """Write a copy back at once, so that a later write that is refused undoes only itself."""
        if name in self._before:
            self._write(name)
            self._before[name][...] = self._arrays[name]

    def _write(self, name: str) -> None:
        array, before, column = self._arrays[name], self._before[name], self._data[name]
        bits = f"u{array.itemsize}"
        changed = array.view(bits) != before.view(bits)
        if not (count := np.count_nonzero(changed)):
            return
        try:
            self._check_range(name, array)
        except BadValue:
            array[...] = before
            raise
        if count == array.size:
            column[self._index] = array
        elif isinstance(self._index, slice):
            np.copyto(column[self._index], array, "unsafe", changed)
        else:
            changed = changed.any(axis=1) if changed.ndim > 1 else changed
            column[self._index[changed]] = array[changed]

    def _write_back(self) -> None:
        if self._before:
            with Failures() as failures:
                for name in self._before:
                    failures.call(self._write, name)

    def _exchange(self) -> None:
        self._write_back()
        for name, before in self._before.items():
            before[...] = self._arrays[name][...] = self._data[name][self._index]

    def _limit(self, name: str) -> None:
        """Clamp changed floats to the field's limits. Undo the writes if any cannot be clamped."""
        array, (low, high, first) = self._arrays[name], self._limited[name]
        if not array.size:
            return
        values = np.ascontiguousarray(array)  # far quicker to scan than a field of records
        least, most = values.min(), values.max()
        if low <= least and most <= high and math.isfinite(least) and math.isfinite(most):
            return
        changed = values.view(bits := f"u{array.itemsize}") != first.view(bits)
        whole = array.dtype.kind == "i"
        if (wrong := changed & (values < low if whole else ~np.isfinite(values))).any():
            entity, value = self._ids[wrong.nonzero()[0][0]], values[wrong][0]
            array[...] = first
            rule = f"at least {low}" if whole else "finite"
            raise BadValue(
                f"entity {entity}: {display_name(self._cls)}.{name} must be {rule}, not {value}"
            )
        if not whole:
            np.copyto(array, values.clip(low, high), where=changed)

    def _close(self) -> None:
        try:
            if self._limited:
                with Failures() as failures:
                    for name in self._limited:
                        failures.call(self._limit, name)
                    failures.call(self._write_back)
            else:
                self._write_back()
        finally:
            for array in self._arrays.values():
                array.setflags(write=False)  # its rows may soon be another entity's
            self._arrays.clear()
            object.__setattr__(self, "_open", False)


class _Lone(tuple[Columns, ...]):
    """The result for one type, which serves `as p` as well as `as (p,)`."""

    __slots__ = ()

    def __len__(self) -> int:
        return len(self[0])  # as a tuple's 1, `size=len(p)` would give all the same number

    def __getattribute__(self, name: str) -> Any:  # a field may be called `count`, or `index`
        return super().__getattribute__(name) if name[:2] == "__" else getattr(self[0], name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self[0], name, value)


class Block:
    """The context manager that `world.columns` returns."""

    def __init__(
        self, table: Table, types: tuple[type, ...], without: tuple[type, ...], ids: Ids | None
    ) -> None:
        self._table, self._types, self._without, self._ids = table, types, without, ids
        self._views: list[Columns] = []

    def __enter__(self) -> tuple[Columns, ...]:
        table = self._table
        selection = table.select(*self._types, without=self._without)
        packed = [cls for cls in self._types if issubclass(cls, Packed)]
        if not packed:
            names = ", ".join(map(display_name, self._types))
            raise BadType(f"columns({names}) names no Packed type; use a query for plain ones")
        index = selection.ordered_index if self._ids is None else self._pick(self._ids)
        ids = np.array(table.pool.entity[index])
        ids.setflags(write=False)
        self._exchange()
        self._views = [Columns(cls, table.data(cls), index, ids) for cls in packed]
        table.blocks.append(self)
        return _Lone(self._views) if len(packed) == 1 else tuple(self._views)

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        self._table.blocks.remove(self)
        with Failures() as failures:
            for view in self._views:
                failures.call(view._close)
            self._exchange()

    def _exchange(self) -> None:
        """Let the blocks outside this one see its writes, and it theirs."""
        for block in self._table.blocks:
            for view in block._views:
                view._exchange()

    def _pick(self, ids: Ids) -> Rows | slice:
        table = self._table
        rows = table.rows_of(ids.tolist())
        fits = table.within(table.select(*self._types, without=self._without), rows)
        if not fits.all():
            entity = int(ids[~fits][0])
            has = table.archetype_of(entity).types
            lacks = [f"has no {display_name(cls)}" for cls in self._types if cls not in has]
            extra = [f"has {display_name(cls)}" for cls in self._without if cls in has]
            cause = (lacks + extra)[0] if table.alive(entity) else "is not alive"
            raise BadValue(f"columns(entities=...): entity {entity} {cause}")
        if len(rows) and (np.diff(rows) == 1).all():
            return slice(int(rows[0]), int(rows[-1]) + 1)
        return rows
