"""The records, constants and rounding that the compiled loops share with their NumPy twins."""

import numpy as np

from tickwork.core.arrays import Floats

_QUAD = [(name, "i2") for name in ("left", "top", "right", "bottom", "u", "v")] + [("slot", "i4")]

QUAD = np.dtype(_QUAD)
"""What a blitter needs: a box of the screen, where in the image it starts, and the image's slot."""

ITEM = np.dtype(
    [*_QUAD, ("z", "f8"), ("y", "i4"), ("layer", "i2"), ("clipped", "i2"), ("rank", "i8")]
)
"""A row of the draw list. It is painted in order of layer, z, y and rank."""

SLOT = np.dtype(
    [("address", "u8"), ("width", "i2"), ("height", "i2"), ("blend", "i2"), ("opaque", "i2")]
)
"""A cached image: premultiplied BGRA rows, its solid runs, then `LANES` spare pixels.

The runs are two rows of int16: where one run of opaque pixels starts and stops in each column.
"""

DIRECT = 1 << 30
"""A slot from here on has no image. It counts into an array of `TRANSFORM`."""

IMAGE, BOX, DISC, POLYGON = range(4)
_SOURCE = [
    *((name, "i8") for name in ("mark", "address")),
    ("outline", "f8"),
    *((name, "i4") for name in ("kind", "columns", "rows", "corners")),
    ("colour", "i8"),
]
SOURCE = np.dtype(_SOURCE)
"""What a look is made from: a cached image's address, or a shape's ARGB and its corners' address.

`mark` is the picture's `FrameTable.serial`.
"""

TRANSFORM = np.dtype(
    [
        *_SOURCE,
        *((name, "i8") for name in ("form", "paint", "seen", "turn")),
        *((name, "f8") for name in ("x", "y", "w", "h", "bleed")),
        *((name, "i4") for name in ("width", "height", "uses", "smooth")),
    ]
)
"""A look that is painted straight from its source.

It has the look's key, the last frame that showed it and how often it has been repeated. Within an
image of `width` by `height`, which need never exist, the source is `w` by `h` about `x`, `y`.
"""

WORTH_BAKING = 16
"""Times that a look is shown again, in the same frame or the next, before it gets an image."""

TALLY = 7
NOW, FIRST, SMOOTH, CLAIMED, MOST, BAKES, PIXELS = range(TALLY)
"""Places in the array that keeps count of transforms.

They are the frame's number, where the table's newest part starts, whether to smooth, how many looks
this frame has and may have, how many more it may bake, and the pixels that they cover.
"""
NEEDS_TWIN, NEEDS_LOADING, NEEDS_ROOM, NEEDS_BAKING = -1, -2, -3, -4
"""Why the compiled `place` left a row.

From the last, a transform's place is taken away. A number from 0 up is the key of a mipmap.
"""

PLAIN = 0xFFFFFF << 10 | 255 << 2
"""The second word of the key of an image in its own colours."""
ROUNDED = 1 << 61
"""In a key's second word: the zoom is not whole, so neighbours may be rounded a pixel apart."""
BLEED = 0.6
"""Pixels by which a solid polygon then grows, to close the gap."""
LEAST_ABUTTING = 8
"""A smaller polygon is left as it is, since growing would spoil its shape."""

LANES = 16
"""The pixels that the compiled blitter blends at once, and so may read past a row's end."""

RANK_BITS = 24
"""An item's rank is its entity's id, then this many bits that order that entity's items."""

BEHIND = -2_100_000_000
"""A sorting y that comes before every sprite's."""

NUDGE = 0.5 + 1e-9
"""Added before `floor`. The hair over a half keeps rounding error from flickering a tie."""

TURNS = 1440
"""Angles are drawn in quarter degrees, or whole degrees for sprites up to `SMALL` pixels."""
SMALL = 64
COS = np.round(np.cos(np.arange(TURNS) * (2 * np.pi / TURNS)), 15)
SIN = np.round(np.sin(np.arange(TURNS) * (2 * np.pi / TURNS)), 15)

SLACK = 1e-3
"""A size is rounded up to whole pixels, but for this much, which may be `stretch`'s own error."""

LARGEST_SIDE = 8192
LARGEST_AREA = 2048 * 2048
"""Of a sprite enlarged or turned to beyond these, only the visible part is rendered."""

MIX_A = 0x2545F4914F6CDD1D
MIX_B = 0x5851F42D4C957F2D
"""Odd multipliers that spread keys over the cache's hash table."""

SORTED, RANKS_OUT_OF_ORDER, TOO_VARIED = range(3)
"""What the compiled sort returns."""


def sorting_y(y: Floats) -> Floats:
    """An item's `y`: the whole pixel by which it is sorted, within what that field holds."""
    whole: Floats = np.floor((y + NUDGE).clip(-2e9, 2e9))
    return whole
