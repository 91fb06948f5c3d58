"""The pressure between chasers, of systems/navigation/spacing.py."""

import math

import numpy as np

from tickwork.kernels.jit import FLOAT, FLOATS, INT, LONGS, Array, array, kernel

_POINTS = array("f8", 2)


@kernel(_POINTS, FLOATS, _POINTS, FLOATS, FLOAT)
def jostled(heading: Array, forward: Array, felt: Array, stride: Array, easing: float) -> Array:
    """Each chaser's move."""
    move = np.empty_like(heading)
    for i in range(len(stride)):
        hx, hy, px, py = heading[0, i], heading[1, i], felt[0, i], felt[1, i]
        brake = min(felt[2, i], 1.0)
        aside = (py * hx - px * hy) / max(math.sqrt(px * px + py * py), 1.0) * (forward[i] * brake)
        ahead = forward[i] * (1 - brake)
        x, y = hx * ahead + px * easing - hy * aside, hy * ahead + py * easing + hx * aside
        share = min(stride[i] / max(math.sqrt(x * x + y * y), 1e-9), 1.0)
        move[0, i], move[1, i] = x * share, y * share
    return move


@kernel(_POINTS, _POINTS, _POINTS, FLOATS, FLOATS, LONGS, LONGS, FLOAT, INT, INT, FLOAT, FLOAT)
def crowd_pressure(
    felt: Array,
    at: Array,
    heading: Array,
    to_go: Array,
    spacing: Array,
    order: Array,
    keys: Array,
    least: float,
    width: int,
    most: int,
    brake: float,
    from_behind: float,
) -> None:
    """It adds the pairs up in the same order as its twin."""
    count, sorted_ = len(keys), np.empty((3, len(keys)))
    x, y, size = sorted_[0], sorted_[1], sorted_[2]
    for i in range(count):
        x[i], y[i], size[i] = at[0, order[i]], at[1, order[i]], spacing[order[i]]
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
                dx, dy, reach = x[i] - x[j], y[i] - y[j], (size[i] + size[j]) / 2
                close[found] = j
                found += (dx * dx + dy * dy < reach * reach) & (max(size[i], size[j]) > least)
        for k in range(found):
            a, b = np.uint64(i), close[k]
            dx, dy, reach = x[a] - x[b], y[a] - y[b], (size[a] + size[b]) / 2
            if dx * dx + dy * dy < 1e-12:
                pair = i + 2 * np.int64(b)
                dx = (pair * 0.7548776662 % 1 - 0.499) * 1e-4
                dy = (pair * 0.569840291 % 1 - 0.499) * 1e-4
            distance = math.sqrt(dx * dx + dy * dy)
            weight = (reach - distance) / distance
            if to_go[order[a]] < to_go[order[b]]:
                a, b, weight = b, a, -weight
            dx, dy = dx * weight, dy * weight
            sums[0, a] += dx
            sums[1, a] += dy
            sums[2, a] += min(dx * heading[0, order[a]] + dy * heading[1, order[a]], 0.0) / reach
            sums[3, b] += dx
            sums[4, b] += dy
    for i in range(count):
        felt[0, order[i]] += sums[0, i] - sums[3, i] * from_behind
        felt[1, order[i]] += sums[1, i] - sums[4, i] * from_behind
        felt[2, order[i]] -= sums[2, i] * brake
