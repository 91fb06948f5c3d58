"""The plan of a floor: rooms joined by corridors, as an array of the cells that are open."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from .run import TILE

Mask = NDArray[np.bool_]
Numbers = NDArray[np.float64]
Point = tuple[float, float]

ACROSS, DOWN = 3, 3  # rooms
PLOT_WIDTH, PLOT_HEIGHT = 24, 18  # the cells that each room is somewhere in
AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]


@dataclass
class Plan:
    open: Mask = field(default_factory=lambda: np.ones((1, 1), bool))
    rooms: list[Point] = field(default_factory=list)  # the middle of each, in pixels

    def is_open(self, x: Numbers, y: Numbers) -> Mask:
        rows, columns = self.open.shape
        row, column = (y // TILE).clip(0, rows - 1), (x // TILE).clip(0, columns - 1)
        return np.asarray(self.open[row.astype(int), column.astype(int)])


def centres(cells: Mask) -> Numbers:
    """A row of x and y, in pixels, for each true cell."""
    return (np.argwhere(cells)[:, ::-1] + 0.5) * TILE


def beside(cells: Mask, dx: int, dy: int) -> Mask:
    """For each cell, its neighbour in that direction."""
    return np.roll(cells, (-dy, -dx), (0, 1))


def edges(cells: Mask) -> NDArray[np.int64]:
    """For each cell, a bit for each of its neighbours that is true: the number of an edge tile."""
    return np.asarray(sum(beside(cells, *way) * (1 << bit) for bit, way in enumerate(AROUND)))


def generate(random: np.random.Generator) -> Plan:
    y, x = np.mgrid[: DOWN * PLOT_HEIGHT + 2, : ACROSS * PLOT_WIDTH + 2]
    cells, pillars, middles = np.zeros(x.shape, bool), np.zeros(x.shape, bool), {}
    for row, column in np.ndindex(DOWN, ACROSS):
        mid_x = column * PLOT_WIDTH + 13 + int(random.integers(-1, 2))
        mid_y = row * PLOT_HEIGHT + 10 + int(random.integers(-1, 1))
        wide, tall, corner = random.integers((8, 6, 0), (11, 8, 5))
        dx, dy = abs(x - mid_x), abs(y - mid_y)
        cells |= (dx <= wide) & (dy <= tall) & (dx + dy <= wide + tall - corner)
        if corner < 3:
            pillars |= (dx == wide - 3) & np.isin(y - mid_y, (-4, -3, 2, 3))
        middles[column, row] = mid_x, mid_y

    # Join rooms at random until all are one group, and add some loops to run round.
    doors = [(a, b) for a in middles for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)) if b in middles]
    group = {plot: number for number, plot in enumerate(middles)}
    for a, b in (doors[n] for n in random.permutation(len(doors))):
        if group[a] != group[b] or random.random() < 0.6:
            group = {plot: group[a] if n == group[b] else n for plot, n in group.items()}
            (ax, ay), (bx, by) = middles[a], middles[b]
            if a[1] == b[1]:
                cells |= (ax <= x) & (x <= bx) & (abs(y - ay) <= 2)
            else:
                cells |= (ay <= y) & (y <= by) & (abs(x - ax) <= 2)
    cells &= ~pillars
    cells |= beside(cells, 0, -1) & beside(cells, 0, 1)  # a wall needs a face and a top
    return Plan(cells, [((x + 0.5) * TILE, (y + 0.5) * TILE) for x, y in middles.values()])
