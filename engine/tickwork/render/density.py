"""Drawing with more or fewer pixels than the game has.

Sources work in the game's pixels and back ends in the framebuffer's. The density is their ratio.
"""

import math
import struct
from dataclasses import replace

import numpy as np
import pygame

from tickwork.core.arrays import Floats
from tickwork.render.backend import Pass
from tickwork.render.batch import Batch, Box
from tickwork.render.commands import Rectangles

Size = tuple[int, int]


class Density:
    """A game of one `size`, drawn on a framebuffer of some `pixels` and much the same shape."""

    def __init__(self, size: Size, pixels: Size) -> None:
        self.size, self.pixels = size, pixels
        self.x, self.y = pixels[0] / size[0], pixels[1] / size[1]
        self.scale = max(self.x, self.y)
        """Framebuffer pixels to a game pixel. The larger, so that rounding leaves no edge bare."""
        self._static: dict[Batch, Batch] = {}
        """The copies of static batches, which a back end knows by their identity."""

    def apply(self, passes: list[Pass]) -> None:
        """Take a frame's passes from the game's pixels to the framebuffer's."""
        if self.size == self.pixels:
            return
        before, self._static, (width, height) = self._static, {}, self.pixels
        for each in passes:
            zoom = each.view.zoom * self.scale
            each.view = each.view._replace(zoom=zoom, width=width, height=height)
            each.clip = each.clip and self._box(each.clip)
            each.effects = [effect._replace(density=self.scale) for effect in each.effects]
            each.batches = [self._batch(batch, before) for batch in each.batches]
            each.lines = [
                lines if lines.clip is None else lines._replace(clip=self._boxes(lines.clip))
                for lines in each.lines
            ]

    def _batch(self, batch: Batch, before: dict[Batch, Batch]) -> Batch:
        if (clip := batch.clip) is None:
            return batch
        clip = self._boxes(clip) if isinstance(clip, np.ndarray) else self._box(clip)
        source = batch.source and (self._batch(batch.source[0], before), *batch.source[1:])
        copy = self._static.get(batch) or before.get(batch)
        copy = copy or replace(batch, clip=clip, source=source)
        if batch.static:
            self._static[batch] = copy
        return copy

    def rectangles(self, queue: list[float]) -> Rectangles:
        """The command for `Renderer.rectangles`."""
        values = np.frombuffer(struct.pack(f"{len(queue)}d", *queue)).reshape(-1, 6).T.copy()
        sides, widths = values[:4], values[5]
        sides[2:] += sides[:2]
        if self.size != self.pixels:
            sides[...] = self._boxes(sides.clip(-1e9, 1e9))
            widths[...] = np.maximum(np.rint(widths * self.scale), widths > 0)
        np.floor(np.minimum(np.maximum(sides, -1e5), 1e5) + 0.5, out=sides)
        sides[2:] -= sides[:2]
        whole = values.astype(np.int32)
        if not whole[2:4].all():
            whole = whole.compress(whole[2:4].all(axis=0), axis=1)
        return Rectangles(whole[:4], whole[4], whole[5])

    def _boxes(self, boxes: Floats) -> Floats:
        scaled: Floats = np.floor(boxes * np.array([[self.x], [self.y]] * 2) + 0.5)
        return scaled

    def _box(self, box: Box) -> Box:
        scales = (self.x, self.y) * 2
        return tuple(float(math.floor(v * s + 0.5)) for v, s in zip(box, scales, strict=True))


def covering(size: Size, wanted: Size) -> Size:
    """The smallest framebuffer in a game's shape that is as wide and as tall as is wanted."""
    scale = max(wanted[0] / size[0], wanted[1] / size[1])
    return round(size[0] * scale), round(size[1] * scale)


def resampled(picture: pygame.Surface, size: Size, *, pixel_art: bool) -> pygame.Surface:
    """A copy of an opaque picture, stretched to a size. Pixel art is smoothed only to shrink."""
    if size == picture.size:
        return picture.copy()
    enlarged = size[0] >= picture.width and size[1] >= picture.height
    # smoothscale reads past the end of an image one pixel thick.
    if not (pixel_art and enlarged) and 1 not in picture.size:
        return pygame.transform.smoothscale(picture, size)
    # Not transform.scale, whose fixed point slips by a pixel over a long run.
    across, down = (
        (2 * np.arange(new) + 1) * old // (2 * new)
        for old, new in zip(picture.size, size, strict=True)
    )
    result, rows = pygame.Surface(size, 0, picture), pygame.surfarray.pixels2d(picture).T
    pygame.surfarray.pixels2d(result).T[...] = rows.take(across, 1).take(down, 0)
    return result
