"""Bloom on a room: its bright parts, blurred at several sizes and screened over it."""

from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import BLEND_RGB_ADD, BLEND_RGB_MULT, BLEND_RGB_SUB, Surface

from tickwork.render.effects.pixels import opaque, words
from tickwork.render.effects.room_filters import reduced

CELL = 4
"""Game pixels to a side of a pixel of the finest level."""
LEVELS = 4
"""Each is half the size of the one before."""
GAIN = 1.25

_Levels = Any
"""Of shape (height, width, 4), in 16 bits."""
_FRACTION = 4
"""Bits below a byte's. With any more, the sums would overflow."""


def bloom(image: Surface, amount: float, phase: float, density: float) -> None:
    """Make what is bright glow. The fourth power picks that out, with no threshold to flicker."""
    square = image.copy()
    square.blit(image, special_flags=BLEND_RGB_MULT)
    scratch = square.copy()
    scratch.blit(square, special_flags=BLEND_RGB_MULT)
    small = pygame.transform.smoothscale(scratch, reduced(image.size, CELL * density))
    bright = np.ascontiguousarray(words(small))[..., None].view(np.uint8).astype(np.uint16)
    total = _spread(bright << _FRACTION, LEVELS) * np.float32(GAIN * amount / (LEVELS << _FRACTION))
    glow = _enlarged(np.minimum(total + 0.5, 255).astype(np.uint8), image.size)
    scratch.blit(glow)
    scratch.blit(image, special_flags=BLEND_RGB_MULT)
    glow.blit(scratch, special_flags=BLEND_RGB_SUB)
    image.blit(glow, special_flags=BLEND_RGB_ADD)


def _spread(values: _Levels, levels: int) -> _Levels:
    """The sum of this level and the coarser ones, each blurred by every level that it passes."""
    if levels > 1:
        coarser = _spread(_halved(values), levels - 1)
        values = values + _doubled(coarser)[: values.shape[0], : values.shape[1]]
    edged = _edged(values)
    rows = edged[:-2] + edged[2:] + (edged[1:-1] << 1) >> 2
    return rows[:, :-2] + rows[:, 2:] + (rows[:, 1:-1] << 1) >> 2


def _halved(values: _Levels) -> _Levels:
    edged = _edged(values)[1:, 1:]
    rows = _pixels(edged[:-1:2] + edged[1::2])
    return (rows[:, :-1:2] + rows[:, 1::2])[..., None].view(np.uint16) >> 2


def _doubled(values: _Levels) -> _Levels:
    edged, (height, width, _) = _edged(values), values.shape
    wide, near = np.empty((height + 2, 2 * width, 4), np.uint16), 3 * edged[:, 1:-1]
    _pixels(wide)[:, 0::2] = _pixels(near + edged[:, :-2] >> 2)
    _pixels(wide)[:, 1::2] = _pixels(near + edged[:, 2:] >> 2)
    made, near = np.empty((2 * height, 2 * width, 4), np.uint16), 3 * wide[1:-1]
    made[0::2], made[1::2] = near + wide[:-2] >> 2, near + wide[2:] >> 2
    return made


def _pixels(values: _Levels) -> Any:
    """Each pixel as one number, as NumPy is slow to step over so short an axis."""
    return values.view(np.uint64)[..., 0]


def _edged(values: np.ndarray) -> np.ndarray:
    made = np.empty((values.shape[0] + 2, values.shape[1] + 2, 4), values.dtype)
    made[1:-1, 1:-1], made[0, 1:-1], made[-1, 1:-1] = values, values[0], values[-1]
    made[:, 0], made[:, -1] = made[:, 1], made[:, -2]
    return made


def _enlarged(levels: NDArray[np.uint8], size: tuple[int, int]) -> Surface:
    """SDL puts a picture's corner pixels on the corners, so a border keeps the glow centred."""
    cells = size[0] / levels.shape[1], size[1] / levels.shape[0]
    whole = [side + int(cell + 0.5) for side, cell in zip(size, cells, strict=True)]
    large = pygame.transform.smoothscale(opaque(_edged(levels)), whole)
    return large.subsurface([int(cell / 2 + 0.5) for cell in cells], size)
