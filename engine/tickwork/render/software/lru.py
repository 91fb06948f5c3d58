"""Keeping the pictures of lights that are still in use, within a budget."""

from typing import Any

import pygame

_BUDGET = 8 << 20
"""Pixels in one generation of kept pictures."""


class SurfaceCache:
    """Pictures by key. When full, it forgets those not asked for since it was last full."""

    def __init__(self) -> None:
        self.recent: dict[Any, pygame.Surface] = {}
        self._older: dict[Any, pygame.Surface] = {}
        self._pixels = 0

    def get(self, key: Any) -> pygame.Surface | None:
        """The picture, if it is still kept."""
        if key not in self.recent and key in self._older:
            return self.put(key, self._older.pop(key))
        return self.recent.get(key)

    def put(self, key: Any, image: pygame.Surface) -> pygame.Surface:
        """Keep a picture, and return it."""
        if self._pixels > _BUDGET:
            self._older, self.recent, self._pixels = self.recent, {}, 0
        self.recent[key] = image
        self._pixels += image.width * image.height + 1000  # its key and objects weigh something
        return image
