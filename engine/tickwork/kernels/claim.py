"""Giving a look that has no image a `TRANSFORM`, from which kernels/transform.py paints it."""

import math
from typing import Any

import numpy as np

from tickwork.kernels.jit import INT, LONGS, Array, array, inlined, kernel
from tickwork.kernels.layout import (
    BAKES,
    BLEED,
    CLAIMED,
    COS,
    DIRECT,
    DISC,
    FIRST,
    IMAGE,
    LARGEST_AREA,
    LEAST_ABUTTING,
    MIX_A,
    MIX_B,
    MOST,
    NEEDS_BAKING,
    NEEDS_ROOM,
    NEEDS_TWIN,
    NOW,
    PIXELS,
    PLAIN,
    POLYGON,
    ROUNDED,
    SIN,
    SLOT,
    SMOOTH,
    SOURCE,
    TRANSFORM,
    TURNS,
    WORTH_BAKING,
)
from tickwork.kernels.rasterise import UNROUNDED, corner

_PROBES = 8
"""Places in which a look is searched for. One that is not found only starts its count again."""
_SPARSE = 8
"""A look whose image would be this many times its own area is quicker to paint without one."""


@inlined
def cached_slot(table: Array, form: int, paint: int) -> int:
    """The twin of `ImageCache.search`."""
    mask = len(table) - 1
    at = ((form ^ form >> 32) * MIX_A + (paint ^ paint >> 32) * MIX_B) >> 40 & mask
    while table[np.uintp(at), 0] != form or table[np.uintp(at), 1] != paint:
        if table[np.uintp(at), 2] < 0:
            break
        at = (at + 1) & mask
    slot: int = table[np.uintp(at), 2]
    return slot


@inlined
def _coloured(colour: int, paint: int) -> int:
    """A shape's ARGB once it is filled or tinted, and above that the sprite's alpha."""
    result = (paint >> 2 & 255) << 32 | colour & 0xFF000000
    if paint >> 58 & 1:
        return result | paint >> 34 & 0xFFFFFF
    for shift in range(0, 24, 8):
        result |= (colour >> shift & 255) * (paint >> 10 + shift & 255) + 255 >> 8 << shift
    return result


@inlined
def _measure(t: Any) -> None:
    """Set the size of the image that would hold a look, as render/software/looks.py does."""
    w, h = t.form >> 26 & 0x7FFF, t.form >> 11 & 0x7FFF
    t.w, t.h = w, h
    if t.kind == DISC and w == h:
        t.turn = 0
    cos, sin = abs(COS[t.turn]), abs(SIN[t.turn])
    width, height = (h, w) if sin > cos else (w, h)
    if t.turn % (TURNS // 4) == 0:
        solid = t.colour >> 24 == 0xFFFF and t.paint >> 59 & 3 == 0
        if t.kind == POLYGON and solid and t.outline == 0 and min(w, h) >= LEAST_ABUTTING:
            t.bleed = 0
            if t.paint & ROUNDED:
                t.bleed, width, height = BLEED, width + 2, height + 2
    elif t.kind == POLYGON:
        width = height = 0
        for k in range(t.corners):
            x, y = corner(t, k)
            width = max(width, 2 * math.ceil(abs(x) + 1e-6))
            height = max(height, 2 * math.ceil(abs(y) + 1e-6))
    elif t.smooth:  # by even steps, so that it does not jump as it starts to turn
        width += 2 * math.ceil((w * cos + h * sin - width) / 2 + 0.25)
        height += 2 * math.ceil((w * sin + h * cos - height) / 2 + 0.25)
    else:
        cos, sin = abs(UNROUNDED[t.turn, 0]), abs(UNROUNDED[t.turn, 1])
        width, height = int(w * cos + h * sin), int(w * sin + h * cos)
    t.width, t.height, t.x, t.y = width, height, width / 2, height / 2


@kernel(INT, INT, INT, array(SOURCE), array(TRANSFORM), LONGS)
def claim(form: int, paint: int, salt: int, sources: Array, transforms: Array, tally: Array) -> int:
    """A look's place in the table, whose part from `FIRST` on is a power of two long and has room.

    A place is not given to another look while this frame or the last shows it, so that to compare
    places is to compare looks.
    """
    source, now, first = sources[form >> 41], tally[NOW], tally[FIRST]
    mask, mark = len(transforms) - first - 1, source.mark ^ salt
    home = ((form ^ form >> 32) * MIX_A + (paint ^ paint >> 32 ^ mark) * MIX_B) >> 40
    at, probes, found = first + (home & mask), 0, False
    while not found and (probes < _PROBES or transforms[at].seen >= now - 1):
        t = transforms[first + (home + probes & mask)]
        found = t.form == form and t.paint == paint and t.mark == mark
        if found or t.seen < transforms[at].seen:
            at = first + (home + probes & mask)
        probes += 1
    t = transforms[at]
    t.uses = min(t.uses + (t.seen >= now - 1), 1 << 30) if found else 0
    if not (found and t.seen == now):
        tally[CLAIMED] += 1
        t.form, t.paint, t.mark, t.seen, t.turn = form, paint, mark, now, form & 0x7FF
        t.kind, t.address, t.corners = source.kind, source.address, source.corners
        t.columns, t.rows, t.outline = source.columns, source.rows, source.outline
        t.colour, t.smooth, t.bleed = _coloured(source.colour, paint), tally[SMOOTH], -1
        _measure(t)
    return int(at)


@inlined
def _mipmap_side(own: float, wanted: int) -> int:
    """The twin of `mipmap_side` in render/software/sampling.py."""
    if wanted >= own:
        return int(own)
    steps = math.ceil(2 * np.log2(own / (wanted - 0.999999))) - 1
    side: int = math.ceil(own * 2.0 ** (steps / -2))
    return side


@kernel(*[INT] * 5, array("i8", 2), array(SLOT), array(SOURCE), array(TRANSFORM), LONGS)
def direct_slot(
    form: int,
    paint: int,
    serial: int,
    own_w: int,
    own_h: int,
    table: Array,
    slots: Array,
    sources: Array,
    transforms: Array,
    tally: Array,
) -> tuple[int, int]:
    """A slot for a look that is not cached; or -1, and what it needs first."""
    frame, w, h, turn = form >> 41, form >> 26 & 0x7FFF, form >> 11 & 0x7FFF, form & 0x7FF
    columns, rows = own_w, own_h
    if tally[SMOOTH]:
        columns, rows = _mipmap_side(own_w, w), _mipmap_side(own_h, h)
    mipmap = frame << 41 | columns << 26 | rows << 11
    if tally[CLAIMED] >= tally[MOST]:
        return -1, NEEDS_ROOM
    if frame >= len(sources) or sources[frame].mark != serial:
        return -1, mipmap
    source, slant = sources[frame], abs(COS[turn] * SIN[turn])
    vast = max(w, h) > 2048 and w * h + (w * w + h * h) * slant > LARGEST_AREA
    if vast and not (slant == 0 and w <= own_w and source.kind == IMAGE):
        return -1, NEEDS_TWIN
    if source.kind == IMAGE:
        slot = cached_slot(table, mipmap, PLAIN)
        if slot < 0:
            return -1, mipmap
        source.address, source.columns, source.rows = slots[slot].address, columns, rows
    at = claim(form, paint, 0, sources, transforms, tally)
    t = transforms[at]
    if tally[BAKES] and t.uses >= WORTH_BAKING and t.width * t.height < _SPARSE * w * h + 4096:
        return -1, NEEDS_BAKING - at
    tally[PIXELS] += w * h
    return DIRECT + at, 0
