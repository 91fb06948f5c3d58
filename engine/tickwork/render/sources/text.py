"""`Text` as sprites, whose pictures are rendered when it or its size on the screen changes."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

import numpy as np

from tickwork.components import Effect, Parallax, Sprite, Text
from tickwork.components.sprite import NORMAL
from tickwork.content.text.layout import arrange
from tickwork.content.text.model import Layout, Style, anchor_of, style_of
from tickwork.core.arrays import Floats, reserved
from tickwork.core.errors import TickworkError, blame
from tickwork.ecs.interning import code_of
from tickwork.ecs.pool import Records, Rows
from tickwork.ecs.selection import Selection
from tickwork.ecs.table import Table
from tickwork.kernels.layout import RANK_BITS
from tickwork.render.backend import Pass
from tickwork.render.batch import Batch
from tickwork.render.scene import Layer, Scene, Shown
from tickwork.render.sources.sprites import Sprites
from tickwork.render.text.painting import WHITE, finest, paint_of
from tickwork.render.text.pictures import TextPicture, TextPictures, sprite_anchor

if TYPE_CHECKING:
    from tickwork.render.sources.numerals import Numerals

_ABOVE_THE_SPRITE = 1 << RANK_BITS - 1
_CROWD = 32
"""From this many texts in a room, those that are numbers are drawn a glyph at a time."""
_UNSEEN = 0, 0, (0, 0), 1, (1, 1), 1, 0, (0, 0, 0), False, False, False, NORMAL
_BY_COLOUR = "flash", "grey"
"""The effects that measure nothing in a frame's pixels, and so can take a finer one."""


class _View:
    """The pictures of one pass, by row."""

    def __init__(self, capacity: int) -> None:
        self.sprites: Records = reserved((capacity,), Sprite._dtype)
        self.scales: Floats = reserved((capacity,), np.float64)
        """What each was rendered for; 0 if it is out of date."""
        self.pictures: dict[int, TextPicture] = {}
        self.terms: dict[int, tuple[object, float]] = {}
        """All that each picture was made from, which leaves out the alpha; and its reach."""
        self.rows = b""
        self.used = True


