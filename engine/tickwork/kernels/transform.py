"""Painting a look straight from its source: turned, scaled, flipped and tinted on the way.

A pixel depends only on its place in the look. So any part can be painted alone, and a look that is
baked, by painting it on nothing, is the same to the bit.
"""

import math
from typing import Any

import numpy as np

from tickwork.kernels.blend import blend_row
from tickwork.kernels.jit import BOOL, INT, LONGS, ROWS, Array, array, inlined, kernel
from tickwork.kernels.layout import (
    BLEED,
    COS,
    DISC,
    IMAGE,
    LANES,
    LEAST_ABUTTING,
    MIX_A,
    MIX_B,
    POLYGON,
    ROUNDED,
    SIN,
    SOURCE,
    TRANSFORM,
    TURNS,
)
from tickwork.kernels.rasterise import (
    UNROUNDED,
    Axis,
    corner,
    nearest,
    polygon,
    round_or_square,
    within,
)
from tickwork.kernels.sample import sample, tint

_PROBES = 8
"""Places in which a look is searched for. One that is not found only starts its count again."""


@inlined
def _coloured(colour: int, paint: int) -> int:
    """A shape's ARGB once it is filled or tinted, and above that the sprite's alpha."""
    result = (paint >> 2 & 255) << 32 | colour & 0xFF000000
    if paint >> 58 & 1:
        return result | paint >> 34 & 0xFFFFFF
    for shift in range(0, 24, 8):
        result |= (colour >> shift & 255) * (paint >> 10 + shift & 255) + 255 >> 8 << shift
    return result


