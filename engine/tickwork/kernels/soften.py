"""The compiled twin of `_spans` and `_softened` in render/software/wall_shadows.py."""

import numba
import numpy as np

from tickwork.kernels.jit import Array, array, inlined, kernel


@inlined
def _darken(lit: Array, a: complex, b: complex, corner: complex) -> None:
    height, width = lit.shape
    starts, stops = np.zeros(height), np.full(height, float(width))
    for way, point in ((a, a - corner), (-b, b - corner), (a - b, a - corner)):
        slope = way.imag if way.imag else -1e-20
        ratio = way.real / slope
        for y in range(height):
            crossing = (y - point.imag + 1e-7) * ratio + (point.real + 1)
            if slope < 0:
                starts[y] = max(starts[y], crossing)
            else:
                stops[y] = min(stops[y], crossing + 1e-6)
    for y in range(height):
        if starts[y] < stops[y]:
            span = lit[y, int(starts[y]) : int(stops[y])]
            for x in range(len(span)):
                span[x] = 0


@kernel(array("c16", 2), numba.complex128, array("u2", 2))
def soften(faces: Array, corner: complex, out: Array) -> None:
    """Write how much light the faces leave, as pairs of bytes."""
    lit = np.ones((len(out) // 2 + 4, out.shape[1] + 4), np.uint8)
    for face in range(len(faces)):
        _darken(lit, faces[face, 0], faces[face, 1], corner)
    sums = np.empty(lit.shape[1], np.uint16)
    for y in range(len(out)):
        row, odd = y // 2, y % 2
        outer, inner = lit[row + 4 * odd], lit[row + 3 - 2 * odd]
        near, own, target = lit[row + 1 + 2 * odd], lit[row + 2], out[y]
        for x in range(len(sums)):
            sums[x] = outer[x] + 3 * inner[x] + 4 * (near[x] + own[x])
        a, b, c, d, e = sums, sums[1:], sums[2:], sums[3:], sums[4:]
        for x in range(len(target)):
            both = 3 * (b[x] + d[x]) + 4 * c[x]
            left = np.uint16((both + a[x] + b[x]) * 454) >> 8
            target[x] = left | np.uint16((both + d[x] + e[x]) * 454) & 0xFF00
