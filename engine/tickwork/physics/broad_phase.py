"""Broad phase: a uniform grid that finds the pairs of shapes that may overlap.

The grid is a sorted list of the cells in use, so empty space costs nothing. A piece is filed once,
under its centre. Pieces much larger than the rest get a coarser grid of their own.
"""

import numpy as np
from numpy.typing import NDArray

from tickwork.core.arrays import Floats, runs
from tickwork.ecs.pool import Rows
from tickwork.physics.pieces import Pieces

HAIR = 1e-9
"""Pixels of rounding error, within which shapes touch but do not overlap."""
_FEW = 4
"""With no more than this on one side, trying every pair is quicker than sorting."""
_FEW_PAIRS = 30_000
"""The same, with no more than this many pairs."""
_LOOSE = 1.0
"""Pixels, more than any rounding error."""
_BITS = 31


def near(a: Pieces, b: Pieces) -> tuple[Rows, Rows]:
    """The indices of the pairs whose upright boxes meet, each once."""
    if len(a.x) > len(b.x):
        return near(b, a)[::-1]
    if len(a.x) <= _FEW or len(a.x) * len(b.x) <= _FEW_PAIRS:
        low, high = (a.x - a.reach_x - _LOOSE)[:, None], (a.x + a.reach_x + _LOOSE)[:, None]
        across = (b.x + b.reach_x >= low) & (b.x - b.reach_x <= high)
        i, j = np.divmod(across.ravel().nonzero()[0], len(b.x))
        meet = _meet(a, i, b, j)
        return i[meet], j[meet]
    found = []
    reach, left = np.maximum(b.reach_x, b.reach_y), np.arange(len(b.x))
    while len(left):
        alike = reach <= 3 * _typical(reach)
        i, j = _search(a, b, left[alike], float(reach[alike].max()))
        meet = _meet(a, i, b, j)
        found.append((i[meet], j[meet]))
        reach, left = reach[~alike], left[~alike]
    return np.concatenate([i for i, _ in found]), np.concatenate([j for _, j in found])


def _search(a: Pieces, b: Pieces, filed: Rows, reach: float) -> tuple[Rows, Rows]:
    side = max(reach + _typical(a.reach_y), HAIR)
    down, across = _cell(b.y[filed], side), _cell(b.x[filed], side)
    order = _order(down - down.min(), across - across.min())
    keys = (down << _BITS | across)[order]
    lines = keys >> _BITS
    lines = lines[np.append(True, lines[1:] != lines[:-1])]
    wide, tall = a.reach_x + (reach + HAIR), a.reach_y + (reach + HAIR)
    top = lines.searchsorted(_cell(a.y - tall, side))
    asker, line = runs(top, lines.searchsorted(_cell(a.y + tall, side), "right") - top)
    # Along one line of the grid, the cells that a piece covers are one run of the keys.
    base = lines[line] << _BITS
    first = keys.searchsorted(base | _cell(a.x - wide, side)[asker])
    last = keys.searchsorted(base | _cell(a.x + wide, side)[asker], "right")
    which, at = runs(first, last - first)
    return asker[which], filed[order[at]]


def _order(down: NDArray[np.int64], across: NDArray[np.int64]) -> Rows:
    keys: NDArray[np.int64] = down * (across.max() + 1) + across
    bits = len(keys).bit_length()
    if int(keys.max()).bit_length() + bits > 63:
        return keys.argsort()
    # NumPy sorts values several times faster than it argsorts them.
    order: Rows = np.sort(keys << bits | np.arange(len(keys))) & (1 << bits) - 1
    return order


def _cell(place: Floats, side: float) -> NDArray[np.int64]:
    """Whatever is beyond the grid shares its outermost cells."""
    return (place / side + (1 << _BITS - 1)).clip(0, (1 << _BITS) - 1).astype(np.int64)


def _typical(lengths: Floats) -> float:
    sample = np.sort(lengths[:: len(lengths) // 64 + 1])
    return float(sample[len(sample) // 2])


def _meet(a: Pieces, i: Rows, b: Pieces, j: Rows | slice) -> NDArray[np.bool_]:
    across = np.abs(a.x[i] - b.x[j]) <= a.reach_x[i] + b.reach_x[j] + HAIR
    return across & (np.abs(a.y[i] - b.y[j]) <= a.reach_y[i] + b.reach_y[j] + HAIR)
