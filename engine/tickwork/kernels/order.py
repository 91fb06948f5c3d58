"""The compiled twin of render/software/ordering.py: a counting sort."""

import numpy as np

from tickwork.kernels.jit import ROWS, Array, array, kernel
from tickwork.kernels.layout import RANKS_OUT_OF_ORDER, SORTED, TOO_VARIED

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
    low = high = halves[0, 6]
    z, rising = floats[0, 2], True
    for i in range(1, count):
        low, high = min(low, halves[i, 6]), max(high, halves[i, 6])
        rising &= words[i, 4] >= words[i - 1, 4]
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
        bins[i] = depth * span + halves[i, 6] - low
        starts[np.uintp(bins[i] + 1)] += 1
    for k in range(1, len(starts)):
        starts[k] += starts[k - 1]
    for i in range(count):
        item = np.uintp(by_rank[i] if len(by_rank) else i)
        to = starts[bins[item]]
        starts[bins[item]] = to + 1
        quads[to, 0], quads[to, 1] = words[item, 0], words[item, 1]
    return SORTED
