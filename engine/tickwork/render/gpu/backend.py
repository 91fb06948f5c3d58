"""The GPU back end: a frame's passes as a few draw calls."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pygame

from tickwork.components.values.colour import RGB
from tickwork.content.sheet import Picture
from tickwork.render.backend import MOST_PICKED, Display, Frame, Pass, Setup
from tickwork.render.batch import Batch, Box, inside
from tickwork.render.camera import View
from tickwork.render.commands import Command
from tickwork.render.gpu.atlas import Atlas
from tickwork.render.gpu.device import Device, headless
from tickwork.render.gpu.lines import pack_lines
from tickwork.render.gpu.packing import Packer
from tickwork.render.gpu.painter import Painter
from tickwork.render.gpu.picking import Placed
from tickwork.render.gpu.projection import projection, window_of
from tickwork.render.gpu.quads import Quads
from tickwork.render.gpu.resident import Resident, can_stay, original
from tickwork.render.gpu.target import Target

if TYPE_CHECKING:
    from tickwork.content.effects import CustomEffect
    from tickwork.render.gpu.effect_shaders import EffectShaders
    from tickwork.render.gpu.post_process import PostProcess
    from tickwork.render.gpu.sprite_effects import SpriteEffects


class GpuBackend:
    """A `Backend` that draws every frame whole, on a target of its own."""

    tile_chunk = 32

    def __init__(self, setup: Setup, device: Device | None = None) -> None:
        self.device = device = device or headless()
        self.snap = setup.pixel_art
        """Whether everything is put on whole pixels, as it is in software."""
        self._setup, smooth = setup, not setup.pixel_art
        with device:
            self.target = Target(device, setup.size)
            self.target.clear(0, 0, 0)
            self._atlas = Atlas(device, setup.frame_table, smooth=smooth)
            self._painter = Painter(device, self._atlas, setup.frame_table, smooth=smooth)
        self._packer = Packer(setup, self._atlas)
        self._passes: list[tuple[Pass, Quads]] = []
        self._quads: list[Quads] = []
        """One for each pass, so that no upload waits for a draw call that reads the same table."""
        self._residents: dict[Batch, Resident] = {}
        self._seconds, self._prepared = 0.0, False
        self._background: RGB | Picture = 0, 0, 0
        self._window: Display | None = None
        setup.frame_table.asset_store.compile_shader = self._compile

    @cached_property
    def _post_process(self) -> "PostProcess":
        from tickwork.render.gpu.post_process import PostProcess

        return PostProcess(self.device, self._setup.frame_table.asset_store, self._shaders)

    @cached_property
    def _shaders(self) -> "EffectShaders":
        from tickwork.render.gpu.effect_shaders import EffectShaders

        asset_store, smooth = self._setup.frame_table.asset_store, not self._setup.pixel_art
        return EffectShaders(self.device, asset_store, smooth=smooth)

    @cached_property
    def _sprite_effects(self) -> "SpriteEffects":
        from tickwork.render.gpu.sprite_effects import SpriteEffects

        return SpriteEffects(self.device, self._setup, self._shaders)

    def _compile(self, name: str, effect: "CustomEffect") -> None:
        with self.device:
            self._shaders.compile(name, effect)

    def prepare(self, frame: Frame) -> None:
        """Pack, sort and upload every pass, and put back the background."""
        self._passes, self._seconds = [], frame.seconds
        _ = self._setup.kernels.packing  # compiled for the first frame, however empty, not in play
        with self.device:
            if frame.size != self.target.size:
                self.target = Target(self.device, frame.size)
            if "_sprite_effects" in vars(self):
                self._sprite_effects.start()
            self._painter.start()
            self._atlas.start()
            self._quads += [self._new_quads() for _ in frame.passes[len(self._quads) :]]
            del self._quads[len(frame.passes) :]
            passes = list(zip(frame.passes, self._quads, strict=True))
            before, self._residents = self._residents, {}
            for each, quads in passes:
                self._fill(quads, each, before)
            self._atlas.preload()
            self._atlas.load()
            self._passes, self._prepared = passes, True
            self._background = frame.background
            self._put_background(None)

    def _put_background(self, clip: Box | None) -> None:
        background, target = self._background, self.target
        if isinstance(background, tuple):
            target.clear(*(level / 255 for level in background), clip=clip)
            return
        assert isinstance(background, pygame.Surface)
        target.clear(0, 0, 0, clip=clip)
        self._painter.image(background, pygame.Rect((0, 0), target.size))
        if clip:  # otherwise it can wait for Draw
            self._painter.flush(target, self._uniforms, clip)

    def _new_quads(self) -> Quads:
        return Quads(self.device, self._packer, self._setup.kernels)

    def _fill(self, quads: Quads, each: Pass, before: dict[Batch, Resident]) -> None:
        quads.clear()
        window = window_of(each.view)
        if affected := [batch for batch in each.batches if batch.effects is not None]:
            self._sprite_effects.add(quads, affected, window, self._seconds)
        for lines in each.lines:
            smooth = not self._setup.pixel_art
            quads.add_packed(*pack_lines(lines, each.view, quads.instances, smooth))
        # The largest last: a crowd is mostly plain, and then needs none of the other two arrays.
        for batch in sorted(each.batches, key=lambda batch: len(batch.rows)):
            if can_stay(batch):
                resident = self._resident(original(batch), each.view, before)
                if resident.place:
                    quads.add_item(*resident.place, resident.drawer(batch, each.view))
            elif batch.effects is None:
                quads.add(batch, window)
        quads.finish()

    def _resident(self, batch: Batch, view: View, before: dict[Batch, Resident]) -> Resident:
        resident = before.get(batch) or Resident(batch, view, self._new_quads())
        self._residents[batch] = resident
        self._atlas.fit()[resident.frames] = True
        return resident

    def draw(self) -> None:
        """Issue the passes' draw calls."""
        with self.device:
            self.flush()
            if not self._prepared:  # a game without Erase must still free Canvas's pictures
                self._painter.start()
                self._atlas.start()
            self._prepared = False
            for each, quads in self._passes:
                if each.background:
                    self._put_background(each.clip)
                uniforms = {**self._uniforms, **self._atlas.uniforms, **projection(each.view)}
                quads.draw(self.target, uniforms, each.clip)
                if not each.plain:
                    self._post_process.finish(self.target, each, self._seconds)

    @property
    def _uniforms(self) -> dict[str, Any]:
        smooth = not self._setup.pixel_art
        return {"_snap": self.snap, "_smooth": smooth, "_margin": 0, "time": self._seconds}

    def paint(self, command: Command) -> None:
        """Queue it, so that all of a frame's commands are one draw call."""
        self._painter.add(command, self.target.size)

    def flush(self) -> None:
        """Draw what `paint` has queued, after which `target` is the whole picture."""
        with self.device:
            self._painter.flush(self.target, self._uniforms)

    def present(self) -> None:
        """Show the picture, which is read back only for a window that is not on this device."""
        window: Any = self._window
        if getattr(window, "device", None) is self.device:
            self.flush()
            window.show(self.target)
        elif window:
            window.present(self.read(), None)

    def read(self) -> pygame.Surface:
        """A copy of the picture."""
        with self.device:
            self.flush()
            return self.target.read((0, 0, *self.target.size))

    def attach(self, window: Display | None) -> None:
        """Start or stop presenting to a window."""
        self._window = window

    def close(self) -> None:
        """Free its textures now, and the frame numbers that it took."""
        self._setup.frame_table.asset_store.compile_shader = None
        with self.device:
            self._painter.close()
            self._atlas.start()
            vars(self).clear()

    def repainted(self) -> list[pygame.Rect]:
        """All of it."""
        return [pygame.Rect((0, 0), self.target.size)]

    def entities_at(self, probe: pygame.Rect) -> list[tuple[int, bool]]:
        """By the instances, which already know of cameras, parallax, turns and clips."""
        covering = (
            number
            for number, (each, _) in enumerate(self._passes)
            if each.background and inside(each.clip, self.target.size).contains(probe)
        )
        first = max(covering, default=0)
        found = [
            (number, placed.depths[i], placed.levels[i], entity, i, placed)
            for number, placed in self._placed()
            if number >= first
            for i, entity in list(placed.overlapping(probe))[:MOST_PICKED]
        ]
        found.sort(key=lambda each: each[:4], reverse=True)
        return [(e, placed.paints(i, probe)) for *_, e, i, placed in found[:MOST_PICKED]]

    def box_of(self, entity: int) -> pygame.Rect | None:
        """The box round its instances, in the hindmost view that shows any."""
        found = [(n, box) for n, placed in self._placed() if (box := placed.box_of(entity))]
        boxes = [box for number, box in found if number == found[0][0]]
        return boxes[0].unionall(boxes[1:]) if boxes else None

    def _placed(self) -> Iterator[tuple[int, Placed]]:
        frame_table = self._setup.frame_table
        for number, (each, quads) in enumerate(self._passes):
            clip = each.clip or (0, 0, *self.target.size)
            yield number, Placed(quads, projection(each.view), clip, frame_table, each)
            for batch in filter(can_stay, each.batches):
                resident = self._residents[original(batch)]
                view = resident.projection(batch, each.view)
                yield number, Placed(resident.quads, view, clip, frame_table, each)
