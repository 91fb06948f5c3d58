"""Bloom on a room: its bright parts, blurred at several sizes and screened over it."""

from itertools import pairwise
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import BLEND_RGB_ADD, BLEND_RGB_MULT, BLEND_RGB_SUB, Surface

from tickwork.render.effects.pixels import copied, edged, opaque, scratch, widened
from tickwork.render.effects.room_filters import reduced

CELL = 4
"""Game pixels to a side of a pixel of the finest level."""
LEVELS = 4
"""Each is half the size of the one before."""
GAIN = 1.7

_Levels = Any
"""Of shape (height, width, 4), in 16 bits."""
_LARGEST_CELL = 12
"""Pixels a side, within which the compiled loop's sums fit, however the cells are rounded."""
_FRACTION = 4
"""Bits below a byte's. With any more, the sums would overflow."""


def bloom(
    image: Surface, amount: float, phase: float, density: float, compiled: Any = None
) -> None:
    """Make what is bright glow. The fourth power picks that out, with no threshold to flicker."""
    size, gain = reduced(image.size, CELL * density), GAIN * amount / (LEVELS << _FRACTION)
    if compiled and CELL * density <= _LARGEST_CELL:
        _compiled(image, size, gain, compiled)
        return
    square = copied(image, 0)
    square.blit(image, special_flags=BLEND_RGB_MULT)
    work = copied(square, 1)
    work.blit(square, special_flags=BLEND_RGB_MULT)
    small = pygame.transform.smoothscale(work, size)
    total = _spread(widened(small) << _FRACTION, LEVELS) * np.float32(gain)
    glow = _enlarged(np.minimum(total + 0.5, 255).astype(np.uint8), image.size)
    work.blit(glow)
    work.blit(image, special_flags=BLEND_RGB_MULT)
    glow.blit(work, special_flags=BLEND_RGB_SUB)
    image.blit(glow, special_flags=BLEND_RGB_ADD)


def _compiled(image: Surface, size: tuple[int, int], gain: float, loops: Any) -> None:
    picture = image._pixels_address, image.get_pitch(), *image.size
    levels = [np.empty([-(-side >> n) for side in size[::-1]], np.uint64) for n in range(LEVELS)]
    loops.bright_parts(*picture, levels[0])
    for finer, coarser in pairwise(levels):
        loops.halve_cells(finer, coarser)
    for coarser, finer in pairwise([np.empty((0, 0), np.uint64), *levels[::-1]]):
        loops.blur_cells(finer, coarser)
    loops.add_glow(*picture, levels[0], gain)


def _spread(values: _Levels, levels: int) -> _Levels:
    """The sum of this level and the coarser ones, each blurred by every level that it passes."""
    if levels > 1:
        coarser = _spread(_halved(values), levels - 1)
        values = values + _doubled(coarser)[: values.shape[0], : values.shape[1]]
    padded = edged(values)
    rows = padded[:-2] + padded[2:] + (padded[1:-1] << 1) >> 2
    return rows[:, :-2] + rows[:, 2:] + (rows[:, 1:-1] << 1) >> 2


def _halved(values: _Levels) -> _Levels:
    padded = edged(values)[1:, 1:]
    rows = _pixels(padded[:-1:2] + padded[1::2])
    return (rows[:, :-1:2] + rows[:, 1::2])[..., None].view(np.uint16) >> 2


def _doubled(values: _Levels) -> _Levels:
    padded, (height, width, _) = edged(values), values.shape
    wide, near = np.empty((height + 2, 2 * width, 4), np.uint16), 3 * padded[:, 1:-1]
    _pixels(wide)[:, 0::2] = _pixels(near + padded[:, :-2] >> 2)
    _pixels(wide)[:, 1::2] = _pixels(near + padded[:, 2:] >> 2)
    made, near = np.empty((2 * height, 2 * width, 4), np.uint16), 3 * wide[1:-1]
    made[0::2], made[1::2] = near + wide[:-2] >> 2, near + wide[2:] >> 2
    return made


def _pixels(values: _Levels) -> Any:
    """Each pixel as one number, as NumPy is slow to step over so short an axis."""
    return values.view(np.uint64)[..., 0]


def _enlarged(levels: NDArray[np.uint8], size: tuple[int, int]) -> Surface:
    """SDL puts a picture's corner pixels on the corners, so a border keeps the glow centred."""
    cells = size[0] / levels.shape[1], size[1] / levels.shape[0]
    whole = size[0] + int(cells[0] + 0.5), size[1] + int(cells[1] + 0.5)
    large = pygame.transform.smoothscale(opaque(edged(levels)), whole, scratch(whole, 0))
    return large.subsurface([int(cell / 2 + 0.5) for cell in cells], size)
