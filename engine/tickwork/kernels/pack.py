"""The compiled twins of render/gpu/packing.py and render/gpu/order.py."""

import math

import numba
import numpy as np

from tickwork.components.sprite import ADD, MULTIPLY
from tickwork.kernels.instance import ADDS, ANCHORED, FILLED, FLIP_X, FLIP_Y, MULTIPLIES, SHAPED
from tickwork.kernels.jit import FLOAT, FLOATS, INT, INTS, ROWS, Array, array, kernel, prefetch
from tickwork.kernels.layout import NUDGE
from tickwork.kernels.simulation import POSITIONS, SPRITES
from tickwork.kernels.sprite_words import SPRITE_WORDS, STRETCH, UNSTRETCHED

_WORDS = array("u4", 2)
_MOST_DEPTHS = 64
_MOST_BINS = 1 << 18
_LOWEST = -2_000_000_000
"""No sprite's sorting y is less. What is behind them all has one of a few values below it."""


@numba.njit(inline="always")  # type: ignore[untyped-decorator]
def _bits(value: float) -> np.int64:
    return np.float64(value).view(np.int64)


@kernel(
    *(ROWS, ROWS, POSITIONS, SPRITES, INTS, INTS, FLOATS, FLOATS, FLOAT, FLOAT, FLOAT, FLOAT, INT),
    *(array("?"), _WORDS, _WORDS, _WORDS, FLOATS, INTS, INTS),
)
def pack(
    rows: Array,
    looks: Array,
    positions: Array,
    sprites: Array,
    first: Array,
    count: Array,
    widths: Array,
    heights: Array,
    centre_x: float,
    centre_y: float,
    reach_x: float,
    reach_y: float,
    flags: int,
    used: Array,
    core: Array,
    shape: Array,
    extra: Array,
    depths: Array,
    levels: Array,
    picked: Array,
) -> tuple[int, int]:
    """Write the visible instances. Returns how many, or -1 for a bad value, and flags they need."""
    words, floats = core.reshape(-1), core.reshape(-1).view(np.float32)
    shapes, extras = shape.reshape(-1).view(np.float32), extra.reshape(-1).view(np.float32)
    made, seen, stretches = np.uintp(0), 0, sprites.view(np.int64)
    for i in range(len(rows)):
        row = rows[i]
        p, sprite = positions[np.uintp(row)], sprites[np.uintp(looks[i])]
        prefetch(positions, row)
        prefetch(sprites, looks[i])
        image = np.uintp(sprite.image)
        if np.uint32(sprite.frame) >= np.uint32(count[image]):
            return -1, 0
        frame, at = np.uintp(first[image] + sprite.frame), np.uintp(4) * made
        x, y, z, angle = p.x - centre_x, p.y - centre_y, p.z, p.angle
        scale, alpha, fill = sprite.scale, sprite.alpha, np.int64(sprite.fill)
        anchor_x, anchor_y = sprite.anchor[0], sprite.anchor[1]
        own = flags | np.int64(sprite.flip_x) * FLIP_X | np.int64(sprite.flip_y) * FLIP_Y
        tint = sprite.tint
        colour = np.int64(tint[0]) | np.int64(tint[1]) << 8 | np.int64(tint[2]) << 16
        # Most of a crowd is plain and in view, which as bits takes few instructions to tell.
        anchored = _bits(anchor_x) ^ _bits(0.5) | _bits(anchor_y) ^ _bits(0.5)
        stretched = stretches[np.uintp(looks[i]) * SPRITE_WORDS + STRETCH] ^ UNSTRETCHED
        shaped = _bits(scale) ^ _bits(1.0) | _bits(angle) << 1 | flags & SHAPED | stretched
        unusual = anchored | shaped | _bits(alpha) ^ _bits(1.0) | fill | _bits(z - z)
        unusual |= np.int64(sprite.blend)
        inside = (abs(x) <= reach_x) & (abs(y) <= reach_y)
        if not unusual and inside and sprite.visible:
            colour |= 255 << 24
        else:
            wide, tall = scale * sprite.stretch[0], scale * sprite.stretch[1]
            total = (x + y) + (z + angle) + (wide + tall + alpha) + (anchor_x + anchor_y)
            if not ((abs(total) < np.inf) & (min(wide, tall) >= 0)):
                return -1, 0
            if not (sprite.visible & (alpha > 0) & (min(wide, tall) > 0)):
                continue
            if not inside:
                across, down = abs(anchor_x - 0.5) + 0.5, abs(anchor_y - 0.5) + 0.5
                size = widths[frame] * across * wide + heights[frame] * down * tall
                if (abs(x) > reach_x + size) | (abs(y) > reach_y + size):
                    continue
            own |= (sprite.blend == ADD) * ADDS | (sprite.blend == MULTIPLY) * MULTIPLIES
            if fill:
                own |= FILLED
                colour = fill >> 16 & 0xFF | fill & 0xFF00 | (fill & 0xFF) << 16
            colour |= np.int64(min(alpha, 1.0) * 255 + 0.5) << 24
            if shaped:
                own |= SHAPED
                shapes[at], shapes[at + np.uintp(1)] = wide, tall
                shapes[at + np.uintp(2)] = angle - 360 * np.rint(angle * (1 / 360))
            if anchored:
                own |= ANCHORED
                extras[at], extras[at + np.uintp(1)] = anchor_x, anchor_y
            seen |= int(own)
        floats[at], floats[at + np.uintp(1)] = x, y
        words[at + np.uintp(2)], words[at + np.uintp(3)] = own | np.int64(frame), colour
        depths[made], picked[made] = z, row
        levels[made] = math.floor(min(max(p.y + NUDGE, -2e9), 2e9))
        if not used[frame]:  # a write each time would make the cores fight over it
            used[frame] = True
        made += np.uintp(1)
    return int(np.int64(made)), seen