class Texts(Sprites):
    """Keeps a Sprite record, in each pass, for each entity that has a `Text`."""

    kind = Text

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._scene, self._pictures = scene, TextPictures(scene.frame_table)
        self._shown: tuple[int, list[Table]] = -1, []
        """The revision of the assets and the rooms, as they were in the last frame."""
        self._views: dict[int, _View] = {}
        self._reach: Floats = reserved((scene.capacity,), np.float64)
        """How far each text extends from its place, in its own pixels."""
        self._layouts = WeakValueDictionary[tuple[str, Style], Layout]()
        """Those of the pictures, so that the words of a counter are not kept once they change."""
        self._numerals: Numerals | None = None

    def begin(self, rooms: Sequence[Shown]) -> None:
        """Note what has changed, and drop the pictures of views that have gone."""
        tables = [room.table for room in rooms]
        shown = self._frame_table.asset_store.revision, tables
        crowded = any(table.select(Text).count >= _CROWD for table in tables)
        if anew := shown != self._shown or (crowded and not self._numerals):
            self._shown = shown
            self._layouts.clear()
            self._start_again(crowded=crowded)
        for number, view in list(self._views.items()):
            if anew or not view.used:
                for picture in self._views.pop(number).pictures.values():
                    self._pictures.release(picture)
            view.used = False
        for table in tables:
            changed = table.changed[Text]
            if changed or anew:
                self._update(table, None if anew else changed)
                changed.clear()
        if self._numerals:
            self._numerals.begin()

    def _start_again(self, *, crowded: bool) -> None:
        if self._numerals:
            self._numerals.close()
            self._numerals = None
        if crowded:
            from tickwork.render.sources.numerals import Numerals

            self._numerals = Numerals(self._scene, _ABOVE_THE_SPRITE)

    def _update(self, table: Table, changed: set[int] | None) -> None:
        """Take in the marks of some entities, or with None of all."""
        if not (everyone := table.select(Text)).count:
            return
        ids, rows = everyone.ids, everyone.ordered
        styled = np.ones(len(ids), np.bool_)
        if changed is not None and 0 not in changed:  # which says that some were dropped
            marks = np.fromiter(changed, np.int64, len(changed))
            at = ids.searchsorted(entities := np.abs(marks))
            here = ids.take(at, mode="clip") == entities
            at, styled = at[here], marks[here] > 0
            ids, rows = ids.take(at), rows.take(at)
        self._reach[rows] = math.inf
        for view in self._views.values():
            view.scales[rows] = 0
        if self._numerals and len(rows):
            if restyled := ids[styled].tolist():
                records = table.records
                self._numerals.restyle(rows[styled], [records[each][Text] for each in restyled])
            self._numerals.reword(rows)

    def add(self, layer: Layer, out: Pass) -> None:
        """Add the numbers of a crowd as glyphs, and the rest as a picture each."""
        if not (selection := layer.select(Text)).count:
            return
        if (view := self._views.get(layer.number)) is None:
            view = self._views[layer.number] = _View(self._scene.capacity)
        view.used, rows = True, selection.ordered
        zoom = self._scene.fineness(layer, out)
        if self._numerals and not out.view.angle and layer.table.select(Text).count >= _CROWD:
            if len(done := self._numerals.add(layer, out, zoom)) == len(rows):
                self._keep_only(view, rows[:0])
                return
            view.sprites["visible"][done], view.scales[done] = False, 0
            rows = np.setdiff1d(rows, done, assume_unique=True) if len(done) else rows
        self._keep_only(view, rows)
        wanted = self._scales(layer, rows, zoom, out.view.angle)
        if len(stale := (view.scales.take(rows) != wanted).nonzero()[0]):
            self._refresh(layer, view, rows.take(stale), wanted.take(stale))
        super().add(layer, out)

    def _batch(self, layer: Layer, selection: Selection) -> Batch:
        return Batch(
            *(layer.positions, self._views[layer.number].sprites, layer.table.pool.entity),
            *(selection.ordered, selection.ordered_index),
            numbered=True,
            part=_ABOVE_THE_SPRITE,
            crisp=True,
        )

    def _keep_only(self, view: _View, rows: Rows) -> None:
        if view.rows != (now := rows.tobytes()):
            view.rows = now
            for row in view.pictures.keys() - rows.tolist():
                self._pictures.release(view.pictures.pop(row))
                del view.terms[row]
                view.sprites[row], view.scales[row] = _UNSEEN, 0

    def _scales(self, layer: Layer, rows: Rows, zoom: float, turn: float) -> Floats:
        """The pixels to render for each of a text's own."""
        scales: Floats = np.empty(len(rows))
        scales[:] = zoom
        if layer.grouping:
            scales *= self._scene.resolution.of_rows(rows, layer.scales(rows))
        table = layer.table
        angles = layer.positions["angle"][rows]
        if (turn or np.count_nonzero(angles)) and not self._scene.pixel_art:
            with np.errstate(invalid="ignore"):  # the back end names these
                scales[(angles - turn) % 90 != 0] *= 2  # turned at twice the size, then halved
        if (affected := table.select(Text, Effect)).count:
            measured = ~np.isin(table.data(Effect)["name"][rows], list(map(code_of, _BY_COLOUR)))
            scales[table.within(affected, rows) & measured] = 1
        return scales

    def _refresh(self, layer: Layer, view: _View, rows: Rows, scales: Floats) -> None:
        """Render those that may be in view. The others wait, unseen."""
        table, seen, p = layer.table, layer.view, layer.positions.take(rows)
        with np.errstate(invalid="ignore", over="ignore", divide="ignore"):
            across = np.abs(p["x"] - seen.x) - (seen.width / 2 + 2) / seen.zoom
            down = np.abs(p["y"] - seen.y) - (seen.height / 2 + 2) / seen.zoom
            away = np.maximum(across, down) / layer.scales(rows)
        if (distant := table.select(Text, Parallax)).count:
            away[table.within(distant, rows)] = 0
        far = away > self._reach.take(rows)
        if np.count_nonzero(far):
            view.sprites["visible"][rows[far]], view.scales[rows[far]] = False, 0
            rows, scales, away = rows[~far], scales[~far], away[~far]
        for row, scale, gap in zip(rows.tolist(), scales.tolist(), away.tolist(), strict=True):
            entity = table.pool.entity.item(row)
            try:
                self._show(view, row, table.fetch(entity, Text), scale, gap)
            except TickworkError as error:
                raise blame(error, entity) from None

    def _show(self, view: _View, row: int, text: Text, wanted: float, away: float) -> None:
        terms = {**vars(text), "alpha": None}, wanted
        before, reach = view.terms.get(row, (None, 0))
        if before == terms and not away > reach and view.sprites["visible"][row]:  # only fading
            view.sprites["alpha"][row], view.scales[row] = text.alpha, wanted
            self._reach[row] = reach
            return
        if (layout := self._layouts.get(key := (text.text, style_of(text)))) is None:
            layout = self._layouts[key] = arrange(self._frame_table.asset_store, *key)
        paint, (x, y), tint = paint_of(text), anchor_of(text), WHITE
        if layout.plain and not paint.outline and not paint.shadow and paint.colour[3] == 255:
            paint, tint = paint._replace(colour=WHITE), paint.colour  # so it fades unrendered
        scale, width, height = finest(layout, wanted, paint), layout.box_width, layout.height
        extra = 2 * (layout.lines[0].height + paint.outline + max(map(abs, paint.shadow or (0,))))
        reach = (abs(x) + 1) * max(width, layout.width) + (abs(y) + 1) * height + extra
        self._reach[row], picture = reach, None
        if text.visible and not away > reach:
            picture = self._pictures.hold(layout, scale, paint)
        self._pictures.release(view.pictures.pop(row, None))
        view.terms.pop(row, None)
        view.scales[row] = 0 if away > reach else wanted
        if picture is None:
            view.sprites[row] = _UNSEEN
            return
        view.pictures[row], view.terms[row] = picture, (terms, reach)
        anchor = sprite_anchor(picture.rendered, x * width * scale, y * height * scale)
        view.sprites[row] = (
            *(0, picture.number, anchor, 1 / scale, (1, 1), text.alpha, 0),
            *(tint[:3], False, False, True, NORMAL),
        )
