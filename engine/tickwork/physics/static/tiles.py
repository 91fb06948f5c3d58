"""A Tilemap as ground: whole tiles merged into rectangles, and the others one by one."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

import numpy as np
import pymunk
from numpy.typing import NDArray

from tickwork.components import Box, Circle, Tile, Tilemap
from tickwork.components.values.shapes import Shape
from tickwork.core.checks import Point
from tickwork.core.sparse import SparseGrid, stored, under
from tickwork.physics import outlines
from tickwork.physics.collision_types import GROUND, ONE_WAY, UNCHECKED
from tickwork.physics.convex import convex_parts
from tickwork.physics.static.ground import Chunk
from tickwork.physics.static.seams import Piece

_SIDE = 16
"""Tiles along a chunk."""
_PLAIN = Tile()


class TileChunks:
    """Keeps its own copy of the grid, to tell which chunks a change touched."""

    polled, overhang = False, 0.0

    def __init__(self, tilemap: Tilemap) -> None:
        grid, self._solid_from, self._tiles = tilemap._solids()
        self._settings = _settings(tilemap)
        self._size, self.layer = tilemap._size, tilemap.layer
        self.corner: Point = tilemap._first[0] * self._size[0], tilemap._first[1] * self._size[1]
        self.senses = any(tile.sensor for tile in self._tiles.values())
        self.ladders = {number for number, tile in self._tiles.items() if tile.ladder}
        solid = self._solid_from is not None or any(tile.solid for tile in self._tiles.values())
        wanted = solid or self.senses or self.ladders
        self._grid = grid.copy() if wanted else np.zeros((0, 0), np.int32)
        self.chunk_size: Point = self._size[0] * _SIDE, self._size[1] * _SIDE
        self.chunks = -(-self._grid.shape[1] // _SIDE), -(-self._grid.shape[0] // _SIDE)

    def update(self, tilemap: Tilemap) -> Iterable[Chunk] | None:
        """The chunks that the changed tiles touch."""
        grid, _, tiles = tilemap._solids()
        if tiles and not self._grid.size and tilemap.source is not None:
            return None  # its first solid tile
        if any(tiles[new].sensor or tiles[new].ladder for new in tiles.keys() - self._tiles.keys()):
            return None
        self._tiles |= tiles
        if _settings(tilemap) != self._settings or (
            self._grid.size and grid.shape != self._grid.shape
        ):
            return None
        if not self._grid.size:
            return ()
        changed = (stored(grid) != under(grid, self._grid)).reshape(-1).nonzero()[0]
        if isinstance(self._grid, SparseGrid):
            assert isinstance(grid, SparseGrid)
            rows, columns = np.divmod(grid.places[changed], grid.shape[1])
            self._grid = grid
        else:
            rows, columns = np.divmod(changed, grid.shape[1])
            self._grid[rows, columns] = grid[rows, columns]
        return self._touched(rows, columns)

    def _touched(self, rows: NDArray[Any], columns: NDArray[Any]) -> Iterable[Chunk]:
        """The chunks with one of some cells in or beside them, since a face may be bare no more."""
        return {
            chunk
            for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1))
            for chunk in zip(
                ((columns + dx) // _SIDE).tolist(), ((rows + dy) // _SIDE).tolist(), strict=True
            )
        }

    def shapes(self, chunk: Chunk, body: pymunk.Body, origin: Point) -> list[pymunk.Shape]:
        """A chunk's pieces."""
        (width, height), first_column, first_row = self._size, chunk[0] * _SIDE, chunk[1] * _SIDE
        cells = self._grid[first_row : first_row + _SIDE, first_column : first_column + _SIDE]
        kinds: dict[Tile, list[int]] = {}
        for number in np.unique(cells).tolist():
            if tile := self._tile(number):
                kinds.setdefault(tile, []).append(number)
        shapes = []
        for tile, numbers in kinds.items():
            mask, own, made = (
                np.isin(cells, numbers),
                tile._outlines(width, height),
                list[pymunk.Shape](),
            )
            if tile.ladder and not tile.one_way:  # only its top is a floor
                rows = np.arange(first_row - 1, first_row - 1 + len(cells))
                columns = np.arange(first_column, first_column + cells.shape[1])
                above = self._grid[rows.clip(0)[:, None], columns]
                mask &= ~np.isin(above, list(self.ladders)) | (rows < 0)[:, None]
            one_way = tile.one_way or tile.ladder
            if own is None or tile.ladder:
                for left, top, right, bottom in _rectangles(mask, tall=not one_way):
                    box = (
                        first_column + left,
                        first_row + top,
                        first_column + right,
                        first_row + bottom,
                    )
                    x0, y0, x1, y1 = (origin[i % 2] + box[i] * self._size[i % 2] for i in range(4))
                    piece = Piece(body, [(x0, y0), (x1, y0), (x1, y1), (x0, y1)])
                    self._note_neighbours(piece, origin, *box)
                    made.append(piece)
            else:
                for row, column in (
                    np.argwhere(mask) + np.array([first_row, first_column]) + 0.5
                ).tolist():
                    centre = origin[0] + column * width, origin[1] + row * height
                    made += [part for shape in own for part in _parts(shape, body, centre)]
            for shape in made:
                shape.friction, shape.elasticity = tile.friction, tile.elasticity
                shape.collision_type = ONE_WAY if one_way else GROUND
            shapes += made
        if self.senses:
            shapes += self._sensors(cells, (first_column, first_row), body, origin)
        return shapes

    def ladder(self, x: float, top: float, bottom: float) -> Point | None:
        """The top middle of the highest ladder tile on an upright line. All are from its corner."""
        (width, height), grid = self._size, self._grid
        if 0 <= (column := int(x // width)) < grid.shape[1]:
            for row in range(max(int(top // height), 0), min(int(bottom // height) + 1, len(grid))):
                if grid[row, column] in self.ladders:
                    return (column + 0.5) * width, row * height
        return None

    def _sensors(
        self, cells: NDArray[Any], first: tuple[int, int], body: pymunk.Body, origin: Point
    ) -> list[pymunk.Shape]:
        """A chunk's sensors, each with its `cells`: left, top, and just past right and bottom."""
        found, size = [], self._size
        for number in np.unique(cells).tolist():
            if not (tile := self._tiles.get(number)) or not tile.sensor:
                continue
            own, mask = tile._outlines(*size), cells == number
            singly = ((c, r, c + 1, r + 1) for r, c in np.argwhere(mask).tolist())
            for within in singly if own else _rectangles(mask, tall=True):
                block = [at + first[i % 2] for i, at in enumerate(within)]
                x0, y0, x1, y1 = (origin[i % 2] + block[i] * size[i % 2] for i in range(4))
                for shape in own or [Box(x1 - x0, y1 - y0)]:
                    for part in outlines.build(shape, body, (-(x0 + x1) / 2, -(y0 + y1) / 2)):
                        part.sensor, part.collision_type, part.cells = True, UNCHECKED, block
                        found.append(part)
        return found

    def _tile(self, number: int) -> Tile | None:
        if tile := self._tiles.get(number):
            return tile if tile.solid or tile.ladder else None
        return _PLAIN if self._solid_from is not None and number >= self._solid_from else None

    def _note_neighbours(
        self, piece: Piece, origin: Point, left: int, top: int, right: int, bottom: int
    ) -> None:
        """Tell a rectangle where this map's solid tiles lie against each of its faces."""
        grid, covered, bare = self._grid, {}, set()
        for normal, cells in (
            ((0.0, -1.0), grid[max(top - 1, 0) : top, left:right]),
            ((0.0, 1.0), grid[bottom : bottom + 1, left:right]),
            ((-1.0, 0.0), grid[top:bottom, max(left - 1, 0) : left]),
            ((1.0, 0.0), grid[top:bottom, right : right + 1]),
        ):
            axis, spans = (1 if normal[0] else 0), list[Point]()
            at, size = (left, top)[axis], self._size[axis]
            for solid, run in groupby(cells.ravel().tolist(), lambda n: bool(self._tile(n))):
                start, at = at, at + len(list(run))
                if solid:
                    spans.append((origin[axis] + start * size, origin[axis] + at * size))
            covered[normal] = spans
            if cells.size and not spans:  # past the map's edge there may be another map
                bare.add(normal)
        piece.covered, piece.bare = covered, bare


def _settings(tilemap: Tilemap) -> tuple[object, ...]:
    own = tilemap._size, tilemap.solid_from, dict(tilemap.tiles), tilemap.layer
    return *own, tilemap.solid, tilemap._origin, tilemap.layout


def _parts(shape: Shape, body: pymunk.Body, centre: Point) -> list[pymunk.Shape]:
    origin = -centre[0], -centre[1]
    if isinstance(shape, Circle):
        return outlines.build(shape, body, origin)
    parts = convex_parts(tuple(outlines.corners(shape)))
    return [Piece(body, [(x + centre[0], y + centre[1]) for x, y in part]) for part in parts]


def _rectangles(mask: NDArray[np.bool_], *, tall: bool) -> Iterator[tuple[int, int, int, int]]:
    """Each run along a row as (left, top, right, bottom); if `tall`, with equal runs below."""
    tops: dict[tuple[int, int], int] = {}
    for row, cells in enumerate([*mask, np.zeros(0, np.bool_)]):
        ends = np.diff(cells, prepend=False, append=False).nonzero()[0].tolist()
        runs = list(zip(ends[::2], ends[1::2], strict=True))
        for run in [run for run in tops if not tall or run not in runs]:
            yield run[0], tops.pop(run), run[1], row
        for run in runs:
            tops.setdefault(run, row)
