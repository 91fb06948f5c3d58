"""Reading and writing the fields that fades move: whole columns, or one object at a time."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.components import Position
from tickwork.components.fades.fadeable import WITH_XY, numbers
from tickwork.components.values.colour import Colour, OptionalColour
from tickwork.core.arrays import Floats
from tickwork.core.errors import BadValue
from tickwork.ecs.fields import Index, Number, Pair, Whole
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table

_IN_BULK = Number | Whole | Index | Pair | Colour | OptionalColour | None
_SHIFTS = (16, 8, 0)
_HALVINGS = 24
"""How closely a limit is found when only a refusal tells of it."""


def in_bulk(cls: type, field: str) -> bool:
    """Whether a field's column can be written without going through its component."""
    if field == "xy" and cls in WITH_XY:
        return True
    members = getattr(cls, "_members", ())
    return any(each.name == field and isinstance(each.field, _IN_BULK) for each in members)


@cache
def _with_xy(cls: Any) -> np.dtype[Any]:
    """A type's record as one field, since its `y` follows its `x`."""
    offset, size = cls._dtype.fields["x"][1], cls._dtype.itemsize
    return np.dtype({"names": ["xy"], "formats": ["2f8"], "offsets": [offset], "itemsize": size})


class PackedField:
    """One packed field of many entities."""

    def __init__(self, table: Table, cls: type, field: str, rows: Rows) -> None:
        column, both = table.pool.column(cls), field == "xy" and cls in WITH_XY
        self._column: NDArray[Any] = (
            column.data.view(_with_xy(cls))["xy"] if both else column.data[field]
        )
        self._rows = rows
        self._places = column if cls is Position and field in ("x", "y", "xy") else None
        self._kind = getattr(cls, field)
        self._optional = isinstance(self._kind, OptionalColour)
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

    def overshoot(self, safe: Floats, wanted: Floats) -> None:
        """Set them all past the `safe` values, as far towards `wanted` as the field allows."""
        if isinstance(self._kind, Index):  # such as a frame, and the next may not be there
            self.write(safe)
        elif isinstance(self._kind, Colour | OptionalColour):
            self.write(wanted.clip(0, 255))
        else:
            self.write(wanted.clip(*getattr(self._kind, "limits", None) or (-np.inf, np.inf)))

    def jumped(self, which: NDArray[np.bool_]) -> None:
        """Note that some go back to their start, so that a window does not show the way there."""
        if self._places is not None and which.any():
            self._places.teleported(self._rows[which])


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
        for owner, parts in zip(self._owners, self._listed(values), strict=True):
            self._set(owner, parts)

    def overshoot(self, safe: Floats, wanted: Floats) -> None:
        """Set them all past the `safe` values, as far towards `wanted` as the field allows."""
        for owner, near, far in zip(self._owners, safe, wanted, strict=True):
            if self._is_colour(owner, near):
                far = far.clip(0, 255)
            if self._accepts(owner, far):
                continue
            # A rule or a property says what its limits are only by refusing.
            self._set(owner, self._listed(near))
            for _ in range(_HALVINGS):
                middle = (near + far) / 2
                near, far = (middle, far) if self._accepts(owner, middle) else (near, middle)

    def jumped(self, which: NDArray[np.bool_]) -> None:
        """Nothing, since only places are drawn between ticks."""

    def _is_colour(self, owner: Any, value: Floats) -> bool:
        in_range = len(value) > 2 and value.min() >= 0 and value.max() <= 255
        return self._whole and in_range and not isinstance(getattr(owner, self._field), pygame.Rect)

    def _accepts(self, owner: Any, value: Floats) -> bool:
        try:
            self._set(owner, self._listed(value))
        except ValueError:
            return False
        return True

    def _listed(self, values: Floats) -> Any:
        return (np.rint(values).astype(np.int64) if self._whole else values).tolist()

    def _set(self, owner: Any, parts: list[Any]) -> None:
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
