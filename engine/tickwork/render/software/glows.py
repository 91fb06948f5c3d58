"""Pictures of single lights, as negatives: each holds the darkness that its light leaves."""

from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.render.lighting import falloff

_GRAIN = 3
"""The most levels that dithering spans. With one, bands would return on dark art."""


def paint_glow(radius: int, colour: int, power: float, part: pygame.Rect) -> pygame.Surface:
    """The part of a light, in pixels from its centre. `colour` is 0xRRGGBB."""
    x, y = np.arange(part.left, part.right), np.arange(part.top, part.bottom)[:, None]
    across, down = ((((v + 0.5) / radius) ** 2).astype(np.float32) for v in (x, y))
    strength = falloff(across + down, power)
    grain = _noise(x, y)
    image = pygame.Surface(part.size, 0, 32)
    pixels = pygame.surfarray.pixels3d(image).T
    for channel, shift in zip(pixels, (16, 8, 0), strict=True):
        level = strength * (colour >> shift & 0xFF)
        # The grain dies away at both ends, so that dark stays dark and full light is exact.
        level += grain * np.minimum(level, 255 - level).clip(0.99, _GRAIN) + 0.5
        channel[...] = level.clip(0, 255, out=level)
    invert(image)
    return image


def invert(image: pygame.Surface) -> None:
    """Turn light into darkness, or back."""
    pixels = pygame.surfarray.pixels2d(image).T
    np.invert(pixels, out=pixels)


def _noise(x: NDArray[Any], y: NDArray[Any]) -> NDArray[np.float32]:
    """From -0.5 to 0.5, spread evenly over any small patch: steps of the plastic number."""
    across, down = (x * 0.7548776662 % 1).astype("f4"), (y * 0.5698402910 % 1).astype("f4")
    total: NDArray[np.float32] = across + down
    total -= np.floor(total)
    total -= 0.5
    return total
