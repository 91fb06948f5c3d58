"""Turning a whole picture. pygame's rotations cannot place one to better than a pixel."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from tickwork.components.graphics.viewpoint import turned
from tickwork.core.checks import Point
from tickwork.kernels import Kernels

Pixels = NDArray[np.uint32]
"""Contiguous rows."""

_BAND = 16_384
"""Pixels at a time: few enough to stay in the processor's cache between steps."""
_WORTH_A_THREAD = 100_000
_PAIRS = 0x00FF00FF


def turn(
    source: Pixels, about: Point, degrees: float, out: Pixels, kernels: Kernels, *, smooth: bool
) -> None:
    """Fill `out`, with a point of `source` at its centre, about which that turns anticlockwise."""
    size = out.shape[::-1]
    # In 65,536ths of a pixel. A smooth sample is measured between the pixels' centres.
    x, y = (np.arange(side) - (side - 1) / 2 for side in size)
    start = np.array(about)[:, None] - 0.5 * smooth
    columns = np.rint(np.array(turned(x, 0 * x, degrees)) * 65536).astype(np.int32)
    rows = np.rint((np.array(turned(0 * y, y, degrees)) + start) * 65536).astype(np.int32)
    if kernels.compiled:
        bands = kernels.workers.size if out.size > _WORTH_A_THREAD else 1
        parts = zip(np.array_split(rows, bands, axis=1), np.array_split(out, bands), strict=True)
        loop = partial(kernels.compiled.resample, source, columns)
        kernels.workers.run([partial(loop, some.copy(), smooth, band) for some, band in parts])
        return
    (height, width), flat, step = source.shape, source.reshape(-1), max(_BAND // size[0], 1)
    for top in range(0, size[1], step):
        u, v = columns[:, None] + rows[:, top : top + step, None]
        at = (v >> 16).clip(0, height - 1 - smooth) * width + (u >> 16).clip(0, width - 1 - smooth)
        if smooth:
            at = at.astype(np.intp)
            taps = [flat[skip:].take(at) for skip in (0, 1, width, width + 1)]
            out[top : top + step] = _blended(taps, u.view(np.uint32), v.view(np.uint32))
        else:
            out[top : top + step] = flat.take(at)


def _blended(taps: list[Pixels], u: Pixels, v: Pixels) -> Pixels:
    """Four neighbours, two channels at a time."""
    across, down = u >> 8 & 255, v >> 8 & 255
    left, up, result = 256 - across, 256 - down, np.zeros_like(u)
    for shift in 0, 8:
        a, b, c, d = ((tap >> shift if shift else tap) & _PAIRS for tap in taps)
        upper, lower = (a * left + b * across) >> 8 & _PAIRS, (c * left + d * across) >> 8 & _PAIRS
        both = upper * up + lower * down
        result |= both & _PAIRS << 8 if shift else both >> 8 & _PAIRS
    return result
