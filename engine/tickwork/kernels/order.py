"""The compiled twin of render/software/ordering.py: a counting sort."""

import numpy as np

from tickwork.kernels.jit import ROWS, Array, array, kernel
from tickwork.kernels.layout import BEHIND, ITEM, QUAD, RANKS_OUT_OF_ORDER, SORTED, TOO_VARIED

_MOST_DEPTHS = 64
_MOST_BINS = 1 << 18


@kernel(array("i8", 2), array("f8", 2), array("i4", 2), ROWS, array("i8", 2))
def sort_quads(words: Array, floats: Array, halves: Array, by_rank: Array, quads: Array) -> int:
    """Write one layer's items as quads, in order of z and y. The first three are views of them.

    Ties keep the order of `by_rank`, or their own if that is empty and their ranks rise.
    """
    count = len(words)
    depths = np.empty(_MOST_DEPTHS)
    depths[0], distinct = floats[0, 2], 1
    low, high = 1 << 31, BEHIND
    z, rising = floats[0, 2], True
    rank = words[0, 4]
    for i in range(count):
        y = halves[i, 6]
        low, high = low if y <= BEHIND + 1 else min(low, y), max(high, y)
        rising &= words[i, 4] >= rank
        rank = words[i, 4]
        if floats[i, 2] != z:
            z, known = floats[i, 2], False
            for k in range(distinct):
                known |= depths[k] == z
            if not known:
                if distinct == _MOST_DEPTHS:
                    return TOO_VARIED
                k = distinct
                while k and depths[k - 1] > z:
                    depths[k] = depths[k - 1]
                    k -= 1
                depths[k] = z
                distinct += 1
    low = min(low, high) - 2  # two bins for what is behind: the ground, and shadows
    span = np.int64(high) - low + 1
    if span * distinct > _MOST_BINS:
        return TOO_VARIED
    if not rising and not len(by_rank):
        return RANKS_OUT_OF_ORDER
    bins = np.empty(count, np.uint32)
    starts = np.zeros(span * distinct + 1, np.uint32)
    for i in range(count):
        depth = 0
        for k in range(distinct - 1):
            depth += depths[k] < floats[i, 2]
        y = halves[i, 6]
        bins[i] = depth * span + y - (BEHIND if y <= BEHIND + 1 else low)
        starts[np.uintp(bins[i] + 1)] += 1
    for k in range(1, len(starts)):
        starts[k] += starts[k - 1]
    for i in range(count):
        item = np.uintp(by_rank[i] if len(by_rank) else i)
        to = starts[bins[item]]
        starts[bins[item]] = to + 1
        quads[to, 0], quads[to, 1] = words[item, 0], words[item, 1]
    return SORTED


@kernel(array(ITEM), array(QUAD))
def sort_few(items: Array, quads: Array) -> None:
    """Write items of any layers as quads, in order, by insertion."""
    order = np.empty(len(items), np.intp)
    for i in range(len(items)):
        new, at = items[i], i
        while at:
            old = items[order[at - 1]]
            if (old.layer, old.z, old.y, old.rank) <= (new.layer, new.z, new.y, new.rank):
                break
            order[at] = order[at - 1]
            at -= 1
        order[at] = i
    for i in range(len(items)):
        item, quad = items[order[i]], quads[i]
        quad.left, quad.top, quad.right, quad.bottom = item.left, item.top, item.right, item.bottom
        quad.u, quad.v, quad.slot = item.u, item.v, item.slot
