"""What the pointer can be on: sprites, texts and hitboxes, each kind as boxes."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tickwork.components import Actor, Hitbox, Position, Sprite, Text
from tickwork.components.attachments.hierarchy import hierarchy
from tickwork.components.physics.hitbox import polygon_of
from tickwork.components.sprite import scales
from tickwork.components.values.shapes import contains
from tickwork.content.frame_table import FrameTable
from tickwork.content.primitive import Primitive
from tickwork.content.sheet import Picture
from tickwork.core.arrays import Floats
from tickwork.core.errors import TickworkError, blame
from tickwork.ecs.interning import code_of, text_of
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table
from tickwork.physics.query.slice_boxes import are_slices, slice_boxes

_OPAQUE = 128
"""The least alpha of a pixel that stops the pointer."""


class Boxes(NamedTuple):
    """Some entities' boxes before they turn. The arrays after `rows` have an x and a y for each."""

    rows: Rows
    size: Floats
    anchor: Floats
    flips: NDArray[np.bool_]
    solid: Callable[[int, float, float], bool]
    """Whether one of them stops the pointer at a point, given as fractions of its size."""


class Targets:
    """Finds the boxes of what entities show."""

    def __init__(self, frame_table: FrameTable) -> None:
        self._frame_table = frame_table

    def of(self, table: Table, rows: Rows, own: Rows, *, roomy: bool = False) -> Iterator[Boxes]:
        """The boxes of what some rows show, before any group scales them.

        Those in `own` count by their `Hitbox` if they have no sprite, or with `roomy` in any case.
        """
        for find, among, selection in (
            (self._sprites, rows, table.select(Position, Sprite)),
            (self._texts, rows, table.select(Position, Text)),
            (
                partial(_hitboxes, self._frame_table),
                own,
                table.select(Position, Hitbox, without=() if roomy else (Sprite,)),
            ),
        ):
            if selection.count and len(found := among[table.within(selection, among)]):
                boxes = find(table, found)
                if len(boxes.rows):
                    yield boxes

    def _sprites(self, table: Table, rows: Rows) -> Boxes:
        s, frame_table = hierarchy(table).sprites(rows), self._frame_table
        seen = _hotspots(table, rows) | s["visible"] & (s["alpha"] > 0)
        wanted = seen & (np.minimum(*scales(s)) > 0)
        rows, s = rows[wanted], s[wanted]
        frames = frame_table.numbers(s, table.pool.entity.take(rows))
        frame_table.apply_pivots(s)
        size = np.stack([frame_table.width.take(frames), frame_table.height.take(frames)], axis=1)
        return Boxes(
            rows,
            size * np.stack(scales(s), axis=1),
            s["anchor"],
            np.stack([s["flip_x"], s["flip_y"]], axis=1),
            lambda at, u, v: _opaque(frame_table.pictures[frames[at]], u, v),
        )

    def _texts(self, table: Table, rows: Rows) -> Boxes:
        boxes = np.zeros((len(rows), 4))
        hotspots = _hotspots(table, rows).tolist()
        for at, entity in enumerate(table.pool.entity.take(rows).tolist()):
            text: Text = table.fetch(entity, Text)
            if hotspots[at] or (text.visible and text.alpha):
                try:
                    boxes[at] = self._measure(text)
                except TickworkError as error:
                    raise blame(error, entity) from None
        rows, boxes = rows[boxes[:, 0] > 0], boxes[boxes[:, 0] > 0]
        return Boxes(rows, boxes[:, :2], boxes[:, 2:], _unflipped(rows), lambda *_: True)

    def _measure(self, text: Text) -> tuple[float, float, float, float]:
        """The size of its lines, which may be narrower than its box, and their anchor."""
        from tickwork.content.text.layout import lay_out
        from tickwork.content.text.model import anchor_of, style_of

        layout = lay_out(self._frame_table.asset_store, text.text, style_of(text))
        if not layout.width or layout.text.isspace():
            return 0, 0, 0, 0
        (x, y), left = anchor_of(text), min(line.left for line in layout.lines)
        return layout.width, layout.height, (x * layout.box_width - left) / layout.width, y


def _hitboxes(frame_table: FrameTable, table: Table, rows: Rows) -> Boxes:
    rows = rows[table.data(Hitbox)["form"][rows] != code_of("sprite")]
    records = table.data(Hitbox).take(rows)
    if (sliced := are_slices(records["form"])).any():
        boxes = slice_boxes(table, frame_table, rows[sliced], records["form"][sliced]).T
        records["size"][sliced], records["offset"][sliced] = boxes[:, :2], boxes[:, 2:]
        records["form"][sliced] = code_of("box")
        shown = ~sliced | records["size"].all(axis=1)
        rows, records = rows[shown], records[shown]
    forms, size = records["form"], records["size"]
    corner = -size / 2
    for form in set(forms.tolist()) - {code_of("box"), code_of("circle")}:
        points = np.array(polygon_of(text_of(form)).points)
        corner[forms == form], size[forms == form] = points.min(axis=0), np.ptp(points, axis=0)

    def solid(at: int, u: float, v: float) -> bool:
        if (form := text_of(forms[at])) in ("box", "circle"):
            return form == "box" or (u - 0.5) ** 2 + (v - 0.5) ** 2 <= 0.25
        x, y = corner[at] + size[at] * (u, v)
        return contains(polygon_of(form).points, x, y)

    flips = hierarchy(table).inherited_flips(rows)
    return Boxes(rows, size, -(corner + records["offset"]) / size, flips, solid)


def _hotspots(table: Table, rows: Rows) -> NDArray[np.bool_]:
    found = table.within(table.select(Actor), rows)
    return found & table.data(Actor)["hotspot"][rows] if found.any() else found


def _unflipped(rows: Rows) -> NDArray[np.bool_]:
    return np.zeros((len(rows), 2), np.bool_)


def _opaque(picture: Picture | None, u: float, v: float) -> bool:
    assert picture is not None
    if isinstance(picture, Primitive):
        return picture.covers(u, v)
    return picture.get_at((int(u * picture.width), int(v * picture.height))).a >= _OPAQUE
