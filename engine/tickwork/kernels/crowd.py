"""The pressure between chasers, of systems/navigation/spacing.py."""

import math

import numpy as np

from tickwork.kernels.jit import FLOAT, INT, LONGS, Array, array, kernel


@kernel(array("f8", 2), LONGS, FLOAT, INT, INT, FLOAT, FLOAT)
def crowd_pressure(
    crowd: Array, keys: Array, least: float, width: int, most: int, brake: float, from_behind: float
) -> Array:
    """It adds the pairs up in the same order as its twin."""
    x, y, to_go, spacing, count = crowd[0], crowd[1], crowd[4], crowd[5], len(keys)
    sums, close = np.zeros((5, count)), np.empty(2 * most + 1, np.uint64)
    beside = below = beyond = 0
    for i in range(count):
        key, found = keys[i], 0
        while beside < count and keys[beside] < key + 2:
            beside += 1
        while below < count and keys[below] < key + width - 1:
            below += 1
        while beyond < count and keys[beyond] < key + width + 2:
            beyond += 1
        for start, end in (i + 1, beside), (below, beyond):
            for j in range(np.uint64(start), np.uint64(min(end, start + most))):
                dx, dy, reach = x[i] - x[j], y[i] - y[j], (spacing[i] + spacing[j]) / 2
                close[found] = j
                found += (dx * dx + dy * dy < reach * reach) & (max(spacing[i], spacing[j]) > least)
        for k in range(found):
            a, b = np.uint64(i), close[k]
            dx, dy, reach = x[a] - x[b], y[a] - y[b], (spacing[a] + spacing[b]) / 2
            if dx * dx + dy * dy < 1e-12:
                pair = i + 2 * np.int64(b)
                dx = (pair * 0.7548776662 % 1 - 0.499) * 1e-4
                dy = (pair * 0.569840291 % 1 - 0.499) * 1e-4
            distance = math.sqrt(dx * dx + dy * dy)
            weight = (reach - distance) / distance
            if to_go[a] < to_go[b]:
                a, b, weight = b, a, -weight
            dx, dy = dx * weight, dy * weight
            sums[0, a] += dx
            sums[1, a] += dy
            sums[2, a] += min(dx * crowd[2, a] + dy * crowd[3, a], 0.0) / reach
            sums[3, b] += dx
            sums[4, b] += dy
    for i in range(count):
        sums[0, i] -= sums[3, i] * from_behind
        sums[1, i] -= sums[4, i] * from_behind
        sums[2, i] *= -brake
    return sums[:3]
