"""The compiled twin of render/software/stamps.py and placing.py."""

import math
from typing import Any

import numpy as np

from tickwork.kernels.claim import cached_slot, direct_slot
from tickwork.kernels.jit import (
    BOOL,
    FLOAT,
    FLOATS,
    INT,
    INTS,
    LONGS,
    ROWS,
    Array,
    array,
    inlined,
    kernel,
    prefetch,
)
from tickwork.kernels.layout import (
    COS,
    DIRECT,
    ITEM,
    LARGEST_SIDE,
    NEEDS_LOADING,
    NEEDS_TWIN,
    NUDGE,
    RANK_BITS,
    ROUNDED,
    SIN,
    SLACK,
    SLOT,
    SMALL,
    SOURCE,
    TRANSFORM,
    TURNS,
)
from tickwork.kernels.simulation import POSITIONS, SPRITES
from tickwork.kernels.sprite_words import same_sprite

_REMEMBERED = 256
_STAMP = np.dtype(
    [(name, "f8") for name in ("dx", "dy")]
    + [(name, "i8") for name in ("width", "height", "slot", "look")]
)
"""As in stamps.py, with the look that it was made from, or -1."""
_RUN = 64
"""Rows on end that are off the screen, after which the next are likely to be far away too."""
_MARGIN = 8
"""Pixels by which a look's image may be larger than its sprite."""


@inlined
def _like(sprite: Any) -> np.uintp:
    """Where the stamp for a sprite is kept."""
    return np.uintp((sprite.image * 19 + sprite.frame) & _REMEMBERED - 1)


@inlined
def _write(
    item: Any, p: Any, x: float, y: float, width: Any, height: Any, slot: int, screen: Any
) -> bool:
    """Fill an item in, but for its rank. False if an image at this corner is off the screen."""
    screen_w, screen_h, layer, y_sort = screen
    if not ((x < screen_w) & (y < screen_h) & (x >= 1 - width) & (y >= 1 - height)):
        return False
    left, top, level = math.floor(x), math.floor(y), p.y + NUDGE
    x0, x1 = max(left, 0), min(left + width, screen_w)
    y0, y1 = max(top, 0), min(top + height, screen_h)
    item.left, item.top, item.right, item.bottom = x0, y0, x1, y1
    item.u, item.v, item.slot = x0 - left, y0 - top, slot
    item.z = p.z
    item.y = math.floor(level if abs(level) < 2e9 else math.copysign(2e9, level)) if y_sort else 0
    item.layer, item.clipped = layer, 0
    return True


@kernel(INT, ROWS, ROWS, POSITIONS, SPRITES, INTS, INTS, FLOATS, FLOATS, *[FLOAT] * 4)
def _skip_distant(
    start: int,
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
) -> int:
    """The first of the rows from `start` that may be in view, or has a value that is wrong."""
    measured, size = 0, 0.0
    for i in range(start, len(rows)):
        row, look = rows[np.uintp(i)], looks[np.uintp(i)]
        prefetch(positions, row)
        prefetch(sprites, look)
        if i == start or not same_sprite(sprites, look, sprites, measured):
            measured, s = look, sprites[np.uintp(look)]
            if np.uint32(s.frame) >= np.uint32(count[np.uintp(s.image)]):
                return i
            frame = np.uintp(first[np.uintp(s.image)] + s.frame)
            w, h = widths[frame] * s.stretch[0] * s.scale, heights[frame] * s.stretch[1] * s.scale
            size = (w + h) * (abs(s.anchor[0]) + abs(s.anchor[1]) + 1) + 0 * s.alpha
            if not ((w >= 0) & (h >= 0) & (s.scale >= 0)):
                return i
        p = positions[np.uintp(row)]
        x, y = abs(p.x - centre_x) - reach_x, abs(p.y - centre_y) - reach_y
        # Times 0, a value that is not finite is NaN, which fails the test.
        if not (x if x > y else y) + 0 * ((x + y) + (p.z + p.angle)) > size:
            return i
    return len(rows)


@kernel(
    *(INT, INT, ROWS, ROWS, POSITIONS, SPRITES, LONGS, array(_STAMP)),
    *(FLOAT, FLOAT, FLOAT, INT, INT, INT, BOOL, array(ITEM)),
)
def _place_alike(
    start: int,
    made: int,
    rows: Array,
    looks: Array,
    positions: Array,
    sprites: Array,
    entities: Array,
    stamps: Array,
    centre_x: float,
    centre_y: float,
    zoom: float,
    screen_w: int,
    screen_h: int,
    layer: int,
    y_sort: bool,
    items: Array,
) -> tuple[int, int]:
    """Place rows while their stamps are known. Returns the next, and the count of items."""
    screen, seen = (screen_w, screen_h, layer, y_sort), start
    for i in range(start, len(rows)):
        row, look = rows[np.uintp(i)], looks[np.uintp(i)]
        prefetch(positions, row)
        prefetch(sprites, look)
        p, stamp = positions[np.uintp(row)], stamps[_like(sprites[np.uintp(look)])]
        x, y = (p.x - centre_x) * zoom, (p.y - centre_y) * zoom
        if stamp.look < 0 or not same_sprite(sprites, look, sprites, stamp.look):
            return i, made
        if not ((p.angle == 0) & (abs(x) + abs(y) + abs(p.z) < 1e15)):
            return i, made
        item, x, y = items[np.uintp(made)], x + stamp.dx, y + stamp.dy
        if _write(item, p, x, y, stamp.width, stamp.height, stamp.slot, screen):
            item.rank = entities[np.uintp(row)] << RANK_BITS
            made, seen = made + 1, i
        elif i - seen > _RUN:
            return i, made
    return len(rows), made


