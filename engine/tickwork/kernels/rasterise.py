"""One row of a `TRANSFORM`, for what the bilinear sampler does not do: shapes and pixel art.

Each writes the premultiplied pixels from `start` to `stop`. They are the compiled twins of
content/coverage.py and of the pygame calls in render/software/looks.py.
"""

import math
from typing import Any

import numba
import numpy as np
from numba.extending import intrinsic

from tickwork.content.coverage import TIE
from tickwork.kernels.jit import INT, Array, inlined
from tickwork.kernels.layout import BOX, COS, IMAGE, SIN, TURNS

Axis = tuple[float, float, float, float, float]
"""As kernels/sample.py has it."""

_F = np.float32
UNROUNDED = np.array(
    [[f(turn / 4 * 0.01745329251994329) for f in (math.cos, math.sin)] for turn in range(TURNS)]
)
"""The cosine and sine of each turn to the last bit of pygame's, since it truncates them."""


def _reader(kind: Any) -> Any:
    def generate(context: Any, build: Any, signature: Any, arguments: Any) -> Any:
        return build.load(build.inttoptr(arguments[0], context.get_value_type(kind).as_pointer()))

    def read(context: Any, address: Any) -> Any:
        return kind(INT), generate

    return intrinsic(read)


_pixel_at, _float_at = _reader(numba.uint32), _reader(numba.float64)


@inlined
def _faded(colour: int, cover: Any) -> Any:
    """A premultiplied pixel. Above its ARGB the colour has the sprite's alpha."""
    own = np.uint32(np.int32(cover * _F(colour >> 24 & 255) + _F(0.5)))
    alpha = np.uint32(own * np.uint32(colour >> 32) + 255) >> 8
    even = np.uint32(np.uint32((colour & 0xFF00FF) + 0x10001) * alpha) >> 8 & 0xFF00FF
    return even | np.uint32(np.uint32((colour >> 8 & 255) + 0x1000001) * alpha) & 0xFF00FF00


@inlined
def _unit(value: Any) -> Any:
    value = value if value > _F(0) else _F(0)
    return value if value < _F(1) else _F(1)


@inlined
def _shade(depth: Any, outline: Any, smooth: bool) -> Any:
    if not smooth:
        return _F((depth >= -TIE) & ((outline == 0) | (depth < max(outline, _F(1)) - TIE)))
    hole = _unit(depth + _F(0.5) - outline) if outline > 0 else _F(0)
    return _unit(depth + _F(0.5)) - hole


@inlined
def _outline(t: Any) -> Any:
    return _F(t.outline * min(t.w / t.columns, t.h / t.rows))


@inlined
def _disc(a: Any, b: Any, radius: Any, outline: Any, smooth: bool) -> Any:
    """The cover at a point, in radii from the centre."""
    return _shade((_F(1) - np.sqrt(a * a + b * b)) * radius, outline, smooth)


@inlined
def round_or_square(t: Any, across: Axis, down: Axis, start: int, stop: int, out: Array) -> None:
    """A disc or a box, with a smooth edge."""
    a0, da, b0, db = _F(across[0]), _F(across[1]), _F(down[0]), _F(down[1])
    colour, outline, radius = t.colour, _outline(t), _F(min(t.w, t.h) / 2)
    if t.kind == BOX:
        wide, tall = _F(across[2]), _F(down[2])
        for i in range(stop - start):
            x = _F(np.int32(start + i))
            out[i] = _faded(colour, _unit(wide - abs(a0 + da * x)) * _unit(tall - abs(b0 + db * x)))
        return
    wide, tall = _F(2 / t.w), _F(2 / t.h)
    for i in range(stop - start):
        x = _F(np.int32(start + i))
        cover = _disc((a0 + da * x) * wide, (b0 + db * x) * tall, radius, outline, True)
        out[i] = _faded(colour, cover)


