"""The two ways of painting an ordered draw list. They give the same picture."""

import os
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, repeat
from typing import Any

import numpy as np
import pygame

from tickwork.display.cache import ImageCache
from tickwork.display.draw_list import Items
from tickwork.kernels.layout import QUAD

_WORTH_A_THREAD = 4000
_WORTH_TRIMMING = 8
"""Sprites over the average pixel, from which finding what is hidden costs less than painting it."""


def paint_sdl(
    page: pygame.Surface, quads: Items, boxes: list[pygame.Rect], cache: ImageCache, clipped: bool
) -> None:
    """Paint inside each box, with as few calls into SDL as the blend modes allow."""
    if boxes == [page.get_rect()]:
        _runs(page, quads, cache, clipped)
        return
    sides = np.array([(box.left, box.top, box.right, box.bottom) for box in boxes])[:, :, None]
    hits = (quads["right"] > sides[:, 0]) & (quads["bottom"] > sides[:, 1])
    hits &= (quads["left"] < sides[:, 2]) & (quads["top"] < sides[:, 3])
    box_of, which = hits.nonzero()
    quads = quads.take(which)
    ends = box_of.searchsorted(np.arange(len(boxes) + 1)).tolist()
    simple = not clipped and not cache.additive.any()
    blits = list(_blits(quads, cache)) if simple else []
    for box, (start, stop) in zip(boxes, pairwise(ends), strict=True):
        page.set_clip(box)
        if simple:
            page.fblits(blits[start:stop], pygame.BLEND_PREMULTIPLIED)
        else:
            _runs(page, quads[start:stop], cache, clipped)
    page.set_clip(None)


def _blits(quads: Items, cache: ImageCache) -> Any:
    x, y = (quads["left"] - quads["u"]).data, (quads["top"] - quads["v"]).data
    return zip(cache.surfaces.take(quads["slot"]).tolist(), zip(x, y, strict=False), strict=False)


def _runs(page: pygame.Surface, quads: Items, cache: ImageCache, clipped: bool) -> None:
    if not len(quads):
        return
    ends = [0, len(quads)]
    if cache.additive.any():
        ends[1:1] = (np.diff(cache.additive.take(quads["slot"])).nonzero()[0] + 1).tolist()
    for start, stop in pairwise(ends):
        run = quads[start:stop]
        adds = cache.additive[run["slot"][0]]
        mode = pygame.BLEND_RGB_ADD if adds else pygame.BLEND_PREMULTIPLIED
        if not clipped:
            page.fblits(_blits(run, cache), mode)
            continue
        # fblits cannot take part of an image.
        left, top = run["left"], run["top"]
        areas = np.stack([run["u"], run["v"], run["right"] - left, run["bottom"] - top], 1).tolist()
        places = np.stack([left, top], 1).tolist()
        page.blits(zip(cache.surfaces.take(run["slot"]), places, areas, repeat(mode)), False)


class CompiledBlitter:
    """Paints through Numba. A crowded page is split into bands, one for each core."""

    def __init__(self) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self._bands = min(cores or 1, 4)
        self._threads: ThreadPoolExecutor | None = None
        self._kept: Items = np.empty((self._bands, 0), QUAD)

    def paint(
        self,
        compiled: Any,
        page: pygame.Surface,
        quads: Items,
        boxes: list[pygame.Rect],
        cache: ImageCache,
    ) -> None:
        """Paint inside each box."""
        target = page._pixels_address, page.get_pitch(), page.width
        if len(quads) < _WORTH_A_THREAD or boxes != [page.get_rect()]:
            sides = [(box.left, box.top, box.right, box.bottom) for box in boxes]
            compiled.blit(*target, quads, cache.slots, np.array(sides, np.int32))
            return
        sample = quads[:: len(quads) // 64]
        areas = (sample["right"] - sample["left"]).astype(int) * (sample["bottom"] - sample["top"])
        piled = areas.mean() * len(quads) > _WORTH_TRIMMING * page.width * page.height
        if piled:
            cache.survey()
            if self._kept.shape[1] < len(quads):
                self._kept = np.empty((self._bands, 2 * len(quads)), QUAD)
        # Cut where the sprites are, not the page, so that each band has a like share.
        tops = np.sort(sample["top"])
        cuts = [int(tops[len(tops) * i // self._bands]) for i in range(1, self._bands)]
        cuts = [0, *cuts, page.height]

        def paint_band(band: int) -> None:
            top, bottom, showing = cuts[band], cuts[band + 1], quads
            if piled:
                kept = self._kept[band, : len(quads)]
                showing = kept[compiled.occlude(quads, cache.slots, target[2], top, bottom, kept) :]
            box = np.array([(0, top, target[2], bottom)], np.int32)
            compiled.blit(*target, showing, cache.slots, box)

        if self._threads is None:
            self._threads = ThreadPoolExecutor(max(self._bands - 1, 1), "tickwork-blit")
        others = [self._threads.submit(paint_band, band) for band in range(1, self._bands)]
        try:
            paint_band(0)
        finally:
            for other in others:
                other.result()