@inlined
def _measure(t: Any) -> None:
    """Set the size of the image that would hold a look, as render/software/looks.py does."""
    w, h = t.form >> 26 & 0x7FFF, t.form >> 11 & 0x7FFF
    t.w, t.h = w, h
    if t.kind == DISC and w == h:
        t.turn = 0
    cos, sin = abs(COS[t.turn]), abs(SIN[t.turn])
    width, height = (h, w) if sin > cos else (w, h)
    if t.turn % (TURNS // 4) == 0:
        solid = t.colour >> 24 == 0xFFFF and t.paint >> 59 & 3 == 0
        if t.kind == POLYGON and solid and t.outline == 0 and min(w, h) >= LEAST_ABUTTING:
            t.bleed = 0
            if t.paint & ROUNDED:
                t.bleed, width, height = BLEED, width + 2, height + 2
    elif t.kind == POLYGON:
        width = height = 0
        for k in range(t.corners):
            x, y = corner(t, k)
            width = max(width, 2 * math.ceil(abs(x) + 1e-6))
            height = max(height, 2 * math.ceil(abs(y) + 1e-6))
    elif t.smooth:  # by even steps, so that it does not jump as it starts to turn
        width += 2 * math.ceil((w * cos + h * sin - width) / 2 + 0.25)
        height += 2 * math.ceil((w * sin + h * cos - height) / 2 + 0.25)
    else:
        cos, sin = abs(UNROUNDED[t.turn, 0]), abs(UNROUNDED[t.turn, 1])
        width, height = int(w * cos + h * sin), int(w * sin + h * cos)
    t.width, t.height, t.x, t.y = width, height, width / 2, height / 2


@kernel(LONGS, LONGS, ROWS, array(SOURCE), array(TRANSFORM), INT, BOOL)
def claim(
    forms: Array, paints: Array, which: Array, sources: Array, table: Array, now: int, smooth: bool
) -> Array:
    """Give each look a place in a table, which is a power of two long and has room for them.

    A place is not given to another look while this frame or the last shows it, so that to compare
    places is to compare looks.
    """
    mask, places = len(table) - 1, np.empty(len(forms), np.int64)
    for i in range(len(forms)):
        form, paint, source = forms[i], paints[i], sources[which[i]]
        home = ((form ^ form >> 32) * MIX_A + (paint ^ paint >> 32 ^ source.mark) * MIX_B) >> 40
        at, probes, found = home & mask, 0, False
        while not found and (probes < _PROBES or table[at].seen >= now - 1):
            t = table[home + probes & mask]
            found = t.form == form and t.paint == paint and t.mark == source.mark
            if found or t.seen < table[at].seen:
                at = home + probes & mask
            probes += 1
        t, places[i] = table[at], at
        t.uses = min(t.uses + (t.seen >= now - 1), 1 << 30) if found else 0
        if found and t.seen == now:
            continue
        t.form, t.paint, t.mark, t.seen, t.turn = form, paint, source.mark, now, form & 0x7FF
        t.kind, t.address, t.columns, t.rows = (
            source.kind,
            source.address,
            source.columns,
            source.rows,
        )
        t.corners, t.outline, t.colour = (
            source.corners,
            source.outline,
            _coloured(source.colour, paint),
        )
        t.smooth, t.bleed = smooth, -1
        _measure(t)
    return places


@inlined
def _span(axis: Axis, start: int, stop: int) -> tuple[int, int]:
    """The part of a row that may be within the source along one axis, with pixels to spare."""
    along, step, reach = axis[0], axis[1], axis[2] + 1.5
    if step == 0:
        return start, stop if abs(along) < reach else start
    middle, half = -along / step, reach / abs(step)
    return within(middle - half, start, stop), within(middle + half + 1, start, stop)


@kernel(array(TRANSFORM), *[INT] * 9)
def paint_direct(
    transforms: Array,
    index: int,
    left: int,
    top: int,
    width: int,
    height: int,
    target: int,
    pitch: int,
    room: int,
    mode: int,
) -> None:
    """Blend a box of a look into the pixels at an address, whose rows have `room` from there."""
    t = transforms[index]
    scratch = np.empty(2 * (width + LANES), np.uint32)
    row, near = int(np.int64(scratch.ctypes.data)), scratch[width + LANES :].view(np.float32)
    corners = np.empty((t.corners, 2))
    for k in range(t.corners):
        x, y = corner(t, k)
        corners[k, 0], corners[k, 1] = x + (t.x - 0.5), y + (t.y - 0.5)
    filled, alpha = t.paint >> 58 & 1 != 0, t.paint >> 2 & 255
    colour = t.paint >> (34 if filled else 10) & 0xFFFFFF
    tinted = t.kind == IMAGE and (filled or colour != 0xFFFFFF or alpha != 255)
    cos, sin = COS[t.turn], SIN[t.turn]
    flip_x, flip_y = -1.0 if t.paint & 2 else 1.0, -1.0 if t.paint & 1 else 1.0
    wide = t.w / 2 + 0.5, t.columns / t.w, t.columns - 1.0
    tall = t.h / 2 + 0.5, t.rows / t.h, t.rows - 1.0
    for line in range(top, top + height):
        x, y = 0.5 - t.x, line + 0.5 - t.y
        across = ((x * cos + y * sin) * flip_x, cos * flip_x, *wide)
        down = ((y * cos - x * sin) * flip_y, -sin * flip_y, *tall)
        start, stop = _span(down, *_span(across, left, left + width))
        if start >= stop:
            continue
        if t.kind == POLYGON:
            polygon(t, corners, line, start, stop, scratch, near)
        elif not t.smooth:
            nearest(t, line, start, stop, scratch)
        elif t.kind != IMAGE:
            round_or_square(t, across, down, start, stop, scratch)
        else:
            for k in range(0, stop - start, LANES):
                sample(row + 4 * k, t.address, start + k, across, down)
        for k in range(0, stop - start if tinted else 0, LANES):
            tint(row + 4 * k, colour | 0xFF000000, alpha * 0x10001, filled)
        place = target + (line - top) * pitch + 4 * (start - left)
        blend_row(place, row, stop - start, room - (start - left), mode)
    scratch[0] = 0  # the loop holds only its address, so this keeps it alive
