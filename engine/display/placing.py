"""From Position and Sprite records to rows of the draw list: measured, culled and cached."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.content.sheet import Figure
from tickwork.display.cache import ImageCache, Words
from tickwork.display.camera import View
from tickwork.display.draw_list import DrawList
from tickwork.display.looks import Look, render_part
from tickwork.ecs.errors import BadValue
from tickwork.ecs.pool import Ids, Records, Rows
from tickwork.kernels import Kernels
from tickwork.kernels.layout import (
    COS,
    LARGEST_AREA,
    LARGEST_SIDE,
    NUDGE,
    RANK_BITS,
    SIN,
    SMALL,
    TURNS,
)

Floats = NDArray[np.float64]


@dataclass
class Batch:
    """Some rows of three parallel arrays."""

    positions: Records
    sprites: Records
    entities: Ids
    rows: Rows
    index: Rows | slice | None = None
    """The same rows as a slice, where they are one."""
    numbered: bool = False
    """Whether `frame` is already a catalogue number, and `image` is 0."""

    def pick(self, index: Rows | slice) -> tuple[Records, Records, Ids]:
        """The positions, sprites and entities at some rows: views for a slice, else copies."""
        if isinstance(index, slice):
            return self.positions[index], self.sprites[index], self.entities[index]
        return self.positions.take(index), self.sprites.take(index), self.entities.take(index)


class Placer:
    """Appends batches of sprites to a draw list."""

    def __init__(self, cache: ImageCache, kernels: Kernels, *, y_sort: bool) -> None:
        self.cache = cache
        self.kernels = kernels
        self.y_sort = y_sort
        self._numbered = np.zeros(1, np.int32), np.full(1, 2**31 - 1, np.int32)

    def place(self, batch: Batch, view: View, layer: int, out: DrawList) -> None:
        """Append the visible ones."""
        index = batch.rows if batch.index is None else batch.index
        if compiled := self.kernels.compiled:
            cache, catalogue = self.cache, self.cache.catalogue
            made, index = compiled.place(
                *(batch.rows, batch.positions, batch.sprites, batch.entities),
                *(self._numbered if batch.numbered else (catalogue.first, catalogue.count)),
                *(catalogue.width, catalogue.height, cache.table, cache.slots),
                *(np.array(view), layer, self.y_sort, out.room(len(batch.rows))),
            )
            out.count += made
            if not len(index):
                return
        p, s, ids = batch.pick(index)
        frames = s["frame"] if batch.numbered else self.cache.catalogue.numbers(s, ids)
        with np.errstate(invalid="ignore", over="ignore"):
            self._place(p, s, ids, frames.astype(np.int64), view, layer, out)

    def _place(
        self, p: Records, s: Records, ids: Ids, frames: Words, view: View, layer: int, out: DrawList
    ) -> None:
        catalogue = self.cache.catalogue
        scale = s["scale"] * view.zoom
        w, h = catalogue.width.take(frames) * scale, catalogue.height.take(frames) * scale
        dx, dy = (0.5 - s["anchor"][:, 0]) * w, (0.5 - s["anchor"][:, 1]) * h
        np.negative(dx, out=dx, where=s["flip_x"])
        np.negative(dy, out=dy, where=s["flip_y"])
        reach_x, reach_y, turn = w / 2, h / 2, None
        if p["angle"].any():
            angle = p["angle"]
            steps = np.where(
                np.maximum(w, h) <= SMALL, 4 * np.floor(angle + 0.5), np.floor(4 * angle + 0.5)
            )
            turn = steps.astype(np.int64) % TURNS
            cos, sin = COS.take(turn), SIN.take(turn)
            dx, dy = dx * cos - dy * sin + 0 * angle, dx * sin + dy * cos
            reach_x = np.where(angle != 0, (w + h) / 2, reach_x)
            reach_y = np.where(angle != 0, reach_x, reach_y)
        x = (p["x"] - view.x) * view.zoom + view.width / 2 + dx
        y = (p["y"] - view.y) * view.zoom + view.height / 2 + dy
        if not (np.isfinite(x + y + p["z"] + s["alpha"]).all() and scale.min() >= 0):
            _refuse(p, s, ids)
        alpha = (s["alpha"].clip(0, 1) * 255 + 0.5).astype(np.int64)
        seen = np.abs(x - view.width / 2) < reach_x + (view.width / 2 + 2)
        seen &= np.abs(y - view.height / 2) < reach_y + (view.height / 2 + 2)
        seen &= s["visible"] & (alpha > 0) & (np.minimum(w, h) > 1e-6)
        if not seen.all():
            at = seen.nonzero()[0]
            if not len(at):
                return
            p, s = p[at], s[at]
            ids, frames, x, y, w, h, alpha = (a.take(at) for a in (ids, frames, x, y, w, h, alpha))
            turn = None if turn is None else turn.take(at)
        tint = s["tint"].astype(np.int64)
        paint = s["fill"].astype(np.int64) << 34 | alpha << 2 | s["flip_x"] << 1 | s["flip_y"]
        paint |= tint[:, 0] << 26 | tint[:, 1] << 18 | tint[:, 2] << 10
        self._emit(p, ids, frames, paint, (x, y, w, h), turn, view, layer, out)

    def _emit(
        self,
        p: Records,
        ids: Ids,
        frames: Words,
        paint: Words,
        boxes: tuple[Floats, Floats, Floats, Floats],
        turn: Words | None,
        view: View,
        layer: int,
        out: DrawList,
    ) -> None:
        x, y, w, h = boxes
        form = frames << 41 if turn is None else frames << 41 | turn
        sized = np.ceil(w - 1e-6).astype(np.int64) << 26 | np.ceil(h - 1e-6).astype(np.int64) << 11
        huge = self._huge(frames, w, h, turn)
        if huge is None:
            slots = self.cache.find(form | sized, paint)
        else:
            slots = np.zeros(len(form), np.int64)
            slots[~huge] = self.cache.find((form | sized)[~huge], paint[~huge])
            for i in huge.nonzero()[0]:
                slots[i] = self._part(int(form[i]), int(paint[i]), (x[i], y[i]), (w[i], h[i]), view)
        cached = self.cache.slots.take(slots)
        width, height = cached["width"], cached["height"]
        if turn is not None:
            w, h = np.where(turn, width, w), np.where(turn, height, h)
        left, top = np.floor(x - w / 2 + NUDGE), np.floor(y - h / 2 + NUDGE)
        if huge is not None:
            left[huge] = top[huge] = 0
        items = out.room(len(slots))
        items["left"] = x0 = np.maximum(left, 0)
        items["top"] = y0 = np.maximum(top, 0)
        items["right"] = x1 = np.minimum(left + width, view.width)
        items["bottom"] = y1 = np.minimum(top + height, view.height)
        items["u"], items["v"], items["slot"], items["z"] = x0 - left, y0 - top, slots, p["z"]
        items["y"] = np.floor((p["y"] + NUDGE).clip(-2e9, 2e9)) if self.y_sort else 0
        items["layer"], items["clipped"], items["rank"] = layer, 0, ids << RANK_BITS
        real = (x1 > x0) & (y1 > y0)
        if real.all():
            out.count += len(items)
        else:
            out.extend(items.compress(real))

    def _huge(
        self, frames: Words, w: Floats, h: Floats, turn: Words | None
    ) -> NDArray[np.bool_] | None:
        """Which sprites would cost too much to render whole, if any."""
        if max(w.max(), h.max()) <= 2048:
            return None
        # Judged by what is in the cache's key, which is all that the compiled twin goes by.
        w, h = np.ceil(w - 1e-6), np.ceil(h - 1e-6)
        longest, area = np.maximum(w, h), w * h
        slant = np.zeros(len(w)) if turn is None else np.abs(COS.take(turn) * SIN.take(turn))
        area += (w * w + h * h) * slant
        huge: NDArray[np.bool_] = (longest > 2048) & (area > LARGEST_AREA) | (
            longest > LARGEST_SIDE
        )
        catalogue = self.cache.catalogue
        for i in (huge & (slant == 0) & (w <= catalogue.width.take(frames))).nonzero()[0]:
            # A large image costs no more than its asset does, but a figure has no pixels yet.
            huge[i] = area[i] > LARGEST_AREA and isinstance(catalogue.pictures[frames[i]], Figure)
        return huge

    def _part(
        self, form: int, paint: int, centre: tuple[Any, Any], size: tuple[Any, Any], view: View
    ) -> int:
        # No sprite of a usual size has a key whose first word has no width.
        # Bytes, because the hashes of numbers collide: -1.0 and -2.0 share one.
        key = form, hash((paint, np.array([centre, size]).tobytes())) & (1 << 59) - 1
        slot = self.cache.get(key)
        if slot is None:
            look = Look.from_key(form, paint)
            picture = self.cache.catalogue.pictures[look.frame]
            assert picture is not None
            part = render_part(picture, look, centre, size, (view.width, view.height))
            slot = self.cache.put(key, part)
        return slot


def _refuse(positions: Records, sprites: Records, ids: Ids) -> None:
    # The sprite first: its size goes into the positions of a repeating one.
    fields = [("Sprite", sprites, name) for name in ("scale", "alpha", "anchor")]
    fields += [("Position", positions, name) for name in ("x", "y", "z", "angle")]
    for owner, records, name in fields:
        values = records[name]
        wrong = ~np.isfinite(values) | ((values < 0) & (name == "scale"))
        if wrong.any():
            at = wrong.nonzero()[0][0]
            raise BadValue(f"entity {ids[at]} cannot be drawn: {owner}.{name} is {values[at]}")
