"""The shadows of walls, as a mask over one light's picture."""

from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.core.arrays import Ints
from tickwork.render.software.glows import invert
from tickwork.render.walls import Wall, far_faces

_RIM = 2
"""Shadows are found for cells of 2x2 pixels, and for this many more on each side, to blur them."""


def mask_of(part: pygame.Rect, walls: list[Wall], zoom: float, compiled: Any) -> NDArray[np.uint8]:
    """The light that reaches each pixel, to 255, given walls from `Wall.near`. Sides are even."""
    width, height = -(-part.width // 2), -(-part.height // 2)
    faces = np.concatenate([far_faces(wall) for wall in walls]) * (zoom / 2)
    corner = complex(*part.topleft) / 2 + (0.5 - _RIM) * (1 + 1j)
    if not compiled:
        spans = _spans(faces, corner, width + 2 * _RIM, height + 2 * _RIM)
        return _softened(*spans, width + 2 * _RIM)
    pairs = np.empty((2 * height, width), np.uint16)
    compiled.soften(faces, corner, pairs)
    return pairs.view(np.uint8)


def masked(glow: pygame.Surface, mask: NDArray[np.uint8]) -> pygame.Surface:
    """A copy of a light's negative, with only the light that a mask leaves."""
    result = pygame.Surface(glow.size, 0, 32)
    pixels = pygame.surfarray.pixels2d(result).view(np.uint32).T
    np.multiply(mask[: glow.height, : glow.width], np.uint32(0x010101), out=pixels)
    del pixels  # which locks the picture
    invert(glow)
    result.blit(glow, special_flags=pygame.BLEND_RGB_MULT)
    invert(glow)
    invert(result)
    return result


def _spans(faces: NDArray[Any], corner: complex, width: int, height: int) -> tuple[Ints, Ints]:
    """Where each face's shadow starts and stops in each row, given the first cell's centre.

    A shadow is what lies to one side of three lines: the face, and the rays through its ends.
    """
    a, b = faces.T
    ways, points = np.array([a, -b, a - b])[..., None], np.array([a, b, a])[..., None] - corner
    slopes = np.where(ways.imag == 0, -1e-20, ways.imag)
    with np.errstate(over="ignore"):
        crossings = (np.arange(height) - points.imag + 1e-7) * (ways.real / slopes)
    crossings += points.real + 1
    starts = np.where(slopes < 0, crossings, 0).max(axis=0).clip(0, width)
    stops = np.where(slopes > 0, crossings + 1e-6, width).min(axis=0).clip(0, width)
    return starts.astype(np.int32), stops.astype(np.int32)


def _softened(starts: Ints, stops: Ints, width: int) -> NDArray[np.uint8]:
    """The cells outside every span, blurred over three and doubled in size."""
    height, some = starts.shape[1], starts < stops
    rows = some.nonzero()[1] * (width + 1)
    changes = np.zeros(height * (width + 1), np.int32)
    np.add.at(changes, rows + starts[some], np.int32(1))
    np.subtract.at(changes, rows + stops[some], np.int32(1))
    lit = (changes.cumsum(dtype=np.int32).reshape(height, -1)[:, :-1] == 0).view(np.uint8)
    sums = np.empty((2 * (height - 2 * _RIM), width), np.uint8)
    sums[0::2], sums[1::2] = _halves(lit)
    left, right = (half.T.astype(np.uint16) * 454 for half in _halves(sums.T))
    pairs: NDArray[np.uint16] = left >> 8 | right & 0xFF00
    return np.ascontiguousarray(pairs).view(np.uint8)


def _halves(rows: NDArray[np.uint8]) -> tuple[Any, Any]:
    """The upper and lower half of each row but the rim's, times 12."""
    a, b, c, d, e = (rows[i : len(rows) - 2 * _RIM + i] for i in range(5))
    both = 3 * (b + d) + 4 * c
    return both + a + b, both + d + e
