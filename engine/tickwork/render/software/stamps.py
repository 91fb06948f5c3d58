"""Measuring sprites and finding their cached images: all of placing but the position."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.components.sprite import scales
from tickwork.content.primitive import Primitive
from tickwork.core.arrays import Floats
from tickwork.ecs.pool import Ids, Records
from tickwork.kernels import Kernels
from tickwork.kernels.layout import (
    COS,
    LARGEST_AREA,
    LARGEST_SIDE,
    NUDGE,
    ROUNDED,
    SIN,
    SLACK,
    SMALL,
    TURNS,
)
from tickwork.render.batch import refuse
from tickwork.render.camera import View
from tickwork.render.software.cache import ImageCache, Words
from tickwork.render.software.direct import DirectLooks
from tickwork.render.software.looks import Look, render_part

Stamps = NDArray[np.float64]
"""Five rows, with a column for each sprite: x and y offset, width, height and slot.

A sprite's corner on the screen is `floor((position - camera) * zoom + offset)`. One that is off the
screen is not rendered: its slot is -1, and its box is large enough to hold whatever it would show.
"""


class Stamper:
    """Makes stamps. One lasts while its sprite, its angle, the zoom and the cache's slots do."""

    def __init__(self, cache: ImageCache, kernels: Kernels) -> None:
        self.cache, self._kernels = cache, kernels
        self.direct = DirectLooks(cache, kernels)

    def stamp(
        self, p: Records, s: Records, ids: Ids, view: View, *, numbered: bool
    ) -> tuple[Stamps, bool]:
        """The stamps, and whether they still hold once the sprites or the camera have moved."""
        frame_table = self.cache.frame_table
        frames = (s["frame"] if numbered else frame_table.numbers(s, ids)).astype(np.int64)
        w, h = scales(s)
        w = frame_table.width.take(frames) * (w * view.zoom)
        h = frame_table.height.take(frames) * (h * view.zoom)
        least = np.minimum(w, h)
        dx, dy = (0.5 - s["anchor"][:, 0]) * w, (0.5 - s["anchor"][:, 1]) * h
        np.negative(dx, out=dx, where=s["flip_x"])
        np.negative(dy, out=dy, where=s["flip_y"])
        reach_x, reach_y, turn = w / 2, h / 2, None
        if np.count_nonzero(angle := p["angle"]):
            steps = np.where(
                np.maximum(w, h) <= SMALL, 4 * np.floor(angle + 0.5), np.floor(4 * angle + 0.5)
            )
            turn = steps.astype(np.int64) % TURNS
            cos, sin = COS.take(turn), SIN.take(turn)
            dx, dy = dx * cos - dy * sin + 0 * angle, dx * sin + dy * cos
            reach_x = np.where(angle != 0, (w + h) / 2, reach_x)
            reach_y = np.where(angle != 0, reach_x, reach_y)
        x, y = (p["x"] - view.x) * view.zoom + dx, (p["y"] - view.y) * view.zoom + dy
        if not (np.isfinite(x + y + p["z"] + s["alpha"]).all() and least.min() >= 0):
            refuse(p, s, ids)
        alpha = (np.minimum(s["alpha"], 1) * 255 + 0.5).astype(np.int64)
        visible = s["visible"] & (s["alpha"] > 0) & (alpha > 0) & (least > SLACK)
        seen = np.abs(x) < reach_x + (view.width / 2 + 2)
        seen &= visible & (np.abs(y) < reach_y + (view.height / 2 + 2))
        tint = s["tint"].astype(np.int64)
        paint = s["fill"].astype(np.int64) << 34 | alpha << 2 | s["flip_x"] << 1 | s["flip_y"]
        paint |= tint[:, 0] << 26 | tint[:, 1] << 18 | tint[:, 2] << 10
        paint |= s["blend"].astype(np.int64) << 59
        if view.zoom % 1:
            paint |= ROUNDED
        stamps = np.empty((5, len(p)))
        at: Any = slice(None)
        if not seen.all():
            stamps[:2] = dx - reach_x + (view.width / 2 - 2), dy - reach_y + (view.height / 2 - 2)
            stamps[2:4] = np.where(visible, (2 * reach_x + 6, 2 * reach_y + 6), 0)
            stamps[4] = -1
            at = seen.nonzero()[0]
            if not len(at):
                return stamps, True
            frames, paint, x, y, dx, dy, w, h = (a[at] for a in (frames, paint, x, y, dx, dy, w, h))
            turn = None if turn is None else turn[at]
        (slots, width, height), huge = self._slots(frames, paint, (x, y, w, h), turn, view)
        if turn is not None or view.zoom % 1:
            centred = width >= w + 1.5 if turn is None else (width >= w + 1.5) | (turn != 0)
            w, h = np.where(centred, width, w), np.where(centred, height, h)
        dx, dy = dx - w / 2 + (view.width / 2 + NUDGE), dy - h / 2 + (view.height / 2 + NUDGE)
        if huge is not None:  # rendered as a whole screen, so its corner is the screen's
            dx[huge] = (view.x - p["x"][at][huge]) * view.zoom
            dy[huge] = (view.y - p["y"][at][huge]) * view.zoom
        for row, values in zip(stamps, (dx, dy, width, height, slots), strict=True):
            row[at] = values
        return stamps, huge is None or not huge.any()

    def _slots(
        self,
        frames: Words,
        paint: Words,
        boxes: tuple[Floats, Floats, Floats, Floats],
        turn: Words | None,
        view: View,
    ) -> tuple[Any, NDArray[np.bool_] | None]:
        """Rows of slots, widths and heights, and which are huge."""
        x, y, w, h = boxes
        form = frames << 41 if turn is None else frames << 41 | turn
        sized = (
            np.ceil(w - SLACK).astype(np.int64) << 26 | np.ceil(h - SLACK).astype(np.int64) << 11
        )
        huge = self._huge(frames, w, h, turn)
        find = self.cache.find
        if huge is None:
            return find(form | sized, paint), None
        slots = np.tile([[0], [view.width], [view.height]], len(form))
        slots[:, ~huge] = find((form | sized)[~huge], paint[~huge])
        for i in huge.nonzero()[0]:
            centre = x[i] + view.width / 2, y[i] + view.height / 2
            slots[0, i] = self._part(int(form[i]), int(paint[i]), centre, (w[i], h[i]), view)
        return slots, huge

    def _huge(
        self, frames: Words, w: Floats, h: Floats, turn: Words | None
    ) -> NDArray[np.bool_] | None:
        """Which sprites would cost too much to render whole, if any."""
        if max(w.max(), h.max()) <= 2048:
            return None
        # Judged by what is in the cache's key, which is all that the compiled twin goes by.
        w, h = np.ceil(w - SLACK), np.ceil(h - SLACK)
        longest, area = np.maximum(w, h), w * h
        slant = np.zeros(len(w)) if turn is None else np.abs(COS.take(turn) * SIN.take(turn))
        area += (w * w + h * h) * slant
        huge: NDArray[np.bool_] = (longest > 2048) & (area > LARGEST_AREA) | (
            longest > LARGEST_SIDE
        )
        frame_table = self.cache.frame_table
        for i in (huge & (slant == 0) & (w <= frame_table.width.take(frames))).nonzero()[0]:
            # A large image costs no more than its asset does, but a figure has no pixels yet.
            huge[i] = area[i] > LARGEST_AREA and isinstance(
                frame_table.pictures[frames[i]], Primitive
            )
        return huge

    def _part(
        self, form: int, paint: int, centre: tuple[Any, Any], size: tuple[Any, Any], view: View
    ) -> int:
        # No sprite of a usual size has a key whose first word has no width.
        # Bytes, because the hashes of numbers collide: -1.0 and -2.0 share one.
        mark = hash((paint, np.array([centre, size]).tobytes())) & (1 << 59) - 1
        key = form, mark | paint >> 59 << 59
        slot = self.cache.get(key)
        if slot is None and self._kernels.compiled:
            return self.direct.part(
                key, paint, np.array([*centre, *size]), (view.width, view.height)
            )
        if slot is None:
            look = Look.from_key(form, paint)
            picture = self.cache.frame_table.pictures[look.frame]
            assert picture is not None
            screen = view.width, view.height
            part = render_part(
                picture,
                look,
                centre,
                size,
                screen,
                self.cache.mipmap,
                pixel_art=self.cache.pixel_art,
            )
            slot = self.cache.put(key, part)
        return slot
