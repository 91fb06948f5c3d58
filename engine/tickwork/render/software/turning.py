"""A pass whose view is turned: it is painted upright on a spare surface, and turned as one picture.

So tiles have no seams, and a camera that keeps turning makes no new image for any sprite.
"""

import math
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import pygame

from tickwork.components.graphics.viewpoint import Pose, enclosing, turned
from tickwork.kernels import Kernels
from tickwork.render.backend import Lights
from tickwork.render.camera import View
from tickwork.render.effects.pixels import words
from tickwork.render.software.draw_list import Items, sides_of
from tickwork.render.software.light_map import LightMap
from tickwork.render.software.resampling import Pixels, turn

Paint = Callable[[pygame.Surface, Items], None]
"""Paints items in their order, all over a surface."""

_MARGIN = 2
"""Pixels round the upright picture, for smoothing to read."""
_COLOUR, _OPAQUE = np.uint32(0xFFFFFF), np.uint32(0xFF000000)


class Upright:
    """The upright picture that holds all that a turned view shows in a box of the framebuffer."""

    def __init__(self, view: View, box: pygame.Rect) -> None:
        self.box, self.angle = box, view.angle
        whole = Pose(view.x, view.y, view.zoom, view.angle, (0, 0, view.width, view.height))
        x, y, *_ = whole.centred_on((box.x, box.y, box.w, box.h))
        # Odd or even like the box's sides, so that near a right angle pixels fall on pixels.
        like = box.size[::-1] if 45 < view.angle % 180 < 135 else box.size
        width, height = (
            side + 2 * (math.ceil((needed - side) / 2) + _MARGIN)
            for side, needed in zip(like, enclosing(*box.size, view.angle), strict=True)
        )
        self.view = View(x, y, view.zoom, width, height)
        self.items = slice(0, 0)
        """Its rows of the draw list."""
        self.clips: list[tuple[slice, tuple[Any, ...]]] = []
        """Rows of the draw list, with their clips in the framebuffer's pixels."""

    def to_framebuffer(self, x: Any, y: Any) -> tuple[Any, Any]:
        """Where points of the upright picture end up."""
        x, y = turned(x - self.view.width / 2, y - self.view.height / 2, -self.angle)
        return x + self.box.x + self.box.w / 2, y + self.box.y + self.box.h / 2

    def probe(self, area: pygame.Rect) -> pygame.Rect:
        """A small rectangle of the framebuffer, moved to its place in the upright picture."""
        if not area.colliderect(self.box):
            return pygame.Rect()
        box, (width, height) = self.box, self.view[3:5]
        away = area.x - box.x + (area.w - box.w) / 2, area.y - box.y + (area.h - box.h) / 2
        x, y = turned(*away, self.angle)
        corner = round(x + (width - area.w) / 2), round(y + (height - area.h) / 2)
        return pygame.Rect(corner, area.size)

    def enclose(self, area: pygame.Rect) -> pygame.Rect:
        """The box of the framebuffer round a rectangle of the upright picture."""
        x, y = self.to_framebuffer(area.x + area.w / 2, area.y + area.h / 2)
        width, height = map(round, enclosing(*area.size, self.angle))
        return self.box.clip(round(x - width / 2), round(y - height / 2), width, height)


