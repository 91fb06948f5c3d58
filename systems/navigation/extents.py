"""How much room a chaser with a `Body` needs."""

import math
from operator import attrgetter

import numpy as np

from tickwork.components import Body
from tickwork.components.values.shapes import Box, Circle, Shape
from tickwork.core.arrays import Floats, grown
from tickwork.ecs.pool import Rows


class Extents:
    """The boxes round bodies' shapes, remembered by row."""

    def __init__(self) -> None:
        self._marks, self._boxes = np.zeros(0, np.uintp), np.zeros((0, 5))
        self._shapes: dict[int, Shape | None] = {}
        """Holding them keeps their `id` from being used again."""

    def of(self, rows: Rows, bodies: list[Body]) -> Floats:
        """Half the width and height, the middle's offset and the radius, as five rows."""
        shapes = list(map(attrgetter("shape"), bodies))
        marks = np.fromiter(map(id, shapes), np.uintp, len(rows))
        self._marks, self._boxes = (grown(e, rows.max() + 1) for e in (self._marks, self._boxes))
        for at in (marks != self._marks[rows]).nonzero()[0].tolist():
            row = int(rows[at])
            self._shapes[row], self._marks[row] = shapes[at], marks[at]
            self._boxes[row] = _box(shapes[at])
        return self._boxes.take(rows, axis=0).T


def turn_boxes(boxes: Floats, angles: Floats) -> None:
    """Make `Extents` those of the right angle that each body is nearest to."""
    if len(at := (quarters := (angles + 45) // 90 % 4).nonzero()[0]):
        across, down, x, y = boxes[:4, at]
        odd, sign = quarters[at] % 2 == 1, np.where(quarters[at] < 2, 1, -1)
        upright, on_end = (across, down, sign * x, sign * y), (down, across, -sign * y, sign * x)
        boxes[:4, at] = np.where(odd, on_end, upright)


def _box(shape: Shape | None) -> tuple[float, ...]:
    if shape is None:  # until its first step takes one from its sprite
        return 0, 0, 0, 0, 0
    if isinstance(shape, Circle):
        return shape.r, shape.r, *shape.offset, shape.r
    if isinstance(shape, Box):
        return shape.w / 2, shape.h / 2, *shape.offset, math.hypot(shape.w, shape.h) / 2
    low, high = np.min(shape.points, axis=0), np.max(shape.points, axis=0)
    middle = (high + low) / 2
    reach = max(math.dist(middle, point) for point in shape.points)
    return *(high - low) / 2, *middle + shape.offset, reach
