"""Lines of sight across a grid whose cells have four sides."""

import numpy as np

from tickwork.kernels.jit import FLOAT, Array, array, kernel


@kernel(array("?", 2), array("f8", 2), array("f8", 2), FLOAT)
def clear_lines(solid: Array, a: Array, b: Array, margin: float) -> Array:
    """The twin of `clear`, in navigation/sight.py."""
    result = np.ones(a.shape[1], np.bool_)
    for i in range(len(result)):
        dx, dy = b[0, i] - a[0, i], b[1, i] - a[1, i]
        reach = (abs(0.5 * dx) + abs(0.5 * dy)) * (1 + 2 * margin)
        steep = int(abs(dy) > abs(dx))
        start, end = a[steep, i], b[steep, i]
        last, side = solid.shape[1 - steep] - 1.0, solid.shape[steep] - 1.0
        slope = (dx if steep else dy) / (end - start) if end != start else 0.0
        low, high = min(max(min(start, end), 0.0), last), min(max(max(start, end), 0.0), last)
        for major in range(int(low), int(high) + 1):
            middle = int(min(max(a[1 - steep, i] + (major + 0.5 - start) * slope, 0.0), side))
            for minor in range(max(middle - 1, 0), min(middle + 1, int(side)) + 1):
                column, row = (minor, major) if steep else (major, minor)
                if solid[row, column]:
                    ax, ay = a[0, i] - (column + 0.5), a[1, i] - (row + 0.5)
                    bx, by = b[0, i] - (column + 0.5), b[1, i] - (row + 0.5)
                    meets = abs(ax * by - ay * bx) <= reach
                    meets &= (min(ax, bx) < 0.5) & (max(ax, bx) >= -0.5)
                    result[i] &= not (meets & (min(ay, by) < 0.5) & (max(ay, by) >= -0.5))
            if not result[i]:
                break
    return result
