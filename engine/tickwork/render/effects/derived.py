"""Pictures made from other pictures, numbered so that they are drawn as any frame is."""

from collections.abc import Callable, Hashable

import pygame

from tickwork.content.frame_table import FrameTable
from tickwork.content.primitive import Primitive
from tickwork.content.sheet import Picture

_BUDGET = 8 << 20
"""Pixels in one generation."""


class Derived:
    """Keeps what is in use. When full, it retires all that was not used since it was last full."""

    def __init__(self, frame_table: FrameTable, *, pixel_art: bool) -> None:
        self._frame_table, self._smooth = frame_table, not pixel_art
        # Each entry holds its source, so that no other picture can come to have that id.
        self._recent: dict[Hashable, tuple[int, Picture]] = {}
        self._older: dict[Hashable, tuple[int, Picture]] = {}
        self._pixels = 0

    def evict(self) -> None:
        """Call once before each frame."""
        if self._pixels > _BUDGET:
            for number, _ in self._older.values():
                self._frame_table.retire(number)
            self._older, self._recent, self._pixels = self._recent, {}, 0

    def number(self, frame: int, make: Callable[..., pygame.Surface], *arguments: Hashable) -> int:
        """The frame number for `make(the frame's picture, *arguments)`."""
        frame_table = self._frame_table
        source = frame_table.pictures[frame]
        assert source is not None
        key = id(source), make, arguments
        if key not in self._recent:
            if key in self._older:
                number = self._older.pop(key)[0]
            elif isinstance(source, Primitive):
                painted = source.paint(source.get_size(), smooth=self._smooth)
                number = frame_table.enter(make(painted, *arguments))
            else:
                number = frame_table.enter(make(source, *arguments))
            self._recent[key] = number, source
            self._pixels += int(frame_table.width[number] * frame_table.height[number]) + 1000
        return self._recent[key][0]
