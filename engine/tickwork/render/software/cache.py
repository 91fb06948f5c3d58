"""Rendered looks, in a cache that is bounded in bytes and can be searched in bulk."""

from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.components.sprite import MULTIPLY
from tickwork.content.frame_table import FrameTable
from tickwork.core.arrays import grown
from tickwork.kernels.layout import LANES, MIX_A, MIX_B, PLAIN, SLOT
from tickwork.render.software.looks import Look, render

Words = NDArray[np.int64]

_OVERHEAD = 1500
"""About what an entry's Python objects weigh, in bytes."""

_SOLID = 0xFF000000
_LARGEST_SURVEYED = 256
_SURVEYS_A_FRAME = 32


def _hash(form: Any, paint: Any) -> Any:
    """Of arrays or of single words: the low 24 bits are the same."""
    return ((form ^ form >> 32) * MIX_A + (paint ^ paint >> 32) * MIX_B) >> 40


def _over_white(image: pygame.Surface) -> pygame.Surface:
    white = pygame.Surface(image.size, 0, 32)
    white.fill("white")
    white.blit(image, special_flags=pygame.BLEND_PREMULTIPLIED)
    return white


class ImageCache:
    """Images by a key of two words. Each has a slot, which is what the draw list holds."""

    def __init__(self, frame_table: FrameTable, *, pixel_art: bool, budget: int = 64 << 20) -> None:
        self.frame_table = frame_table
        self.pixel_art = pixel_art
        self.budget = budget
        self._least = 0
        self.bytes = 0
        self.generation = 0
        """Rises when slots are given up, after which an old slot number means nothing."""
        self.table: Words = np.full((256, 3), -1, np.int64)
        """Open addressing: the two words of a key, and its slot or -1."""
        self.slots: NDArray[Any] = np.zeros(64, SLOT)
        self.surfaces: NDArray[Any] = np.zeros(64, object)
        self.for_sdl: NDArray[Any] = np.zeros(64, object)
        """The same, but that an image which multiplies is laid over white."""
        self.blends = False
        """Whether any image has had a blend mode but the normal one."""
        self._keys: dict[tuple[int, int], int] = {}
        self._free: list[int] = []
        self._top = 0
        self._unsurveyed: dict[int, NDArray[np.uint32]] = {}

    def search(self, form: Words, paint: Words) -> Words:
        """The slot of each look, or -1."""
        mask = len(self.table) - 1
        at = _hash(form, paint) & mask
        entry = self.table.take(at, axis=0)
        slots: Words = entry[:, 2]
        open_ = ((entry[:, 0] != form) | (entry[:, 1] != paint)).nonzero()[0]
        while len(open_) and len(open_ := open_[slots[open_] >= 0]):
            at[open_] = (at[open_] + 1) & mask
            entry = self.table.take(at[open_], axis=0)
            slots[open_] = entry[:, 2]
            open_ = open_[(entry[:, 0] != form[open_]) | (entry[:, 1] != paint[open_])]
        return slots

    def find(self, form: Words, paint: Words) -> tuple[Words, Words, Words]:
        """The slot, width and height of each look, rendering those that are new."""
        slots = self.search(form, paint)
        if len(new := (slots < 0).nonzero()[0]):
            keys = list(zip(form[new].tolist(), paint[new].tolist(), strict=True))
            for key in dict.fromkeys(keys):
                self.bake(key)
            slots[new] = list(map(self._keys.__getitem__, keys))
        cached = self.slots.take(slots)
        return slots, cached["width"], cached["height"]

    def bake(self, key: tuple[int, int]) -> int:
        """The slot of one look, which pygame renders if it is new."""
        if (slot := self._keys.get(key)) is None:
            look = Look.from_key(*key)
            picture = self.frame_table.pictures[look.frame]
            assert picture is not None
            slot = self.put(key, render(picture, look, self.mipmap, pixel_art=self.pixel_art))
        return slot

    def mipmap(self, frame: int, width: int, height: int) -> pygame.Surface:
        """A frame in its own colours, at a size that `mipmap_side` gave."""
        slot = self.bake((frame << 41 | width << 26 | height << 11, PLAIN))
        image: pygame.Surface = self.surfaces[slot]
        return image

    def get(self, key: tuple[int, int]) -> int | None:
        """The slot for one key, if it is cached."""
        return self._keys.get(key)

    def put(self, key: tuple[int, int], image: pygame.Surface) -> int:
        """Keep a premultiplied image."""
        width, height = image.get_size()
        memory = np.zeros(width * (height + 1) + LANES, np.uint32)
        pixels = memory[: width * height]
        pixels.reshape(height, width)[...] = np.asarray(image.get_view("2")).T
        blend = key[1] >> 59 & 3
        opaque = not blend and width >= LANES and pixels.item(0) >= _SOLID <= pixels.min()
        slot = self._free.pop() if self._free else self.reserve(1)[0]
        self.slots[slot] = pixels.__array_interface__["data"][0], width, height, blend, opaque
        # The surface shares the array's memory, and keeps it alive for the compiled blitter.
        image = pygame.image.frombuffer(pixels.data, (width, height), "BGRA")
        self.surfaces[slot] = image
        self.for_sdl[slot] = _over_white(image) if blend == MULTIPLY else image
        self.blends |= bool(blend)
        if max(width, height) <= _LARGEST_SURVEYED and not blend:  # or it hides nothing
            self._unsurveyed[slot] = memory
        self.bytes += 4 * width * height + _OVERHEAD
        self._keys[key] = slot
        self.frame_table.cached.add(key[0] >> 41)
        if 4 * len(self._keys) > len(self.table):
            self._rehash(np.vstack([self._entries(), (*key, slot)]))
        else:
            mask = len(self.table) - 1
            at = _hash(*key) & mask
            while self.table[at, 2] >= 0:
                at = (at + 1) & mask
            self.table[at] = *key, slot
        return slot

    def reserve(self, count: int) -> range:
        """New slots, for the caller to fill. One that has no key is never evicted."""
        top = self._top = self._top + count
        self.slots, self.surfaces = grown(self.slots, top), grown(self.surfaces, top)
        self.for_sdl = grown(self.for_sdl, top)
        return range(top - count, top)

    def survey(self) -> None:
        """Find the solid runs of some of the newest images. Until then an image hides nothing."""
        for _ in range(min(len(self._unsurveyed), _SURVEYS_A_FRAME)):
            slot, memory = self._unsurveyed.popitem()
            width, height = self.surfaces[slot].get_size()
            solid = memory[: width * height].reshape(height, width) >= _SOLID
            rows = np.arange(1, height + 1)[:, None]
            lengths = rows - np.maximum.accumulate(np.where(solid, 0, rows))
            runs = memory[width * height : -LANES].view(np.int16).reshape(2, width)
            runs[1] = lengths.argmax(axis=0) + 1
            runs[0] = runs[1] - lengths.max(axis=0)

    def evict(self, showing: NDArray[Any]) -> None:
        """Between frames: drop the oldest looks if over budget, but none that some items show."""
        frame_table, limit = self.frame_table, max(self.budget, self._least)
        if self.bytes <= limit and len(frame_table.retired) < 512:
            return
        entries = self._entries()
        for form, paint, _ in entries[np.isin(entries[:, 0] >> 41, frame_table.retired)].tolist():
            self._drop((form, paint))
        frame_table.spare += frame_table.retired
        frame_table.cached.difference_update(frame_table.retired)
        frame_table.retired = []
        if self.bytes > limit:
            needed = set(np.unique(showing["slot"]).tolist())
            for key, slot in list(self._keys.items()):
                if self.bytes <= self.budget * 3 // 4:
                    break
                if slot not in needed:
                    self._drop(key)
            # One frame may need more than the budget, and must not be trimmed again and again.
            self._least = self.bytes * 5 // 4
        self.generation += 1
        self._rehash(entries[~np.isin(entries[:, 2], self._free)])

    def _drop(self, key: tuple[int, int]) -> None:
        slot = self._keys.pop(key)
        self.bytes -= 4 * self.surfaces[slot].width * self.surfaces[slot].height + _OVERHEAD
        self.surfaces[slot] = self.for_sdl[slot] = None
        self._unsurveyed.pop(slot, None)
        self._free.append(slot)

    def _entries(self) -> Words:
        return self.table.compress(self.table[:, 2] >= 0, axis=0)

    def _rehash(self, entries: Words) -> None:
        self.table = np.full((max(256, 1 << (6 * len(entries)).bit_length()), 3), -1, np.int64)
        if not len(entries):
            return
        at = _hash(entries[:, 0], entries[:, 1])
        while len(entries):
            at &= len(self.table) - 1
            free = self.table[at, 2] < 0
            self.table[at[free]] = entries[free]
            beaten = self.table[at, 2] != entries[:, 2]
            entries, at = entries[beaten], at[beaten] + 1
