"""The work page, and what is known about the picture on it."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

import numpy as np
import pygame

from tickwork.ecs.table import Table
from tickwork.render.camera import Camera
from tickwork.render.draw_list import DrawList, Items
from tickwork.render.interpolation import Interpolation
from tickwork.render.lighting import Lighting, is_plain
from tickwork.render.particles import Particles
from tickwork.render.scene import Layer, Scene
from tickwork.render.software.backdrop import Backdrop
from tickwork.render.software.blitters import CompiledBlitter, paint_sdl
from tickwork.render.software.damage import changes, merge, touching
from tickwork.render.software.ordering import in_order

if TYPE_CHECKING:
    from tickwork.platform.window import Window
    from tickwork.render.light.post_process import PostProcess


class Shown(Protocol):
    """A room, as far as drawing cares."""

    table: Table
    camera: Camera
    particles: Particles
    lighting: Lighting


class Renderer:
    """Keeps the page equal to a full redraw, while repainting only what changed."""

    def __init__(
        self, size: tuple[int, int], scene: Scene, backdrop: Backdrop, between: Interpolation
    ) -> None:
        self.scene = scene
        self.backdrop = backdrop
        self.between = between
        self.rooms: Sequence[Shown] = ()
        """What to draw, back to front."""
        between.tables = lambda: (room.table for room in self.rooms)
        self.window: Window | None = None
        self.damage: list[pygame.Rect] = []
        """The places that the last Erase restored."""
        self.covered: list[pygame.Rect] = []
        """The places that `Canvas` has painted since."""
        self.erase_due = False
        """Whether this frame's Erase is still to come."""
        self.whole = pygame.Rect((0, 0), size)
        self._list, self._last = DrawList(), DrawList()
        self._painted: object = None
        self._lit: list[tuple[Shown, Layer]] = []
        self._unshown: list[pygame.Rect] | None = None
        self._blitter = CompiledBlitter(scene.placer.kernels.workers)

    @cached_property
    def page(self) -> pygame.Surface:
        """The picture being made."""
        return pygame.Surface(self.whole.size, 0, 32)

    @property
    def drawn(self) -> Items:
        """The draw list of the picture that is on the page."""
        return self._list.items

    @cached_property
    def _post_process(self) -> "PostProcess":
        from tickwork.render.light.post_process import PostProcess

        placer = self.scene.placer
        return PostProcess(self.whole.size, placer.cache.frame_table.asset_store, placer.kernels)

    def erase(self) -> None:
        """Make the draw list, and restore the backdrop wherever it differs from the last."""
        self.erase_due = False
        cache = self.scene.placer.cache
        cache.evict(self._list.items["slot"])
        # Until Draw has run, the page matches no list.
        intact, self._painted = self._painted == cache.generation, None
        intact &= not self.backdrop.prepare(self.page)
        self._last, self._list = self._list, self._last
        self._list.count, self._lit = 0, []
        self.scene.keep_only([room.table for room in self.rooms])
        positions = self.between.positions()
        for depth, room in enumerate(self.rooms):
            view = self.between.view(room.camera)
            clip, overlaid = room.camera.clip, room.particles.overlaid
            world = self.scene.gather(
                room.table, positions, view, clip, 2 * depth, self._list, overlaid=overlaid
            )
            if not is_plain(room.lighting):
                self._lit.append((room, world))
                intact = False
        boxes = changes(self._last.items, self._list.items) if intact else None
        boxes = None if boxes is None else merge(boxes + self.covered, self.whole)
        self.damage, self.covered = [self.whole] if boxes is None else boxes, []
        self.backdrop.restore(self.page, self.damage)
        self._mark_dirty(self.damage)

    def draw(self) -> None:
        """Repaint whatever touches the damage."""
        items = self._list.items
        for room, world in self._lit:
            end = int(np.count_nonzero(items["layer"] <= world.number))
            self._paint(items[:end])
            seconds = self.scene.seconds()
            self._post_process.finish(self.page, room.lighting, world, room.camera.clip, seconds)
            items = items[end:]
        self._paint(items)
        if not self._lit:  # a lit page is more than its list, so none of it can be kept
            self._painted = self.scene.placer.cache.generation

    def _paint(self, items: Items) -> None:
        placer = self.scene.placer
        if self.damage and len(items):
            if self.damage != [self.whole]:
                items = touching(items, self.damage, self.whole)
            quads = in_order(items, placer.kernels)
            if compiled := placer.kernels.compiled:
                self._blitter.paint(compiled, self.page, quads, self.damage, placer.cache)
            else:
                clipped = bool(np.count_nonzero(items["clipped"]))
                paint_sdl(self.page, quads, self.damage, placer.cache, clipped)

    def cover(self, box: pygame.Rect) -> None:
        """Note that something outside the draw list has painted here."""
        if box := box.clip(self.whole):
            self.covered.append(box)
            self._mark_dirty([box])

    def update(self) -> None:
        """Copy to the window whatever it has not been given yet."""
        if self.window:
            self.window.present(self.page, self._unshown)
            self._unshown = []

    def attach(self, window: "Window | None") -> None:
        """Start or stop showing the page in a window."""
        self.window, self._unshown = window, None

    def _mark_dirty(self, boxes: list[pygame.Rect]) -> None:
        if self._unshown is not None:
            self._unshown += boxes
            if len(self._unshown) > 512 or self.whole in boxes:
                self._unshown = None
