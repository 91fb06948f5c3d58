"""The rows that everything visible becomes."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.core.arrays import words
from tickwork.kernels.layout import ITEM

Items = NDArray[Any]
_NONE = np.zeros(0, np.intp)


class DrawList:
    """A growing array of `ITEM` records, layer after layer and otherwise unordered."""

    def __init__(self) -> None:
        self._buffer: Items = np.zeros(256, ITEM)
        self._items = self._buffer[:0]
        self.count = 0
        self.deferred: list[tuple[slice, tuple[Any, ...]]] | None = None
        """If set, `clip` notes its rows and sides here and trims nothing: for a turned pass."""

    @property
    def items(self) -> Items:
        """The rows so far."""
        if len(self._items) != self.count:
            self._items = self._buffer[: self.count]
        return self._items

    def room(self, count: int) -> Items:
        """The space for `count` more rows. Add to `count` those that were filled."""
        if self.count + count > len(self._buffer):
            old, self._buffer = self.items, np.zeros(2 * (self.count + count), ITEM)
            words(self._buffer)[: self.count] = words(old)
            self._items = self._buffer[:0]
        return self._buffer[self.count : self.count + count]

    def extend(self, items: Items) -> None:
        """Append rows."""
        new = np.frombuffer(np.ascontiguousarray(items), np.int64)  # sooner than `view`
        np.frombuffer(self.room(len(items)), np.int64)[:] = new
        self.count += len(items)

    def clip(self, start: int, left: Any, top: Any, right: Any, bottom: Any) -> None:
        """Trim the rows from `start` on to one box, or to a box each."""
        if self.deferred is not None:
            self.deferred.append((slice(start, self.count), (left, top, right, bottom)))
            return
        items = self._buffer[start : self.count]
        for low, high, inside, least, most in (
            ("left", "right", "u", left, right),
            ("top", "bottom", "v", top, bottom),
        ):
            trimmed = np.clip(least, items[low], items[high])
            items[inside] += (trimmed - items[low]).astype(np.int16)
            items[high] = np.clip(most, trimmed, items[high])
            items[low] = trimmed
        items["clipped"] = 1
        kept = items.compress((items["left"] < items["right"]) & (items["top"] < items["bottom"]))
        self.count = start
        self.extend(kept)


def sides_of(items: Items) -> NDArray[np.int16]:
    """The left, top, right and bottom of items or quads, as four contiguous rows."""
    return items.view(np.int16).reshape(-1, items.itemsize // 2)[:, :4].T.copy()


@cache
def _text(length: int) -> np.dtype[Any]:
    return np.dtype(f"S{length}")


def differing(old: Items, new: Items, *, most: int | None = None) -> NDArray[np.intp]:
    """Where two equally long arrays of records differ in any byte, rising.

    It may stop early once it has found more than `most`.
    """
    if len(new) <= 256:  # slower for each row, but with the fewest calls
        if (before := old.tobytes()) == (after := new.tobytes()):
            return _NONE
        text = _text(new.itemsize)
        differs: NDArray[np.bool_] = np.frombuffer(before, text) != np.frombuffer(after, text)
        return differs.nonzero()[0]
    if most is not None and len(new) > 8192 + 2 * most:
        early = differing(old[: 2 * most], new[: 2 * most])
        if len(early) > most:
            return early
    at: NDArray[np.intp] = (old.view(np.int64) != new.view(np.int64)).nonzero()[0]
    at //= new.itemsize // 8
    if len(at) < 2:
        return at
    first = np.empty(len(at), np.bool_)
    first[0] = True
    np.not_equal(at[1:], at[:-1], out=first[1:])
    return at.compress(first)
