"""Combining a room's lights, and multiplying the page by them."""

from typing import Any, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.components import Light
from tickwork.components.values.colour import rgb
from tickwork.core.arrays import Floats
from tickwork.ecs.pool import Records
from tickwork.kernels import Kernels
from tickwork.kernels.layout import NUDGE
from tickwork.render.light.glows import invert, paint_glow
from tickwork.render.light.lights import lamps_in
from tickwork.render.light.lru import Kept
from tickwork.render.light.walls import Wall, Walls, darken
from tickwork.render.lighting import Lighting
from tickwork.render.scene import Layer

_LARGEST_WHOLE = 512
"""A radius in page pixels. Of a larger light, only what is on the page is painted."""
_CHANNELS = np.array([1 << 16, 1 << 8, 1])
_POWERS = 32
"""Steps in each 1 of intensity. A light's look is one number: these, above its colour."""


class _Looks(NamedTuple):
    given: tuple[bytes, float]
    """The Light records and the zoom that the rest was worked out from."""
    offset: Floats
    reach: Floats
    """The radius in page pixels, or minus infinity for a light that is off."""
    keys: list[tuple[int, int]]


class LightMap:
    """How much light falls on each pixel.

    Each light takes a share of the darkness that is left. Adding them instead would clip one
    channel before another, which shows as a ring of the wrong hue.
    """

    def __init__(self, size: tuple[int, int], kernels: Kernels) -> None:
        self._kernels = kernels
        self._map = pygame.Surface(size, 0, 32)
        self._kept = Kept()
        self._walls = Walls()
        self._looks: _Looks | None = None

    def shine(self, page: pygame.Surface, lighting: Lighting, layer: Layer) -> None:
        """Light the page, as far as its clip allows."""
        colour = rgb("Lighting.ambient_colour", lighting.ambient_colour)
        darkness = self._map.map_rgb([255 - round(level * lighting.ambient) for level in colour])
        images, corners = self._glows(layer)
        if compiled := self._kernels.compiled:
            compiled.shine(
                *(page._pixels_address, page.get_pitch(), np.array(tuple(page.get_clip()), "i8")),
                darkness,
                np.array([image._pixels_address for image in images], np.int64),
                np.array([image.width for image in images], np.int64),
                np.array([image.height for image in images], np.int64),
                corners,
            )
            return
        pygame.surfarray.pixels2d(self._map).T.fill(darkness)
        self._map.fblits(zip(images, corners.T.tolist(), strict=True), pygame.BLEND_RGB_MULT)
        invert(self._map)
        page.blit(self._map, (0, 0), special_flags=pygame.BLEND_RGB_MULT)

    def _glows(self, layer: Layer) -> tuple[list[pygame.Surface], NDArray[np.int64]]:
        """The negatives of the lights on the page, with a row of their lefts and one of tops."""
        if not layer.select(Light).count:
            return [], np.zeros((2, 0), np.int64)
        view, rows, walls = layer.view, layer.select(Light).ordered, self._walls(layer)
        looks = self._measured(layer, layer.table.data(Light).take(rows))
        # As rows of x and y, since it is the number of NumPy's calls that costs here.
        world = layer.places(rows).view(np.float64).reshape(-1, 4).T[:2] + looks.offset
        if not np.isfinite(world).all():
            lamps_in(layer)  # which names the entity
        half = np.array([[view.width / 2], [view.height / 2]])
        centre = np.floor((world - [[view.x], [view.y]]) * view.zoom + (half + NUDGE))
        inside = np.abs(centre - half) < looks.reach + half
        shown = (inside[0] & inside[1]).nonzero()[0]
        corners = (centre - looks.reach).take(shown, axis=1).astype(np.int64, order="C")
        keys = list(map(looks.keys.__getitem__, shown.tolist()))
        images: list[Any] = list(map(self._kept.recent.get, keys))
        if walls or not all(images):
            for i, (x, y) in enumerate(world.T[shown].tolist()):
                if walls or not images[i]:
                    near = [wall.near(x, y, keys[i][0] / view.zoom) for wall in walls]
                    blocking = [wall for wall in near if wall]
                    corner = tuple(corners[:, i].tolist())
                    images[i], corners[:, i] = self._glow(*keys[i], corner, blocking, view.zoom)
        return images, corners

    def _measured(self, layer: Layer, lights: Records) -> _Looks:
        """What does not change as lights move."""
        given = lights.tobytes(), layer.view.zoom
        if self._looks is None or self._looks.given != given:
            lamps = lamps_in(layer)
            radius = np.floor(lamps.radius * layer.view.zoom + 0.5).astype(np.int64)
            colour = (lamps.colour + 0.5).astype(np.int64) @ _CHANNELS
            reach = np.where((radius > 0) & (colour > 0), radius, -np.inf)
            colour |= (lamps.power * _POWERS + 0.5).astype(np.int64) << 24
            keys = list(zip(radius.tolist(), colour.tolist(), strict=True))
            self._looks = _Looks(given, lights["offset"].T.copy(), reach, keys)
        return self._looks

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
