"""A GIF written a frame at a time. Pillow's own `save` would hold every frame in memory."""

import struct
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image

from tickwork.devtools.gif.palette import SIZE, Palette, Pixels

_SHORTEST, _LONGEST = 2, 65_535
"""Centiseconds for one frame. Browsers stretch anything shorter to 10."""
_LOOP = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"


class Writer:
    """Stores only what changes. Times are centiseconds from the start."""

    def __init__(self, file: BinaryIO, size: tuple[int, int]) -> None:
        self._file, self._palette = file, Palette()
        self._shown: Pixels = np.zeros(size[::-1], np.uint32)
        self._waiting: tuple[Image.Image, tuple[int, int], int] | None = None
        """The last patch, its place and its transparent number. The next one settles its delay."""
        self.time = 0
        file.write(b"GIF89a" + struct.pack("<HHBBB6x", *size, 0xF0, 0, 0) + _LOOP)

    def add(self, pixels: Pixels, time: int) -> None:
        """Show these rows of 0xRRGGBB from a time on."""
        pixel_keys = self._palette.pixel_keys(pixels)
        changed, self._shown = pixel_keys != self._shown, pixel_keys
        rows, columns = changed.any(axis=1).nonzero()[0], changed.any(axis=0).nonzero()[0]
        if not len(rows):
            return
        self._flush(time)
        box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        whole = pixel_keys[box].astype(np.uint8)
        holed = np.where(changed[box], whole, np.uint8(SIZE))
        # Long runs compress well, and holes in a scrolling picture only break them up.
        slots = min(whole, holed, key=lambda way: np.count_nonzero(way[:, 1:] != way[:, :-1]))
        used = np.bincount(slots.ravel(), minlength=SIZE + 1) > 0
        used[SIZE] = True
        numbers = (used.cumsum() - 1).astype(np.uint8)
        patch = Image.frombytes("P", slots.shape[::-1], numbers.take(slots).tobytes())
        patch.putpalette(self._palette.colours[used].astype(np.uint8).tobytes())
        self._waiting = patch, (int(columns[0]), int(rows[0])), int(numbers[SIZE])

    def finish(self, time: int) -> None:
        """End the GIF at a time."""
        self._flush(time)
        self._file.write(b";")

    def _flush(self, until: int) -> None:
        if self._waiting is None:
            return
        patch, place, hole = self._waiting
        while True:
            delay = min(max(until - self.time, _SHORTEST), _LONGEST)
            blocks = GifImagePlugin.getdata(
                patch,
                place,
                duration=10 * delay,
                transparency=hole,
                disposal=1,
                include_color_table=True,
            )
            self._file.writelines(blocks)
            blocks.clear()  # Pillow keeps the list in a cycle, which the collector is slow to find
            self.time += delay
            if self.time >= until:
                return
