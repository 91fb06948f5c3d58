"""The search of navigation/search.py, for one goal."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from tickwork.kernels.jit import INT, INTS, ROWS, Array, array, kernel

_FAR = 2**30 - 1
_STRAIGHT, _DIAGONAL = 70, 99


@kernel(array("u1"), ROWS, INTS, INT, INTS, ROWS, ROWS, INT)
def flood(
    moves: Array,
    offsets: Array,
    costs: Array,
    width: int,
    known: Array,
    sources: Array,
    wanted: Array,
    bound: int,
) -> int:
    """Dial's method: a move lands in one of the next two waves, so three lists are enough."""
    known[:] = _FAR
    waves, counts = np.empty((3, len(known)), np.uint32), np.zeros(3, np.int64)
    for i in range(len(sources)):
        known[sources[i]], waves[0, i] = 0, sources[i]
    counts[0], level, settled, now = len(sources), 0, 0, 0
    # As tuples of a fixed length, which stay in registers. `moves` masks a hexagon's spare two.
    o, c, last = offsets, costs, len(offsets) - 1
    steps = o[0], o[1], o[2], o[3], o[4], o[5], o[last - 1], o[last]
    prices = c[0], c[1], c[2], c[3], c[4], c[5], c[last - 1], c[last]
    aim_row, aim_column = divmod(wanted[0], width) if bound < _FAR else (0, 0)
    while counts[0] or counts[1] or counts[2]:
        level += _STRAIGHT
        while settled < len(wanted) and known[wanted[settled]] < level:
            settled += 1
        if settled == len(wanted):
            return level
        soon, late = (now + 1) % 3, (now + 2) % 3
        soon_count, late_count, edge = counts[soon], 0, level + _STRAIGHT
        for i in range(counts[now]):
            cell = waves[now, i]
            here = known[cell]
            if here < level - _STRAIGHT:
                continue  # it was moved to an earlier wave
            if bound < _FAR:
                row = cell // np.uint32(width)
                dx, dy = cell - row * width - aim_column, row - aim_row
                if len(offsets) == 6:
                    rest = _STRAIGHT // 2 * (abs(dx) + abs(dy) + abs(dx + dy))
                else:
                    rest = _STRAIGHT * (abs(dx) + abs(dy))
                    rest += (_DIAGONAL - 2 * _STRAIGHT) * min(abs(dx), abs(dy))
                if here + rest > bound:
                    continue
            # The ways that improve a cell are found without a branch, which would often mislead.
            better = 0
            for bit in range(8):
                better |= (here + prices[bit] < known[np.uint64(cell + steps[bit])]) << bit
            better &= moves[cell]
            while better:
                way = np.uint64(trailing_zeros(better))
                better &= better - 1
                to, cost = np.uint64(cell + offsets[way]), here + costs[way]
                before, known[to] = known[to], cost
                waves[soon, np.uint64(soon_count)] = waves[late, np.uint64(late_count)] = to
                soon_count += (cost < edge) & (before >= edge)
                late_count += (cost >= edge) & (before == _FAR)
        counts[now], counts[soon], counts[late], now = 0, soon_count, late_count, soon
    return _FAR
