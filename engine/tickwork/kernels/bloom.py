"""The compiled twin of render/effects/bloom.py. A cell is four levels of 16 bits, in one word."""

import numba
import numpy as np

from tickwork.kernels.jit import FLOAT, INT, Array, array, bytes_at, inlined, kernel

_U16, _U64, _CELLS = np.uint16, np.uint64, array("u8", 2)
_BYTES, _QUARTERS = _U64(0x00FF00FF00FF00FF), _U64(0x3FFF3FFF3FFF3FFF)


@inlined
def _times(a: np.uint16, b: np.uint16) -> np.uint16:
    """Of two levels to 255, as SDL rounds it."""
    return _U16(_U16(_U16(a * b) + _U16(255)) >> _U16(8))


@inlined
def _quarter(total: np.uint64) -> np.uint64:
    return total >> _U64(2) & _QUARTERS


@kernel(INT, INT, INT, INT, _CELLS)
def bright_parts(picture: int, pitch: int, width: int, height: int, out: Array) -> None:
    """Write 16 times the mean fourth power in each cell, which is at most 16 pixels a side."""
    rows, columns = out.shape
    sums, shares = np.empty(4 * width, _U16), np.empty(4 * columns, np.float32)
    cuts = np.arange(columns + 1) * width // columns
    for x in range(len(shares)):
        shares[x] = 16 / (cuts[x // 4 + 1] - cuts[x // 4])
    pixels = sums.view(_U64)
    for row in range(rows):
        top, bottom = row * height // rows, (row + 1) * height // rows
        sums[:] = 0
        for y in range(top, bottom):
            line = numba.carray(bytes_at(picture + y * pitch), 4 * width)
            for x in range(len(line)):
                square = _times(_U16(line[x]), _U16(line[x]))
                sums[x] += _times(square, square)
        cells, part = out[row], np.float32(1 / (bottom - top))
        for column in range(columns):
            total, at = _U64(0), _U64(cuts[column])
            while at < _U64(cuts[column + 1]):
                total += pixels[at]
                at += _U64(1)
            cells[column] = total
        levels = cells.view(_U16)
        for x in range(len(levels)):
            levels[x] = np.int32(np.float32(levels[x]) * shares[x] * part)


@kernel(_CELLS, _CELLS)
def halve_cells(cells: Array, out: Array) -> None:
    """The mean of each four."""
    for y in range(len(out)):
        upper, lower, target = cells[2 * y], cells[min(2 * y + 1, len(cells) - 1)], out[y]
        for x in range(len(target)):
            left, right = _U64(2 * x), _U64(min(2 * x + 1, len(upper) - 1))
            target[x] = _quarter(upper[left] + upper[right] + lower[left] + lower[right])


@kernel(_CELLS, _CELLS)
def blur_cells(cells: Array, coarser: Array) -> None:
    """Add a coarser level, unless that is empty, and blur."""
    height, width = cells.shape
    wide = np.empty((len(coarser), width), _U64)
    for y in range(len(coarser)):
        line, target = coarser[y], wide[y]
        for x in range(width):
            other = line[_U64(min(max((x >> 1) - 1 + 2 * (x & 1), 0), len(line) - 1))]
            target[x] = _quarter(_U64(3) * line[_U64(x >> 1)] + other)
    sums, rows = cells.copy(), np.empty(width + 2, _U64)
    for y in range(height if len(coarser) else 0):
        near, far = wide[y // 2], wide[min(max(y // 2 - 1 + 2 * (y % 2), 0), len(wide) - 1)]
        target = sums[y]
        for x in range(width):
            target[x] += _quarter(_U64(3) * near[x] + far[x])
    middle, right = rows[1:], rows[2:]
    for y in range(height):
        above, own, below = sums[max(y - 1, 0)], sums[y], sums[min(y + 1, height - 1)]
        for x in range(width):
            middle[x] = _quarter(above[x] + below[x] + own[x] + own[x])
        rows[0], rows[-1], target = rows[1], rows[-2], cells[y]
        for x in range(width):
            target[x] = _quarter(rows[x] + right[x] + middle[x] + middle[x])


@inlined
def _between(at: int, length: int, cells: int) -> tuple[int, int]:
    """The last cell whose centre a pixel has passed, and the next one's weight, to 256."""
    place = min(max(((2 * at + 1) * cells * 128) // length - 128, 0), 256 * (cells - 1))
    return place >> 8, place & 255


@kernel(array("u1"), array("u2"), array("u2"), INT)
def _screen(line: Array, upper: Array, lower: Array, weight: int) -> None:
    near, far = _U16(256 - weight), _U16(weight)
    for x in range(len(line)):
        own = _U16(line[x])
        level = _U16(_U16(_U16(upper[x] * near) + _U16(lower[x] * far) + _U16(128)) >> _U16(8))
        line[x] = own + level - _times(level, own)


@kernel(INT, INT, INT, INT, _CELLS, FLOAT)
def add_glow(picture: int, pitch: int, width: int, height: int, glow: Array, gain: float) -> None:
    """Enlarge the cells smoothly, and screen them over the picture."""
    rows, columns = glow.shape
    lefts, shares = np.empty(width, np.uint32), np.empty(width, _U64)
    for x in range(width):
        lefts[x], shares[x] = _between(x, width, columns)
    wide, cells, made = np.empty((2, 4 * width), _U16), np.zeros(columns + 1, _U64), -1
    levels, factor = cells.view(_U16), np.float32(gain)
    for y in range(height):
        above, weight = _between(y, height, rows)
        below = min(above + 1, rows - 1)
        while made < below:
            made += 1
            given, pixels = glow[made].view(_U16), wide[made % 2].view(_U64)
            for x in range(len(given)):
                levels[x] = np.minimum(np.int32(given[x] * factor + np.float32(0.5)), np.int32(255))
            for x in range(width):
                first, second = cells[lefts[x]], cells[lefts[x] + _U64(1)]
                pixels[x] = ((first << _U64(8)) + (second - first) * shares[x]) >> _U64(8) & _BYTES
        line = numba.carray(bytes_at(picture + y * pitch), 4 * width)
        _screen(line, wide[above % 2], wide[below % 2], weight)
