"""The compiled twin of `_softened` in render/software/wall_shadows.py."""

import numpy as np

from tickwork.kernels.jit import Array, array, kernel


@kernel(array("i4", 2), array("i4", 2), array("u2", 2))
def soften(starts: Array, stops: Array, out: Array) -> None:
    """Write how much light is left by each face's spans, as pairs of bytes."""
    width = out.shape[1]
    lit = np.ones((starts.shape[1], width + 4), np.uint8)
    for face in range(len(starts)):
        for y in range(starts.shape[1]):
            span = lit[y, starts[face, y] : stops[face, y]]
            for x in range(len(span)):
                span[x] = 0
    sums = np.empty(width + 4, np.uint16)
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
