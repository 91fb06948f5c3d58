"""`Stroke` as lines. Only one that has changed is read again."""

from itertools import chain

import numpy as np

from tickwork.components import Stroke
from tickwork.components.attachments.hierarchy import hierarchy
from tickwork.components.sprite import BLENDS
from tickwork.core.arrays import Floats, grown, runs
from tickwork.ecs.pool import Records
from tickwork.ecs.table import Table
from tickwork.render.backend import Pass
from tickwork.render.lines import Lines
from tickwork.render.scene import Layer, Scene, Source
from tickwork.render.sources.lines import grouped, line_clips, line_records, opacity

_LOOK = np.dtype(
    [
        *((name, np.intp) for name in ("first", "count")),
        *((name, "f8") for name in ("width", "alpha")),
        ("colour", "u1", 4),
        ("blend", "u1"),
        ("visible", "?"),
    ],
    align=True,
)


class _Arrays:
    """A room's strokes: a look for each row, and all of their points in one array."""

    def __init__(self) -> None:
        self.looks: Records = np.zeros(0, _LOOK)
        self.points: Floats = np.zeros((0, 2))
        self._used = 0

    def update(self, table: Table) -> None:
        if not (changed := table.changed[Stroke]):
            return
        found = {table.rows[e]: stroke for e in changed if (stroke := table.find(e, Stroke))}
        changed.clear()
        self.looks = grown(self.looks, table.pool.top)
        rows, strokes = np.fromiter(found, np.intp), found.values()
        numbers = chain.from_iterable(chain.from_iterable(each.points for each in strokes))
        points = np.fromiter(numbers, float).reshape(-1, 2)
        self.looks[rows] = [
            (0, len(s.points), s.width, s.alpha, s.colour, BLENDS.index(s.blend), s.visible)
            for s in strokes
        ]
        counts = self.looks["count"][rows]
        if self._used + len(points) > len(self.points):
            self._compact(np.setdiff1d(table.select(Stroke).rows, rows), len(points))
        self.looks["first"][rows] = self._used + counts.cumsum() - counts
        self.points[self._used : self._used + len(points)] = points
        self._used += len(points)

    def _compact(self, rows: Records, more: int) -> None:
        """Keep only the points of some rows, with room for more."""
        counts = self.looks["count"][rows]
        kept = self.points.take(runs(self.looks["first"][rows], counts)[1], axis=0)
        self.points, self._used = grown(kept, 2 * (len(kept) + more)), len(kept)
        self.looks["first"][rows] = counts.cumsum() - counts


class Strokes(Source):
    """Every entity's `Stroke`."""

    def __init__(self, scene: Scene) -> None:
        self._y_sort = scene.y_sort

    def add(self, layer: Layer, out: Pass) -> None:
        """Add all of a layer's as one `Lines`."""
        if not (selection := layer.select(Stroke)).count:
            return
        table, rows = layer.table, selection.ordered
        arrays = table.cache(_Arrays)
        arrays.update(table)
        looks, places = arrays.looks.take(rows), layer.places(rows)
        lines = line_records(table.pool.entity.take(rows), places, looks, y_sort=self._y_sort)
        alpha, counts = opacity(looks), looks["count"]
        # A single point is a segment from itself to itself.
        owner, at = runs(looks["first"], (counts - (counts > 1)) * (alpha > 0))
        if not len(owner):
            return
        turn = np.radians(places["angle"])
        across, down = np.where(hierarchy(table, Stroke).inherited_flips(rows), -1, 1).T
        cos, sin = (np.cos(turn), np.sin(turn)) * layer.scales(rows)
        each = cos * across, sin * across, -sin * down, cos * down, places["x"], places["y"]
        xx, xy, yx, yy, left, top = np.take(each, owner, axis=1)
        x, y = arrays.points.take([at, at + (counts > 1).take(owner)], axis=0).transpose(2, 0, 1)
        segments = np.empty((8, len(owner)))
        with np.errstate(invalid="ignore", over="ignore"):
            segments[0::4], segments[1::4] = left + x * xx + y * yx, top + x * xy + y * yy
        segments[2::4], segments[3::4] = looks["width"].take(owner) / 2, alpha.take(owner)
        drawn = grouped(layer, Lines(lines, owner, segments, line_clips(table, rows)), rows)
        if len(drawn.owner):
            out.lines.append(drawn)
