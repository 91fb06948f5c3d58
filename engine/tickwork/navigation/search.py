"""The one search: Dijkstra's, outwards from a goal, for many goals at once.

Its result is a field: each cell's distance from the goal. How far a field has been worked out
depends on who asked, so only what lies on a shortest way from a wanted cell may decide anything;
or, in a search with no bound, what is nearer to the goal than that cell.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tickwork.navigation.grid import FAR, STRAIGHT, Cells, Grid

Distances = NDArray[np.int32]

MOST_AT_ONCE = 1 << 22
"""The cells of all the fields that are kept or searched together."""
_LOOK_EVERY = 8
"""Waves between looks at which searches are done."""


class Search(NamedTuple):
    """One field to fill."""

    field: int
    sources: Cells
    """The cells at distance 0."""
    wanted: Cells
    """It ends once the distances of these are known."""
    bound: int = FAR
    """With one wanted cell: cells are left out if any way through them is longer than this."""


def flood(grid: Grid, fields: Distances, searches: list[Search], compiled: Any) -> list[int]:
    """Fill some rows of `fields`. Returns the distance below which each is complete."""
    if not compiled:
        return _flood(grid, fields, searches)
    lattice = grid.moves, grid.offsets, grid.costs, grid.width
    return [compiled.flood(*lattice, fields[field], *rest) for field, *rest in searches]


def downhill(grid: Grid, fields: Distances, field: Cells | int, cells: Cells) -> Cells:
    """Which of `grid.ways` starts a shortest way from each cell; of equals, the first."""
    totals = fields.take(grid.offsets[:, None] + (cells + field * grid.size))
    totals += grid.prices.take(grid.moves.take(cells), axis=1)
    # One minimum over costs and ways together is many times quicker than argmin.
    ways: Cells = ((totals.astype(np.intp) << 3) + np.arange(len(totals))[:, None]).min(axis=0) & 7
    return ways


def _flood(grid: Grid, fields: Distances, searches: list[Search]) -> list[int]:
    """In waves as deep as the cheapest move, since no cell of one can then improve another."""
    size, known, offsets = grid.size, fields.reshape(-1), grid.offsets[:, None]
    used = [search.field for search in searches]
    fields[used] = FAR
    front = np.concatenate([each.sources + each.field * size for each in searches])
    wanted = np.concatenate([each.wanted + each.field * size for each in searches])
    known[front] = 0
    bounds, aims = np.full(len(fields), FAR), np.zeros(len(fields), np.intp)
    for each in searches:
        if each.bound < FAR:
            bounds[each.field], aims[each.field] = each.bound, each.wanted[0]
    bounded, (aim_rows, aim_columns) = (bounds < FAR).any(), np.divmod(aims, grid.width)
    limits, level = np.full(len(fields), FAR), 0
    moves, prices, several = grid.moves, grid.prices, len(fields) > 1
    while len(front):
        level += STRAIGHT
        if not level % (STRAIGHT * _LOOK_EVERY):
            wanted = wanted.compress(known.take(wanted) >= level)
            if several or not len(wanted):
                busy = np.zeros(len(fields), np.bool_)
                busy[wanted // size] = True
                owners = front // size
                going = busy.take(owners)
                limits[owners[~going]], front = level, front.compress(going)
        due = known[front] < level
        wave, front = front[due], front[~due]
        if bounded:
            field, cells = np.divmod(wave, size)
            rows, columns = np.divmod(cells, grid.width)
            rest = grid.estimate(columns - aim_columns.take(field), rows - aim_rows.take(field))
            wave = wave.compress(known.take(wave) + rest <= bounds.take(field))
        costs = prices.take(moves[wave % size if several else wave], axis=1)
        costs += known[wave]
        onward = offsets + wave
        before = known.take(onward)
        better = (costs < before).ravel().nonzero()[0]
        onward = onward.take(better)
        new = onward[before.take(better) == FAR]
        known[new] = marks = np.arange(FAR, FAR + len(new), dtype=np.int32)  # to drop repeats
        front = np.concatenate((front, new[known[new] == marks]))
        np.minimum.at(known, onward, costs.take(better))
    found: list[int] = limits[used].tolist()
    return found