@kernel(
    *(ROWS, ROWS, POSITIONS, SPRITES, LONGS, INTS, INTS, FLOATS, FLOATS, LONGS),
    *(array("i8", 2), array(SLOT), array(SOURCE), array(TRANSFORM), LONGS),
    *(FLOAT, FLOAT, FLOAT, INT, INT, INT, BOOL, array(ITEM), array("i8", 2)),
)
def place(
    rows: Array,
    looks: Array,
    positions: Array,
    sprites: Array,
    entities: Array,
    first: Array,
    count: Array,
    widths: Array,
    heights: Array,
    serials: Array,
    table: Array,
    slots: Array,
    sources: Array,
    transforms: Array,
    tally: Array,
    centre_x: float,
    centre_y: float,
    zoom: float,
    screen_w: int,
    screen_h: int,
    layer: int,
    y_sort: bool,
    items: Array,
    missed: Array,
) -> tuple[int, int]:
    """Write items, and in `missed` each row that is left, with its need. Returns both counts."""
    rounded = ROUNDED if zoom % 1 else 0
    made = misses = 0
    # A crowd has few different sprites, so the last stamp of each frame is kept for its like.
    stamps = np.empty(_REMEMBERED, _STAMP)
    for k in range(_REMEMBERED):
        stamps[k].look = -1
    screen = screen_w, screen_h, layer, y_sort
    arrays = rows, looks, positions, sprites
    reach = (screen_w / 2 + _MARGIN) / zoom, (screen_h / 2 + _MARGIN) / zoom
    i, distant, stamped = -1, False, False
    while True:
        i += 1
        # Two short loops take the usual runs of rows, and the rest of this one the next row.
        if distant:
            i = _skip_distant(i, *arrays, first, count, widths, heights, centre_x, centre_y, *reach)
        if stamped:
            i, made = _place_alike(
                i, made, *arrays, entities, stamps, centre_x, centre_y, zoom, *screen, items
            )
        if i == len(rows):
            return made, misses
        row, look = np.uintp(rows[np.uintp(i)]), looks[np.uintp(i)]
        p, sprite, distant = positions[row], sprites[np.uintp(look)], False
        x, y = (p.x - centre_x) * zoom, (p.y - centre_y) * zoom
        image = np.uintp(sprite.image)
        missed[misses, 0], missed[misses, 1] = row, NEEDS_TWIN
        if sprite.frame < 0 or sprite.frame >= count[image]:
            missed[misses, 1] = NEEDS_TWIN if count[image] else NEEDS_LOADING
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
            distant = True
            continue
        form = np.int64(frame) << 41 | whole_w << 26 | whole_h << 11 | turn
        tint = np.int64(sprite.tint[0]) << 16 | np.int64(sprite.tint[1]) << 8 | sprite.tint[2]
        flips = np.int64(sprite.flip_x) << 1 | np.int64(sprite.flip_y)
        paint = np.int64(sprite.fill) << 34 | tint << 10 | alpha << 2 | flips
        paint |= np.int64(sprite.blend) << 59 | rounded
        slot = cached_slot(table, form, paint)
        if slot >= 0:
            cached = slots[np.uintp(slot)]
            width, height = np.int64(cached.width), np.int64(cached.height)
        else:
            slot, missed[misses, 1] = direct_slot(
                form, paint, serials[frame], int(widths[frame]), int(heights[frame]),
                table, slots, sources, transforms, tally,
            )  # fmt: skip
            if slot < 0:
                misses += 1
                continue
            direct = transforms[np.uintp(slot - DIRECT)]
            width, height = np.int64(direct.width), np.int64(direct.height)
        centred = turn != 0 or width > whole_w
        dx = dx - (width if centred else w) / 2 + (screen_w / 2 + NUDGE)
        dy = dy - (height if centred else h) / 2 + (screen_h / 2 + NUDGE)
        if p.angle == 0 and slot < DIRECT:  # which must count its uses
            stamp, stamped = stamps[_like(sprite)], True
            stamp.dx, stamp.dy, stamp.look = dx, dy, look
            stamp.width, stamp.height, stamp.slot = width, height, slot
        item = items[np.uintp(made)]
        if _write(item, p, x + dx, y + dy, width, height, slot, screen):
            item.rank = entities[row] << RANK_BITS
            made += 1
