"""The plane cut into equal cells: rectangles, diamonds or hexagons."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from tickwork.core.checks import Point


@dataclass(frozen=True)
class Tiling:
    """Measures points in cells, so that cell (i, j) has its centre at (i + 0.5, j + 0.5).

    Every method takes numbers or arrays.
    """

    origin: Point
    """The pixel that is (0, 0) in cells."""
    across: Point
    """Pixels from one cell to the next in its row."""
    down: Point
    """Pixels to the cell in the next row. Among hexagons, that is also half a step across."""
    side: float = 0
    """For hexagons, the length in rows of the side between two cells of a row. Otherwise 0."""

    @property
    def is_upright(self) -> bool:
        """Whether the cells are rectangles along the axes."""
        return not (self.across[1] or self.down[0] or self.side)

    @property
    def corners(self) -> list[Point]:
        """A cell's corners in order, in cells from its centre."""
        if not self.side:
            return [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
        e = self.side / 2
        half = [(along - v / 2, v) for along, v in ((0, e - 1), (0.5, -e), (0.5, e))]
        return half + [(-u, -v) for u, v in half]

    def to_cells(self, x: Any, y: Any) -> tuple[Any, Any]:
        """A point in pixels, measured in cells."""
        return self.step_to_cells(x - self.origin[0], y - self.origin[1])

    def to_pixels(self, u: Any, v: Any) -> tuple[Any, Any]:
        """The reverse of `to_cells`."""
        x, y = self.step_to_pixels(u, v)
        return self.origin[0] + x, self.origin[1] + y

    def step_to_cells(self, x: Any, y: Any) -> tuple[Any, Any]:
        """A difference of two points in pixels, measured in cells."""
        (ax, ay), (dx, dy) = self.across, self.down
        if self.is_upright:
            return x / ax, y / dy
        area = ax * dy - ay * dx
        return (x * dy - y * dx) / area, (y * ax - x * ay) / area

    def step_to_pixels(self, u: Any, v: Any) -> tuple[Any, Any]:
        """The reverse of `step_to_cells`."""
        (ax, ay), (dx, dy) = self.across, self.down
        return (u * ax, v * dy) if self.is_upright else (u * ax + v * dx, u * ay + v * dy)

    def cell(self, u: Any, v: Any) -> tuple[Any, Any]:
        """The cell that a point in cells is in, as whole floats."""
        if not self.side:
            return np.floor(u), np.floor(v)
        row = np.floor(v - 0.5)  # of the centres just before it
        beyond = v - 0.5 - row
        along = u + beyond / 2
        aside = np.abs(along - np.floor(along) - 0.5)
        below = beyond >= 1 - self.side / 2 - 2 * aside * (1 - self.side)
        return np.floor(along - below / 2), row + below

    def moved(self, x: float, y: float) -> Self:
        """The same cells, some pixels away."""
        return replace(self, origin=(self.origin[0] + x, self.origin[1] + y))

    def starting_at(self, u: float, v: float) -> Self:
        """The same shape of cells, with (0, 0) where this has (u, v)."""
        return self.moved(*self.step_to_pixels(u, v))
