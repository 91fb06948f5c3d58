"""Lines in software: each cell is a small image, which is kept for as long as it stays the same."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.components.sprite import MULTIPLY
from tickwork.core.arrays import runs, words
from tickwork.ecs.pool import Records, Rows
from tickwork.kernels import Kernels
from tickwork.kernels.layout import MIX_A, MIX_B
from tickwork.render.camera import View
from tickwork.render.line_cells import Cells, cells_of
from tickwork.render.lines import Lines
from tickwork.render.software.cache import ImageCache, Words
from tickwork.render.software.draw_list import DrawList
from tickwork.render.software.image_pool import ImagePool

_SIDE = 16
_BLOCK = 4
"""NumPy paints a segment in squares of this side, to pass over most of its cell."""
_AT_ONCE = 2048
"""Blocks: few enough to stay in the processor's cache."""
_CENTRES = np.arange(_BLOCK, dtype=np.float32) + np.float32(0.5)
_PLACES = (np.arange(_BLOCK)[:, None] * _SIDE + np.arange(_BLOCK))[:, :, None]

Levels = NDArray[np.uint8]


class LinePainter:
    """Gives lines their items. A changed cell gets another slot, which is what marks it dirty."""

    def __init__(self, cache: ImageCache, kernels: Kernels) -> None:
        self._images, self._kernels = ImagePool(cache, _SIDE), kernels
        self._smooth = not cache.pixel_art

    def start(self) -> None:
        """Call before each frame."""
        self._images.start()

    def add(self, lines: Lines, view: View, layer: int, out: DrawList) -> None:
        """Append an item for each cell in view."""
        cells = cells_of(lines, view, _SIDE, smooth=self._smooth)
        if not (count := len(cells.line)):
            return
        records = lines.lines.take(cells.line)
        numbers, new = self._images.claim(_marks(cells, records))
        if len(new):
            fresh = records.take(new)
            pixels = _coloured(self._levels(cells, new), fresh, self._kernels.compiled)
            self._images.fill(numbers.take(new), pixels, fresh["blend"])
        start, items = out.count, out.room(count)
        words(items)[...] = 0
        items["left"], items["right"] = cells.left, np.minimum(cells.left + _SIDE, view.width)
        items["top"], items["bottom"] = cells.top, np.minimum(cells.top + _SIDE, view.height)
        items["slot"], items["layer"] = self._images.slots.take(numbers), layer
        for name in ("z", "y", "rank"):
            items[name] = records[name]
        out.count += count
        if lines.clip is not None:
            out.clip(start, *lines.clip.take(cells.line, axis=1))

    def _levels(self, cells: Cells, wanted: Rows) -> Levels:
        """The alpha of each pixel of some cells."""
        cell, at = runs(cells.starts.take(wanted), np.diff(cells.starts).take(wanted))
        left, top = (side.take(wanted).take(cell) for side in (cells.left, cells.top))
        segments = cells.segments.take(cells.members.take(at), axis=0)
        levels = np.zeros((len(wanted), _SIDE, _SIDE), np.uint8)
        cover = self._kernels.compiled.cover_cells if self._kernels.compiled else _cover_cells
        cover(cell, left, top, segments, self._smooth, levels)
        return levels


def _mixed(marks: Any, *columns: Any) -> Words:
    for column in columns:
        marks = (marks ^ column) * MIX_A + MIX_B
        marks ^= marks >> 32 & 0xFFFFFFFF
    mixed: Words = marks
    return mixed


def _marks(cells: Cells, records: Records) -> Words:
    """A hash of all that decides each cell's pixels."""
    of_segments = _mixed(0, *cells.segments.view(np.int64).T, 0)
    sums = np.add.reduceat(of_segments.take(cells.members), cells.starts[:-1])
    paint = records.view(np.int32).reshape(len(records), -1)[:, -1]  # its colour and blend
    return _mixed(sums, cells.left << 16 | cells.top, paint)


def _coloured(levels: Levels, records: Records, compiled: Any) -> NDArray[np.uint32]:
    """Premultiplied pixels, two channels at a time."""
    alpha = levels.reshape(len(levels), -1)
    colour, multiplies = records["colour"].astype(np.uint32), records["blend"] == MULTIPLY
    colour[multiplies] ^= 255
    pairs = colour[:, 0] << 16 | colour[:, 2], 255 << 16 | colour[:, 1]
    pixels = np.empty(alpha.shape, np.uint32)
    if compiled:
        compiled.colour_cells(alpha, *pairs, pixels)
    else:
        low, high = (alpha * pair[:, None] + 0xFF00FF for pair in pairs)
        np.bitwise_or(low >> 8 & 0xFF00FF, high & 0xFF00FF00, out=pixels)
    # Laid over white, as SDL needs it.
    pixels[multiplies] = ~pixels[multiplies] | 0xFF000000
    return pixels


def _cover_cells(
    cell: Rows, left: Rows, top: Rows, segments: NDArray[np.float32], smooth: bool, levels: Levels
) -> None:
    """The twin of `kernels.lines.cover_cells`."""
    values = segments.T.copy()
    values[:2] -= np.array([left, top], np.float32)
    reach = np.maximum(values[2], values[2] + values[6]) + 0.51
    pair, row = runs(*_blocks(values[1], values[5], reach))
    strip, column = runs(*(each.take(pair) for each in _blocks(values[0], values[4], reach)))
    pair, row, column = pair.take(strip), row.take(strip) * _BLOCK, column * _BLOCK
    corners = (cell.take(pair) * _SIDE + row) * _SIDE + column
    for start in range(0, len(pair), _AT_ONCE):
        part = slice(start, start + _AT_ONCE)
        x, y, radius, alpha, dx, dy, growth, gain = values.take(pair[part], axis=1)
        px = column[part].astype(np.float32) + _CENTRES[:, None] - x
        py = row[part].astype(np.float32) + _CENTRES[:, None, None] - y
        along = np.minimum((px * dx + py * dy) * (1 / np.maximum(dx * dx + dy * dy, 1e-12)), 1)
        share = np.maximum(along, 0)
        ax, ay, r = px - dx * share, py - dy * share, radius + growth * share
        depth = r - np.sqrt(ax * ax + ay * ay)
        cover = np.minimum(depth + 0.5, r + r).clip(0, 1) if smooth else depth >= 0
        level = (cover * np.maximum(alpha + gain * along, 0) * 255 + 0.5).astype(np.uint8)
        np.maximum.at(levels.reshape(-1), (corners[part] + _PLACES).reshape(-1), level.reshape(-1))


def _blocks(start: Any, change: Any, reach: Any) -> tuple[Rows, Rows]:
    """The first block that each segment reaches along one axis, and how many."""
    low, high = np.minimum(start, start + change) - reach, np.maximum(start, start + change) + reach
    first, stop = (
        (edge / _BLOCK).clip(0, _SIDE // _BLOCK).astype(np.intp) for edge in (low, high + _BLOCK)
    )
    return first, stop - first
