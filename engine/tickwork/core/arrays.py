"""Allocating, growing and copying NumPy arrays."""

import math
import mmap
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int32]


def reserved(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Zeros that take memory only where they are written, and give it back when they are dropped.

    `np.zeros` does so only until the C library starts to serve large blocks from its heap.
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
