"""Between the framebuffer's pixels and RGBA bytes. The twins are in render/effects/custom.py."""

import numpy as np

from tickwork.kernels.jit import Array, array, kernel

_WORDS = array("u4", 2)
_OPAQUE, _GREEN, _LOW = np.uint32(0xFF000000), np.uint32(0xFF00), np.uint32(0xFF)


@kernel(_WORDS, _WORDS)
def to_rgba(screen: Array, out: Array) -> None:
    """Copy, as opaque."""
    for y in range(len(screen)):
        source, target = screen[y], out[y]
        for x in range(len(source)):
            word = source[x]
            target[x] = _OPAQUE | (word & _LOW) << 16 | word & _GREEN | word >> 16 & _LOW


@kernel(_WORDS, _WORDS)
def from_rgba(pixels: Array, screen: Array) -> int:
    """Copy rows until one is not opaque, and return how many that was."""
    for y in range(len(screen)):
        source, target, common = pixels[y], screen[y], _OPAQUE
        for x in range(len(source)):
            common = np.uint32(common & source[x])
        if common != _OPAQUE:
            return y
        for x in range(len(source)):
            word = source[x]
            target[x] = (word & _LOW) << 16 | word & _GREEN | word >> 16 & _LOW
    return len(screen)
