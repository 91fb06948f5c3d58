"""The software back end, with dirty rectangles."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pygame

from tickwork.kernels.layout import DIRECT
from tickwork.render.backend import MOST_PICKED, Display, Frame, Pass, Setup
from tickwork.render.batch import inside
from tickwork.render.commands import Command, Rectangles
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
    from tickwork.render.software.turning import Turner, Upright

_FEW = 200
"""Items, up to which painting them all is quicker than finding those that touch the damage."""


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
        placer = Placer(self.cache, setup.kernels, y_sort=setup.y_sort)
        self._lister, self._direct = Lister(placer), placer.stamper.direct
        self._blitter = CompiledBlitter(setup.kernels.workers, self._direct)
        self._list, self._last = DrawList(), DrawList()
        self._passes: list[Pass] = []
        self._turned: dict[int, Upright] = {}
        self._backgrounds: dict[int, pygame.Rect] = {}
        """By the number of each pass that starts from the background, its box."""
        self._keepable = True
        """Whether the picture is no more than its draw list and those boxes."""
        self._seconds = 0.0
        self._window: Display | None = None
        self._resize(setup.size)

    def _resize(self, size: tuple[int, int]) -> None:
        self._framebuffer = pygame.Surface(size, 0, 32)
        self._whole = self._framebuffer.get_rect()
        self._commands = CommandPainter(self._framebuffer, smooth=not self.cache.pixel_art)
        self._backdrop: Backdrop | None = None
        self._unrestored: Backdrop | None = None
        """The backdrop while the damage lacks it, for the compiled blitter to lay as it goes."""
        self._painted: int | None = None
        """The cache's generation, if the framebuffer shows the draw list and nothing else."""
        self._unshown: list[pygame.Rect] | None = None
        """What the window has not been given yet; None is everything."""
        vars(self).pop("_post_process", None)
        vars(self).pop("_turner", None)

    @cached_property
    def _turner(self) -> "Turner":
        from tickwork.render.software.turning import Turner

        return Turner(self._framebuffer, self._kernels, smooth=not self.cache.pixel_art)

    @cached_property
    def _post_process(self) -> "PostProcess":
        from tickwork.render.software.post_process import PostProcess

        return PostProcess(self._framebuffer, self.cache.frame_table.asset_store, self._kernels)

    def prepare(self, frame: Frame) -> None:
        """Make the draw list, and find where it differs from the last."""
        if frame.size != self._whole.size:
            self._resize(frame.size)
        self.cache.evict(shown := self._list.items)
        self._direct.start()
        # Until Draw has run, the framebuffer matches no list.
        intact, self._painted = self._painted == self.cache.generation, None
        if self._backdrop is None or self._backdrop.background is not frame.background:
            pixel_art, intact = self.cache.pixel_art, False
            self._backdrop = Backdrop(frame.background, self._framebuffer, pixel_art=pixel_art)
        self._last, self._list = self._list, self._last
        self._list.count, self._seconds = 0, frame.seconds
        backgrounds = self._backgrounds
        self._survey(frame.passes)
        self._lister.fill(self._list, frame, self._turned)
        intact &= self._keepable and backgrounds == self._backgrounds
        boxes = changes(shown, self._list.items, self._kernels.compiled) if intact else None
        boxes = None if boxes is None else merge(boxes + self._covered, self._whole)
        self.damage, self._covered = [self._whole] if boxes is None else boxes, []
        self._unrestored = self._backdrop
        self._mark_dirty(self.damage)

    def _restore(self) -> None:
        if self._unrestored:
            self._unrestored.restore(self.damage)
            self._unrestored = None

    def _survey(self, passes: list[Pass]) -> None:
        self._passes, self._turned, self._backgrounds, self._keepable = passes, {}, {}, True
        for number, each in enumerate(passes):
            self._keepable &= each.plain and not each.view.angle
            if each.background:
                self._backgrounds[number] = inside(each.clip, self._whole.size)
            if each.view.angle and (box := inside(each.clip, self._whole.size)):
                from tickwork.render.software.turning import Upright

                self._turned[number] = Upright(each.view, box)

    def draw(self) -> None:
        """Repaint whatever touches the damage."""
        if self._keepable and not self._backgrounds:
            self._blit(self._list.items)
        else:
            self._draw_each_pass()
        if self._keepable:
            self._painted = self.cache.generation

    def _draw_each_pass(self) -> None:
        items, painted = self._list.items, 0

        def blit_before(layer: int) -> None:
            nonlocal painted
            start, painted = painted, bisect_left(items["layer"], layer)
            self._blit(items[start:painted])

        for number, each in enumerate(self._passes):
            if box := self._backgrounds.get(number):
                blit_before(number)
                assert self._backdrop
                self._backdrop.restore(list(filter(None, map(box.clip, self.damage))))
            if upright := self._turned.get(number):
                blit_before(number)
                self._turner.paint(upright, items[upright.items], self._paint)
                painted = upright.items.stop
                if each.lights:
                    self._turner.shine(upright, each.lights)
            if not (each := replace(each, lights=None) if upright else each).plain:
                blit_before(number + 1)
                self._post_process.finish(each, self._seconds)
        self._blit(items[painted:])

    def _blit(self, items: Items) -> None:
        if self.damage and len(items):
            if len(items) > _FEW and self.damage != [self._whole]:
                items = touching(items, self.damage, self._whole, self._kernels.compiled)
            self._paint(self._framebuffer, items, self.damage)
        self._restore()

    def _paint(
        self, target: pygame.Surface, items: Items, boxes: list[pygame.Rect] | None = None
    ) -> None:
        quads, boxes = in_order(items, self._kernels), boxes or [target.get_rect()]
        if compiled := self._kernels.compiled:
            self._blitter.paint(compiled, target, quads, boxes, self.cache, self._unrestored)
            self._unrestored = None
        else:
            self._restore()
            paint_sdl(target, quads, boxes, self.cache, bool(np.count_nonzero(items["clipped"])))

    def paint(self, command: Command) -> None:
        """Paint at once, and note that the next Erase must restore the place."""
        self._restore()
        if not isinstance(command, Rectangles):
            boxes = [self._commands.paint(command)]
        else:
            boxes = self._commands.paint_all(command, self._kernels.compiled)
        boxes = list(filter(None, map(self._whole.clip, boxes)))
        self._covered += boxes
        self._mark_dirty(boxes)

    def present(self) -> None:
        """Copy to the window whatever it has not been given yet."""
        if self._window:
            self._restore()
            self._window.present(self._framebuffer, self._unshown)
            self._unshown = []

    def read(self) -> pygame.Surface:
        """The framebuffer itself."""
        self._restore()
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
        found: list[tuple[int, bool]] = []
        for number, items in reversed(self._layers()):
            upright = self._turned.get(number)
            found += self._meeting(number, items, upright.probe(probe) if upright else probe)
            if number in self._backgrounds and self._backgrounds[number].contains(probe):
                break
        return found[:MOST_PICKED]

    def _layers(self) -> list[tuple[int, Items]]:
        items = self._list.items
        return [(n, items[items["layer"] == n]) for n in range(len(self._passes))]

    def _meeting(self, number: int, items: Items, probe: pygame.Rect) -> Iterator[tuple[int, bool]]:
        across = (items["left"] < probe.right) & (items["right"] > probe.left)
        items = items[across & (items["top"] < probe.bottom) & (items["bottom"] > probe.top)]
        order = np.lexsort((items["rank"], items["y"], items["z"]))[::-1]
        for left, top, right, bottom, u, v, slot, *_, rank in items[order[:MOST_PICKED]].tolist():
            image = self._direct.image(slot) if slot >= DIRECT else self.cache.surfaces[slot]
            if isinstance(image, pygame.Surface):  # or the picture was cut short by an error
                part = probe.clip(left, top, right - left, bottom - top).move(u - left, v - top)
                part = part.clip(image.get_rect())
                solid = part and image.subsurface(part).get_bounding_rect(16)
                yield int(self._passes[number].entities(np.array(rank))), bool(solid)

    def box_of(self, entity: int) -> pygame.Rect | None:
        """The box round its items, in the hindmost view that shows any."""
        for number, items in self._layers():
            owners = self._passes[number].entities(items["rank"])
            if len(items := items[np.flatnonzero(owners == entity)]):
                left, top = int(items["left"].min()), int(items["top"].min())
                right, bottom = int(items["right"].max()), int(items["bottom"].max())
                box = pygame.Rect(left, top, right - left, bottom - top)
                if box := self._turned[number].enclose(box) if number in self._turned else box:
                    return box
        return None

    def _mark_dirty(self, boxes: list[pygame.Rect]) -> None:
        if self._unshown is not None:
            self._unshown += boxes
            if len(self._unshown) > 512 or self._whole in boxes:
                self._unshown = None
