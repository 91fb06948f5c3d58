"""The built-in effects on a sprite's frame. Each returns a new picture.

Each has a twin in gpu/shaders/effects.
"""

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.core.arrays import Floats
from tickwork.render.effects.pixels import premultiplied, straight, words

BLUR = 4
RIPPLE = 3
GLOW = 6
"""How many pixels each reaches."""
_WAVELENGTH = 24
_BLOCK = 8
"""The side of the largest of pixelate's blocks."""


def grey(image: pygame.Surface, amount: float, phase: float) -> pygame.Surface:
    """Drain the colour."""
    made = pygame.transform.grayscale(image)
    if (share := round(255 * amount)) < 255:
        rest = image.copy()
        rest.fill([255 - share] * 3, special_flags=pygame.BLEND_RGB_MULT)
        made.fill([share] * 3, special_flags=pygame.BLEND_RGB_MULT)
        made.blit(rest, (0, 0), special_flags=pygame.BLEND_RGB_ADD)
    return made


def flash(image: pygame.Surface, amount: float, phase: float) -> pygame.Surface:
    """Turn white."""
    made, white = image.copy(), round(255 * amount)
    made.fill([255 - white] * 3, special_flags=pygame.BLEND_RGB_MULT)
    made.fill([white] * 3, special_flags=pygame.BLEND_RGB_ADD)
    return made


def outline(image: pygame.Surface, amount: float, phase: float) -> pygame.Surface:
    """Draw a white line round its shape."""
    made, alpha = image.copy(), pygame.surfarray.array_alpha(image)
    beside = np.max([np.roll(alpha, step, axis) for step in (-1, 1) for axis in (0, 1)], axis=0)
    made.fill("white")
    pygame.surfarray.pixels_alpha(made)[...] = np.maximum(beside, alpha) * float(amount) + 0.5
    pygame.surfarray.pixels_alpha(made)[beside <= alpha] = 0
    made.blit(image, (0, 0))
    return made


def blur(image: pygame.Surface, amount: float, phase: float) -> pygame.Surface:
    """Put out of focus."""
    return straight(softened(premultiplied(image), BLUR, amount))


def ripple(
    image: pygame.Surface, amount: float, phase: float, density: float = 1
) -> pygame.Surface:
    """Slide the rows from side to side, in a wave that travels upwards."""
    made, rows = image.copy(), (np.arange(image.height) + 0.5) / density - 0.5
    wave = np.sin(2 * np.pi * (rows / _WAVELENGTH + phase))
    # Just short of the whole reach, so that no shift is a tie for a GPU to round otherwise.
    shifts = np.rint(wave * (RIPPLE * 0.999 * amount * density)).astype(np.intp)
    reach = int(np.abs(shifts).max())
    wide = np.pad(words(image), ((0, 0), (reach, reach)), "edge")
    for shift in np.unique(shifts).tolist():
        which, start = shifts == shift, reach - shift
        words(made)[which] = wide[which, start : start + image.width]
    return made


def bloom(image: pygame.Surface, amount: float, phase: float) -> pygame.Surface:
    """Give it a halo of its own colours."""
    glow = own = premultiplied(image)
    steps = np.arange(-GLOW, GLOW + 1)
    weights = np.exp(-(steps**2) / 16)
    for axis in 0, 1:
        glow = np.average([np.roll(glow, step, axis) for step in steps], 0, weights)
    glow = glow * np.minimum(1.6, 1 / np.maximum(glow[..., 3:], 1e-9)) * amount
    alpha = own[..., 3:]
    return straight(own + glow * (1 - alpha + 0.5 * (alpha - own)))


def crt(image: pygame.Surface, amount: float, phase: float) -> pygame.Surface:
    """Draw it in scan lines."""
    values = premultiplied(image)
    values[:, 0::2, :3] *= 1 + 0.2 * amount
    values[:, 1::2, :3] *= 1 - 0.4 * amount
    return straight(values)


def vignette(image: pygame.Surface, amount: float, phase: float) -> pygame.Surface:
    """Darken its corners."""
    values = premultiplied(image)
    values[..., :3] *= 1 - amount * corner_shade(image.size).T[..., None]
    return straight(values)


def pixelate(image: pygame.Surface, amount: float, phase: float) -> pygame.Surface:
    """Draw it in blocks."""
    values = premultiplied(image)
    for axis, length in enumerate(image.size):
        which, taps = blocks(length, amount, 1)
        values = (values.take(taps[0], axis) + values.take(taps[1], axis)).take(which, axis) / 2
    return straight(values)


def blocks(length: int, amount: float, density: float) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Along one axis, each pixel's block, and the two pixels whose mean each block shows."""
    side, extent = block_side(amount), length / density
    middle = np.floor(extent / 2 + 0.001)
    which = np.floor(((np.arange(length) + 0.5) / density - middle) / side + 1e-4).astype(np.intp)
    starts = np.arange(which[0], which[-1] + 1) * side + middle
    taps = (starts + np.array([[side // 4], [3 * side // 4]]) + 0.5).clip(0.5, extent - 0.5)
    return which - which[0], (taps * density).astype(np.intp).clip(0, length - 1)


def block_side(amount: float) -> int:
    """Of pixelate's blocks, in pixels."""
    return int(1.501 + (_BLOCK - 1) * amount)


def corner_shade(size: tuple[int, int]) -> NDArray[np.float32]:
    """How much of the light a vignette takes, by row and column."""
    x, y = across(size)
    share = ((np.sqrt((x * x + y * y) / 2) - 0.35) / 0.7).clip(0, 1)
    shade: NDArray[np.float32] = 0.85 * share * share * (3 - 2 * share)
    return shade


def across(size: tuple[int, int]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """The pixels' centres from -1 to 1, as a row and as a column."""
    x, y = ((np.arange(side, dtype=np.float32) + 0.5) * (2 / side) - 1 for side in size)
    return x[None], y[:, None]


def softened(values: Floats, reach: int, amount: float = 1) -> Floats:
    """Blurred along the first two axes. They need `reach` of empty margin, or they wrap round."""
    for axis in (0, 1) * reach:
        beside = np.roll(values, 1, axis) + np.roll(values, -1, axis)
        values = values + (beside - 2 * values) * (amount / 3)
    return values
