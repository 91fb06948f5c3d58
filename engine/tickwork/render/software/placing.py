"""From Position and Sprite records to rows of the draw list."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from tickwork.core.arrays import Floats
from tickwork.ecs.pool import Ids, Records, Rows
from tickwork.kernels import Kernels
from tickwork.kernels.layout import RANK_BITS, sorting_y
from tickwork.render.batch import Batch
from tickwork.render.camera import View
from tickwork.render.software.cache import ImageCache
from tickwork.render.software.draw_list import DrawList
from tickwork.render.software.stamps import Stamper, Stamps


class Placer:
    """Appends batches of sprites to a draw list."""

    def __init__(self, cache: ImageCache, kernels: Kernels, *, y_sort: bool) -> None:
        self.cache = cache
        self.kernels = kernels
        self.y_sort = y_sort
        self.stamper = Stamper(cache, kernels)
        self._numbered = np.zeros(1, np.int32), np.full(1, 2**31 - 1, np.int32)

    def place(self, batch: Batch, view: View, layer: int, out: DrawList, tags: Ids) -> None:
        """Append the visible ones, each ranked as if its row's tag were its entity."""
        index = batch.rows if batch.index is None else batch.index
        if batch.looks is not None and self.kernels.compiled and not batch.static:
            batch = replace(batch, sprites=batch.sprites.take(batch.looks), looks=None)
        if batch.looks is not None:
            if self._place_by_look(batch, view, layer, out, tags):
                return
        elif self.kernels.compiled:
            index = self._place_cached(batch, view, layer, out, tags)
            if not len(index):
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

    def _place_cached(self, batch: Batch, view: View, layer: int, out: DrawList, tags: Ids) -> Rows:
        """Place the sprites whose looks are cached, and return the other rows."""
        cache, frame_table, room = self.cache, self.cache.frame_table, out.room(len(batch.rows))

        frame_table.refresh()  # the loop indexes its tables unchecked

        def place(part: slice) -> tuple[int, int, Rows]:
            return part.start, *self.kernels.compiled.place(
                *(batch.rows[part], batch.positions, batch.sprites, tags),
                *(self._numbered if batch.numbered else (frame_table.first, frame_table.count)),
                *(frame_table.width, frame_table.height, cache.table, cache.slots),
                *(*view[:5], layer, self.y_sort, room[part]),
            )

        (_, count, left), *others = self.kernels.workers.split(len(room), place)
        for start, made, more in others:
            if start != count:  # close the gap that culling left
                flat = room.view(np.uint8).data
                size = room.itemsize
                flat[count * size : (count + made) * size] = flat[
                    start * size : (start + made) * size
                ]
            count, left = count + made, np.concatenate([left, more])
        out.count += count
        return left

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
