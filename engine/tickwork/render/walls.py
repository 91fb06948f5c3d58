"""Grids of solid tiles that block light."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tickwork.core.arrays import Floats
from tickwork.core.sparse import Cells, SparseGrid
from tickwork.core.tiling import Tiling

_FEWEST_STEPS, _MOST_STEPS = 48, 1024
"""The points tried on the way from a light to something that would cast a shadow."""


class Wall(NamedTuple):
    """Which cells block light, by row and column, and where those lie in world pixels."""

    solid: Cells
    tiling: Tiling

    def near(self, x: float, y: float, reach: float) -> "Wall | None":
        """The cells within reach of a light, placed from its centre. None if all are clear."""
        tiling = self.tiling
        (u, v), (across, down) = tiling.to_cells(x, y), self._spans()
        across, down = reach * across + 1, reach * down + 1
        left, top = max(int(u - across), 0), max(int(v - down), 0)
        solid = self.solid[top : max(int(v + down) + 1, 0), left : max(int(u + across) + 1, 0)]
        if not solid.any():
            return None
        column, row = tiling.cell(u, v)
        solid, own = solid.copy(), (int(row) - top, int(column) - left)
        if 0 <= own[0] < solid.shape[0] and 0 <= own[1] < solid.shape[1]:
            solid[own] = False  # so that a torch can hang on a wall
        (dx, dy), shape = tiling.to_pixels(left, top), (tiling.across, tiling.down, tiling.side)
        return Wall(solid, Tiling((dx - x, dy - y), *shape))

    def dense_parts(self, centres: Floats, radius: Floats) -> Iterator["Wall"]:
        """Itself, or of a sparse grid the windows that some lights reach, which never overlap."""
        if not isinstance(self.solid, SparseGrid):
            yield self
            return
        middle, reach = np.array(self.tiling.to_cells(*centres)), np.outer(self._spans(), radius)
        limit = np.array(self.solid.shape[::-1])[:, None]
        low, high = (
            np.floor(middle + way * (reach + 2)).clip(0, limit).astype(int) for way in (-1, 1)
        )
        for strip in _overlapping(low[0], high[0]):
            for some in _overlapping(low[1, strip], high[1, strip]):
                left, top = low[:, strip[some]].min(axis=1).tolist()
                right, bottom = high[:, strip[some]].max(axis=1).tolist()
                if (solid := self.solid[top:bottom, left:right]).any():
                    yield Wall(solid, self.tiling.starting_at(left, top))

    def between(self, start: Floats, end: Floats) -> NDArray[np.bool_]:
        """Whether a solid cell, other than those at the ends, is on each line. Both are (2, n)."""
        start, end = np.array(self.tiling.to_cells(*start)), np.array(self.tiling.to_cells(*end))
        steps = min(max(int(2 * np.abs(end - start).max(initial=0)), _FEWEST_STEPS), _MOST_STEPS)
        points = start[..., None] + (end - start)[..., None] * np.linspace(0, 1, steps)
        (rows, columns), (column, row) = self.solid.shape, self.tiling.cell(*points)
        column, row = column.clip(-1, columns).astype(np.intp), row.clip(-1, rows).astype(np.intp)
        hit = (column >= 0) & (column < columns) & (row >= 0) & (row < rows)
        hit &= self.solid[row % rows, column % columns]
        for at in (0, -1):
            hit &= (row != row[:, at, None]) | (column != column[:, at, None])
        return np.asarray(hit.any(axis=1))

    def _spans(self) -> tuple[float, float]:
        """The most columns, and the most rows, that a step of one pixel can cross."""
        (a, b), (c, d) = self.tiling.step_to_cells(1, 0), self.tiling.step_to_cells(0, 1)
        return math.hypot(a, c), math.hypot(b, d)


def _overlapping(starts: NDArray[np.intp], ends: NDArray[np.intp]) -> list[NDArray[np.intp]]:
    """The indices of some intervals, in groups with a gap between each and the next."""
    order = starts.argsort()
    gaps = starts[order[1:]] > np.maximum.accumulate(ends[order[:-1]])
    return np.split(order, gaps.nonzero()[0] + 1)


def far_faces(wall: Wall) -> NDArray[np.complex128]:
    """The two ends of each straight face that looks away from the light, which leaves walls lit."""
    tiling = wall.tiling
    light = complex(*tiling.to_cells(0, 0))
    faces = _hexagons(wall, light) if tiling.side else _runs(wall, light)
    ends = np.concatenate(list(faces))
    x, y = tiling.step_to_pixels(ends.real, ends.imag)
    return np.asarray(x + y * 1j)


def _runs(wall: Wall, light: complex) -> Iterator[NDArray[np.complex128]]:
    """Among four-sided cells, where neighbours' faces join up. They are in cells from the light."""
    for upright, solid in enumerate((wall.solid, wall.solid.T)):
        along, beyond = (light.imag, light.real) if upright else (light.real, light.imag)
        cells = np.zeros((solid.shape[0] + 2, solid.shape[1] + 2), np.int8)
        cells[1:-1, 1:-1] = solid
        levels = np.arange(len(solid) + 1) - beyond
        away = (cells[:-1] - cells[1:]) * levels[:, None] > 1e-9
        lines, ends = (away[:, 1:] != away[:, :-1]).nonzero()
        level, ends = levels[lines], ends - along
        yield (level + ends * 1j if upright else ends + level * 1j).reshape(-1, 2)


def _hexagons(wall: Wall, light: complex) -> Iterator[NDArray[np.complex128]]:
    corners, padded = [complex(*each) for each in wall.tiling.corners], np.pad(wall.solid, 1)
    rows, columns = padded.nonzero()
    centres = columns - 0.5 + (rows - 0.5) * 1j - light
    for a, b in pairwise([*corners, corners[0]]):
        bare = ~padded[rows + round((a + b).imag), columns + round((a + b).real)]
        away = ((centres + a).conj() * (centres + b)).imag > 1e-9
        yield centres[bare & away, None] + (a, b)
