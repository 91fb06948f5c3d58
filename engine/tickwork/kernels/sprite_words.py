"""A Sprite record as 64-bit words, which a loop tests in fewer steps than it can the fields."""

import numpy as np

from tickwork.components.sprite import Sprite
from tickwork.kernels.jit import Array, inlined

_OFFSETS = {name: field[1] for name, field in (Sprite._dtype.fields or {}).items()}
SPRITE_WORDS = np.uintp(Sprite._dtype.itemsize // 8)
_ANCHOR, STRETCH = (np.uintp(_OFFSETS[name] // 8) for name in ("anchor", "stretch"))
_HALF = np.float64(0.5).view(np.int64).item()
UNSTRETCHED = np.ones(2, np.float32).view(np.int64).item()
"""Both factors are one word."""


@inlined
def off_centre(words: Array, at: np.uintp) -> int:
    """0 if the record that starts at a word has its anchor in the middle."""
    return int(words[at + _ANCHOR] ^ _HALF | words[at + _ANCHOR + np.uintp(1)] ^ _HALF)
