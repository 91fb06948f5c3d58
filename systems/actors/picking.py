"""What is where on the screen, from the components alone, so that nothing need be drawn."""

from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from tickwork.components import Parallax
from tickwork.components.attachments.hierarchy import hierarchy
from tickwork.components.graphics.groups import drifts, groups, styles
from tickwork.components.graphics.viewpoint import Viewpoint, covers, pose
from tickwork.components.graphics.viewport import hidden_from, name_of_view, view_at, views_by_row
from tickwork.content.frame_table import FrameTable
from tickwork.core.arrays import Floats
from tickwork.core.checks import Area, Point
from tickwork.ecs.pool import Records, Rows
from tickwork.ecs.table import Table
from tickwork.kernels.layout import sorting_y
from tickwork.render.camera import Camera, travel
from tickwork.systems.actors.targets import Boxes, Targets

Rank = tuple[bool, float, float, int, int, int]
"""What is drawn later has a higher one: whether it is an overlay; the z, y and id of its outermost
group, or its own; and its place in that group. Last comes its row."""

_CORNERS = np.array([(0, 0), (0, 1), (1, 0), (1, 1)])


class Picker:
    """Mirrors the way that `Scene` places and orders what it draws."""

    def __init__(self, frame_table: FrameTable, *, y_sort: bool) -> None:
        self._targets, self._y_sort = Targets(frame_table), y_sort

    def pick(
        self,
        table: Table,
        camera: Camera,
        pointer: Point,
        among: Rows,
        skip: Rows | None = None,
        *,
        roomy: bool = False,
    ) -> int | None:
        """The topmost entity among some rows that is solid at a screen pixel.

        A `Group` is also hit by the sprites and texts of its members, but for those in `skip`.
        With `roomy`, a `Hitbox` counts beside a sprite.
        """
        rows, owners = _with_members(table, among, skip)
        boxes = self._targets.of(table, rows, among, roomy=roomy)
        top = max(
            filter(None, (self._topmost(table, camera, pointer, b) for b in boxes)), default=None
        )
        return None if top is None else int(table.pool.entity[owners[rows == top[-1]][0]])

    @np.errstate(invalid="ignore", over="ignore")  # drawing names a bad value
    def areas(self, table: Table, camera: Camera, view: Viewpoint, among: Rows) -> list[Area]:
        """The upright box on the screen round all that each row is hit by, as a view shows it.

        For one that shows nothing, it is a point.
        """
        shown, owners = _with_members(table, among)
        corners: dict[int, list[Point]] = {row: [] for row in among.tolist()}
        owner_of = dict(zip(shown.tolist(), owners.tolist(), strict=True))
        for rows, size, anchor, flips, _ in self._targets.of(table, shown, among):
            offsets = (_CORNERS - anchor[:, None]) * np.where(flips, -size, size)[:, None]
            found = _on_screen(table, camera, view, rows, offsets @ (1, 1j))
            for row, points in zip(rows.tolist(), found, strict=True):
                corners[owner_of[row]] += points
        if len(bare := np.array([row for row, points in corners.items() if not points], np.intp)):
            found = _on_screen(table, camera, view, bare, np.zeros((len(bare), 1)))
            corners.update(zip(bare.tolist(), found, strict=True))
        return [_round(points) for points in corners.values()]

    def _topmost(self, table: Table, camera: Camera, pointer: Point, boxes: Boxes) -> Rank | None:
        rows, size, anchor, flips, solid = boxes
        family, style = hierarchy(table), styles(table, rows)
        p, size = family.positions(rows), size * style["scale"][:, None]
        pixel = np.floor(pointer) + 0.5
        overlay = style["overlay"]
        view = view_at(table, camera, *pointer)
        at = np.where(overlay[:, None], pixel, view.to_world(*pixel))
        with np.errstate(invalid="ignore", over="ignore", divide="ignore"):  # nothing is hit then
            place = np.stack([p["x"], p["y"]], axis=1) + parallax(table, camera, view, rows, style)
            if (distant := table.select(Parallax)).count:
                far = table.within(distant, rows)
                rule = table.data(Parallax).take(rows)
                gone = travel(camera, pose(view))
                for axis, name in enumerate("xy"):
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
        left, top, right, bottom = style["clip"].T
        inside &= (left < pixel[0]) & (pixel[0] < right) & (top < pixel[1]) & (pixel[1] < bottom)
        hits = (inside & style["visible"] & (style["alpha"] > 0)).nonzero()[0]
        style, alone = style[hits], style["rank"][hits] == 0
        heads, ids = family.positions(style["top"]), table.pool.entity[style["top"]]
        if distant.count:
            shifted = table.within(distant, style["top"]) & ~style["overlay"]
            heads["y"] += np.where(
                shifted, gone[1] * (1 - table.data(Parallax)["y"][style["top"]]), 0
            )
        depth = sorting_y(np.where(alone, place[hits, 1], heads["y"])) * self._y_sort
        keys = style["overlay"], heads["z"], depth, ids, style["rank"], rows[hits]
        for i in np.lexsort(keys[::-1])[::-1].tolist():
            if solid(int(hits[i]), *local[hits[i]].tolist()):
                return cast(Rank, tuple(key[i].item() for key in keys))
        return None


def _with_members(table: Table, among: Rows, skip: Rows | None = None) -> tuple[Rows, Rows]:
    """Some rows with the members of their groups, and which of those rows each stands for."""
    if not (len(among) and (found := groups(table))):
        return among, among
    heads = found.nearest(wanted := np.isin(found.rows, among))
    below = ((heads >= 0) & ~wanted).nonzero()[0]
    if skip is not None:
        below = below[~np.isin(found.rows[below], skip)]
    return np.append(among, found.rows[below]), np.append(among, found.rows[heads[below]])


def parallax(table: Table, camera: Camera, view: Viewpoint, rows: Rows, style: Records) -> Floats:
    """How far some rows are moved in a view, given their `styles`: shape (n, 2)."""
    if not (distant := table.select(Parallax)).count:
        return np.zeros((len(rows), 2))
    drift = np.where(table.within(distant, rows)[:, None], drifts(table, rows), style["drift"])
    shift: Floats = drift * travel(camera, pose(view)) * ~style["overlay"][:, None]
    return shift


def _on_screen(
    table: Table, camera: Camera, view: Viewpoint, rows: Rows, offsets: NDArray[Any]
) -> list[list[Point]]:
    """Where some points of each row are drawn. They are given in its own pixels, as x + yj."""
    p, style = hierarchy(table).positions(rows), styles(table, rows)
    turns = np.exp(1j * np.radians(p["angle"])).round(12) * style["scale"]
    places = p["x"] + p["y"] * 1j + parallax(table, camera, view, rows, style) @ (1, 1j)
    points = (places[:, None] + offsets * turns[:, None]).tolist()
    return [
        [(z.real, z.imag) if overlay else view.to_screen(z.real, z.imag) for z in each]
        for each, overlay in zip(points, style["overlay"].tolist(), strict=True)
    ]


def _round(points: list[Point]) -> Area:
    """Rounded, which hides the bits in which platforms differ."""
    xs, ys = ([round(each, 6) for each in axis] for axis in zip(*points, strict=True))
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
