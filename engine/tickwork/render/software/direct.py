"""Looks that the compiled blitter paints straight from their sources, until they hold still."""

from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.components.sprite import NORMAL
from tickwork.content.primitive import Primitive
from tickwork.core.arrays import Floats, grown
from tickwork.kernels import Kernels
from tickwork.kernels.layout import (
    BAKES,
    BOX,
    CLAIMED,
    DIRECT,
    DISC,
    FIRST,
    IMAGE,
    MOST,
    NEEDS_BAKING,
    NEEDS_ROOM,
    NOW,
    PIXELS,
    PLAIN,
    POLYGON,
    SMOOTH,
    SOURCE,
    TALLY,
    TRANSFORM,
    WORTH_BAKING,
)
from tickwork.render.software.cache import ImageCache, Words
from tickwork.render.software.sampling import mipmap_side

_BAKES_A_FRAME = 256


class DirectLooks:
    """Holds what kernels/claim.py works on, and makes whatever that asks for."""

    def __init__(self, cache: ImageCache, kernels: Kernels) -> None:
        self._cache, self._kernels = cache, kernels
        self.transforms: NDArray[Any] = np.zeros(0, TRANSFORM)
        """By slot, from `DIRECT` on."""
        self.sources: NDArray[Any] = np.zeros(0, SOURCE)
        """By frame number."""
        self.tally: Words = np.zeros(TALLY, np.int64)
        self.tally[NOW], self.tally[SMOOTH] = 2, not cache.pixel_art
        self._counts = self.tally.data  # quicker for one number
        self._shapes: dict[int, Primitive] = {}
        """By frame number, the shapes whose corners `sources` has the addresses of."""

    @property
    def pixels(self) -> int:
        """About how many this frame's looks cover."""
        return self._counts[PIXELS]

    def start(self) -> None:
        """Call before each frame."""
        counts = self._counts
        counts[MOST] = (len(self.transforms) - counts[FIRST]) // 2 - counts[CLAIMED]
        counts[NOW] += 1
        counts[CLAIMED], counts[PIXELS], counts[BAKES] = 0, 0, _BAKES_A_FRAME

    def supply(self, needs: list[int]) -> None:
        """Make what the compiled `place` lacked for some rows."""
        for need in dict.fromkeys(needs):
            if need >= 0:
                self._prepare(need)
            elif need == NEEDS_ROOM:
                self._make_room()
            elif need <= NEEDS_BAKING and self._counts[BAKES]:
                self._counts[BAKES] -= 1
                at = NEEDS_BAKING - need
                key = int(self.transforms["form"][at]), int(self.transforms["paint"][at])
                if self._cache.get(key) is None:  # or it is a mipmap that has just been made
                    self._cache.put(key, self.image(DIRECT + at))

    def part(self, key: tuple[int, int], paint: int, box: Floats, screen: tuple[int, int]) -> int:
        """The slot for what a screen shows of a vast look, given its centre and its size."""
        frame_table, frame = self._cache.frame_table, key[0] >> 41
        own = np.array([frame_table.width[frame], frame_table.height[frame]])
        wide, tall = map(int, own if self._cache.pixel_art else mipmap_side(own, box[2:]))
        self._prepare(frame << 41 | wide << 26 | tall << 11)
        self._make_room()
        arrays = self.sources, self.transforms, self.tally
        at: int = self._kernels.compiled.claim(key[0], paint, key[1], *arrays)
        t = self.transforms[at]
        t["x"], t["y"], t["w"], t["h"] = box
        t["width"], t["height"], t["turn"] = *screen, key[0] & 0x7FF
        if t["uses"] >= WORTH_BAKING:
            return self._cache.put(key, self.image(DIRECT + at))
        self._counts[PIXELS] += screen[0] * screen[1]
        return DIRECT + at

    def image(self, slot: int) -> pygame.Surface:
        """The pixels of a look of this frame."""
        width, height = self.transforms[["width", "height"]].item(slot - DIRECT)
        image = pygame.Surface((width, height), pygame.SRCALPHA, 32)
        target = image._pixels_address, image.get_pitch(), width
        self._kernels.compiled.paint_direct(
            self.transforms, slot - DIRECT, 0, 0, width, height, *target, NORMAL
        )
        return image

    def _make_room(self) -> None:
        counts = self._counts
        if counts[CLAIMED] >= counts[MOST]:
            # The old table stays, since this frame may have slots in it.
            more = max(2 * (len(self.transforms) - counts[FIRST]), 2048)
            counts[FIRST], counts[MOST] = len(self.transforms), more // 2
            counts[CLAIMED] = 0
            self.transforms = np.concatenate([self.transforms, np.zeros(more, TRANSFORM)])

    def _prepare(self, mipmap: int) -> None:
        """Describe a frame in `sources`, given the first word of the key of a mipmap of it."""
        cache, frame = self._cache, mipmap >> 41
        picture, serial = cache.frame_table.pictures[frame], cache.frame_table.serial[frame]
        self.sources = grown(self.sources, frame + 1)
        if isinstance(picture, Primitive):
            self._shapes[frame] = picture
            colour = int.from_bytes(bytes(picture.colour[3:] + picture.colour[:3]))
            kind = POLYGON if picture.traced else DISC if picture.round else BOX
            corners = picture.corners
            shape = picture.outline, kind, *picture.get_size(), len(corners) * picture.traced
            self.sources[frame] = serial, corners.__array_interface__["data"][0], *shape, colour
        else:
            slot = cache.bake((mipmap, PLAIN))
            address, width, height, *_ = cache.slots.item(slot)
            self.sources[frame] = serial, address, 0, IMAGE, width, height, 0, 0
