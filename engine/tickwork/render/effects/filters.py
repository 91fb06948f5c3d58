"""The built-in effects. Each returns a new picture, for a sprite's frame or an opaque screen."""

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.core.arrays import Floats

BLUR = 4
RIPPLE = 3
"""How many pixels each reaches."""
_WAVELENGTH = 24
_INK = 4
_FAINT = 10
"""How dark a room's outline is for each level of contrast, and the contrast that gets none."""


def grey(image: pygame.Surface, amount: float, phase: float) -> pygame.Surface:
    """Drain the colour."""
    return _mixed(image, pygame.transform.grayscale(image), amount)


def flash(image: pygame.Surface, amount: float, phase: float) -> pygame.Surface:
    """Turn white."""
    made, white = image.copy(), round(255 * amount)
    made.fill([255 - white] * 3, special_flags=pygame.BLEND_RGB_MULT)
    made.fill([white] * 3, special_flags=pygame.BLEND_RGB_ADD)
    return made


def outline(image: pygame.Surface, amount: float, phase: float) -> pygame.Surface:
    """Draw a white line round a frame's shape. A screen has no shape, so ink its edges."""
    made = image.copy()
    if not image.get_masks()[3]:
        greys = _words(pygame.transform.grayscale(image))
        level = (greys >> 8).astype(np.uint8).astype(np.int16)
        contrast = np.zeros_like(level)
        contrast[:-1] = np.abs(level[1:] - level[:-1])
        contrast[:, :-1] += np.abs(level[:, 1:] - level[:, :-1])
        kept = 255 - (((contrast - _FAINT) * _INK).clip(0, 255) * round(amount * 128) >> 7)
        ink = image.copy()
        _words(ink)[...] = kept.astype(np.uint32) * 0x010101
        made.blit(ink, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
        return made
    alpha = pygame.surfarray.array_alpha(image)
    beside = np.max([np.roll(alpha, step, axis) for step in (-1, 1) for axis in (0, 1)], axis=0)
    made.fill("white")
    pygame.surfarray.pixels_alpha(made)[...] = np.maximum(beside, alpha) * float(amount) + 0.5
    pygame.surfarray.pixels_alpha(made)[beside <= alpha] = 0
    made.blit(image, (0, 0))
    return made


def blur(image: pygame.Surface, amount: float, phase: float) -> pygame.Surface:
    """Put out of focus."""
    if not image.get_masks()[3]:  # a screen is blurred every frame, so at half its size
        small = pygame.transform.smoothscale(image, [-(-side // 2) for side in image.size])
        if min(small.size) > 2:
            small = pygame.transform.box_blur(pygame.transform.box_blur(small, 1), 1)
        return _mixed(image, pygame.transform.smoothscale(small, image.size), amount)
    made, alpha = image.copy(), pygame.surfarray.array_alpha(image).astype(np.float64)
    # Weighted by alpha, or the colour of clear pixels would bleed in.
    colour = softened(pygame.surfarray.array3d(image) * alpha[..., None], BLUR, amount)
    alpha = softened(alpha, BLUR, amount)
    pygame.surfarray.pixels3d(made)[...] = colour / np.maximum(alpha, 1e-9)[..., None] + 0.5
    pygame.surfarray.pixels_alpha(made)[...] = alpha + 0.5
    return made


def ripple(image: pygame.Surface, amount: float, phase: float) -> pygame.Surface:
    """Slide the rows from side to side, in a wave that travels upwards."""
    made, wide = image.copy(), np.pad(_words(image), ((0, 0), (RIPPLE, RIPPLE)), "edge")
    wave = np.sin(2 * np.pi * (np.arange(image.height) / _WAVELENGTH + phase))
    starts = RIPPLE - np.rint(wave * RIPPLE * amount).astype(np.intp)
    for start in range(2 * RIPPLE + 1):
        _words(made)[starts == start] = wide[starts == start, start : start + image.width]
    return made


def softened(values: Floats, reach: int, amount: float = 1) -> Floats:
    """Blurred along the first two axes. They need `reach` of empty margin, or they wrap round."""
    for axis in (0, 1) * reach:
        beside = np.roll(values, 1, axis) + np.roll(values, -1, axis)
        values = values + (beside - 2 * values) * (amount / 3)
    return values


def _words(image: pygame.Surface) -> NDArray[np.uint32]:
    return pygame.surfarray.pixels2d(image).view(np.uint32).T


def _mixed(old: pygame.Surface, new: pygame.Surface, amount: float) -> pygame.Surface:
    """Change `new` to be only `amount` of the way from `old`, keeping its alpha."""
    if (share := round(255 * amount)) < 255:
        rest = old.copy()
        rest.fill([255 - share] * 3, special_flags=pygame.BLEND_RGB_MULT)
        new.fill([share] * 3, special_flags=pygame.BLEND_RGB_MULT)
        new.blit(rest, (0, 0), special_flags=pygame.BLEND_RGB_ADD)
    return new
