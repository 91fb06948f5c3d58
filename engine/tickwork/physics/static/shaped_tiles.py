"""An isometric, staggered or hex Tilemap as ground: a diamond or a hexagon for each solid cell."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pymunk
from numpy.typing import NDArray

from tickwork.components import Tilemap
from tickwork.core.checks import Point
from tickwork.core.lattice import Lattice
from tickwork.physics.collision_types import GROUND, ONE_WAY, UNCHECKED
from tickwork.physics.static.ground import Chunk
from tickwork.physics.static.seams import Piece
from tickwork.physics.static.tiles import TileChunks

_SIDE = 8
"""The boxes of this many cells make a side of a chunk."""


def tile_chunks(tilemap: Tilemap) -> TileChunks:
    """The ground of any map."""
    return ShapedTileChunks(tilemap) if tilemap._lattice else TileChunks(tilemap)


class ShapedTileChunks(TileChunks):
    """A chunk is a rectangle of pixels, and has the cells whose centres are in it."""

    def __init__(self, tilemap: Tilemap) -> None:
        super().__init__(tilemap)
        self._lattice: Lattice = tilemap._lattice
        self._first, self.ladders = tilemap._first, set()
        (rows, columns), cell = self._grid.shape, np.array(self._lattice.cell)
        ends = self._centres(np.array([0, 0, rows, rows]), np.array([0, columns, 0, columns]))
        low, high = ends.min(axis=0) - cell, ends.max(axis=0) + cell  # a stagger may add to them
        self.corner, self.chunk_size = tuple(low.tolist()), tuple((cell * _SIDE).tolist())
        across, down = ((high - low) // self.chunk_size + 1).astype(int).tolist()
        self.chunks = (across, down) if self._grid.size else (0, 0)
        self.overhang = max(self._lattice.cell) / 2

    def shapes(self, chunk: Chunk, body: pymunk.Body, origin: Point) -> list[pymunk.Shape]:
        """A chunk's pieces."""
        tiling, (rows, columns) = self._lattice.tiling, self._cells_of(chunk)
        outline = np.array([tiling.step_to_pixels(u, v) for u, v in tiling.corners])
        rings = (self._centres(rows, columns) + np.subtract(origin, self.corner))[:, None] + outline
        made: list[pymunk.Shape] = []
        numbers = self._grid[rows, columns].tolist()
        for row, column, number, ring in zip(rows, columns, numbers, rings.tolist(), strict=True):
            if (tile := self._tile(number)) and tile.solid:
                made.append(piece := Piece(body, ring))
                piece.friction, piece.elasticity = tile.friction, tile.elasticity
                piece.collision_type = ONE_WAY if tile.one_way else GROUND
            elif (tile := self._tiles.get(number)) and tile.sensor:
                made.append(sensor := pymunk.Poly(body, ring))
                sensor.sensor, sensor.collision_type = True, UNCHECKED
                sensor.cells = [int(each) for each in (column, row, column + 1, row + 1)]
        return made

    def _touched(self, rows: NDArray[Any], columns: NDArray[Any]) -> Iterable[Chunk]:
        return {(across, down) for across, down in self._chunks_of(rows, columns).tolist()}

    def _cells_of(self, chunk: Chunk) -> tuple[NDArray[Any], NDArray[Any]]:
        """The rows and columns of a chunk's cells, in the grid."""
        box = self.corner + np.add(chunk, [(0, 0), (0, 1), (1, 0), (1, 1)]) * self.chunk_size
        ends = np.array([self._lattice.cell_at(x, y) for x, y in box.tolist()]) - self._first
        left, top = (ends.min(axis=0) - 1).clip(0, self._grid.shape[::-1])
        right, bottom = (ends.max(axis=0) + 2).clip(0, self._grid.shape[::-1])
        rows, columns = np.mgrid[top:bottom, left:right].reshape(2, -1)
        own = (self._chunks_of(rows, columns) == chunk).all(axis=1)
        return rows[own], columns[own]

    def _chunks_of(self, rows: NDArray[Any], columns: NDArray[Any]) -> NDArray[Any]:
        places = self._centres(rows, columns) - self.corner
        chunks: NDArray[Any] = (places // self.chunk_size).astype(int)
        return chunks

    def _centres(self, rows: NDArray[Any], columns: NDArray[Any]) -> NDArray[Any]:
        """Pixels from `Position`, with the shape (n, 2)."""
        return np.transpose(self._lattice.centre(columns + self._first[0], rows + self._first[1]))
