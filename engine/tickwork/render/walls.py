"""Grids of solid tiles that block light."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tickwork.core.arrays import Floats
from tickwork.core.sparse import Cells, SparseGrid

_STEPS = 48
"""The points tried on the way from a light to something that would cast a shadow."""


class Wall(NamedTuple):
    """A grid of cells that block light or not, with its corner and cell size in world pixels."""

    solid: Cells
    x: float
    y: float
    width: float
    height: float

    def near(self, x: float, y: float, reach: float) -> "Wall | None":
        """The cells within reach of a light, placed from its centre. None if all are clear."""
        column, row = (x - self.x) / self.width, (y - self.y) / self.height
        across, down = reach / self.width + 1, reach / self.height + 1
        left, top = max(int(column - across), 0), max(int(row - down), 0)
        solid = self.solid[
            top : max(int(row + down) + 1, 0), left : max(int(column + across) + 1, 0)
        ]
        if not solid.any():
            return None
        solid, own = solid.copy(), (math.floor(row) - top, math.floor(column) - left)
        if 0 <= own[0] < solid.shape[0] and 0 <= own[1] < solid.shape[1]:
            solid[own] = False  # so that a torch can hang on a wall
        corner = self.x + left * self.width - x, self.y + top * self.height - y
        return Wall(solid, *corner, self.width, self.height)

    def dense_parts(self, centres: Floats, radius: Floats) -> Iterator["Wall"]:
        """Itself, or of a sparse grid the windows that some lights reach, which never overlap."""
        if not isinstance(self.solid, SparseGrid):
            yield self
            return
        corner, cell = np.array([[[self.x], [self.y]], [[self.width], [self.height]]])
        limit = np.array(self.solid.shape[::-1])[:, None]
        low, high = (
            np.floor((centres + way * radius - corner) / cell + 2 * way).clip(0, limit).astype(int)
            for way in (-1, 1)
        )
        for strip in _overlapping(low[0], high[0]):
            for some in _overlapping(low[1, strip], high[1, strip]):
                left, top = low[:, strip[some]].min(axis=1).tolist()
                right, bottom = high[:, strip[some]].max(axis=1).tolist()
                if (solid := self.solid[top:bottom, left:right]).any():
                    x, y = self.x + left * self.width, self.y + top * self.height
                    yield Wall(solid, x, y, self.width, self.height)

    def between(self, start: Floats, end: Floats) -> NDArray[np.bool_]:
        """Whether a solid cell, other than those at the ends, is on each line. Both are (2, n)."""
        points = start[..., None] + (end - start)[..., None] * np.linspace(0, 1, _STEPS)
        rows, columns = self.solid.shape
        column = np.floor((points[0] - self.x) / self.width).clip(-1, columns).astype(np.intp)
        row = np.floor((points[1] - self.y) / self.height).clip(-1, rows).astype(np.intp)
        hit = (column >= 0) & (column < columns) & (row >= 0) & (row < rows)
        hit &= self.solid[row % rows, column % columns]
        for at in (0, -1):
            hit &= (row != row[:, at, None]) | (column != column[:, at, None])
        return np.asarray(hit.any(axis=1))


def _overlapping(starts: NDArray[np.intp], ends: NDArray[np.intp]) -> list[NDArray[np.intp]]:
    """The indices of some intervals, in groups with a gap between each and the next."""
    order = starts.argsort()
    gaps = starts[order[1:]] > np.maximum.accumulate(ends[order[:-1]])
    return np.split(order, gaps.nonzero()[0] + 1)


def far_faces(wall: Wall) -> Iterator[tuple[complex, complex]]:
    """The ends of each straight face that looks away from the light, which leaves walls lit."""
    axes = (wall.x, wall.width), (wall.y, wall.height)
    for upright, solid in enumerate((wall.solid, wall.solid.T)):
        (start, step), (first, gap) = axes[::-1] if upright else axes
        cells = np.zeros((solid.shape[0] + 2, solid.shape[1] + 2), np.int8)
        cells[1:-1, 1:-1] = solid
        levels = first + gap * np.arange(len(solid) + 1)
        away = (cells[:-1] - cells[1:]) * levels[:, None] > 1e-9
        lines, ends = (away[:, 1:] != away[:, :-1]).nonzero()
        spans = (start + step * ends).reshape(-1, 2).tolist()
        for level, (a, b) in zip(levels[lines[::2]].tolist(), spans, strict=True):
            yield (level + a * 1j, level + b * 1j) if upright else (a + level * 1j, b + level * 1j)
