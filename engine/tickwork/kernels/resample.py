"""The compiled twin of render/software/resampling.py."""

import numba
import numpy as np

from tickwork.kernels.jit import BOOL, Array, array, kernel

_PAIRS = np.uint64(0x00FF00FF00FF00FF)


@numba.njit(inline="always")  # type: ignore[untyped-decorator]
def _spread(pixel: np.uint32) -> np.uint64:
    """A pixel with 16 bits for each channel, so that one product weighs all four."""
    wide = np.uint64(pixel)
    return (wide | wide << np.uint64(24)) & _PAIRS


@numba.njit(inline="always")  # type: ignore[untyped-decorator]
def _mix(one: np.uint64, other: np.uint64, share: np.uint64) -> np.uint64:
    return (one * (np.uint64(256) - share) + other * share) >> np.uint64(8) & _PAIRS


@kernel(array("u4", 2), array("i4", 2), array("i4", 2), BOOL, array("u4", 2))
def resample(source: Array, columns: Array, rows: Array, smooth: bool, out: Array) -> None:
    """Fill `out` from the points of `source` that its column and its row add up to."""
    height, width = source.shape
    for y in range(out.shape[0]):
        line, u0, v0 = out[y], rows[0, y], rows[1, y]
        for x in range(out.shape[1]):
            u, v = columns[0, x] + u0, columns[1, x] + v0
            i = np.uint64(min(max(u >> 16, 0), width - 1 - smooth))
            j = np.uint64(min(max(v >> 16, 0), height - 1 - smooth))
            if not smooth:
                line[x] = source[j, i]
                continue
            across, down, one = np.uint64(u >> 8 & 255), np.uint64(v >> 8 & 255), np.uint64(1)
            upper = _mix(_spread(source[j, i]), _spread(source[j, i + one]), across)
            lower = _mix(_spread(source[j + one, i]), _spread(source[j + one, i + one]), across)
            wide = _mix(upper, lower, down)
            line[x] = np.uint32(wide | wide >> np.uint64(24))
