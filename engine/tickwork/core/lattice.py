"""Where a map's columns and rows lie: square, isometric, staggered or hexagonal."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from tickwork.core.checks import Point
from tickwork.core.tiling import Tiling

LAYOUTS = "pointy_hex", "flat_hex", "isometric"


@dataclass(frozen=True)
class Lattice:
    """Where cells lie. Cell (column, row) has the top left of its box at `corner`."""

    cell: Point
    """The size of a cell's box."""
    across: Point
    """The step from one column to the next."""
    down: Point
    """The step from one row to the next."""
    start: Point = (0, 0)
    stagger: Point = (0, 0)
    """Added to every other row if it has an x, or to every other column if it has a y."""
    stagger_odd: bool = True

    @staticmethod
    def orthogonal(width: float, height: float) -> "Lattice":
        """An ordinary grid."""
        return Lattice((width, height), (width, 0), (0, height))

    @property
    def is_orthogonal(self) -> bool:
        """Whether it is an ordinary grid."""
        return self == Lattice.orthogonal(*self.cell)

    def corner(self, column: Any, row: Any) -> tuple[Any, Any]:
        """For numbers or arrays."""
        x, y = (self.start[i] + column * self.across[i] + row * self.down[i] for i in (0, 1))
        odd = self.stagger_odd
        return x + (row % 2 == odd) * self.stagger[0], y + (column % 2 == odd) * self.stagger[1]

    def centre(self, column: Any, row: Any) -> tuple[Any, Any]:
        """The middle of a cell, for numbers or arrays."""
        if not any(self.stagger):
            return self.tiling.to_pixels(column + 0.5, row + 0.5)
        x, y = self.corner(column, row)
        return x + self.cell[0] / 2, y + self.cell[1] / 2

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """The column and row of the cell that covers a point."""
        column, row = self.tiling.cell(*self.tiling.to_cells(x, y))
        if any(self.stagger):
            x, y = self.tiling.to_pixels(column + 0.5, row + 0.5)
            steps = self.across[0], self.down[1]
            # A quarter of a step more, so that a staggered cell and a plain one round down alike.
            column, row = (
                ((x, y)[i] - self.start[i] - self.cell[i] / 2) / steps[i] + 0.25 for i in (0, 1)
            )
        return int(column // 1), int(row // 1)

    @cached_property
    def tiling(self) -> Tiling:
        """The cells' shapes. Its rows are not the editor's where those are staggered."""
        if not any(self.stagger):
            return Tiling((self.start[0] - self.down[0], self.start[1]), self.across, self.down)
        (w, h), columns = self.cell, bool(self.stagger[1])
        pitch = self.across[0] if columns else self.down[1]
        side = min(2 - (w if columns else h) / pitch, 1)
        across: Point
        across, down = ((0, h), (pitch, h / 2)) if columns else ((w, 0), (w / 2, pitch))
        if side <= 0:  # diamonds
            across, side = (down[0] - across[0], down[1] - across[1]), 0
        return Tiling(self.centre(0, 0), across, down, side).starting_at(-0.5, -0.5)


@lru_cache(maxsize=256)
def lattice_of(layout: str, cell: Point, rows: int) -> Lattice:
    """One of `LAYOUTS`, with the top left of the box round its cells at (0, 0)."""
    w, h = cell
    if layout == "pointy_hex":
        return Lattice(cell, (w, 0), (0, 0.75 * h), stagger=(w / 2, 0))
    if layout == "flat_hex":
        return Lattice(cell, (0.75 * w, 0), (0, h), stagger=(0, h / 2))
    return Lattice(cell, (w / 2, h / 2), (-w / 2, h / 2), ((rows - 1) * w / 2, 0))
