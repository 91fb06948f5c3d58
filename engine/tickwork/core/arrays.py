"""Allocating, growing and copying NumPy arrays."""

import math
import mmap
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int32]

_FLAG, _FEW = np.dtype(np.bool_), 4096


def any_of(array: NDArray[Any]) -> bool:
    """`array.any()`, which on a small array costs several times as much."""
    if array.size > _FEW:
        return bool(array.any())
    return 1 in array.tobytes() if array.dtype is _FLAG else bool(np.count_nonzero(array))


def all_of(array: NDArray[Any]) -> bool:
    """`array.all()`, likewise."""
    if array.size > _FEW:
        return bool(array.all())
    return 0 not in (array if array.dtype is _FLAG else array != 0).tobytes()


def distinct(values: NDArray[Any]) -> NDArray[Any]:
    """`np.unique` for integers, at a fraction of its fixed cost."""
    ordered = np.sort(values)
    new = np.empty(len(ordered), np.bool_)
    new[:1], new[1:] = True, ordered[1:] != ordered[:-1]
    return ordered.compress(new)


def reserved(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Zeros that take memory only where they are written, and give it back when they are dropped.

    `np.zeros` does so only until the C library starts to serve large blocks from its heap.
    Windows also takes RAM only for what is written, but charges all of it to its commit limit.
    """
    size = math.prod(shape) * np.dtype(dtype).itemsize
    return np.ndarray(shape, dtype, mmap.mmap(-1, size, access=mmap.ACCESS_COPY))


def grown(array: NDArray[Any], length: int) -> NDArray[Any]:
    """`array`, or a longer copy with room for `length` rows."""
    if len(array) >= length:
        return array
    longer = np.zeros((max(length, 2 * len(array)), *array.shape[1:]), array.dtype)
    longer[: len(array)] = array
    return longer


def repeated(component: Any, count: int) -> NDArray[Any]:
    """`count` records, each a copy of a packed component."""
    return np.frombuffer(bytearray(bytes(component) * count), component._dtype)


def words(records: NDArray[Any]) -> NDArray[np.int64]:
    """Records as rows of integers, which NumPy copies and compares far faster."""
    return records.view(np.int64).reshape(-1, records.itemsize // 8)


def runs(starts: NDArray[Any], counts: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For `range(start, start + count)` of each in turn: which run it is in, and the number."""
    which = np.arange(len(counts)).repeat(counts)
    return which, np.arange(len(which)) + (starts - counts.cumsum() + counts)[which]


def find(rising: NDArray[Any], wanted: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """Where each wanted value belongs among some that rise, and whether it is there."""
    at = rising.searchsorted(wanted)
    return at, rising.take(at, mode="clip") == wanted if len(rising) else at < 0
