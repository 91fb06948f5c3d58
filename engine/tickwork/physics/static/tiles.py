"""A Tilemap as ground: whole tiles merged into rectangles, and the others one by one."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np
import pymunk
from numpy.typing import NDArray

from tickwork.components import Circle, Tile, Tilemap
from tickwork.components.values.shapes import Shape
from tickwork.core.checks import Point
from tickwork.physics import outlines
from tickwork.physics.convex import convex_parts
from tickwork.physics.static.ground import Chunk
from tickwork.physics.static.seams import GROUND, ONE_WAY, Piece

_SIDE = 16
"""Tiles along a chunk."""
_PLAIN = Tile()


class TilePlot:
    """Keeps its own copy of the grid, to tell which chunks a change touched."""

    polled = False

    def __init__(self, tilemap: Tilemap) -> None:
        grid, self._solid_from, self._tiles = tilemap._collision()
        self._settings = _settings(tilemap)
        self._size, self.layer = tilemap._size, tilemap.layer
        self.corner = tilemap._first[0] * self._size[0], tilemap._first[1] * self._size[1]
        solid = self._solid_from is not None or any(tile.solid for tile in self._tiles.values())
        self._grid = np.array(grid) if solid else np.zeros((0, 0), np.int32)
        self.chunk_size = self._size[0] * _SIDE, self._size[1] * _SIDE
        self.chunks = -(-self._grid.shape[1] // _SIDE), -(-self._grid.shape[0] // _SIDE)

    def update(self, tilemap: Tilemap) -> Iterable[Chunk] | None:
        """The chunks with a changed tile in or beside them, since a face may be bare no more."""
        grid, _, tiles = tilemap._collision()
        if tiles and not self._grid.size and tilemap.source is not None:
            return None  # its first solid tile
        self._tiles |= tiles
        if _settings(tilemap) != self._settings or (
            self._grid.size and grid.shape != self._grid.shape
        ):
            return None
        if not self._grid.size:
            return ()
        rows, columns = np.divmod((grid != self._grid).reshape(-1).nonzero()[0], grid.shape[1])
        self._grid[rows, columns] = grid[rows, columns]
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
            if own is None:
                for left, top, right, bottom in _rectangles(mask, tall=not tile.one_way):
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
                shape.collision_type = ONE_WAY if tile.one_way else GROUND
            shapes += made
        return shapes

    def _tile(self, number: int) -> Tile | None:
        if tile := self._tiles.get(number):
            return tile if tile.solid else None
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
    return *own, tilemap.solid, tilemap._origin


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
