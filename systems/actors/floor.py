"""A room's solid tiles, from all of its maps, as one grid."""

import math
import zlib
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.components import Position, Tilemap
from tickwork.components.graphics.groups import groups, in_layer
from tickwork.core.checks import Point
from tickwork.core.errors import BadValue
from tickwork.ecs.table import Table

Mask = NDArray[np.bool_]
Patch = tuple[Mask, Point, Point]
"""One map's solid tiles, its top left and the size of a tile."""

_MOST_CELLS = 1 << 24
_HAIR = 1e-6


class Floor:
    """Cells as small as the smallest tile, with a ring of free ones for all that lies outside."""

    def __init__(self, patches: list[Patch]) -> None:
        corners = np.array([corner for _, corner, _ in patches])
        sizes = np.array([size for _, _, size in patches])
        ends = corners + sizes * [solid.shape[::-1] for solid, _, _ in patches]
        size, base = sizes.min(axis=0), corners[sizes.prod(axis=1).argmin()]
        origin = base + (np.floor((corners.min(axis=0) - base) / size + _HAIR) - 1) * size
        counts = np.ceil((ends.max(axis=0) - origin) / size - _HAIR) + 1
        if not counts.prod() <= _MOST_CELLS:
            raise BadValue(
                f"this room's solid maps span {counts[0]:.0f} by {counts[1]:.0f} tiles, but a "
                f"walk can search only {_MOST_CELLS:,} in all"
            )
        self.origin: Point = (float(origin[0]), float(origin[1]))
        self.size: Point = (float(size[0]), float(size[1]))
        self.blocked: Mask = np.zeros((int(counts[1]), int(counts[0])), np.bool_)
        for patch in patches:
            self._paint(*patch)
        self.stamp = zlib.crc32(np.array([origin, size, counts]).tobytes() + self.blocked.tobytes())

    def _paint(self, solid: Mask, corner: Point, size: Point) -> None:
        padded = np.pad(solid, 1)

        def under(axis: int) -> list[NDArray[np.intp]]:
            """The tile under the near and the far edge of each cell."""
            cells = np.arange(self.blocked.shape[1 - axis]) + np.array([[_HAIR], [1 - _HAIR]])
            tiles = (self.origin[axis] + cells * self.size[axis] - corner[axis]) // size[axis]
            return list((tiles + 1).clip(0, padded.shape[1 - axis] - 1).astype(np.intp))

        for rows in under(1):
            for columns in under(0):
                self.blocked |= padded.take(rows, axis=0).take(columns, axis=1)

    def to_cells(self, point: Point) -> Point:
        """A world point, measured in cells."""
        (x, y), (width, height) = self.origin, self.size
        return (point[0] - x) / width, (point[1] - y) / height

    def to_world(self, point: Point) -> Point:
        """The reverse of `to_cells`."""
        return self.origin[0] + point[0] * self.size[0], self.origin[1] + point[1] * self.size[1]

    def cell(self, point: Point) -> tuple[int, int]:
        """The row and column for a point in cells: of the ring, if it is outside."""
        rows, columns = self.blocked.shape
        return int(min(max(point[1], 0), rows - 1)), int(min(max(point[0], 0), columns - 1))

    def clear(self, a: Point, b: Point, margin: float) -> bool:
        """Whether a line, in cells, misses every solid one, and their corners by `margin`."""
        top, left = self.cell((min(a[0], b[0]), min(a[1], b[1])))
        bottom, right = self.cell((max(a[0], b[0]), max(a[1], b[1])))
        rows, columns = self.blocked[top : bottom + 1, left : right + 1].nonzero()
        if not len(rows):
            return True
        dx, dy = b[0] - a[0], b[1] - a[1]
        aside = (columns + (left + 0.5 - a[0])) * dy - (rows + (top + 0.5 - a[1])) * dx
        return bool(np.abs(aside).min() > (0.5 + margin) * (abs(dx) + abs(dy)))

    @cached_property
    def regions(self) -> NDArray[np.int32]:
        """A number for each cell, shared by those that can be walked between; 0 where solid."""
        return _regions(~self.blocked)

    @cached_property
    def inner_regions(self) -> NDArray[np.int32]:
        """The same, for a walk that may not leave the maps."""
        return _regions(np.pad(~self.blocked[1:-1, 1:-1], 1))


def _regions(free: Mask) -> NDArray[np.int32]:
    """Number the runs along each row, then merge those that touch the row above."""
    starts = free.copy()
    starts[:, 1:] &= ~free[:, :-1]
    runs = starts.cumsum(dtype=np.int32).reshape(free.shape) * free
    parent = list(range(int(runs.max()) + 1))

    def root(run: int) -> int:
        while parent[run] != run:
            parent[run] = parent[parent[run]]
            run = parent[run]
        return run

    meet = free[1:] & free[:-1] & (starts[1:] | starts[:-1])
    for upper, lower in zip(runs[:-1][meet].tolist(), runs[1:][meet].tolist(), strict=True):
        parent[root(lower)] = root(upper)
    roots = np.array([root(run) for run in range(len(parent))], np.int32)
    regions: NDArray[np.int32] = roots.take(runs)
    return regions


class Floors:
    """Keeps the last floor for as long as the maps stay the same. It holds no state."""

    def __init__(self) -> None:
        self._settings: list[tuple[Any, ...]] = []
        self._grids: list[NDArray[Any]] = []
        self._floor: Floor | None = None

    def of(self, table: Table) -> Floor | None:
        """A room's floor, or None if no tile is solid."""
        maps: list[tuple[Tilemap, Point]] = []
        for entity in in_layer(table, groups(table), False, Tilemap).ids.tolist():
            tilemap, at = table.fetch(entity, Tilemap), table.fetch(entity, Position)
            may_block = tilemap.solid_from or tilemap.tiles or tilemap.source
            if may_block and math.isfinite(at.x + at.y):
                maps.append((tilemap, (at.x, at.y)))
        settings = [
            (at, m._size, m._first, m.solid_from, m.tiles, m.solid, m._origin) for m, at in maps
        ]
        grids = [np.asarray(tilemap.grid) for tilemap, _ in maps]
        if settings != self._settings or not all(map(np.array_equal, grids, self._grids)):
            patches = [patch for each in maps if (patch := _patch(*each))[0].any()]
            self._floor = Floor(patches) if patches else None
            self._settings, self._grids = settings, [grid.copy() for grid in grids]
        return self._floor


def _patch(tilemap: Tilemap, at: Point) -> Patch:
    (column, row), (width, height) = tilemap._first, tilemap._size
    return tilemap._blocking(), (at[0] + column * width, at[1] + row * height), (width, height)
