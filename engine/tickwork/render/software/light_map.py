"""Combining a room's lights, and multiplying the screen by them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.core.arrays import Floats
from tickwork.core.lru import Lru
from tickwork.kernels import Kernels
from tickwork.kernels.layout import NUDGE
from tickwork.render.backend import Lights
from tickwork.render.camera import View
from tickwork.render.software.glows import invert, paint_glow
from tickwork.render.software.wall_shadows import mask_of, masked
from tickwork.render.walls import Wall

_LARGEST_WHOLE = 512
"""A radius in screen pixels. Of a larger light, only what is on the screen is painted."""
_CHANNELS = np.array([1 << 16, 1 << 8, 1])
_POWERS = 32
"""Steps in each 1 of intensity. A light's look is one number: these, above its colour."""


class _Looks(NamedTuple):
    radius: Floats
    zoom: float
    """With `Lights.radius`, what the rest was worked out from."""
    reach: Floats
    """The radius in screen pixels, or minus infinity for a light that is off."""
    keys: list[tuple[int, int]]


class _Near(NamedTuple):
    """The walls within a light's reach."""

    walls: list[Wall]
    key: tuple[object, ...]


class LightMap:
    """How much light falls on each pixel.

    Each light takes a share of the darkness that is left. Adding them instead would clip one
    channel before another, which shows as a ring of the wrong hue.
    """

    def __init__(self, size: tuple[int, int], kernels: Kernels) -> None:
        self._kernels = kernels
        self._map = pygame.Surface(size, 0, 32)
        self._kept: Lru[pygame.Surface] = Lru(8 << 20, lambda kept: kept.width * kept.height + 1000)
        self._looks: _Looks | None = None
        self._walls: Sequence[Wall] = ()
        self._near: Lru[_Near] = Lru(1024, lambda _: 1)

    def shine(self, framebuffer: pygame.Surface, lights: Lights, view: View) -> None:
        """Light the screen, as far as its clip allows."""
        darkness = self._map.map_rgb([255 - level for level in lights.ambient])
        images, corners, masks = self._glows(lights, view)
        if compiled := self._kernels.compiled:
            compiled.shine(
                *(
                    framebuffer._pixels_address,
                    framebuffer.get_pitch(),
                    np.array(tuple(framebuffer.get_clip()), "i8"),
                ),
                darkness,
                np.array([image._pixels_address for image in images], np.int64),
                np.array([image.width for image in images], np.int64),
                np.array([image.height for image in images], np.int64),
                corners,
                np.array([mask._pixels_address if mask else 0 for mask in masks], np.int64),
            )
            return
        pygame.surfarray.pixels2d(self._map).T.fill(darkness)
        self._map.fblits(zip(images, corners.T.tolist(), strict=True), pygame.BLEND_RGB_MULT)
        invert(self._map)
        framebuffer.blit(self._map, (0, 0), special_flags=pygame.BLEND_RGB_MULT)

    def _glows(
        self, lights: Lights, view: View
    ) -> tuple[list[pygame.Surface], NDArray[np.int64], list[pygame.Surface | None]]:
        """The negatives of the lights in view, rows of their lefts and tops, and any masks."""
        if not len(lights.radius):
            return [], np.zeros((2, 0), np.int64), []
        world, walls, looks = lights.centres, lights.walls, self._measured(lights, view.zoom)
        half = np.array([[view.width / 2], [view.height / 2]])
        centre = np.floor((world - [[view.x], [view.y]]) * view.zoom + (half + NUDGE))
        inside = np.abs(centre - half) < looks.reach + half
        shown = (inside[0] & inside[1]).nonzero()[0]
        corners = (centre - looks.reach).take(shown, axis=1).astype(np.int64, order="C")
        keys = list(map(looks.keys.__getitem__, shown.tolist()))
        images: list[Any] = list(map(self._kept.recent.get, keys))
        masks: list[pygame.Surface | None] = [None] * len(keys) if walls else []
        self._follow(walls)
        if walls or not all(images):
            for i, (x, y) in enumerate(world.T[shown].tolist()):
                if walls or not images[i]:
                    near = self._around(x, y, keys[i][0] / view.zoom)
                    corner = tuple(corners[:, i].tolist())
                    images[i], corners[:, i], mask = self._glow(*keys[i], corner, near, view.zoom)
                    if mask:
                        masks[i] = mask
        return images, corners, masks

    def _follow(self, walls: Sequence[Wall]) -> None:
        """Forget what was near each light, if the walls have changed."""
        if len(walls) != len(self._walls) or any(
            new.solid is not old.solid or new.tiling != old.tiling
            for new, old in zip(walls, self._walls, strict=True)
        ):
            self._walls, self._near = walls, Lru(1024, lambda _: 1)

    def _around(self, x: float, y: float, reach: float) -> _Near:
        """Most lights stand still, so this is kept."""
        if found := self._near.get((x, y, reach)):
            return found
        walls = [near for wall in self._walls if (near := wall.near(x, y, reach))]
        key = tuple((cells.tobytes(), cells.shape, *vars(at).values()) for cells, at in walls)
        return self._near.put((x, y, reach), _Near(walls, key))

    def _measured(self, lights: Lights, zoom: float) -> _Looks:
        """What does not change as lights move."""
        looks = self._looks
        if looks is None or looks.radius is not lights.radius or looks.zoom != zoom:
            radius = np.floor(lights.radius * zoom + 0.5).astype(np.int64)
            colour = (lights.colour + 0.5).astype(np.int64) @ _CHANNELS
            reach = np.where((radius > 0) & (colour > 0), radius, -np.inf)
            colour |= (lights.power * _POWERS + 0.5).astype(np.int64) << 24
            keys = list(zip(radius.tolist(), colour.tolist(), strict=True))
            looks = self._looks = _Looks(lights.radius, zoom, reach, keys)
        return looks

    def _glow(
        self, radius: int, colour: int, corner: tuple[int, int], near: _Near, zoom: float
    ) -> tuple[pygame.Surface, tuple[int, int], pygame.Surface | None]:
        """One light's picture, its place and its mask, given the corner of the whole light.

        Only the compiled loop takes a mask. Without it, the picture has the shadows already.
        """
        kept, x, y = self._kept, corner[0] + radius, corner[1] + radius
        key: tuple[object, ...] = radius, colour
        if radius <= _LARGEST_WHOLE:
            part = pygame.Rect(-radius, -radius, 2 * radius, 2 * radius)
        else:
            part, corner, key = self._map.get_rect().move(-x, -y), (0, 0), (*key, x, y)
        image = kept.get(key) or kept.put(
            key, paint_glow(radius, colour, (colour >> 24) / _POWERS, part)
        )
        if not near.walls:
            return image, corner, None
        compiled = self._kernels.compiled
        # A bare mask serves every colour, so a light that flickers or fades keeps its shadows.
        key = tuple(part) if compiled else key, zoom, near.key
        if not (made := kept.get(key)):
            mask = mask_of(part, near.walls, zoom, compiled)
            if compiled:
                made = kept.put(key, pygame.image.frombuffer(mask.data, mask.shape[::-1], "P"))
            else:
                made = kept.put(key, masked(image, mask))
        return (image, corner, made) if compiled else (made, corner, None)
