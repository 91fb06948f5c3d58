"""Pictures as arrays, and back."""

import functools
import threading
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.content.sheet import blank
from tickwork.core.arrays import Floats


def words(image: pygame.Surface) -> NDArray[np.uint32]:
    """Its own pixels, by row and column. It is locked for as long as they are kept."""
    return pygame.surfarray.pixels2d(image).view(np.uint32).T


def opaque(levels: NDArray[np.uint8]) -> pygame.Surface:
    """A picture from bytes of shape (height, width, 4), in the order that `words` has them."""
    made = pygame.Surface(levels.shape[1::-1], 0, 32)
    words(made)[...] = np.ascontiguousarray(levels).view(np.uint32)[..., 0]
    return made


def scratch(size: tuple[int, int], number: int) -> pygame.Surface:
    """An opaque picture to work on, whatever it holds. A new one costs more than most filters."""
    return _scratch(size, number, threading.get_ident())


@functools.lru_cache(8)
def _scratch(size: tuple[int, int], number: int, thread: int) -> pygame.Surface:
    return pygame.Surface(size, 0, 32)


def copied(image: pygame.Surface, number: int) -> pygame.Surface:
    """One of those, with a copy of an opaque picture on it."""
    made = scratch(image.size, number)
    made.blit(image)
    return made


def edged(levels: Any) -> Any:
    """An array of shape (height, width, 4), with its outer pixels repeated once on each side."""
    made = np.empty((levels.shape[0] + 2, levels.shape[1] + 2, 4), levels.dtype)
    made[1:-1, 1:-1], made[0, 1:-1], made[-1, 1:-1] = levels, levels[0], levels[-1]
    made[:, 0], made[:, -1] = made[:, 1], made[:, -2]
    return made


def widened(image: pygame.Surface) -> Any:
    """What `opaque` takes, in 16 bits."""
    return np.ascontiguousarray(words(image))[..., None].view(np.uint8).astype(np.uint16)


def premultiplied(image: pygame.Surface) -> Floats:
    """RGBA from 0 to 1, of shape (width, height, 4), in which clear pixels have no colour."""
    alpha = pygame.surfarray.array_alpha(image)[..., None] / 255
    return np.dstack([pygame.surfarray.array3d(image) / 255 * alpha, alpha])


def straight(values: Floats) -> pygame.Surface:
    """The picture of such an array."""
    made, alpha = blank(values.shape[:2]), values[..., 3:]
    colour = np.minimum(values[..., :3] / np.maximum(alpha, 1e-9), 1)
    pygame.surfarray.pixels3d(made)[...] = colour * 255 + 0.5
    pygame.surfarray.pixels_alpha(made)[...] = alpha[..., 0] * 255 + 0.5
    return made


def padded(image: pygame.Surface, margin: int) -> pygame.Surface:
    """A copy in the engine's own format, with clear pixels on each side."""
    made = blank((image.width + 2 * margin, image.height + 2 * margin))
    made.blit(image, (margin, margin), special_flags=pygame.BLEND_RGBA_ADD)
    return made
