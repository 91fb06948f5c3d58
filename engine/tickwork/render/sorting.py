"""The order of painting within a pass, in NumPy, for both back ends."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.core.arrays import Floats, Ints
from tickwork.ecs.pool import Rows


def back_to_front(depths: Floats, levels: Ints, by_rank: Rows | None) -> Rows:
    """Indices in order of z and then sorting y. Ties go as in `by_rank`, or else as they lie.

    It is stable sorts from the least key to the greatest, skipping those with nothing to do.
    """
    order = by_rank
    for values in levels, depths:
        key: NDArray[Any] = np.ascontiguousarray(values if order is None else values[order])
        low, high = key.min(), key.max()
        if low == high:
            continue
        if float(high) - float(low) < 65_536:
            short = (key - low).astype(np.uint16)  # NumPy sorts 16 bits by radix, ten times faster
            key = short if values is levels or (short + low == key).all() else key
        step = key.argsort(kind="stable")
        order = step if order is None else order.take(step)
    return np.arange(len(levels)) if order is None else order
