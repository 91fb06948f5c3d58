"""Keeping a crowd apart, at a cost for each chaser that has a limit however tight the crowd is."""

from typing import Any

import numpy as np

from tickwork.core.arrays import Floats, runs
from tickwork.navigation.grid import Cells
from tickwork.navigation.sliding import lengths

_MOST_FELLOWS = 24
"""How many a chaser looks at in its own row of buckets, and again in the next."""
_BRAKE = 4.0
"""A fellow straight ahead stops a chaser once it is within its spacing by one part in this."""
_FROM_BEHIND = 0.25
"""The share of a push that is felt from one who has farther to go, so that no door jams."""
_EASING = 0.25
"""The share of an overlap with its fellows that a chaser undoes in a step."""
_WRAP = 1 << 18
"""Buckets each way, after which their numbers repeat."""
_AROUND = (np.arange(-1, 2)[:, None] * _WRAP + np.arange(-1, 2)).ravel()
"""From a bucket's number to those of the nine at and round it."""


def pressure(at: Floats, heading: Floats, to_go: Floats, spacing: Floats, compiled: Any) -> Floats:
    """What its fellows do to each of some chasers, which are in the order of their ids.

    Rows 0 and 1 are the pixels by which they are too close, as a vector away from them. Row 2 is a
    brake, which stops it at 1. Of two chasers, the one with less `to_go` has the right of way.
    """
    felt, widest = np.zeros((3, len(spacing))), spacing.max()
    bits, within = len(spacing).bit_length(), compiled.crowd_pressure if compiled else _pressure
    while widest:  # a band of sizes at a time, or one giant would coarsen the buckets of the rest
        least, some = widest / 1.5, ((spacing > widest / 2.5) & (spacing <= widest)).nonzero()[0]
        buckets = (at.take(some, axis=1) / max(widest, 1e-3) + _WRAP // 2).astype(np.int64)
        column, row = buckets & _WRAP - 1
        keys = np.sort((row * _WRAP + column) << bits | some)  # far quicker than a stable argsort
        crowd, order = (at, heading, to_go, spacing), keys & (1 << bits) - 1
        within(felt, *crowd, order, keys >> bits, least, _WRAP, _MOST_FELLOWS, _BRAKE, _FROM_BEHIND)
        if len(some) < len(spacing):
            small = ((spacing > 0) & (spacing <= widest / 2.5)).nonzero()[0]
            large = ((spacing > least) & (spacing <= widest)).nonzero()[0]
            if len(small):
                _make_way(felt, at, heading, spacing, small, large)
        widest = (spacing * (spacing <= least)).max()
    return felt


def _make_way(
    felt: Floats, at: Floats, heading: Floats, spacing: Floats, small: Cells, large: Cells
) -> None:
    """Small chasers keep out of the way of far larger ones, which do not feel them."""
    side = max(spacing.take(large).max(), 1e-3)

    def keys_of(some: Cells) -> Cells:
        column, row = (at.take(some, axis=1) / side + _WRAP // 2).astype(np.int64) & _WRAP - 1
        keys: Cells = row * _WRAP + column
        return keys

    order = (keys := keys_of(large)).argsort(kind="stable")
    keys, large = keys.take(order), large.take(order)
    around = np.unique(keys + _AROUND[:, None])
    own = keys_of(small)
    near = around.take(around.searchsorted(own), mode="clip") == own
    small, rows = small[near], (own[near, None] + _AROUND[1::3]).ravel()
    starts = keys.searchsorted(rows - 1)
    row, b = runs(starts, np.minimum(keys.searchsorted(rows + 2) - starts, _MOST_FELLOWS))
    a, b = small.take(row // 3), large.take(b)
    gap, reach = at.take(a, axis=1) - at.take(b, axis=1), (spacing.take(a) + spacing.take(b)) / 2
    gap[0] += 1e-4 * ~gap.any(axis=0)
    distance = np.maximum(lengths(gap), 1e-9)
    push = gap * (np.maximum(reach - distance, 0) / distance)
    brake = np.maximum(-(push * heading.take(a, axis=1)).sum(axis=0), 0) / reach * _BRAKE
    for total, each in zip(felt, (*push, brake), strict=True):
        total += np.bincount(a, each, len(total))


def jostled(
    heading: Floats, forward: Floats, felt: Floats, stride: Floats, compiled: Any
) -> Floats:
    """The moves of chasers that would go `forward` pixels, and can go `stride` at most."""
    if compiled:
        move: Floats = compiled.jostled(heading, forward, felt, stride, _EASING)
        return move
    push, brake = felt[:2], np.minimum(felt[2], 1)
    # What one cannot spend on going ahead, it spends on going round.
    aside = (push[1] * heading[0] - push[0] * heading[1]) / np.maximum(lengths(push), 1)
    aside *= forward * brake
    move = heading * (forward * (1 - brake)) + push * _EASING
    move[0] -= heading[1] * aside
    move[1] += heading[0] * aside
    limited: Floats = move * np.minimum(stride / np.maximum(lengths(move), 1e-9), 1)
    return limited


def _pressure(
    felt: Floats,
    at: Floats,
    heading: Floats,
    to_go: Floats,
    spacing: Floats,
    order: Any,
    keys: Any,
    least: float,
    width: int,
    most: int,
    brake: float,
    from_behind: float,
) -> None:
    """Each pair once: a chaser meets the rest of its bucket, the next, and the three below."""
    x, y, heading_x, heading_y, to_go, spacing = (
        e.take(order) for e in (*at, *heading, to_go, spacing)
    )
    count = len(keys)
    starts = np.array([np.arange(1, count + 1), keys.searchsorted(keys + (width - 1))])
    ends = np.array([keys.searchsorted(keys + 2), keys.searchsorted(keys + (width + 2))])
    counts = np.minimum(ends - starts, most)
    a = np.arange(count).repeat(counts[0] + counts[1])
    starts, counts = starts.T.ravel(), counts.T.ravel()
    b = np.arange(len(a)) + (starts - counts.cumsum() + counts).repeat(counts)
    dx, dy = x.take(a) - x.take(b), y.take(a) - y.take(b)
    squares, widest = dx * dx + dy * dy, spacing.max()
    close = (squares < widest * widest).nonzero()[0]
    reach = widest
    if spacing.min() < widest:
        one, other = spacing.take(a.take(close)), spacing.take(b.take(close))
        reach = (one + other) / 2
        kept = (squares.take(close) < reach * reach) & (np.maximum(one, other) > least)
        close, reach = close[kept], reach[kept]
    a, b, dx, dy, squares = (each.take(close) for each in (a, b, dx, dy, squares))
    if len(same := (squares < 1e-12).nonzero()[0]):  # on one point, each pair parts its own way
        pair = a[same] + 2 * b[same]
        dx[same], dy[same] = (pair * 0.7548776662 % 1 - 0.499, pair * 0.569840291 % 1 - 0.499)
        dx[same], dy[same] = dx[same] * 1e-4, dy[same] * 1e-4
        squares[same] = dx[same] * dx[same] + dy[same] * dy[same]
    distance = np.sqrt(squares)
    weight = (reach - distance) / distance
    dx, dy = dx * weight, dy * weight
    # From here on, a is the one behind.
    swap = to_go.take(a) < to_go.take(b)
    change, sign = (b - a) * swap, 1.0 - 2.0 * swap
    a, b, dx, dy = a + change, b - change, dx * sign, dy * sign
    facing = np.minimum(dx * heading_x.take(a) + dy * heading_y.take(a), 0) / reach
    for total, push in zip(felt, (dx, dy), strict=False):
        total[order] += np.bincount(a, push, count) - np.bincount(b, push, count) * from_behind
    felt[2][order] -= np.bincount(a, facing, count) * brake
