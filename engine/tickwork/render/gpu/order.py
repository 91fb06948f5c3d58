"""The order in which instances are painted: by z, sorting y and rank."""

import numpy as np

from tickwork.core.arrays import Floats, Ints
from tickwork.ecs.pool import Ids
from tickwork.kernels import Kernels
from tickwork.render.gpu.instances import Words
from tickwork.render.sorting import back_to_front

_UNRANKED = np.zeros(0, np.intp)


def painting_order(depths: Floats, levels: Ints, ranks: Ids | None, kernels: Kernels) -> Words:
    """Indices, back to front. With no `ranks`, ties keep their order."""
    by_rank = _UNRANKED if ranks is None else ranks.argsort(kind="stable")
    if kernels.compiled:
        indices = np.empty(len(levels), np.uint32)
        if kernels.packing.sort_instances(depths, levels, by_rank, indices):
            return indices
    return back_to_front(depths, levels, None if ranks is None else by_rank).astype(np.uint32)
