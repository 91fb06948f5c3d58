"""From Position and Sprite records to rows of the draw list."""

import numpy as np
from numpy.typing import NDArray

from tickwork.core.arrays import Floats, grown
from tickwork.ecs.pool import Ids, Records, Rows
from tickwork.kernels import Kernels
from tickwork.kernels.layout import NEEDS_LOADING, NEEDS_TWIN, RANK_BITS, TALLY, sorting_y
from tickwork.kernels.workers import WORTH_SHARING
from tickwork.render.batch import Batch
from tickwork.render.camera import View
from tickwork.render.software.cache import ImageCache
from tickwork.render.software.draw_list import DrawList
from tickwork.render.software.stamps import Stamper, Stamps

_NO_ROWS = np.zeros(0, np.intp)
_NO_ROOM = np.zeros(TALLY, np.int64)
"""A tally that allows no transform, since threads cannot share their table."""


class Placer:
    """Appends batches of sprites to a draw list."""

    def __init__(self, cache: ImageCache, kernels: Kernels, *, y_sort: bool) -> None:
        self.cache = cache
        self.kernels = kernels
        self.y_sort = y_sort
        self.stamper = Stamper(cache, kernels)
        self._numbered = np.zeros(1, np.int32), np.full(1, 2**31 - 1, np.int32)
        self._missed = np.zeros((256, 2), np.int64)

    def place(self, batch: Batch, view: View, layer: int, out: DrawList, tags: Ids) -> None:
        """Append the visible ones, each ranked as if its row's tag were its entity."""
        index = batch.rows if batch.index is None else batch.index
        if self.kernels.compiled:
            if not len(index := self._place_compiled(batch, view, layer, out, tags)):
                return
        elif batch.looks is not None and self._place_by_look(batch, view, layer, out, tags):
            return
        p, s, ids = batch.pick(index)
        with np.errstate(invalid="ignore", over="ignore"):
            stamps, _ = self.stamper.stamp(p, s, ids, view, numbered=batch.numbered)
            self._emit_visible(p, tags[index], stamps, view, layer, out)

    def _place_by_look(
        self, batch: Batch, view: View, layer: int, out: DrawList, tags: Ids
    ) -> bool:
        """Measure each look once. False if the view is so close that each is rendered in part."""
        assert batch.looks is not None
        index, looks = batch.rows if batch.index is None else batch.index, batch.sprites
        centres: Records = np.zeros(len(looks), batch.positions.dtype)
        centres["x"], centres["y"] = view.x, view.y
        stamps, movable = self.stamper.stamp(
            centres, looks, batch.entities, view, numbered=batch.numbered
        )
        if movable:
            stamps = stamps.take(batch.looks[index], axis=1)
            self._emit_visible(batch.positions[index], tags[index], stamps, view, layer, out)
        return movable

    def _emit_visible(
        self, p: Records, tags: Ids, stamps: Stamps, view: View, layer: int, out: DrawList
    ) -> None:
        corner = corners(p, stamps, view)
        shown = (on_screen(corner, stamps, view) & (stamps[4] >= 0)).nonzero()[0]
        self.emit(p, tags, stamps, corner, shown, view, layer, out)

    def _place_compiled(
        self, batch: Batch, view: View, layer: int, out: DrawList, tags: Ids
    ) -> Rows:
        """Place what the loop can, making what it asks for. Returns mistakes and vast sprites."""
        rows, left, frame_table = batch.rows, _NO_ROWS, self.cache.frame_table
        frame_table.refresh()  # the loop indexes its tables unchecked
        if len(rows) > len(self._missed):
            self._missed = grown(self._missed, len(rows))
        if len(rows) >= WORTH_SHARING:
            rows = self._place_crowd(batch, view, layer, out, tags)
        direct = self.stamper.direct
        while len(rows):
            room = out.room(len(rows))
            made, misses = self._run(
                batch, rows, view, layer, tags, direct.tally, room, self._missed
            )
            out.count += made
            if not misses:
                break
            rows, needs = self._missed[:misses].T.copy()
            if NEEDS_LOADING in (listed := needs.tolist()):
                frame_table.numbers(*batch.pick(rows[needs == NEEDS_LOADING])[1:])
            if NEEDS_TWIN in listed:
                rows, left = rows[needs != NEEDS_TWIN], np.append(left, rows[needs == NEEDS_TWIN])
            direct.supply(listed)
        return left

    def _place_crowd(self, batch: Batch, view: View, layer: int, out: DrawList, tags: Ids) -> Rows:
        """Place those whose looks are cached, on several cores, and return the other rows."""
        room = out.room(len(batch.rows))

        def place(part: slice) -> tuple[int, int, Rows]:
            rows, missed = batch.rows[part], self._missed[part]
            made, misses = self._run(batch, rows, view, layer, tags, _NO_ROOM, room[part], missed)
            return part.start, made, missed[:misses, 0]

        parts, count = self.kernels.workers.split(len(room), place), 0
        for start, made, _ in parts:
            if start != count:  # close the gap that culling left
                flat = room.view(np.uint8).data
                size = room.itemsize
                flat[count * size : (count + made) * size] = flat[
                    start * size : (start + made) * size
                ]
            count += made
        out.count += count
        return np.concatenate([left for _, _, left in parts])

    def _run(
        self, batch: Batch, rows: Rows, view: View, layer: int, tags: Ids, tally: Ids, *out: Records
    ) -> tuple[int, int]:
        cache, frames, direct = self.cache, self.cache.frame_table, self.stamper.direct
        looks = rows if batch.looks is None else batch.looks.take(rows)
        first, count = self._numbered if batch.numbered else (frames.first, frames.count)
        counts: tuple[int, int] = self.kernels.compiled.place(
            rows, looks, batch.positions, batch.sprites, tags,
            first, count, frames.width, frames.height, frames.serial,
            cache.table, cache.slots, direct.sources, direct.transforms, tally,
            *view[:5], layer, self.y_sort, *out,
        )  # fmt: skip
        return counts

    def emit(
        self,
        p: Records,
        ids: Ids,
        stamps: Stamps,
        corner: Floats,
        shown: Rows,
        view: View,
        layer: int,
        out: DrawList,
    ) -> None:
        """Append an item for each of `shown`, which index the other arrays."""
        y, z = p["y"], p["z"]
        if len(shown) < len(p):
            y, z, ids = y[shown], z[shown], ids.take(shown)
            stamps, corner = stamps.take(shown, axis=1), corner.take(shown, axis=1)
        start = corner.astype(np.int16)
        low = np.maximum(start, 0)
        high = np.minimum(start + stamps[2:4].astype(np.int16), np.array(view[3:5], "i2")[:, None])
        items = out.room(len(shown))
        items["left"], items["top"] = low
        items["right"], items["bottom"] = high
        items["u"], items["v"] = low - start
        items["slot"], items["z"] = stamps[4], z
        items["y"] = sorting_y(y) if self.y_sort else 0
        items["layer"], items["clipped"], items["rank"] = layer, 0, ids << RANK_BITS
        out.count += len(shown)


def corners(p: Records, stamps: Stamps, view: View) -> Floats:
    """The left and top of each stamp on the screen, as two rows."""
    corner = np.empty((2, len(p)))
    np.subtract(p["x"], view.x, out=corner[0])
    np.subtract(p["y"], view.y, out=corner[1])
    if view.zoom != 1:
        corner *= view.zoom
    corner += stamps[:2]
    return np.floor(corner, out=corner)


def on_screen(corner: Floats, stamps: Stamps, view: View) -> NDArray[np.bool_]:
    """Which stamps have some area on the screen."""
    ahead = corner + stamps[2:4] > 0
    inside: NDArray[np.bool_] = (
        (corner[0] < view.width) & (corner[1] < view.height) & (stamps[2] > 0)
    )
    inside &= ahead[0] & ahead[1]
    return inside
