"""The order in which instances are painted: by z, sorting y and rank."""

import numpy as np

from tickwork.core.arrays import Floats, Ints
from tickwork.ecs.pool import Ids
from tickwork.kernels import Kernels
from tickwork.render.gpu.instances import Words

_UNRANKED = np.zeros(0, np.intp)


def painting_order(depths: Floats, levels: Ints, ranks: Ids | None, kernels: Kernels) -> Words:
    """Indices, back to front. With no `ranks`, ties keep their order."""
    by_rank = _UNRANKED if ranks is None else ranks.argsort(kind="stable")
    if kernels.compiled:
        indices = np.empty(len(levels), np.uint32)
        if kernels.packing.sort_instances(depths, levels, by_rank, indices):
            return indices
    order = None if ranks is None else by_rank
    for values in (levels, depths):
        low, high = values.min(), values.max()
        if low == high:
            continue
        key = values if order is None else values.take(order)
        if float(high) - float(low) < 65_536:
            short = (key - low).astype(np.uint16)  # NumPy sorts 16 bits by radix, ten times faster
            key = short if values is levels or (short + low == key).all() else key
        step = key.argsort(kind="stable")
        order = step if order is None else order.take(step)
    return (np.arange(len(levels)) if order is None else order).astype(np.uint32)
