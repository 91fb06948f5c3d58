"""Painting a look straight from its source: turned, scaled, flipped and tinted on the way.

A pixel depends only on its place in the look. So any part can be painted alone, and a look that is
baked, by painting it on nothing, is the same to the bit.
"""

import numpy as np

from tickwork.kernels.blend import blend_row
from tickwork.kernels.jit import INT, Array, array, inlined, kernel
from tickwork.kernels.layout import (
    COS,
    IMAGE,
    LANES,
    POLYGON,
    SIN,
    TRANSFORM,
)
from tickwork.kernels.rasterise import (
    Axis,
    corner,
    nearest,
    polygon,
    round_or_square,
    within,
)
from tickwork.kernels.sample import sample, tint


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
