"""The software back end, with dirty rectangles."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pygame

from tickwork.kernels.layout import RANK_BITS
from tickwork.render.backend import Display, Frame, Pass, Setup
from tickwork.render.commands import Command
from tickwork.render.software.backdrop import Backdrop
from tickwork.render.software.blitters import CompiledBlitter, paint_sdl
from tickwork.render.software.cache import ImageCache
from tickwork.render.software.damage import changes, merge, touching
from tickwork.render.software.draw_list import DrawList, Items
from tickwork.render.software.listing import Lister
from tickwork.render.software.ordering import in_order
from tickwork.render.software.placing import Placer
from tickwork.render.software.shapes import CommandPainter

if TYPE_CHECKING:
    from tickwork.render.software.post_process import PostProcess

_MOST_PICKED = 200
"""A crowd can be thousands deep."""


class SoftwareBackend:
    """A `Backend` that keeps its framebuffer equal to a full redraw, repainting only changes."""

    tile_chunk = 1

    def __init__(self, setup: Setup) -> None:
        self.cache = ImageCache(setup.frame_table, pixel_art=setup.pixel_art)
        self.damage: list[pygame.Rect] = []
        """The places that the last Erase restored."""
        self._covered: list[pygame.Rect] = []
        """The places that `Canvas` has painted since."""
        self._kernels = setup.kernels
        self._lister = Lister(Placer(self.cache, setup.kernels, y_sort=setup.y_sort))
        self._blitter = CompiledBlitter(setup.kernels.workers)
        self._list, self._last = DrawList(), DrawList()
        self._finishing: list[tuple[int, Pass]] = []
        """The passes that have more than batches, with their numbers."""
        self._seconds = 0.0
        self._window: Display | None = None
        self._resize(setup.size)

    def _resize(self, size: tuple[int, int]) -> None:
        self._framebuffer = pygame.Surface(size, 0, 32)
        self._whole = self._framebuffer.get_rect()
        self._commands = CommandPainter(self._framebuffer, smooth=not self.cache.pixel_art)
        self._backdrop: Backdrop | None = None
        self._painted: int | None = None
        """The cache's generation, if the framebuffer shows the draw list and nothing else."""
        self._unshown: list[pygame.Rect] | None = None
        """What the window has not been given yet; None is everything."""
        vars(self).pop("_post_process", None)

    @cached_property
    def _post_process(self) -> "PostProcess":
        from tickwork.render.software.post_process import PostProcess

        return PostProcess(self._framebuffer, self.cache.frame_table.asset_store, self._kernels)

    def prepare(self, frame: Frame) -> None:
        """Make the draw list, and restore the background wherever it differs from the last."""
        if frame.size != self._whole.size:
            self._resize(frame.size)
        self.cache.evict(self._list.items["slot"])
        # Until Draw has run, the framebuffer matches no list.
        intact, self._painted = self._painted == self.cache.generation, None
        if self._backdrop is None or self._backdrop.background is not frame.background:
            pixel_art, intact = self.cache.pixel_art, False
            self._backdrop = Backdrop(frame.background, self._framebuffer, pixel_art=pixel_art)
        self._last, self._list = self._list, self._last
        self._list.count, self._seconds = 0, frame.seconds
        self._finishing = [(n, each) for n, each in enumerate(frame.passes) if not each.plain]
        self._lister.fill(self._list, frame)
        intact &= not self._finishing
        boxes = changes(self._last.items, self._list.items) if intact else None
        boxes = None if boxes is None else merge(boxes + self._covered, self._whole)
        self.damage, self._covered = [self._whole] if boxes is None else boxes, []
        self._backdrop.restore(self.damage)
        self._mark_dirty(self.damage)

    def draw(self) -> None:
        """Repaint whatever touches the damage."""
        items = self._list.items
        for number, each in self._finishing:
            end = int(np.count_nonzero(items["layer"] <= number))
            self._blit(items[:end])
            self._post_process.finish(each, self._seconds)
            items = items[end:]
        self._blit(items)
        if not self._finishing:  # a lit picture is more than its list, so none of it can be kept
            self._painted = self.cache.generation

    def _blit(self, items: Items) -> None:
        if self.damage and len(items):
            if self.damage != [self._whole]:
                items = touching(items, self.damage, self._whole)
            quads = in_order(items, self._kernels)
            if compiled := self._kernels.compiled:
                self._blitter.paint(compiled, self._framebuffer, quads, self.damage, self.cache)
            else:
                clipped = bool(np.count_nonzero(items["clipped"]))
                paint_sdl(self._framebuffer, quads, self.damage, self.cache, clipped)

    def paint(self, command: Command) -> None:
        """Paint at once, and note that the next Erase must restore the place."""
        if box := self._commands.paint(command).clip(self._whole):
            self._covered.append(box)
            self._mark_dirty([box])

    def present(self) -> None:
        """Copy to the window whatever it has not been given yet."""
        if self._window:
            self._window.present(self._framebuffer, self._unshown)
            self._unshown = []

    def read(self) -> pygame.Surface:
        """The framebuffer itself."""
        return self._framebuffer

    def attach(self, window: Display | None) -> None:
        """Start or stop presenting to a window."""
        self._window, self._unshown = window, None

    def close(self) -> None:
        """It holds only memory, which goes with it."""

    def repainted(self) -> list[pygame.Rect]:
        """The damage, and what `Canvas` has painted."""
        return [*self.damage, *self._covered]

    def entities_at(self, probe: pygame.Rect) -> list[tuple[int, bool]]:
        """By the draw list, which already knows of cameras, parallax, turns and clips."""
        items, found = self._list.items, []
        across = (items["left"] < probe.right) & (items["right"] > probe.left)
        items = items[across & (items["top"] < probe.bottom) & (items["bottom"] > probe.top)]
        order = np.lexsort((items["rank"], items["y"], items["z"], items["layer"]))[::-1]
        for left, top, right, bottom, u, v, slot, *_, rank in items[order[:_MOST_PICKED]].tolist():
            image = self.cache.surfaces[slot]
            if isinstance(image, pygame.Surface):  # or the picture was cut short by an error
                part = probe.clip(left, top, right - left, bottom - top).move(u - left, v - top)
                part = part.clip(image.get_rect())
                solid = part and image.subsurface(part).get_bounding_rect(16)
                found.append((rank >> RANK_BITS, bool(solid)))
        return found

    def box_of(self, entity: int) -> pygame.Rect | None:
        """The box round its items."""
        items = self._list.items
        if not len(items := items[np.flatnonzero(items["rank"] >> RANK_BITS == entity)]):
            return None
        left, top = int(items["left"].min()), int(items["top"].min())
        right, bottom = int(items["right"].max()), int(items["bottom"].max())
        return pygame.Rect(left, top, right - left, bottom - top)

    def _mark_dirty(self, boxes: list[pygame.Rect]) -> None:
        if self._unshown is not None:
            self._unshown += boxes
            if len(self._unshown) > 512 or self._whole in boxes:
                self._unshown = None
