"""Finding a way across a floor: A* over its cells, pulled straight."""

from heapq import heappop, heappush
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tickwork.core.checks import Point
from tickwork.systems.actors.floor import Floor, Mask

_MARGIN = 0.2
"""Cells kept between a route and the corners that it passes, or the wall that it stops at."""


def find_route(floor: Floor | None, start: Point, goal: Point) -> list[Point]:
    """The corners after `start`, ending on `goal` or else on the nearest place in reach."""
    if floor is None:
        return [goal]
    a, b = floor.to_cells(start), floor.to_cells(goal)
    if floor.clear(a, b, _MARGIN):
        return [goal]
    height, width = floor.blocked.shape
    on_map = all(1 <= x < width - 1 and 1 <= y < height - 1 for x, y in (a, b))
    regions = floor.inner_regions if on_map and floor.inner_regions.any() else floor.regions
    points: list[Point] = []
    if not regions[floor.cell(a)]:  # it stands in a wall, and leaves by the shortest way
        points.append(a := _nearest(floor, regions > 0, a))
    region = regions[floor.cell(a)]
    reached = regions[floor.cell(b)] == region
    if not reached:
        b = _nearest(floor, regions == region, b)
    if floor.clear(a, b, _MARGIN):
        points.append(b)
    else:
        points += _pulled(floor, [a, *_search(regions, floor.cell(a), floor.cell(b)), b])
    return [*map(floor.to_world, points[:-1]), goal if reached else floor.to_world(b)]


def _nearest(floor: Floor, allowed: Mask, point: Point) -> Point:
    rows, columns = allowed.nonzero()
    x = np.clip(point[0], columns + _MARGIN, columns + (1 - _MARGIN))
    y = np.clip(point[1], rows + _MARGIN, rows + (1 - _MARGIN))
    best = (((x - point[0]) * floor.size[0]) ** 2 + ((y - point[1]) * floor.size[1]) ** 2).argmin()
    return float(x[best]), float(y[best])


def _search(
    regions: NDArray[np.int32], start: tuple[int, int], end: tuple[int, int]
) -> list[Point]:
    """The centres of the cells on a shortest way between two of one region, cutting no corner."""
    width, free = regions.shape[1] + 2, np.pad(regions > 0, 1).tobytes()
    first, last = ((row + 1) * width + column + 1 for row, column in (start, end))
    # Whole costs, so that ties are exact and go to the cell that is nearest to the end.
    moves = [
        (dx, dy * width, 99 if dx and dy else 70)
        for dx in (-1, 0, 1)
        for dy in (-1, 0, 1)
        if dx or dy
    ]
    costs, before, heap = {first: 0}, {first: first}, [(0, 0, first)]
    while True:
        total, ahead, cell = heappop(heap)
        if cell == last:
            break
        if (cost := total - ahead) > costs[cell]:
            continue
        for dx, dy, length in moves:
            to, spent = cell + dx + dy, cost + length
            if (
                free[to]
                and spent < costs.get(to, spent + 1)
                and free[cell + dx]
                and free[cell + dy]
            ):
                costs[to], before[to] = spent, cell
                down, across = abs(to // width - 1 - end[0]), abs(to % width - 1 - end[1])
                ahead = 70 * across + 29 * down if across > down else 70 * down + 29 * across
                heappush(heap, (spent + ahead, ahead, to))
    cells = [last]
    while cells[-1] != first:
        cells.append(before[cells[-1]])
    return [(cell % width - 0.5, cell // width - 0.5) for cell in reversed(cells)]


def _pulled(floor: Floor, points: list[Point]) -> list[Point]:
    """The points after the first, without those that a straight line can skip."""
    for _ in range(2):  # from each end, since one pass turns late at every corner
        kept = [points[0]]
        for here, onward in pairwise(points[1:]):
            if not floor.clear(kept[-1], onward, _MARGIN):
                kept.append(here)
        points = [points[-1], *reversed(kept)]
    return points[1:]
