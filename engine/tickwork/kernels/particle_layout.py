"""A particle's record, and the constants that its compiled loop shares with its NumPy twin."""

import numpy as np

from tickwork.components.graphics.emitter import STOPS

STEPS = 32
"""Looks in a life, so that the particles of one emitter share this many cached images."""
LEAST_DRAG = 1e-6
"""It stands for none, so that one formula serves."""

PARTICLE = np.dtype(
    [
        *((name, "f8") for name in ("x", "y", "z", "born", "life")),
        ("serial", "i8"),
        ("emitter", "i8"),  # these four are 0 unless it was born in a Group
        ("group", "i8"),
        ("scale", "f4"),  # the group's at its birth, for when the group is gone
        ("alpha", "f4"),
        ("velocity", "f4", 2),
        ("gravity", "f4", 2),
        ("drag", "f4"),
        ("drift", "f4", 2),  # the share of the camera's travel that `Parallax` adds
        ("clip", "i2", 4),  # left, top, right and bottom, if it is `clipped`
        ("size", "f4", 1 + STOPS),
        ("colour", "u1", 4 + 4 * STOPS),
        ("image", "i4"),
        ("views", "i4"),
        ("additive", "?"),
        ("overlay", "?"),
        ("clipped", "?"),
    ],
    align=True,
)