@kernel(FLOATS, INTS, ROWS, array("u4"))
def sort_instances(depths: Array, levels: Array, by_rank: Array, order: Array) -> bool:
    """A counting sort by z and y, or False if they are too varied for one.

    Ties keep the order of `by_rank`, or their own if that is empty.
    """
    count, bits = len(levels), depths.view(np.int64)
    least, low, high, differs = np.int32(2**31 - 1), np.int32(2**31 - 1), np.int32(_LOWEST), 0
    for i in range(count):
        level = levels[i]
        least, high = min(least, level), max(high, level)
        low = min(low, level if level >= _LOWEST else np.int32(2**31 - 1))
    for i in range(count):
        differs |= bits[i] ^ bits[0]
    low = min(low, high)
    behind = 0
    if least < _LOWEST:
        for i in range(count):
            behind = max(behind, np.int64(levels[i]) - least + 1 if levels[i] < _LOWEST else 0)
    span = np.int64(high) - low + 1 + behind
    known, distinct, z = np.empty(_MOST_DEPTHS), 1, depths[0]
    known[0] = z
    for i in range(count if differs else 0):
        if depths[i] != z:
            z = depths[i]
            k = 0
            while k < distinct and known[k] < z:
                k += 1
            if k == distinct or known[k] != z:
                if distinct == _MOST_DEPTHS:
                    return False
                for later in range(distinct, k, -1):
                    known[later] = known[later - 1]
                known[k], distinct = z, distinct + 1
    if span * distinct > _MOST_BINS:
        return False
    bins = levels  # less `low`, when there is one depth and nothing behind
    if distinct > 1 or behind:
        bins = np.empty(count, np.int32)
        for i in range(count):
            level = levels[i]
            bins[i] = level - least if level < _LOWEST else level - low + behind
        for k in range(distinct - 1):
            for i in range(count):
                bins[i] += span * (known[k] < depths[i])
        low = np.int32(0)
    starts = np.zeros(span * distinct + 1, np.uint32)
    for i in range(count):
        starts[np.uintp(bins[i] - low + 1)] += 1
    for k in range(1, len(starts)):
        starts[k] += starts[k - 1]
    for i in range(count):
        item = np.uintp(by_rank[i] if len(by_rank) else i)
        own = np.uintp(bins[item] - low)
        to = starts[own]
        starts[own] = to + 1
        order[to] = item
    return True
