"""From a batch's records to instances, leaving out what cannot be seen."""

import sys
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tickwork.components.sprite import ADD, MULTIPLY, scales
from tickwork.kernels.instance import (
    ADDS,
    ANCHORED,
    CLIPPED,
    CRISP,
    FILLED,
    FLIP_X,
    FLIP_Y,
    MULTIPLIES,
    SHAPED,
    TILED,
)
from tickwork.kernels.layout import sorting_y
from tickwork.render.backend import Setup
from tickwork.render.batch import Batch, refuse
from tickwork.render.gpu.atlas import Atlas
from tickwork.render.gpu.instances import Instances

_Arrays = list[NDArray[Any]]


class Window(NamedTuple):
    """The part of the world to pack: its centre, and how far it reaches each way."""

    x: float
    y: float
    reach_x: float = sys.float_info.max
    reach_y: float = sys.float_info.max


class Packer:
    """Appends batches to instances, and tells the atlas which frames they use."""

    def __init__(self, setup: Setup, atlas: Atlas) -> None:
        self._frame_table, self._kernels = setup.frame_table, setup.kernels
        self._y_sort, self._atlas = setup.y_sort, atlas
        self._numbered = np.zeros(1, np.int32), np.full(1, 2**31 - 1, np.int32)

    def pack(self, batch: Batch, window: Window, out: Instances) -> slice:
        """Append what shows, and return where it went."""
        flags = CRISP * batch.crisp | TILED * (batch.tiled is True)
        flags |= CLIPPED * (batch.clip is not None) | SHAPED * (batch.effects is not None)
        room = out.room(len(batch.rows))
        made = self._compiled(batch, window, flags, room) if self._kernels.compiled else None
        at = out.added(*(made or self._in_numpy(batch, window, flags, room)))
        picked = out.picked[at]
        if isinstance(batch.sort_y, np.ndarray):
            out.levels[at] = batch.sort_y.take(picked)
        elif batch.sort_y is not None or not self._y_sort:
            out.levels[at] = batch.sort_y or 0
        if isinstance(batch.tiled, np.ndarray):
            out.core[at, 2] |= batch.tiled.take(picked) * np.uint32(TILED)
        if batch.clip is not None:
            sides = batch.clip[:, picked].T if isinstance(batch.clip, np.ndarray) else batch.clip
            out.extra.view(np.uint16)[at, 4:] = np.clip(sides, 0, 0xFFFF)
        if batch.effects is not None:
            amounts = np.nan_to_num(batch.effects["amount"].take(picked)).clip(0, 1)
            out.shape.view(np.float32)[at, 3] = amounts
        return at

    def _compiled(
        self, batch: Batch, window: Window, flags: int, room: _Arrays
    ) -> tuple[int, int] | None:
        """How many there are, and all their flags. None if a value is wrong or an image is new."""
        frame_table, rows, loops = self._frame_table, batch.rows, self._kernels.packing
        frame_table.refresh()  # the loop indexes its tables unchecked
        looks = rows if batch.looks is None else batch.looks.take(rows)
        shared = (
            *(batch.positions, batch.sprites),
            *(self._numbered if batch.numbered else (frame_table.first, frame_table.count)),
            *(frame_table.width, frame_table.height, *window, flags, self._atlas.fit()),
        )

        def pack(part: slice) -> tuple[int, int, int]:
            into = [array[part] for array in room]
            return part.start, *loops.pack(rows[part], looks[part], *shared, *into)

        count = 0
        for start, made, more in self._kernels.workers.split(len(rows), pack):
            if made < 0:
                return None
            if start != count:  # close the gap that culling left
                for array in room:
                    array[count : count + made] = array[start : start + made]
            count, flags = count + made, flags | more
        return count, flags

    def _in_numpy(self, batch: Batch, window: Window, flags: int, room: _Arrays) -> tuple[int, int]:
        frame_table, rows, (p, s, ids) = self._frame_table, batch.rows, batch.pick()
        frames = s["frame"] if batch.numbered else frame_table.numbers(s, ids)
        with np.errstate(invalid="ignore", over="ignore"):
            x, y, angle = p["x"] - window.x, p["y"] - window.y, p["angle"].copy()
            (wide, tall), alpha = scales(s), s["alpha"].copy()
            least = np.minimum(wide, tall)
            ax, ay = s["anchor"][:, 0].copy(), s["anchor"][:, 1].copy()
            total = sum(each.sum() for each in (x, y, p["z"], angle, wide, tall, alpha, ax, ay))
            if not (np.isfinite(total) and least.min() >= 0):
                refuse(p, s, ids)
            seen = s["visible"] & (alpha > 0) & (least > 0)
            out = ((np.abs(x) > window.reach_x) | (np.abs(y) > window.reach_y)).nonzero()[0]
            if len(out):
                size = (
                    frame_table.width.take(frames[out]) * (np.abs(ax[out] - 0.5) + 0.5) * wide[out]
                )
                size += (
                    frame_table.height.take(frames[out]) * (np.abs(ay[out] - 0.5) + 0.5) * tall[out]
                )
                near = np.abs(x[out]) <= window.reach_x + size
                seen[out] &= near & (np.abs(y[out]) <= window.reach_y + size)
            if not seen.all():
                at = seen.nonzero()[0]
                p, s, rows, frames = p.take(at), s.take(at), rows.take(at), frames.take(at)
                x, y, angle, wide, tall = (each.take(at) for each in (x, y, angle, wide, tall))
                alpha, ax, ay = alpha.take(at), ax.take(at), ay.take(at)
            core, shape, extra, depths, levels, picked = (array[: len(p)] for array in room)
            own = frames.astype(np.uint32) | np.uint32(flags)
            own |= s["flip_x"] * np.uint32(FLIP_X) | s["flip_y"] * np.uint32(FLIP_Y)
            if (shaped := (wide != 1) | (tall != 1) | (angle != 0)).any() or flags & SHAPED:
                own |= shaped * np.uint32(SHAPED)
                floats = shape.view(np.float32)
                floats[:, 0], floats[:, 1] = wide, tall
                floats[:, 2] = angle - 360 * np.rint(angle * (1 / 360))
            if (anchored := (ax != 0.5) | (ay != 0.5)).any():
                own |= anchored * np.uint32(ANCHORED)
                extra.view(np.float32)[:, 0], extra.view(np.float32)[:, 1] = ax, ay
            core.view(np.float32)[:, 0], core.view(np.float32)[:, 1] = x, y
        colours = core.view(np.uint8)[:, 12:]
        for channel in range(3):
            colours[:, channel] = s["tint"][:, channel]
        colours[:, 3] = np.minimum(alpha, 1) * 255 + 0.5
        if len(at := s["fill"].nonzero()[0]):
            own[at] |= np.uint32(FILLED)
            colours[at, :3] = s["fill"].take(at).view(np.uint8).reshape(-1, 4)[:, 2::-1]
        if np.count_nonzero(blend := s["blend"]):
            own |= (blend == ADD) * np.uint32(ADDS) | (blend == MULTIPLY) * np.uint32(MULTIPLIES)
        core[:, 2], depths[:], levels[:], picked[:] = own, p["z"], sorting_y(p["y"]), rows
        self._atlas.fit()[frames] = True
        return len(p), flags | int(np.bitwise_or.reduce(own))
