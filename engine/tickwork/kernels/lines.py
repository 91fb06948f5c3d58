"""Painting the cells of lines. The twin is in render/software/lines.py."""

import numpy as np

from tickwork.kernels.jit import BOOL, ROWS, Array, array, kernel

_ZERO, _HALF, _ONE, _FULL, _TINY = map(np.float32, (0, 0.5, 1, 255, 1e-12))


@kernel(ROWS, ROWS, ROWS, array("f4", 2), BOOL, array("u1", 3))
def cover_cells(
    cell: Array, left: Array, top: Array, segments: Array, smooth: bool, levels: Array
) -> None:
    """Raise the alpha in a cell, with its top left at a pixel, to what a segment gives it."""
    side, full = levels.shape[1], -1
    middle, corner = np.float32(side / 2), np.float32(0.71 * side + 1)
    for i in range(len(cell)):
        if cell[i] == full:
            continue
        x, y, radius, alpha = segments[i, 0], segments[i, 1], segments[i, 2], segments[i, 3]
        dx, dy, growth, gain = segments[i, 4], segments[i, 5], segments[i, 6], segments[i, 7]
        x, y = x - np.float32(left[i]), y - np.float32(top[i])
        inverse, reach = _ONE / max(dx * dx + dy * dy, _TINY), max(radius, radius + growth) + _ONE
        if radius > corner and growth == 0 and gain == 0:  # most cells of a wide line are plain
            px, py = middle - x, middle - y
            share = max(min((px * dx + py * dy) * inverse, _ONE), _ZERO)
            ax, ay = px - dx * share, py - dy * share
            away = np.sqrt(ax * ax + ay * ay)
            if away > radius + corner:
                continue
            if away < radius - corner and alpha == 1:
                levels[cell[i]], full = 255, cell[i]
                continue
        first, stop = max(int(min(y, y + dy) - reach), 0), min(int(max(y, y + dy) + reach), side)
        for row in range(first, stop):
            out, py = levels[cell[i], row], np.float32(row) + _HALF - y
            for column in range(side):  # all of the row, which then is a few vectors
                px = np.float32(column) + _HALF - x
                along = min((px * dx + py * dy) * inverse, _ONE)
                share = max(along, _ZERO)
                ax, ay, r = px - dx * share, py - dy * share, radius + growth * share
                depth = r - np.sqrt(ax * ax + ay * ay)
                cover = min(min(depth + _HALF, r + r), _ONE) if smooth else np.float32(depth >= 0)
                level = max(cover, _ZERO) * max(alpha + gain * along, _ZERO) * _FULL + _HALF
                out[column] = max(out[column], np.uint8(np.int32(level)))


@kernel(array("u1", 2), array("u4"), array("u4"), array("u4", 2))
def colour_cells(alpha: Array, red_blue: Array, alpha_green: Array, pixels: Array) -> None:
    """Multiply each cell's colour, given as two pairs of channels, by each pixel's alpha."""
    for cell in range(len(alpha)):
        low, high, levels, out = red_blue[cell], alpha_green[cell], alpha[cell], pixels[cell]
        for i in range(len(levels)):
            a, b = np.uint32(levels[i] * low + 0xFF00FF), np.uint32(levels[i] * high + 0xFF00FF)
            out[i] = a >> 8 & 0xFF00FF | b & 0xFF00FF00
