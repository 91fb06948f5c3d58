"""`Lines`: strokes and trails as arrays, which is how they reach a back end."""

from typing import NamedTuple

import numpy as np

from tickwork.core.arrays import Floats
from tickwork.ecs.pool import Records, Rows

LINE = np.dtype(
    [
        ("z", "f8"),
        *((name, "i8") for name in ("rank", "inner", "entity")),
        ("y", "i4"),
        ("colour", "u1", 3),
        ("blend", "u1"),
    ],
    align=True,
)
"""A line's place in the order of painting, as `Batch.order` gives a sprite's, and its paint."""


class Lines(NamedTuple):
    """Lines made of segments with round ends.

    A pixel takes the greatest alpha that any segment of a line gives it, so none adds up at a join.
    """

    lines: Records
    """`LINE` records."""
    owner: Rows
    """Each segment's line."""
    segments: Floats
    """Shape (8, n): x, y, radius and alpha at the start, then at the end. All are finite, lengths
    are in world pixels, and alpha never falls from the start to the end."""
    clip: Floats | None = None
    """A box for each line, as in `Batch.clip`."""
