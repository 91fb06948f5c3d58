"""Whether straight lines across a grid are clear. The cost grows with their length alone."""

from typing import Any

import numpy as np

from tickwork.components.values.shapes import edges
from tickwork.core.arrays import Floats, runs
from tickwork.navigation.grid import Grid, Mask

_AT_ONCE = 1 << 16
"""Cells of line that are looked along together, which bounds the memory used."""


def clear(grid: Grid, a: Floats, b: Floats, margin: float, compiled: Any = None) -> Mask:
    """Whether each line misses every solid cell, and their corners by `margin` cells.

    The ends have the shape (2, n).
    """
    if compiled and not grid.hexagonal:
        found: Mask = compiled.clear_lines(grid.solid, *map(np.ascontiguousarray, (a, b)), margin)
        return found
    way, lines = b - a, np.arange(a.shape[1])
    steep = (np.abs(way[1]) > np.abs(way[0])).astype(np.intp)
    start, end, extent = a[steep, lines], b[steep, lines], np.array([grid.width, grid.height])
    more, last = int(grid.hexagonal), extent[steep] - 1
    first = np.clip(np.floor(np.minimum(start, end)) - more, 0, last).astype(np.intp)
    counts = np.clip(np.floor(np.maximum(start, end)) + more, 0, last).astype(np.intp) - first + 1
    if len(lines) > 1 and counts.sum() > _AT_ONCE:
        halves = zip(np.array_split(a, 2, axis=1), np.array_split(b, 2, axis=1), strict=True)
        return np.concatenate([clear(grid, *half, margin) for half in halves])
    # Along its longer axis, a line is near only a few cells of each column or row.
    slope = way[1 - steep, lines] / np.where(start == end, 1, end - start)
    line, major = runs(first, counts)
    middle = (a[1 - steep, lines] + (0.5 - start) * slope).take(line) + major * slope.take(line)
    strides = np.array([1, grid.width])
    minor = (
        middle.clip(-3, extent.max() + 3).astype(np.intp) + np.arange(-1 - more, 2 + more)[:, None]
    )
    minor = np.minimum(np.maximum(minor, 0), (extent[1 - steep] - 1).take(line))
    cells = minor * strides[1 - steep].take(line) + major * strides[steep].take(line)
    near = grid.solid.take(cells).ravel().nonzero()[0]
    line, centres = line.take(near % len(major)), grid.centres(cells.take(near))
    (ax, ay), (bx, by) = a.take(line, axis=1) - centres, b.take(line, axis=1) - centres
    corners = grid.tiling.corners
    half = len(corners) // 2
    reach = np.max([np.abs(u * way[1] - v * way[0]) for u, v in corners[:half]], axis=0)
    meets = np.abs(ax * by - ay * bx) <= (reach * (1 + 2 * margin)).take(line)
    for (u0, v0), (u1, v1) in edges(corners)[:half]:
        nx, ny = (v1 - v0, u0 - u1) if v1 - v0 + u0 - u1 > 0 else (v0 - v1, u1 - u0)
        p, q, side = ax * nx + ay * ny, bx * nx + by * ny, abs(u0 * nx + v0 * ny)
        meets &= (np.minimum(p, q) < side) & (np.maximum(p, q) >= -side)
    result = np.ones(len(lines), np.bool_)
    result[line[meets]] = False
    return result
