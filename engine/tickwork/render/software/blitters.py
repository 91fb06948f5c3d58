"""The two ways of painting an ordered draw list. They give the same picture."""

import functools
from itertools import pairwise, repeat
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.kernels.layout import QUAD
from tickwork.kernels.workers import Workers
from tickwork.render.software.backdrop import Backdrop
from tickwork.render.software.cache import ImageCache
from tickwork.render.software.direct import DirectLooks
from tickwork.render.software.draw_list import Items, sides_of

_MODES = pygame.BLEND_PREMULTIPLIED, pygame.BLEND_RGB_ADD, pygame.BLEND_RGB_MULT
_FEW_PAIRS = 200
"""Of a box and a quad: up to here, SDL clips them sooner than NumPy could pair them."""
_WORTH_A_TABLE = 2000
_CROWD = 4000
_WORTH_A_THREAD = 2_000_000
"""Pixels to blend. With fewer, passing the screen between cores costs what a thread saves."""
_DIRECT_COST = 8
"""About what a pixel that is painted directly costs, beside a cached one."""
_WORTH_TRIMMING = 8
"""Sprites over the average pixel, from which finding what is hidden costs less than painting it."""


def paint_sdl(
    framebuffer: pygame.Surface,
    quads: Items,
    boxes: list[pygame.Rect],
    cache: ImageCache,
    clipped: bool,
) -> None:
    """Paint inside each box, with as few calls into SDL as the blend modes allow."""
    if boxes == [framebuffer.get_rect()]:
        _runs(framebuffer, quads, cache, clipped)
        return
    simple = not clipped and not cache.blends
    if simple and len(quads) * len(boxes) <= _FEW_PAIRS:
        blits = list(_blits(quads, cache))
        for box in boxes:
            framebuffer.set_clip(box)
            framebuffer.fblits(blits, pygame.BLEND_PREMULTIPLIED)
        framebuffer.set_clip(None)
        return
    sides = np.array([(x, y, x + w, y + h) for x, y, w, h in boxes], np.int16).T[:, :, None]
    left, top, right, bottom = sides_of(quads)
    hits = (right > sides[0]) & (bottom > sides[1]) & (left < sides[2]) & (top < sides[3])
    found = hits.reshape(-1).nonzero()[0]
    ends = found.searchsorted(np.arange(len(boxes) + 1) * len(quads)).tolist()
    quads = quads.take(found % max(len(quads), 1))
    blits = list(_blits(quads, cache)) if simple else []
    for box, (start, stop) in zip(boxes, pairwise(ends), strict=True):
        framebuffer.set_clip(box)
        if simple:
            framebuffer.fblits(blits[start:stop], pygame.BLEND_PREMULTIPLIED)
        else:
            _runs(framebuffer, quads[start:stop], cache, clipped)
    framebuffer.set_clip(None)


@functools.cache
def _integers() -> NDArray[Any]:
    """Every int16 as a Python object, at its own index: quicker to look up than to make."""
    return np.arange(1 << 16).astype(np.int16).astype(object)


def _blits(quads: Items, cache: ImageCache) -> Any:
    x, y = quads["left"] - quads["u"], quads["top"] - quads["v"]
    if len(quads) > _WORTH_A_TABLE:
        x, y = _integers().take(x.view(np.uint16)), _integers().take(y.view(np.uint16))
    places = zip(x.tolist(), y.tolist(), strict=False)
    return zip(cache.for_sdl.take(quads["slot"]).tolist(), places, strict=False)


def _runs(framebuffer: pygame.Surface, quads: Items, cache: ImageCache, clipped: bool) -> None:
    if not len(quads):
        return
    ends, blends = [0, len(quads)], cache.slots["blend"]
    if cache.blends:
        ends[1:1] = (np.diff(blends.take(quads["slot"])).nonzero()[0] + 1).tolist()
    for start, stop in pairwise(ends):
        run = quads[start:stop]
        mode = _MODES[blends[run["slot"][0]]]
        if not clipped:
            framebuffer.fblits(_blits(run, cache), mode)
            continue
        # fblits cannot take part of an image.
        left, top = run["left"], run["top"]
        areas = np.stack([run["u"], run["v"], run["right"] - left, run["bottom"] - top], 1).tolist()
        places = np.stack([left, top], 1).tolist()
        framebuffer.blits(zip(cache.for_sdl.take(run["slot"]), places, areas, repeat(mode)), False)


def _strips(boxes: NDArray[np.int32], count: int) -> list[NDArray[np.int32]]:
    """Each box cut across, into one strip for each of some lists."""
    parts = np.tile(boxes, (count, 1, 1))
    cuts = boxes[:, 1] + (boxes[:, 3] - boxes[:, 1]) * np.arange(count + 1)[:, None] // count
    parts[:, :, 1], parts[:, :, 3] = cuts[:-1], cuts[1:]
    return list(parts)


class CompiledBlitter:
    """Paints through Numba. A crowded screen is split into bands, one for each core."""

    def __init__(self, workers: Workers, direct: DirectLooks) -> None:
        self._direct = direct
        self._workers, self._bands = workers, workers.size
        self._kept: Items = np.empty((self._bands, 0), QUAD)

    def paint(
        self,
        compiled: Any,
        framebuffer: pygame.Surface,
        quads: Items,
        boxes: list[pygame.Rect],
        cache: ImageCache,
        backdrop: Backdrop | None,
    ) -> None:
        """Paint inside each box, on a backdrop or else on what is there."""
        under = backdrop.source if backdrop else (0, 0)
        target = framebuffer._pixels_address, framebuffer.get_pitch(), framebuffer.width, *under
        images = cache.slots, self._direct.transforms
        if len(quads) < _CROWD or boxes != [framebuffer.get_rect()]:
            sides = [box.topleft + box.bottomright for box in boxes]
            if self._direct.pixels * _DIRECT_COST <= _WORTH_A_THREAD:
                compiled.blit(*target, quads, *images, np.array(sides, np.int32))
                return
            parts = _strips(np.array(sides, np.int32), self._bands)
            blit = functools.partial(compiled.blit, *target, quads, *images)
            self._workers.run([functools.partial(blit, part) for part in parts])
            return
        sample = quads[:: len(quads) // 64]
        areas = (sample["right"] - sample["left"]).astype(int) * (sample["bottom"] - sample["top"])
        pixels = areas.mean() * len(quads)
        bands = self._bands if pixels + self._direct.pixels * _DIRECT_COST > _WORTH_A_THREAD else 1
        piled = pixels > _WORTH_TRIMMING * framebuffer.width * framebuffer.height
        if piled:
            cache.survey()
            if self._kept.shape[1] < len(quads):
                self._kept = np.empty((self._bands, 2 * len(quads)), QUAD)
        # Cut where the sprites are, not the screen, so that each band has a like share.
        tops = np.sort(sample["top"])
        cuts = [int(tops[len(tops) * i // bands]) for i in range(1, bands)]
        cuts = [0, *cuts, framebuffer.height]

        def paint_band(band: int) -> None:
            top, bottom, showing = cuts[band], cuts[band + 1], quads
            if piled:
                kept = self._kept[band, : len(quads)]
                showing = kept[compiled.occlude(quads, cache.slots, target[2], top, bottom, kept) :]
            box = np.array([(0, top, target[2], bottom)], np.int32)
            compiled.blit(*target, showing, *images, box)

        self._workers.run([functools.partial(paint_band, band) for band in range(bands)])
