"""Running a game's NumPy function on a sprite's frame or on a room's picture."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.content.effects import EffectFunction
from tickwork.core.errors import BadType, BadValue
from tickwork.render.effects.pixels import padded, words

_OPAQUE = 255 << 24
_BAND = 1 << 16
"""Pixels that are converted at a time: few enough to stay in the processor's cache."""


@dataclass(frozen=True)
class OnPixels:
    """A function on arrays, as one on pictures."""

    name: str
    function: EffectFunction
    uniforms: tuple[tuple[str, object], ...]
    compiled: Any = None
    """As `Kernels.compiled`."""

    def __call__(self, image: pygame.Surface, amount: float, phase: float) -> pygame.Surface:
        """A changed copy of a frame."""
        pixels = np.frombuffer(bytearray(pygame.image.tobytes(image, "RGBA")), np.uint8)
        made = self._run(pixels.reshape(image.height, image.width, 4), amount, phase)
        return padded(pygame.image.frombuffer(made.data, image.size, "RGBA"), 0)

    def on_room(self, image: pygame.Surface, amount: float, phase: float, density: float) -> None:
        """Change an opaque picture. Where the result is clear, the picture shows through."""
        screen = words(image)
        loops = self.compiled if screen.flags.c_contiguous else None
        given = np.empty(screen.shape, np.uint32)
        (loops.to_rgba if loops else _to_rgba)(screen, given)
        made = self._run(given[..., None].view(np.uint8), amount, phase)
        done = (loops.from_rgba if loops else _from_rgba)(made.view(np.uint32)[..., 0], screen)
        del screen  # which locks the picture
        if len(rest := made[done:]):
            over = pygame.image.frombuffer(rest.data, (image.width, len(rest)), "RGBA")
            image.blit(padded(over, 0), (0, done))

    def _run(self, pixels: NDArray[np.uint8], amount: float, phase: float) -> NDArray[np.uint8]:
        shape, made = pixels.shape, self.function(pixels, amount, phase, **dict(self.uniforms))
        if not isinstance(made, np.ndarray) or made.dtype.kind not in "uif":
            found = made.dtype if isinstance(made, np.ndarray) else type(made).__name__
            raise BadType(f"the effect {self.name!r} must return an array of numbers, not {found}")
        if made.shape != shape:
            raise BadValue(
                f"the effect {self.name!r} must return the shape {shape} that it was given, not "
                f"{made.shape}; for more room, give add_effect a margin"
            )
        if made.dtype != np.uint8:
            made = np.rint(np.nan_to_num(made.astype(np.float32))).clip(0, 255)
        return np.require(made, np.uint8, ["C", "W"])

    def __hash__(self) -> int:
        return hash((id(self.function), self.uniforms))  # a callable object need not be hashable


def _to_rgba(screen: NDArray[np.uint32], out: NDArray[np.uint32]) -> None:
    """Read as a big-endian word, RGBA bytes are the picture's own word, shifted."""
    for band in _bands(screen):
        shifted = screen[band] << 8
        shifted |= 255
        out.view(">u4")[band] = shifted


def _from_rgba(pixels: NDArray[np.uint32], screen: NDArray[np.uint32]) -> int:
    for band in _bands(screen):
        if pixels[band].min() < _OPAQUE:
            return int(band.start)
        screen[band] = pixels.view(">u4")[band]
        screen[band] >>= 8
    return len(screen)


def _bands(screen: NDArray[np.uint32]) -> list[slice]:
    step = max(_BAND // screen.shape[1], 1)
    return [slice(top, top + step) for top in range(0, len(screen), step)]
