"""Reading and writing the fields that fades move: whole columns, or one object at a time."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.components.fades.fadeable import WITH_XY, numbers
from tickwork.components.values.colour import Colour, OptionalColour
from tickwork.core.arrays import Floats
from tickwork.core.errors import BadValue
from tickwork.ecs.fields import Index, Number, Pair, Whole
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table

_IN_BULK = Number | Whole | Index | Pair | Colour | OptionalColour | None
_SHIFTS = (16, 8, 0)


def in_bulk(cls: type, field: str) -> bool:
    """Whether a field's column can be written without going through its component."""
    if field == "xy" and cls in WITH_XY:
        return True
    members = getattr(cls, "_members", ())
    return any(each.name == field and isinstance(each.field, _IN_BULK) for each in members)


class PackedField:
    """One packed field of many entities."""

    def __init__(self, table: Table, cls: type, field: str, rows: Rows) -> None:
        both = field == "xy" and cls in WITH_XY  # x and y come first in their records
        column = table.pool.column(cls)
        self._column: NDArray[Any] = column.floats[:, :2] if both else column.data[field]
        self._rows = rows
        self._optional = isinstance(getattr(cls, field), OptionalColour)
        self._what = f"{cls.__name__}.{field}"

    def read(self, which: Rows, count: int) -> Floats:
        """The values of some of them, a row for each."""
        values = self._column[self._rows[which]]
        if self._optional:
            if not values.all():
                raise _unset(self._what)
            values = values[:, None] >> _SHIFTS & 255
        if values.size != len(which) * count or not np.isfinite(values).all():
            raise BadValue(f"{self._what} cannot fade from {values[0]}")
        return np.asarray(values, np.float64).reshape(-1, count)

    def write(self, values: Floats) -> None:
        """Set them all."""
        if self._optional:
            self._column[self._rows] = (values.astype(np.int64) << _SHIFTS).sum(axis=1) | 1 << 24
        else:
            self._column[self._rows] = values if self._column.ndim > 1 else values[:, 0]


class PlainField:
    """One attribute of several objects."""

    def __init__(self, owners: Sequence[Any], cls: type, field: str, *, whole: bool) -> None:
        self._owners, self._field, self._whole = owners, field, whole
        self._what = f"{cls.__name__}.{field}"

    def read(self, which: Rows, count: int) -> Floats:
        """The values of some of them, a row for each."""
        values = []
        for at in which.tolist():
            if (now := getattr(self._owners[at], self._field)) is None:
                raise _unset(self._what)
            parts = numbers(self._what, now)
            if {len(parts), count} == {3, 4}:  # a colour with its alpha, and one without
                parts = (*parts, 255.0)[:count]
            if len(parts) != count:
                raise BadValue(f"{self._what} is {now!r}, so it cannot fade to {count} number(s)")
            values.append(parts)
        return np.array(values)

    def write(self, values: Floats) -> None:
        """Set them all, each to the type that it had."""
        rows = (values.astype(np.int64) if self._whole else values).tolist()
        for owner, parts in zip(self._owners, rows, strict=True):
            now = getattr(owner, self._field)
            if len(parts) == 1:
                value = parts[0]
            elif now is None or isinstance(now, str):
                value = tuple(parts)
            else:
                parts += list(now)[len(parts) :]  # a colour keeps its alpha
                make = np.array if isinstance(now, np.ndarray) else type(now)
                value = getattr(now, "_make", make)(parts)
            setattr(owner, self._field, value)


def _unset(what: str) -> BadValue:
    return BadValue(f"{what} is None, so its fade has nowhere to start: give Fade(start=...)")
