"""Making, growing and copying the arrays that stand beside a game's columns."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int32]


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
