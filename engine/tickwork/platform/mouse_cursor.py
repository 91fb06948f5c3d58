"""Showing a game's `Cursor` in its window."""

from contextlib import suppress

import pygame

from tickwork.content.asset_store import AssetStore
from tickwork.input.cursor import SavedCursor
from tickwork.platform.window import Window

_LARGEST = 256
"""Points a side. Beyond this, some systems show no cursor at all."""


class MouseCursor:
    """Tells the system only of what has changed."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._shown: object = None

    def show(self, cursor: SavedCursor | None, asset_store: AssetStore) -> None:
        """Make the pointer match; None is the system's own."""
        scale = self._window.to_points((0, 0, 1000, 0)).w / 1000 if cursor and cursor.image else 1
        wanted = cursor and (cursor, scale, id(asset_store), asset_store.revision)
        if wanted == self._shown:
            return
        self._shown, cursor = wanted, cursor or SavedCursor()
        image = asset_store.surface(cursor.image) if cursor.image else None
        with suppress(pygame.error):  # a driver may have no cursors
            pygame.mouse.set_visible(cursor.visible)
            self._window.native.grab_mouse = cursor.confined
            if image is None:
                pygame.mouse.set_cursor(pygame.SYSTEM_CURSOR_ARROW)
                return
            scale = min(scale, _LARGEST / max(image.size))
            width, height = size = [max(1, round(side * scale)) for side in image.size]
            smooth = not self._window.pixel_art
            image = (pygame.transform.smoothscale if smooth else pygame.transform.scale)(
                image, size
            )
            x, y = cursor.anchor
            hotspot = min(int(x * width), width - 1), min(int(y * height), height - 1)
            pygame.mouse.set_cursor(hotspot, image)
