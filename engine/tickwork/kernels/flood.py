"""The search of navigation/search.py, for one goal."""

import numpy as np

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
            open_ = moves[cell]
            for way in range(len(offsets)):
                to, cost = np.uint64(cell + offsets[way]), here + costs[way]
                before = known[to]
                if (cost < before) & (open_ >> way & 1 != 0):
                    known[to] = cost
                    if cost < edge:
                        if before >= edge:
                            waves[soon, np.uint64(soon_count)] = to
                            soon_count += 1
                    elif before == _FAR:
                        waves[late, np.uint64(late_count)] = to
                        late_count += 1
        counts[now], counts[soon], counts[late], now = 0, soon_count, late_count, soon
    return _FAR
