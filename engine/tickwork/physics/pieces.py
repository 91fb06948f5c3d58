"""Narrow phase: circles and convex quadrilaterals as arrays, and the gaps between them.

Every outline is made of circles and convex quadrilaterals, so three tests cover all the pairs.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from tickwork.core.arrays import Floats
from tickwork.ecs.pool import Rows

CIRCLE, BOX = -1, 0
"""Values of `Pieces.quad`. Those above are parts of polygons."""
SQUARE = ((-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0))
_BATCH = 8192
"""The pairs tested at once, which bounds the memory used."""


class Pieces(NamedTuple):
    """Each array has an element for each piece. Lengths are in pixels."""

    row: Rows
    """The row of the entity that it belongs to."""
    x: Floats
    y: Floats
    half_w: Floats
    """Half its width before it is turned; a circle's radius."""
    half_h: Floats
    angle: Floats
    reach_x: Floats
    """Half the width of an upright box round it."""
    reach_y: Floats
    quad: NDArray[np.intp]
    """`CIRCLE`, or an index into `quads`."""
    quads: Floats
    """Shared by all: sets of four corners, clockwise, as fractions of the half sizes."""

    @classmethod
    def lone(cls, x: float, y: float, half_w: float, half_h: float, quad: int) -> Self:
        """One upright box or circle that belongs to no entity."""
        a, b, w, h, angle = np.array([[x], [y], [half_w], [half_h], [0]], np.float64)
        return cls(np.array([-1]), a, b, w, h, angle, w, h, np.array([quad]), np.array([SQUARE]))

    def take(self, at: Rows) -> "Pieces":
        """Some of them."""
        return Pieces._make([*(column[at] for column in self[:-1]), self.quads])

    def corners(self, at: Rows) -> tuple[Floats, Floats]:
        """The x and the y of some quadrilaterals' corners from their centres, each (4, n)."""
        unit_x, unit_y = self.quads.T.take(self.quad[at], axis=2)
        x, y, turn = unit_x * self.half_w[at], unit_y * self.half_h[at], np.radians(self.angle[at])
        cos, sin = np.cos(turn), np.sin(turn)
        return x * cos - y * sin, x * sin + y * cos


def gaps(a: Pieces, i: Rows, b: Pieces, j: Rows) -> Floats:
    """For each a[i] and b[j]: below 0 if they overlap, 0 if they only touch, else above 0."""
    result = np.empty(len(i))
    kinds = 2 * (a.quad[i] == CIRCLE) + (b.quad[j] == CIRCLE)
    for kind, test in enumerate((_quads, _quad_and_circle, _circle_and_quad, _circles)):
        chosen = (kinds == kind).nonzero()[0]
        for start in range(0, len(chosen), _BATCH):
            at = chosen[start : start + _BATCH]
            result[at] = test(a, i[at], b, j[at])
    return result


def _circles(a: Pieces, i: Rows, b: Pieces, j: Rows) -> Floats:
    dx, dy = b.x[j] - a.x[i], b.y[j] - a.y[i]
    return np.sqrt(dx * dx + dy * dy) - a.half_w[i] - b.half_w[j]


def _circle_and_quad(a: Pieces, i: Rows, b: Pieces, j: Rows) -> Floats:
    return _quad_and_circle(b, j, a, i)


def _quad_and_circle(a: Pieces, i: Rows, b: Pieces, j: Rows) -> Floats:
    x, y = a.corners(i)
    along_x, along_y, length = _edges(x, y)
    dx, dy = b.x[j] - a.x[i] - x, b.y[j] - a.y[i] - y
    outside, along = dx * along_y - dy * along_x, dx * along_x + dy * along_y
    beyond = along - along.clip(0, length)
    distance = np.sqrt((outside * outside + beyond * beyond).min(axis=0))
    gap: Floats = np.where(outside.max(axis=0) < 0, -distance, distance) - b.half_w[j]
    return gap


def _quads(a: Pieces, i: Rows, b: Pieces, j: Rows) -> Floats:
    """Convex shapes are apart exactly when an edge of one has all of the other outside it."""
    (ax, ay), (bx, by) = a.corners(i), b.corners(j)
    dx, dy = b.x[j] - a.x[i], b.y[j] - a.y[i]
    return np.maximum(_clearance(ax, ay, bx + dx, by + dy), _clearance(bx, by, ax - dx, ay - dy))


def _clearance(x: Floats, y: Floats, other_x: Floats, other_y: Floats) -> Floats:
    along_x, along_y, _ = _edges(x, y)
    nearest = (other_x[:, None] * along_y - other_y[:, None] * along_x).min(axis=0)
    clearance: Floats = (nearest - (x * along_y - y * along_x)).max(axis=0)
    return clearance


def _edges(x: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
    """The unit direction and the length of the edge from each corner."""
    dx, dy = x[[1, 2, 3, 0]] - x, y[[1, 2, 3, 0]] - y
    length = np.sqrt(dx * dx + dy * dy)
    return dx / length, dy / length, length
