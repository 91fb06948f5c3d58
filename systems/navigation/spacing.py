"""Keeping a crowd apart, at a cost that does not rise with how tightly it is packed.

Chasers are sorted into square buckets, and each one feels the nine round it as one fellow each, at
the mean of those in it. A spread-out crowd has about one to a bucket, so that is nearly exact.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tickwork.core.arrays import Floats, find

_MOST_BUCKETS = 1 << 19
"""Up to this many are looked up in a table, and more by bisection."""
_FARTHEST = 2.0**29
_BRAKE = 4
"""A fellow straight ahead stops a chaser once it is within its spacing by one part in this."""
_FROM_BEHIND = 0.25
"""The share of a push that is felt from one who has farther to go, so that no door jams."""


class Pressure(NamedTuple):
    """What its fellows do to each chaser."""

    push: Floats
    """The pixels by which they are too close, as a vector away from them: (2, n)."""
    brake: Floats
    """From 0 up. At 1 it waits."""


def pressure(at: Floats, heading: Floats, to_go: Floats, spacing: Floats) -> Pressure:
    """For chasers in the order of their ids. One with less `to_go` has the right of way."""
    count, widest = len(spacing), spacing.max()
    if count < 2 or not widest:
        return Pressure(np.zeros((2, count)), np.zeros(count))
    if widest == spacing.min():
        return _pressure(at, heading, to_go, spacing, None, widest)
    push, brake = np.zeros((2, count)), np.zeros(count)
    present = spacing.nonzero()[0]
    at, heading, to_go, spacing = (
        at[:, present],
        heading[:, present],
        to_go[present],
        spacing[present],
    )
    sizes = np.frexp(spacing * 0.999)[1]  # a giant must not coarsen the buckets of the rest
    for size in np.unique(sizes).tolist():
        some = (sizes == size).nonzero()[0]
        felt = _pressure(at, heading, to_go, spacing, some, spacing[some].max())
        push[:, present[some]], brake[present[some]] = felt
    return Pressure(push, brake)


def _pressure(
    at: Floats,
    heading: Floats,
    to_go: Floats,
    spacing: Floats,
    some: NDArray[np.intp] | None,
    side: float,
) -> Pressure:
    """What `some`, or all, feel from all."""
    column, row = np.floor(at / side).clip(-_FARTHEST, _FARTHEST).astype(np.intp)
    column -= column.min() - 1
    row -= row.min() - 1
    width, height, count = int(column.max()) + 2, int(row.max()) + 2, len(row)
    keys, everyone = row * width + column, np.arange(count)
    around = (np.arange(-1, 2)[:, None] * width + np.arange(-1, 2)).reshape(-1, 1)
    feeling = everyone if some is None else some
    wanted = keys.take(feeling) + around
    # A bucket goes by the number of any one of its members, and 0 is an empty one.
    if width * height <= _MOST_BUCKETS:
        table = np.zeros(width * height, np.int32)
        table[keys] = everyone + 1
        own, beside = table.take(keys), table.take(wanted)
    else:
        distinct, own = np.unique(keys, return_inverse=True)
        place, there = find(distinct, wanted)
        own, beside = own + 1, (place + 1) * there
    members = np.bincount(own, minlength=count + 1)
    beside[4] *= members.take(beside[4]) > 1
    pairs = (beside != 0).ravel().nonzero()[0]
    bucket, slot = beside.take(pairs).astype(np.intp), pairs % len(feeling)
    me = slot if some is None else some.take(slot)
    mine = slice(*pairs.searchsorted([4 * len(feeling), 5 * len(feeling)]))
    others = members.astype(np.float64).take(bucket)
    others[mine] -= 1

    def from_fellows(values: Floats) -> Floats:
        total, value = np.bincount(own, values, count + 1).take(bucket), values.take(me)
        total[mine] -= value[mine]
        away: Floats = value - total / others
        return away

    x, y, reach = from_fellows(at[0]), from_fellows(at[1]), spacing.take(me)
    squares = x * x + y * y
    close = (squares < reach * reach).nonzero()[0]
    behind = from_fellows(to_go).take(close) > 0
    x, y, reach, squares, others, me, slot = (
        each.take(close) for each in (x, y, reach, squares, others, me, slot)
    )
    distance = np.sqrt(squares)
    if len(same := (distance < 1e-6).nonzero()[0]):  # on one point, each takes a way of its own
        x[same], y[same] = ((me[same] * step) % 1 - 0.499 for step in (0.7548776662, 0.569840291))
        distance[same] = np.sqrt(x[same] * x[same] + y[same] * y[same])
    weight = np.maximum(reach - distance, 0) * others / distance
    facing = -(x * heading[0].take(me) + y * heading[1].take(me))
    brake = np.maximum(facing, 0) * weight / reach * behind * _BRAKE
    weight *= np.where(behind, 1, _FROM_BEHIND)
    push = [np.bincount(slot, each * weight, len(feeling)) for each in (x, y)]
    return Pressure(np.array(push, np.float64), np.bincount(slot, brake, len(feeling)) + 0.0)