class Turner:
    """Paints turned passes on one framebuffer."""

    def __init__(self, framebuffer: pygame.Surface, kernels: Kernels, *, smooth: bool) -> None:
        self._framebuffer, self._kernels, self._smooth = framebuffer, kernels, smooth
        side = math.ceil(math.hypot(*framebuffer.size)) + 2 * _MARGIN + 2
        self._spare = pygame.Surface((side, side), 0, 32)
        self._memory: Pixels = np.empty(side * side, np.uint32)

    @cached_property
    def _lights(self) -> LightMap:
        return LightMap(self._spare.size, self._kernels)

    def paint(self, upright: Upright, items: Items, paint: Paint) -> None:
        """Paint a pass's items over what is in its box."""
        if not len(items):
            return
        box, (width, height) = upright.box, upright.view[3:5]
        inside, used = np.s_[box.top : box.bottom, box.left : box.right], np.s_[:height, :width]
        before, corner = None, words(self._framebuffer)[box.top, box.left]
        if np.any(words(self._framebuffer)[inside] != corner):
            # What is behind, turned the other way, for whatever is translucent or multiplies.
            before = self._buffer((width, height))
            how = (box.x + box.w / 2, box.y + box.h / 2), -upright.angle, before
            turn(words(self._framebuffer), *how, self._kernels, smooth=False)
        words(self._spare)[used] = corner if before is None else before
        self._paint_runs(upright, items, paint)
        if before is None:
            words(self._framebuffer)[inside] = self._turned(upright, smooth=self._smooth)
            return
        # What was not painted is left clear, so that what is behind is not resampled.
        spare = words(self._spare)[used]
        before ^= spare
        before &= _COLOUR
        spare |= _OPAQUE
        spare *= np.minimum(before, 1, out=before)
        self._lay(upright, pygame.BLEND_PREMULTIPLIED, smooth=self._smooth)

    def shine(self, upright: Upright, lights: Lights) -> None:
        """Light a pass's box."""
        width, height = upright.view[3:5]
        words(self._spare)[:height, :width] = _COLOUR | _OPAQUE
        self._spare.set_clip((0, 0, width, height))
        try:
            self._lights.shine(self._spare, lights, upright.view)
        finally:
            self._spare.set_clip(None)
        self._lay(upright, pygame.BLEND_RGB_MULT, smooth=False)

    def _paint_runs(self, upright: Upright, items: Items, paint: Paint) -> None:
        """Paint each run of items that share a clip, and undo what it did outside that."""
        surface = self._spare.subsurface((0, 0), upright.view[3:5])
        if not upright.clips:
            paint(surface, items)
            return
        clips, first = np.full((4, len(items)), np.nan), upright.items.start
        for rows, sides in upright.clips:
            clips[:, rows.start - first : rows.stop - first] = np.reshape(sides, (4, -1))
        order = np.lexsort((items["rank"], items["y"], items["z"]))
        items, clips = items.take(order), clips.take(order, axis=1)
        changes = np.flatnonzero(np.diff(clips.view(np.int64)).any(axis=0)) + 1
        for start, stop in pairwise([0, *changes.tolist(), len(items)]):
            run, (left, top, right, bottom) = items[start:stop], clips[:, start].tolist()
            if math.isnan(left):
                paint(surface, run)
                continue
            (x0, y0), (x1, y1) = sides_of(run)[:2].min(axis=1), sides_of(run)[2:].max(axis=1)
            before = words(self._spare)[y0:y1, x0:x1].copy()
            paint(surface, run)
            x, y = upright.to_framebuffer(*np.meshgrid(np.r_[x0:x1] + 0.5, np.r_[y0:y1] + 0.5))
            outside = (x < left) | (x > right) | (y < top) | (y > bottom)
            np.copyto(words(self._spare)[y0:y1, x0:x1], before, where=outside)

    def _turned(self, upright: Upright, *, smooth: bool) -> Pixels:
        centre, spare = (upright.view.width / 2, upright.view.height / 2), words(self._spare)
        out = self._buffer(upright.box.size)
        turn(spare, centre, upright.angle, out, self._kernels, smooth=smooth)
        return out

    def _buffer(self, size: tuple[int, int]) -> Pixels:
        """Somewhere to turn a picture into, which is good until the next call."""
        return self._memory[: size[0] * size[1]].reshape(size[::-1])

    def _lay(self, upright: Upright, mode: int, *, smooth: bool) -> None:
        picture = self._turned(upright, smooth=smooth)
        layer = pygame.image.frombuffer(picture.data, upright.box.size, "BGRA")
        self._framebuffer.blit(layer, upright.box, special_flags=mode)
