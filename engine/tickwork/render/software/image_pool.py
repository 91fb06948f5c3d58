"""Small images that are painted again and again, in slots of the cache that it never evicts."""

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.core.arrays import grown
from tickwork.ecs.pool import Rows
from tickwork.kernels.layout import LANES
from tickwork.render.software.cache import ImageCache, Words


class ImagePool:
    """Square images, known by a hash of what they show. It keeps those of two frames."""

    def __init__(self, cache: ImageCache, side: int) -> None:
        self._cache, self._side = cache, side
        self.slots: Rows = np.zeros(0, np.intp)
        """Each image's, in the cache."""
        self._memory = np.zeros((0, side * (side + 1) + LANES), np.uint32)  # as `SLOT` says
        self._marks: Words = np.zeros(0, np.int64)
        self._shown = np.zeros(0, np.bool_)
        self.start()

    def start(self) -> None:
        """Begin a frame, freeing whatever the last did not show."""
        kept = self._shown.nonzero()[0]
        self._kept = kept.take(self._marks.take(kept).argsort())
        self._known, self._free = self._marks.take(self._kept), (~self._shown).nonzero()[0]
        self._shown = np.zeros_like(self._shown)

    def claim(self, marks: Words) -> tuple[Rows, Rows]:
        """The number of an image for each hash, and which of them have yet to be filled."""
        numbers, new = np.empty(len(marks), np.intp), np.arange(len(marks))
        if len(self._known):
            at = self._known.searchsorted(marks)
            numbers = self._kept.take(at, mode="clip")
            new = (self._known.take(at, mode="clip") != marks).nonzero()[0]
        if len(new) > len(self._free):
            self._grow(len(self.slots) + len(new) - len(self._free))
        numbers[new], self._free = self._free[: len(new)], self._free[len(new) :]
        self._marks[numbers], self._shown[numbers] = marks, True
        return numbers, new

    def fill(self, numbers: Rows, pixels: NDArray[np.uint32], blends: NDArray[np.uint8]) -> None:
        """Give images their premultiplied pixels and their blend modes."""
        self._memory[numbers, : self._side**2] = pixels
        self._cache.slots["blend"][self.slots.take(numbers)] = blends
        self._cache.blends |= bool(blends.any())

    def _grow(self, least: int) -> None:
        cache, side, before = self._cache, self._side, len(self.slots)
        memory = self._memory = grown(self._memory, least)
        self._marks, self._shown = grown(self._marks, least), grown(self._shown, least)
        self._free = np.concatenate([self._free, np.arange(before, len(memory))])
        slots = self.slots = np.concatenate([self.slots, cache.reserve(len(memory) - before)])
        cache.slots["address"][slots] = (
            memory.ctypes.data + np.arange(len(slots)) * memory.strides[0]
        )
        cache.slots["width"][slots] = cache.slots["height"][slots] = side
        for slot, pixels in zip(slots.tolist(), memory[:, : side * side], strict=True):
            image = pygame.image.frombuffer(pixels.data, (side, side), "BGRA")
            cache.surfaces[slot] = cache.for_sdl[slot] = image
