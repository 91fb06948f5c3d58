"""Combining a room's lights, and multiplying the page by them."""

import numpy as np
import pygame

from tickwork.components import Light
from tickwork.components.colour import rgb
from tickwork.display.light.glows import Kept, invert, paint_glow
from tickwork.display.light.lamps import lamps_in
from tickwork.display.light.walls import Wall, Walls, darken
from tickwork.display.lighting import Lighting
from tickwork.display.scene import Layer
from tickwork.kernels.layout import NUDGE

_LARGEST_WHOLE = 512
"""A radius in page pixels. Of a larger light, only what is on the page is painted."""
_CHANNELS = np.array([1 << 16, 1 << 8, 1])
_POWERS = 32
"""Steps in each 1 of intensity. A light's look is one number: these, above its colour."""


class LightMap:
    """How much light falls on each pixel. SDL does the sums, whichever blitter is in use.

    Each light takes a share of the darkness that is left. Adding them instead would clip one
    channel before another, which shows as a ring of the wrong hue.
    """

    def __init__(self, size: tuple[int, int]) -> None:
        self._map = pygame.Surface(size, 0, 32)
        self._kept = Kept()
        self._walls = Walls()

    def shine(self, page: pygame.Surface, lighting: Lighting, layer: Layer) -> None:
        """Light the page, as far as its clip allows."""
        colour = rgb("Lighting.ambient_colour", lighting.ambient_colour)
        ambient = self._map.map_rgb([255 - round(level * lighting.ambient) for level in colour])
        pygame.surfarray.pixels2d(self._map).T.fill(ambient)
        if layer.select(Light).count:
            self._map.fblits(self._glows(layer), pygame.BLEND_RGB_MULT)
        invert(self._map)
        page.blit(self._map, (0, 0), special_flags=pygame.BLEND_RGB_MULT)

    def _glows(self, layer: Layer) -> list[tuple[pygame.Surface, tuple[int, int]]]:
        lamps, view, walls = lamps_in(layer), layer.view, self._walls(layer)
        x = np.floor((lamps.x - view.x) * view.zoom + (view.width / 2 + NUDGE))
        y = np.floor((lamps.y - view.y) * view.zoom + (view.height / 2 + NUDGE))
        radius = np.floor(lamps.radius * view.zoom + 0.5)
        colour = (lamps.colour + 0.5).astype(np.int64) @ _CHANNELS
        seen = np.abs(x - view.width / 2) < radius + view.width / 2
        seen &= np.abs(y - view.height / 2) < radius + view.height / 2
        shown = (seen & (radius > 0) & (colour > 0)).nonzero()[0]
        colour |= (lamps.power * _POWERS + 0.5).astype(np.int64) << 24
        radii = radius[shown].astype(np.int64)
        lefts, tops = ((v[shown].astype(np.int64) - radii).tolist() for v in (x, y))
        keys = list(zip(radii.tolist(), colour[shown].tolist(), strict=True))
        corners = list(zip(lefts, tops, strict=True))
        images = list(map(self._kept.recent.get, keys))
        if walls or None in images:
            for i, at in enumerate(shown.tolist()):
                if walls or images[i] is None:
                    near = [wall.near(lamps.x[at], lamps.y[at], lamps.radius[at]) for wall in walls]
                    blocking = [wall for wall in near if wall]
                    images[i], corners[i] = self._glow(*keys[i], corners[i], blocking, view.zoom)
        return list(zip(images, corners, strict=True))  # type: ignore[arg-type]

    def _glow(
        self, radius: int, colour: int, corner: tuple[int, int], walls: list[Wall], zoom: float
    ) -> tuple[pygame.Surface, tuple[int, int]]:
        """One light's picture and where it goes, given the corner of the whole light."""
        kept, x, y = self._kept, corner[0] + radius, corner[1] + radius
        key: tuple[object, ...] = radius, colour
        if radius <= _LARGEST_WHOLE:
            part = pygame.Rect(-radius, -radius, 2 * radius, 2 * radius)
        else:
            part, corner, key = self._map.get_rect().move(-x, -y), (0, 0), (*key, x, y)
        image = kept.get(key) or kept.put(
            key, paint_glow(radius, colour, (colour >> 24) / _POWERS, part)
        )
        if not walls:
            return image, corner
        key = *key, zoom, *((w.solid.tobytes(), w.solid.shape, *w[1:]) for w in walls)
        if not (blocked := kept.get(key)):
            blocked = image.copy()
            darken(blocked, part, walls, zoom)
            kept.put(key, blocked)
        return blocked, corner
