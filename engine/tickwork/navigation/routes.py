"""Routes for many walkers at once: a shortest way over the cells, pulled straight."""

from typing import Any, NamedTuple

import numpy as np

from tickwork.core.arrays import Floats
from tickwork.core.checks import Point
from tickwork.navigation.floor import Floor
from tickwork.navigation.grid import FAR, STRAIGHT, Cells, Grid, Mask
from tickwork.navigation.search import MOST_AT_ONCE, Distances, Search, downhill, flood
from tickwork.navigation.sight import clear

_MARGIN = 0.2
"""Cells kept between a route and the corners that it passes, or the wall that it stops at."""
_DETOURS = (0.1, 0.4, 1.5)
"""The shares of extra length that a lone walker's search allows in turn, before it allows any."""
_SHARED = 4
"""Walkers to one cell from which one whole field costs less than a narrow one for each."""


class Way(NamedTuple):
    """One walker's route."""

    points: list[Point]
    """The corners after the start, and then the end, in world pixels."""
    reached: bool
    """Whether it ends on the goal."""


def find_routes(
    floor: Floor | None, starts: Floats, goals: Floats, compiled: Any, *, settle: bool
) -> list[Way]:
    """A route between each two points, which have the shape (2, n).

    With `settle` it leaves a wall that it starts in, and ends as near to the goal as it can.
    Without, such a route is empty.
    """
    ways = [Way([(x, y)], True) for x, y in goals.T.tolist()]
    if floor is None:
        return ways
    a, b = (np.array(floor.tiling.to_cells(*each)) for each in (starts, goals))
    limits = floor.limits(*a) & floor.limits(*b)
    for each in set(limits.tolist()):
        grid, which = floor.grid(each), (limits == each).nonzero()[0]
        which = which[~clear(grid, a[:, which], b[:, which], _MARGIN, compiled)]
        if len(which):
            found = _routes(grid, a[:, which], b[:, which], compiled, settle)
            for i, (corners, reached) in zip(which.tolist(), found, strict=True):
                ways[i] = Way(corners[:-1] + ways[i].points if reached else corners, reached)
    return ways


def still_clear(floor: Floor, routes: list[list[Point]]) -> Mask:
    """Whether nothing solid lies on each route, given with its start."""
    counts = np.array(list(map(len, routes)))
    points = np.array(floor.tiling.to_cells(*np.array([p for each in routes for p in each]).T))
    lasts = counts.cumsum() - 1
    legs = np.delete(np.arange(counts.sum()), lasts)
    blocked = legs[~clear(floor.grid(), points[:, legs], points[:, legs + 1], -1e-6)]
    return ~np.isin(np.arange(len(routes)), lasts.searchsorted(blocked))


def _routes(grid: Grid, a: Floats, b: Floats, compiled: Any, settle: bool) -> list[Way]:
    walled_in = grid.blocks(*a)
    if settle and walled_in.any():
        a[:, walled_in] = _nearest(grid, ~grid.solid, a[:, walled_in])
    first, last = grid.cells(*a), grid.cells(*b)
    hopeful = (~grid.solid.take(first) & ~grid.solid.take(last)).nonzero()[0]
    trails = _trails(grid, first, last, hopeful, compiled)
    reached = np.isin(np.arange(len(first)), list(trails))
    if settle and not reached.all():
        waiting, field = (~reached).nonzero()[0], np.empty((1, grid.size), np.int32)
        while len(waiting):  # a region at a time
            nowhere = np.zeros(1, np.intp)
            flood(grid, field, [Search(0, first[waiting[:1]], nowhere)], compiled)
            region = field[0] < FAR
            here, waiting = waiting[region[first[waiting]]], waiting[~region[first[waiting]]]
            b[:, here] = _nearest(grid, region.reshape(grid.solid.shape), b[:, here])
        trails |= _trails(grid, first, grid.cells(*b), (~reached).nonzero()[0], compiled)
    ways = [Way([], False)] * len(first)
    if trails:
        which = sorted(trails)
        pulled = _pulled(grid, a[:, which], b[:, which], [trails[i] for i in which], compiled)
        for i, points in zip(which, pulled, strict=True):
            ways[i] = Way(points if walled_in[i] else points[1:], bool(reached[i]))
    return ways


def _nearest(grid: Grid, allowed: Mask, points: Floats) -> Floats:
    """The nearest place to each point that is well inside an allowed cell."""
    distinct, which = np.unique(points, axis=1, return_inverse=True)
    inner, room = allowed[1:-1, 1:-1], 0 if grid.hexagonal else 0.5 - _MARGIN
    steps = np.array([grid.tiling.step_to_cells(*axis) for axis in ((1, 0), (0, 1))])
    per_pixel, found = np.sqrt((steps * steps).sum(axis=0)).max(), []
    for (u, v), column, row in zip(distinct.T.tolist(), *grid.place(*distinct), strict=True):
        reach = 4
        while True:  # in a window that grows until nothing outside it could be nearer
            top, left = max(row - 1 - reach, 0), max(column - 1 - reach, 0)
            rows, columns = inner[top : row + reach, left : column + reach].nonzero()
            if len(rows):
                x = np.clip(u, columns + (left + 1.5 - room), columns + (left + 1.5 + room))
                y = np.clip(v, rows + (top + 1.5 - room), rows + (top + 1.5 + room))
                dx, dy = grid.tiling.step_to_pixels(x - u, y - v)
                best = (squares := dx * dx + dy * dy).argmin()
                if np.sqrt(squares[best]) * per_pixel <= reach or reach >= max(inner.shape):
                    break
            reach *= 4
        found.append((x[best], y[best]))
    return np.array(found).T[:, which.reshape(-1)]


