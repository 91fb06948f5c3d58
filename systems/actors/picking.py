"""Which actor is under the pointer, from the components alone, so that nothing need be drawn."""

import numpy as np

from tickwork.components import Actor, ClipRect, Overlay, Parallax
from tickwork.components.attachments.hierarchy import hierarchy
from tickwork.components.graphics.viewpoint import covers, pose
from tickwork.components.graphics.viewport import hidden_from, name_of_view, view_at, views_by_row
from tickwork.content.frame_table import FrameTable
from tickwork.core.checks import Point
from tickwork.ecs.table import Table
from tickwork.kernels.layout import sorting_y
from tickwork.render.camera import Camera, travel
from tickwork.systems.actors.targets import Boxes, Targets

Rank = tuple[bool, float, float, int]
"""What is drawn later has a higher one: whether it is an overlay, its z, its y and its id."""


class Picker:
    """Mirrors the way that `Scene` places and orders what it draws."""

    def __init__(self, frame_table: FrameTable, *, y_sort: bool) -> None:
        self._targets, self._y_sort = Targets(frame_table), y_sort

    def pick(self, table: Table, camera: Camera, pointer: Point) -> int | None:
        """The topmost clickable actor that is solid at a screen pixel."""
        found = (self._topmost(table, camera, pointer, boxes) for boxes in self._targets.of(table))
        top = max(filter(None, found), default=None)
        return None if top is None else top[-1]

    def _topmost(self, table: Table, camera: Camera, pointer: Point, boxes: Boxes) -> Rank | None:
        rows, size, anchor, flips, solid = boxes
        p, ids = hierarchy(table, Actor).positions(rows), table.pool.entity.take(rows)
        pixel = np.floor(pointer) + 0.5
        overlay = table.within(table.select(Overlay), rows)
        view = view_at(table, camera, *pointer)
        at = np.where(overlay[:, None], pixel, view.to_world(*pixel))
        place = np.stack([p["x"], p["y"]], axis=1)
        with np.errstate(invalid="ignore", over="ignore"):  # PhysicsSolve names a bad Position
            if (distant := table.select(Actor, Parallax)).count:
                far = table.within(distant, rows)
                rule = table.data(Parallax).take(rows)
                gone = travel(camera, pose(view))
                for axis, name in enumerate("xy"):
                    place[:, axis] += np.where(far & ~overlay, gone[axis] * (1 - rule[name]), 0)
                    repeats = far & rule[f"repeat_{name}"]
                    flip = np.where(flips[:, axis], -1, 1)
                    middle = place[:, axis] + flip * (0.5 - anchor[:, axis]) * size[:, axis]
                    copy = np.floor((at[:, axis] - middle) / size[:, axis] + 0.5)
                    place[:, axis] += np.where(repeats, copy * size[:, axis], 0)
            (x, y), angle = (at - place).T, np.radians(p["angle"])
            cos, sin = np.cos(angle).round(12), np.sin(angle).round(12)
            local = np.stack([x * cos + y * sin, y * cos - x * sin], axis=1)
            local[flips] *= -1
            local = local / size + anchor
            inside = ((local >= 0) & (local < 1)).all(axis=1)
        if view is camera and camera.clip and not covers(camera.clip, *pointer):
            inside &= overlay
        if (codes := views_by_row(table)) is not None:
            inside &= overlay | ~hidden_from(name_of_view(view), codes.take(rows))
        hits = inside.nonzero()[0]
        depth = sorting_y(place[:, 1]) * self._y_sort
        order = np.lexsort((ids[hits], depth[hits], p["z"][hits], overlay[hits]))
        for i in hits[order][::-1].tolist():
            clip = table.find(int(ids[i]), ClipRect)
            if clip and not covers((clip.x, clip.y, clip.width, clip.height), *pointer):
                continue
            if solid(i, *local[i].tolist()):
                return bool(overlay[i]), float(p["z"][i]), float(depth[i]), int(ids[i])
        return None