@inlined
def nearest(t: Any, y: int, start: int, stop: int, out: Array) -> None:
    """An image, a box or a disc as pixel art: scaled and then turned, with pygame's own sums."""
    cos, sin, w, h = COS[t.turn], SIN[t.turn], t.w, t.h
    a, b, da, db = 0.0, 0.0, cos, sin
    whole = t.form >> 11 & 0x7FFF != 0  # or it is the visible part of something vast
    if whole and t.turn % (TURNS // 4):
        cos, sin = UNROUNDED[t.turn, 0], UNROUNDED[t.turn, 1]
        far, middle = (t.width - 1) << 15, t.height // 2 - y
        da, db = int(cos * 65536) / 65536, int(sin * 65536) / 65536
        a = w / 2 - int(cos * far) / 65536 - db * middle
        b = h / 2 - int(-sin * far) / 65536 - da * middle
    else:
        a = w / 2 + (0.5 - t.x) * cos + (y + 0.5 - t.y) * sin
        b = h / 2 - (0.5 - t.x) * sin + (y + 0.5 - t.y) * cos
    columns, rows, paint, kind, address = t.columns, t.rows, t.paint, t.kind, t.address
    across, down, half = columns / w, rows / h, 0.0
    if whole:
        across, down, half = int(across * 65536) / 65536, int(down * 65536) / 65536, 0.5
    colour, outline, radius = t.colour, _outline(t), _F(min(w, h) / 2)
    for x in range(start, stop):
        u, v, pixel = a + da * x, b - db * x, 0
        if (u >= 0) & (u < w) & (v >= 0) & (v < h):
            if whole:
                u, v = np.floor(u) + half, np.floor(v) + half
            if kind == IMAGE:
                column, row = min(int(u * across), columns - 1), min(int(v * down), rows - 1)
                column = columns - 1 - column if paint & 2 else column
                row = rows - 1 - row if paint & 1 else row
                pixel = _pixel_at(address + 4 * (row * columns + column))
            elif kind == BOX or _disc(_F(2 * u / w - 1), _F(2 * v / h - 1), radius, outline, False):
                pixel = _faded(colour, _F(1))
        out[np.uintp(x - start)] = pixel


@inlined
def corner(t: Any, number: int) -> tuple[float, float]:
    """One corner of a polygon from its centre, stretched, flipped and turned."""
    x = _float_at(t.address + 16 * number) * (-t.w if t.paint & 2 else t.w) / t.columns
    y = _float_at(t.address + 16 * number + 8) * (-t.h if t.paint & 1 else t.h) / t.rows
    return x * COS[t.turn] - y * SIN[t.turn], x * SIN[t.turn] + y * COS[t.turn]


@inlined
def polygon(t: Any, corners: Array, y: int, start: int, stop: int, out: Array, near: Array) -> None:
    """A polygon whose corners are at these pixels. Only pixels near an edge are measured."""
    outline, smooth, colour, bleed = _outline(t), t.smooth != 0, t.colour, t.bleed
    reach, count = max(outline, 1) + 0.5, stop - start
    for i in range(count):
        out[i], near[i] = 0, np.inf
    bx, by = corners[-1, 0], corners[-1, 1] - y
    for k in range(len(corners)):
        ax, ay, bx, by = bx, by, corners[k, 0], corners[k, 1] - y
        if not (min(ay, by) < reach and max(ay, by) > -reach):
            continue
        dx, dy, low, high = bx - ax, by - ay, 0.0, 1.0
        crossing = ax - ay / dy * dx
        if (ay > 0) != (by > 0) and crossing <= stop - 1:
            out[np.uintp(math.ceil(max(crossing, start)) - start)] ^= 1
        if dy != 0:
            low = min(max((-reach - ay) / dy, 0.0), 1.0)
            high = min(max((reach - ay) / dy, 0.0), 1.0)
        west, east = min(ax + low * dx, ax + high * dx), max(ax + low * dx, ax + high * dx)
        inverse = 1 / (dx * dx + dy * dy + 1e-30)
        for x in range(within(west - reach, start, stop), within(east + reach + 1, start, stop)):
            share = min(max(((x - ax) * dx - ay * dy) * inverse, 0.0), 1.0)
            squared = (x - ax - share * dx) ** 2 + (ay + share * dy) ** 2
            near[np.uintp(x - start)] = min(near[np.uintp(x - start)], squared)
    inside = np.uint32(0)
    for i in range(count):
        out[i] = inside = np.uint32(inside ^ out[i])
    gain, shift = (_F(1), _F(0)) if bleed < 0 else (_F(2), _F(2 * bleed + 0.5 * smooth))
    for i in range(count):
        depth = np.sqrt(near[i]) * (gain if out[i] else -gain) + shift
        out[i] = _faded(colour, _shade(depth, outline, smooth))


@inlined
def within(value: float, low: int, high: int) -> int:
    """A whole number in a range, whatever the value."""
    return int(value if value < high else high) if value > low else low
