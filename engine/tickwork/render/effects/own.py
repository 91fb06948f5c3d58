"""Running a game's NumPy function on a sprite's frame or on a room's picture."""

from dataclasses import dataclass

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

    def __call__(self, image: pygame.Surface, amount: float, phase: float) -> pygame.Surface:
        """A changed copy of a frame."""
        pixels = np.frombuffer(bytearray(pygame.image.tobytes(image, "RGBA")), np.uint8)
        made = self._run(pixels.reshape(image.height, image.width, 4), amount, phase)
        return padded(pygame.image.frombuffer(made.data, image.size, "RGBA"), 0)

    def on_room(self, image: pygame.Surface, amount: float, phase: float, density: float) -> None:
        """Change an opaque picture. Where the result is clear, the picture shows through."""
        # Read as a big-endian word, RGBA bytes are the picture's own word, shifted.
        screen, step = words(image), max(_BAND // image.width, 1)
        bands = [slice(top, top + step) for top in range(0, image.height, step)]
        given, scratch = np.empty(screen.shape, ">u4"), np.empty_like(screen[:step])
        for band in bands:
            shifted = scratch[: len(screen[band])]
            np.left_shift(screen[band], 8, out=shifted)
            shifted |= 255
            given[band] = shifted
        made = self._run(given[..., None].view(np.uint8), amount, phase)
        for band in bands:
            if made[band].view("<u4").min() >= _OPAQUE:
                screen[band] = made[band].view(">u4")[..., 0]
                screen[band] >>= 8
                continue
            del screen  # which locks the picture
            rest = made[band.start :]
            over = pygame.image.frombuffer(rest.data, (image.width, len(rest)), "RGBA")
            image.blit(padded(over, 0), (0, band.start))
            return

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
        return np.ascontiguousarray(made, np.uint8)

    def __hash__(self) -> int:
        return hash((id(self.function), self.uniforms))  # a callable object need not be hashable
