"""Looks that the compiled blitter paints straight from their sources, until they hold still."""

from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.components.sprite import NORMAL
from tickwork.content.primitive import Primitive
from tickwork.core.arrays import Floats
from tickwork.kernels import Kernels
from tickwork.kernels.layout import BOX, DIRECT, DISC, IMAGE, POLYGON, ROUNDED, SOURCE, TRANSFORM
from tickwork.render.software.cache import PLAIN, ImageCache, Words
from tickwork.render.software.sampling import mipmap_side

_WORTH_BAKING = 16
"""Times that a look is shown again, in the same frame or the next."""
_BAKES_AT_ONCE = 256
_SPARSE = 8
"""A look whose image would be this many times its own area is quicker to paint without one."""


class DirectLooks:
    """Gives slots to looks that have no image, and bakes those that have earned one."""

    def __init__(self, cache: ImageCache, kernels: Kernels) -> None:
        self._cache, self._kernels = cache, kernels
        self.transforms: NDArray[Any] = np.zeros(0, TRANSFORM)
        """By slot, from `DIRECT` on. New looks go in the part from `_first` on."""
        self.pixels = 0.0
        """About how many this frame's cover."""
        self._first, self._frame = 0, 2
        self._claimed = self._claimed_before = 0
        self._held: list[object] = []
        """Whatever this frame's transforms have the addresses of."""

    def start(self) -> None:
        """Call before each frame."""
        self._frame += 1
        self._claimed, self._claimed_before, self.pixels, self._held = 0, self._claimed, 0, []

    def find(self, form: Words, paint: Words) -> tuple[Words, Words, Words]:
        """The slot, width and height of each look."""
        cache = self._cache
        slots = cache.search(form, paint)
        plain = ((slots < 0) & (paint & ~ROUNDED == PLAIN)).nonzero()[0]
        for i in plain[self._unchanged(form[plain])].tolist() if len(plain) else ():
            slots[i] = cache.bake((int(form[i]), int(paint[i])))
        cached = cache.slots.take(slots, mode="clip")
        width, height = cached["width"].astype(np.int64), cached["height"].astype(np.int64)
        if len(at := (slots < 0).nonzero()[0]):
            form, paint = form[at], paint[at]
            places = self._claim(form, paint, form >> 26 & 0x7FFF, form >> 11 & 0x7FFF)
            width[at], height[at] = (
                self.transforms["width"][places],
                self.transforms["height"][places],
            )
            slots[at] = self._settled(places)
        return slots, width, height

    def part(self, key: tuple[int, int], paint: int, box: Floats, screen: tuple[int, int]) -> int:
        """The slot for what a screen shows of a vast look, given its centre and its size."""
        form, (w, h) = np.array([key[0]]), box[2:, None]
        places = self._claim(form, np.array([paint]), w, h, key[1])
        t = self.transforms[places[0]]
        t["x"], t["y"], t["w"], t["h"], t["width"], t["height"], t["turn"] = (
            *box,
            *screen,
            key[0] & 0x7FF,
        )
        return int(self._settled(places, key)[0])

    def image(self, slot: int) -> pygame.Surface:
        """The pixels of a look of this frame."""
        width, height = self.transforms[["width", "height"]].item(slot - DIRECT)
        image = pygame.Surface((width, height), pygame.SRCALPHA, 32)
        target = image._pixels_address, image.get_pitch(), width
        self._kernels.compiled.paint_direct(
            self.transforms, slot - DIRECT, 0, 0, width, height, *target, NORMAL
        )
        return image

    def _unchanged(self, form: Words) -> NDArray[np.bool_]:
        """Which are upright images at their own size, and so cost no more to keep than a source."""
        frame_table, frames = self._cache.frame_table, form >> 41
        own = frame_table.width[frames] * (1 << 26) + frame_table.height[frames] * (1 << 11)
        same: NDArray[np.bool_] = own == form & (1 << 41) - 1
        pictures = map(frame_table.pictures.__getitem__, frames[same].tolist())
        same[same] = [not isinstance(picture, Primitive) for picture in pictures]
        return same

    def _claim(self, form: Words, paint: Words, w: Any, h: Any, salt: int = 0) -> Words:
        self._claimed += len(form)
        self.pixels += float(np.dot(w, h))
        if (needed := 2 * (self._claimed + self._claimed_before)) > len(
            self.transforms
        ) - self._first:
            # The old table stays, since this frame may have slots in it.
            self._first, more = len(self.transforms), max(2048, 1 << needed.bit_length())
            self.transforms = np.concatenate([self.transforms, np.zeros(more, TRANSFORM)])
        origins, which = self._origins(form >> 41, w, h), np.zeros(1, np.intp)
        if len(origins) > 1:
            origins, which = np.unique(origins, return_inverse=True)
        sources = np.array([self._source(origin, salt) for origin in origins.tolist()], SOURCE)
        table, smooth = self.transforms[self._first :], not self._cache.pixel_art
        places: Words = self._kernels.compiled.claim(
            form, paint, which, sources, table, self._frame, smooth
        )
        return places + self._first

    def _origins(self, frames: Words, w: Any, h: Any) -> Words:
        """The first word of the key of each one's mipmap."""
        frame_table = self._cache.frame_table
        own = np.array([frame_table.width.take(frames), frame_table.height.take(frames)])
        wide, tall = own.astype(np.int64) if self._cache.pixel_art else mipmap_side(own, (w, h))
        origins: Words = frames << 41 | wide << 26 | tall << 11
        return origins

    def _source(self, origin: int, salt: int) -> tuple[Any, ...]:
        cache = self._cache
        picture = cache.frame_table.pictures[origin >> 41]
        if isinstance(picture, Primitive):
            self._held.append(picture)
            colour = int.from_bytes(bytes(picture.colour[3:] + picture.colour[:3]))
            kind = POLYGON if picture.traced else DISC if picture.round else BOX
            shape = (
                picture.outline,
                kind,
                *picture.get_size(),
                len(picture.corners) * picture.traced,
            )
            return hash(picture.name) ^ salt, picture.corners.ctypes.data, *shape, colour
        slot = cache.bake((origin, PLAIN))
        self._held.append(cache.surfaces[slot])
        address, width, height, _ = cache.slots.item(slot)
        return id(picture) ^ salt, address, 0, IMAGE, width, height, 0, 0

    def _settled(self, places: Words, key: tuple[int, int] | None = None) -> Words:
        """Their slots, after baking those that have earned it."""
        cache, slots = self._cache, places + DIRECT
        earned = self.transforms["uses"][places] >= _WORTH_BAKING
        if not earned.any():
            return slots
        at = earned.nonzero()[0]
        unique, which = np.unique(places[at], return_inverse=True)
        settled, t = unique + DIRECT, self.transforms.take(unique)
        worth = t["width"] * t["height"] < _SPARSE * t["w"] * t["h"] + 4096
        for i in worth.nonzero()[0][:_BAKES_AT_ONCE].tolist():
            own = key or (int(t["form"][i]), int(t["paint"][i]))
            slot = cache.get(own)  # it is there already if it is its own source
            settled[i] = cache.put(own, self.image(int(settled[i]))) if slot is None else slot
        slots[at] = settled[which]
        return slots
