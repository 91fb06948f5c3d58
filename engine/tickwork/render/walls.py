"""Grids of solid tiles that block light."""

import functools
import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tickwork.core.arrays import Floats
from tickwork.core.sparse import Cells, SparseGrid
from tickwork.core.tiling import Tiling

_FEWEST_STEPS, _MOST_STEPS = 48, 1024
"""The points tried on the way from a light to something that would cast a shadow."""
_CHUNK = 4
"""Cells. A light that moves has the same ones about it for this far, and so the same faces."""


class Wall(NamedTuple):
    """Which cells block light, by row and column, and where those lie in world pixels."""

    solid: Cells
    tiling: Tiling

    def near(self, x: float, y: float, reach: float) -> "Wall | None":
        """The cells within reach of a light, placed from its centre. None if all are clear."""
        tiling = self.tiling
        (u, v), (across, down) = tiling.to_cells(x, y), self._spans()
        (left, right), (top, bottom) = _chunks(u, reach * across), _chunks(v, reach * down)
        solid = self.solid[top:bottom, left:right]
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


def _chunks(middle: float, reach: float) -> tuple[int, int]:
    """The start and stop of the cells within reach, along one axis, rounded out."""
    first, last = int(middle - reach - 1) // _CHUNK, int(middle + reach + 1) // _CHUNK
    return max(first, 0) * _CHUNK, max(last + 1, 0) * _CHUNK


def _overlapping(starts: NDArray[np.intp], ends: NDArray[np.intp]) -> list[NDArray[np.intp]]:
    """The indices of some intervals, in groups with a gap between each and the next."""
    order = starts.argsort()
    gaps = starts[order[1:]] > np.maximum.accumulate(ends[order[:-1]])
    return np.split(order, gaps.nonzero()[0] + 1)


def far_faces(wall: Wall) -> NDArray[np.complex128]:
    """The ends, in clockwise order, of each straight face that looks away from the light.

    The near ones cast no shadow, which leaves walls lit.
    """
    solid, tiling = wall
    faces = _faces(solid.tobytes(), solid.shape, replace(tiling, origin=(0, 0)))
    faces = faces + complex(*tiling.origin)
    return faces[(faces[:, 0].conj() * faces[:, 1]).imag > 1e-9]


@functools.lru_cache(maxsize=256)
def _faces(cells: bytes, shape: tuple[int, int], tiling: Tiling) -> NDArray[np.complex128]:
    """The outlines of some solid cells, going clockwise round them."""
    solid = np.zeros((shape[0] + 2, shape[1] + 2), np.bool_)
    solid[1:-1, 1:-1] = np.frombuffer(cells, np.bool_).reshape(shape)
    corners, found = [complex(*each) for each in tiling.corners], []
    for a, b in pairwise([*corners, corners[0]]):
        first = last = bare = solid[1:-1, 1:-1] > _beside(solid, a + b)
        if not tiling.side:  # then the faces of a row of cells join up
            padded = np.zeros_like(solid)
            padded[1:-1, 1:-1] = bare
            first, last = bare > _beside(padded, a - b), bare > _beside(padded, b - a)
        # Along the face, so that each start meets its own end.
        upright = abs((b - a).imag) > abs((b - a).real)
        found.append(np.array([_centres(first, upright) + a, _centres(last, upright) + b]).T)
    ends = np.concatenate(found)
    (ax, ay), (dx, dy) = tiling.across, tiling.down
    faces: NDArray[np.complex128] = ends.real * complex(ax, ay) + ends.imag * complex(dx, dy)
    return faces if ax * dy > ay * dx else faces[:, ::-1]


def _beside(padded: NDArray[np.bool_], step: complex) -> NDArray[np.bool_]:
    """For each cell inside a border, its neighbour one way."""
    left, top = 1 + round(step.real), 1 + round(step.imag)
    return padded[top : top + len(padded) - 2, left : left + padded.shape[1] - 2]


def _centres(cells: NDArray[np.bool_], by_column: bool) -> NDArray[np.complex128]:
    columns, rows = cells.T.nonzero() if by_column else cells.nonzero()[::-1]
    return np.asarray(columns + rows * 1j + (0.5 + 0.5j))
