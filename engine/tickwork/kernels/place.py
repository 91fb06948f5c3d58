"""The compiled twin of render/software/stamps.py and placing.py, for cached images."""

import math

import numpy as np

from tickwork.components import Sprite
from tickwork.kernels.jit import BOOL, FLOAT, FLOATS, INT, INTS, LONGS, ROWS, Array, array, kernel
from tickwork.kernels.layout import (
    COS,
    ITEM,
    LARGEST_SIDE,
    MIX_A,
    MIX_B,
    NUDGE,
    RANK_BITS,
    ROUNDED,
    SIN,
    SLACK,
    SLOT,
    SMALL,
    TURNS,
)
from tickwork.kernels.simulation import POSITIONS, SPRITES

_REMEMBERED = 256
_WORDS = Sprite._dtype.itemsize // 8


@kernel(
    *(ROWS, POSITIONS, SPRITES, LONGS, INTS, INTS, FLOATS, FLOATS),
    *(array("i8", 2), array(SLOT), FLOAT, FLOAT, FLOAT, INT, INT, INT, BOOL, array(ITEM)),
)
def place(
    rows: Array,
    positions: Array,
    sprites: Array,
    entities: Array,
    first: Array,
    count: Array,
    widths: Array,
    heights: Array,
    table: Array,
    slots: Array,
    centre_x: float,
    centre_y: float,
    zoom: float,
    screen_w: int,
    screen_h: int,
    layer: int,
    y_sort: bool,
    items: Array,
) -> tuple[int, Array]:
    """Write items. Returns how many, and the rows left for the twin: new looks, and mistakes."""
    mask, rounded = len(table) - 1, ROUNDED if zoom % 1 else 0
    missed = np.empty(len(rows), np.intp)
    made = misses = 0
    # A crowd has few different sprites, so the last stamp of each frame is kept for its like.
    words = sprites.view(np.int64)
    models = np.full((_REMEMBERED, _WORDS), -1, np.int64)
    offsets = np.empty((_REMEMBERED, 2))
    images = np.empty((_REMEMBERED, 3), np.int64)
    for i in range(len(rows)):
        row = np.uintp(rows[i])
        p, sprite = positions[row], sprites[row]
        x, y = (p.x - centre_x) * zoom, (p.y - centre_y) * zoom
        like = np.uintp((sprite.image * 19 + sprite.frame) & _REMEMBERED - 1)
        unlike = np.int64(p.angle != 0)
        for k in range(_WORDS):
            unlike |= words[np.uintp(rows[i] * _WORDS + k)] ^ models[like, k]
        if not unlike and abs(x) + abs(y) + abs(p.z) < 1e15:
            dx, dy = offsets[like, 0], offsets[like, 1]
            width, height, slot = images[like, 0], images[like, 1], images[like, 2]
        else:
            image = np.uintp(sprite.image)
            missed[misses] = row
            if sprite.frame < 0 or sprite.frame >= count[image]:
                misses += 1
                continue
            frame = np.uintp(first[image] + sprite.frame)
            w = widths[frame] * (sprite.scale * sprite.stretch[0] * zoom)
            h = heights[frame] * (sprite.scale * sprite.stretch[1] * zoom)
            dx, dy = (0.5 - sprite.anchor[0]) * w, (0.5 - sprite.anchor[1]) * h
            dx, dy = -dx if sprite.flip_x else dx, -dy if sprite.flip_y else dy
            if not (0 <= w <= LARGEST_SIDE and 0 <= h <= LARGEST_SIDE and abs(p.angle) < 1e12):
                misses += 1
                continue
            reach_x, reach_y, turn = w / 2, h / 2, 0
            if p.angle != 0:
                if max(w, h) <= SMALL:
                    turn = 4 * math.floor(p.angle + 0.5) % TURNS
                else:
                    turn = math.floor(4 * p.angle + 0.5) % TURNS
                dx, dy = dx * COS[turn] - dy * SIN[turn], dx * SIN[turn] + dy * COS[turn]
                reach_x = reach_y = (w + h) / 2
            if not (abs(x + dx) + abs(y + dy) + abs(p.z) + abs(sprite.alpha) < np.inf):
                misses += 1
                continue
            alpha = int(min(max(sprite.alpha, 0.0), 1.0) * 255 + 0.5)
            whole_w, whole_h = math.ceil(w - SLACK), math.ceil(h - SLACK)
            if not (
                (abs(x + dx) < screen_w / 2 + reach_x + 2)
                & (abs(y + dy) < screen_h / 2 + reach_y + 2)
                & sprite.visible
                & (alpha > 0)
                & (min(whole_w, whole_h) > 0)
            ):
                continue
            form = np.int64(frame) << 41 | whole_w << 26 | whole_h << 11 | turn
            tint = np.int64(sprite.tint[0]) << 16 | np.int64(sprite.tint[1]) << 8 | sprite.tint[2]
            flips = np.int64(sprite.flip_x) << 1 | np.int64(sprite.flip_y)
            paint = np.int64(sprite.fill) << 34 | tint << 10 | alpha << 2 | flips
            paint |= np.int64(sprite.blend) << 59 | rounded
            at = ((form ^ form >> 32) * MIX_A + (paint ^ paint >> 32) * MIX_B) >> 40 & mask
            while table[np.uintp(at), 0] != form or table[np.uintp(at), 1] != paint:
                if table[np.uintp(at), 2] < 0:
                    break
                at = (at + 1) & mask
            slot = table[np.uintp(at), 2]
            if slot < 0:
                misses += 1
                continue
            cached = slots[np.uintp(slot)]
            width, height = np.int64(cached.width), np.int64(cached.height)
            centred = turn != 0 or width > whole_w
            dx = dx - (width if centred else w) / 2 + (screen_w / 2 + NUDGE)
            dy = dy - (height if centred else h) / 2 + (screen_h / 2 + NUDGE)
            if p.angle == 0:
                for k in range(_WORDS):
                    models[like, k] = words[np.uintp(rows[i] * _WORDS + k)]
                offsets[like, 0], offsets[like, 1] = dx, dy
                images[like, 0], images[like, 1], images[like, 2] = width, height, slot
        left, top = math.floor(x + dx), math.floor(y + dy)
        x0, x1 = max(left, 0), min(left + width, screen_w)
        y0, y1 = max(top, 0), min(top + height, screen_h)
        item = items[np.uintp(made)]
        item.left, item.top, item.right, item.bottom = x0, y0, x1, y1
        item.u, item.v, item.slot = x0 - left, y0 - top, slot
        item.z = p.z
        item.y = math.floor(min(max(p.y + NUDGE, -2e9), 2e9)) if y_sort else 0
        item.layer, item.clipped = layer, 0
        item.rank = entities[row] << RANK_BITS
        made += (x1 > x0) & (y1 > y0)
    return made, missed[:misses]
