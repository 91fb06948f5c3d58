"""A grid of solid and free cells, and the moves between them."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.core.arrays import Floats
from tickwork.core.tiling import Tiling

Mask = NDArray[np.bool_]
Cells = NDArray[np.intp]
"""Cells by number, counting along each row in turn."""

BORDER = 2
"""Cells round what is solid: a ring that stands for all outside, and then one never entered."""
STRAIGHT, DIAGONAL = 70, 99
"""The costs of moves. They are whole, so that ties are exact."""
FAR = 2**30 - 1
"""The cost of a move that is not allowed, and the distance of a cell that is not reached."""

_SQUARE = (1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)
_HEX = (1, 0), (0, 1), (-1, 0), (0, -1), (-1, 1), (1, -1)
_BESIDE_SQUARE = (4, 7), (4, 5), (5, 6), (6, 7), (0, 1), (1, 2), (2, 3), (0, 3)
_BESIDE_HEX = (1, 5), (0, 4), (3, 4), (2, 5), (1, 2), (0, 3)


class Grid:
    """Never changed, only replaced. Points are in the cells of its `tiling`."""

    def __init__(self, tiling: Tiling, solid: Mask) -> None:
        self.tiling, self.solid = tiling, solid
        self.height, self.width = solid.shape
        self.size: int = solid.size
        self.hexagonal = bool(tiling.side)
        self.ways = np.array(_HEX if self.hexagonal else _SQUARE)
        """The column and row of each neighbour, from a cell's own."""
        self.offsets: Cells = (self.ways @ (1, self.width)).astype(np.intp)
        self.costs: NDArray[np.int32] = self.estimate(*self.ways.T).astype(np.int32)
        self.beside: Cells = np.array(_BESIDE_HEX if self.hexagonal else _BESIDE_SQUARE, np.intp)
        """For each of `ways`, the two that are nearest to it in angle."""
        self.all_ways = (1 << len(self.ways)) - 1

    @cached_property
    def moves(self) -> NDArray[np.uint8]:
        """For each cell, a bit for each of `ways` that is open. None cuts a corner."""
        free = ~self.solid
        free[[0, -1]] = free[:, [0, -1]] = False
        flat, first, end = free.reshape(-1), self.width + 1, self.size - self.width - 1

        def beside(offset: int) -> Mask:
            return flat[first + offset : end + offset]

        moves = np.zeros(self.size, np.uint8)
        for bit, (dx, dy) in enumerate(self.ways.tolist()):
            allowed = beside(0) & beside(dx + dy * self.width)
            if dx and dy and not self.hexagonal:
                allowed &= beside(dx) & beside(dy * self.width)
            moves[first:end] |= allowed.view(np.uint8) * np.uint8(1 << bit)
        return moves

    @cached_property
    def prices(self) -> NDArray[np.int32]:
        """The cost of each way, for each value of `moves`."""
        allowed = np.arange(256) >> np.arange(len(self.ways))[:, None] & 1
        return np.where(allowed, self.costs[:, None], FAR).astype(np.int32)

    def estimate(self, dx: NDArray[Any], dy: NDArray[Any]) -> NDArray[Any]:
        """The cost of going some columns and rows with nothing in the way."""
        a, b = np.abs(dx), np.abs(dy)
        if self.hexagonal:
            cost: NDArray[Any] = STRAIGHT // 2 * (a + b + np.abs(dx + dy))
        else:
            cost = STRAIGHT * (a + b) + (DIAGONAL - 2 * STRAIGHT) * np.minimum(a, b)
        return cost

    def place(self, u: Floats, v: Floats) -> tuple[Cells, Cells]:
        """The column and row of some points: of the ring, for those outside."""
        column, row = self.tiling.cell(u, v)
        column, row = column.clip(1, self.width - 2), row.clip(1, self.height - 2)
        return column.astype(np.intp), row.astype(np.intp)

    def cells(self, u: Floats, v: Floats) -> Cells:
        """The same, by number."""
        column, row = self.place(u, v)
        cells: Cells = row * self.width + column
        return cells

    def blocks(self, u: Floats, v: Floats) -> Mask:
        """Whether each point is in a solid cell."""
        return self.solid.take(self.cells(u, v))

    def centres(self, cells: Cells) -> Floats:
        """The middle of each cell, with the shape (2, n)."""
        centres: Floats = np.array(np.divmod(cells, self.width)[::-1]) + 0.5
        return centres

    def widened(self, columns: int, rows: int) -> "Grid":
        """The grid for something that is several cells across, and is placed by its middle."""
        padded = np.pad(self.solid, ((rows - 1,) * 2, (columns - 1,) * 2), mode="edge")
        height, width = self.height + rows - 1, self.width + columns - 1
        wide = np.logical_or.reduce([padded[:, i : i + width] for i in range(columns)])
        solid = np.logical_or.reduce([wide[j : j + height] for j in range(rows)])
        return Grid(self.tiling.starting_at((1 - columns) / 2, (1 - rows) / 2), solid)