def _trails(grid: Grid, first: Cells, last: Cells, which: Cells, compiled: Any) -> dict[int, Cells]:
    """For those of some walkers that have a way: the cells on it where it may turn."""
    by_goal: dict[int, list[int]] = {}
    for i, goal in zip(which.tolist(), last[which].tolist(), strict=True):
        by_goal.setdefault(goal, []).append(i)
    crowds = [each for each in by_goal.values() if len(each) >= _SHARED]
    lone = [[i] for each in by_goal.values() if len(each) < _SHARED for i in each]
    direct = grid.estimate(*(grid.centres(first) - grid.centres(last)))
    trails: dict[int, Cells] = {}
    at_once = max(MOST_AT_ONCE // grid.size, 1)
    fields = np.empty((min(at_once, len(lone) + len(crowds)), grid.size), np.int32)
    for detour in *_DETOURS, None:
        bounds = direct * (1 + detour) + 30 * detour * STRAIGHT if detour else direct * 0 + FAR - 1
        bounds, parties = bounds.astype(np.intp), lone if detour else lone + crowds
        for start in range(0, len(parties), at_once):
            some = parties[start : start + at_once]
            searches = [
                Search(
                    field,
                    last[party[0] : party[0] + 1],
                    first[party],
                    int(bounds[party[0]]) if detour else FAR,
                )
                for field, party in enumerate(some)
            ]
            flood(grid, fields, searches, compiled)
            walkers = np.array([i for party in some for i in party])
            field = np.arange(len(some)).repeat(list(map(len, some)))
            found = fields[field, first[walkers]] <= bounds[walkers]
            if found.any():
                traced = _traced(grid, fields, field[found], first[walkers[found]])
                trails.update(zip(walkers[found].tolist(), traced, strict=True))
        lone = [party for party in lone if party[0] not in trails]
    return trails


def _traced(grid: Grid, fields: Distances, field: Cells, cells: Cells) -> list[Cells]:
    """Follow fields down, keeping the ends, the turns and the cells that pass a wall's corner."""
    count, walkers = len(cells), np.arange(len(cells))
    owners, kept, before = [], [], np.full(count, -1)
    corners = _corners(grid)
    while len(walkers):
        way, ended = downhill(grid, fields, field, cells), fields[field, cells] == 0
        keep = ended | (way != before) | corners.take(grid.moves.take(cells))
        owners.append(walkers[keep])
        kept.append(cells[keep])
        cells, before = cells + grid.offsets.take(way), way
        if ended.any():
            walkers, field, cells, before = (e[~ended] for e in (walkers, field, cells, before))
    owner = np.concatenate(owners)
    ordered, ends = np.concatenate(kept)[owner.argsort(kind="stable")], np.bincount(owner).cumsum()
    return [ordered[a:b] for a, b in zip([0, *ends.tolist()], ends.tolist(), strict=False)]


def _corners(grid: Grid) -> Mask:
    """For each value of `moves`, whether such a cell is at a wall's corner."""
    moves = np.arange(256)
    if grid.hexagonal:
        beside: Mask = moves != grid.all_ways
    else:  # two straight ways are open, and the diagonal between them is not
        beside = moves & (moves >> 1 & 7 | moves << 3 & 8) & ~(moves >> 4) & 15 != 0
    return beside


def _pulled(
    grid: Grid, a: Floats, b: Floats, trails: list[Cells], compiled: Any
) -> list[list[Point]]:
    """Each route in world pixels, without the points that a straight line can skip."""
    counts = np.array(list(map(len, trails))) + 2
    ends = counts.cumsum()
    points = np.empty((2, ends[-1]))
    points[:, np.delete(np.arange(ends[-1]), [ends - counts, ends - 1])] = grid.centres(
        np.concatenate(trails)
    )
    points[:, ends - counts], points[:, ends - 1] = a, b
    for _ in range(2):  # from each end, since one pass turns late at every corner
        keep, firsts = np.zeros(ends[-1], np.bool_), ends - counts
        keep[firsts] = keep[ends - 1] = True
        going = (counts > 2) & ~clear(
            grid, points[:, firsts], points[:, ends - 1], _MARGIN, compiled
        )
        anchor, at, last = firsts[going], firsts[going] + 1, ends[going] - 1
        while len(at):
            turn = ~clear(
                grid, points.take(anchor, axis=1), points.take(at + 1, axis=1), _MARGIN, compiled
            )
            keep[at[turn]] = True
            going = at + 1 < last
            anchor, at, last = np.where(turn, at, anchor)[going], at[going] + 1, last[going]
        counts = np.add.reduceat(keep, firsts, dtype=np.intp)[::-1]
        points, ends = points[:, keep][:, ::-1], counts.cumsum()
    x, y = grid.tiling.to_pixels(*points)
    flat = list(zip(x.tolist(), y.tolist(), strict=True))
    return [flat[end - n : end] for n, end in zip(counts.tolist(), ends.tolist(), strict=True)]
