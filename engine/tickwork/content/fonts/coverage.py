"""How much of each pixel a glyph covers."""

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.content.fonts.face import Ink

Coverage = NDArray[np.uint8]
"""Rows of alphas."""


def white(cover: Coverage) -> pygame.Surface:
    """A white picture with these alphas."""
    pixels = np.ascontiguousarray(cover, np.uint32) << 24 | 0xFFFFFF
    return pygame.image.frombytes(pixels.tobytes(), cover.shape[::-1], "BGRA")


def outlined(ink: Ink, pixels: float) -> Ink:
    """The white shape of a picture, grown on every side. With no `pixels`, the picture itself."""
    if not pixels:
        return ink
    reach = max(1, round(pixels))
    cover = np.pad(pygame.surfarray.array_alpha(ink.image).T, reach)
    for rows in (cover, cover.T):
        for _ in range(reach):
            before = rows.copy()
            np.maximum(rows[1:], before[:-1], out=rows[1:])
            np.maximum(rows[:-1], before[1:], out=rows[:-1])
    return Ink(white(cover), ink.left - reach, ink.top - reach)


def resized(image: pygame.Surface, size: tuple[int, int], *, smooth: bool) -> pygame.Surface:
    """A picture at another size. Smoothing lets no clear pixel's colour bleed into its edge."""
    if size == image.size:
        return image
    # smoothscale reads past the end of an image one pixel thick.
    if not smooth or 1 in image.size:
        return pygame.transform.scale(image, size)
    small = pygame.transform.smoothscale(image.copy().premul_alpha(), size)
    colours, alphas = pygame.surfarray.pixels3d(small), pygame.surfarray.array_alpha(small)
    colours[...] = np.minimum(colours * 255.0 / np.maximum(alphas, 1)[..., None], 255)
    return small
