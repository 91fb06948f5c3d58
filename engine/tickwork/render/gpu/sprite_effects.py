"""Sprites with an `Effect`: one material for each program, however many have it."""

from collections.abc import Sequence

import numpy as np

from tickwork.ecs.interning import text_of
from tickwork.kernels.instance import AFFECTED
from tickwork.render.backend import Setup
from tickwork.render.batch import Batch
from tickwork.render.effects.affected import Affected
from tickwork.render.effects.recipes import BUILT_IN
from tickwork.render.gpu.data_texture import DataTexture
from tickwork.render.gpu.device import Device
from tickwork.render.gpu.effect_shaders import EffectShaders, Shading
from tickwork.render.gpu.packing import Window
from tickwork.render.gpu.quads import Material, Quads


class SpriteEffects:
    """Packs batches that have effects. One with no shader is baked into pictures."""

    def __init__(self, device: Device, setup: Setup, shaders: EffectShaders) -> None:
        self._device, self._shaders = device, shaders
        self._affected = Affected(setup.frame_table, pixel_art=setup.pixel_art)
        self._tables: list[DataTexture] = []
        self._used = 0

    def start(self) -> None:
        """Call once before each frame."""
        self._affected.evict()
        del self._tables[self._used :]
        self._used = 0

    def add(self, quads: Quads, batches: Sequence[Batch], window: Window, seconds: float) -> None:
        """Pack all of a pass's."""
        by_name: dict[int, list[Batch]] = {}
        for batch in batches:
            assert batch.effects is not None
            names = batch.effects["name"].take(batch.rows)
            for code in np.flatnonzero(np.bincount(names)).tolist():
                own = batch.rows[names == code]
                by_name.setdefault(code, []).append(
                    batch if len(own) == len(names) else batch.take(own)
                )
        groups: dict[str | None, list[tuple[str, Shading, Batch]]] = {}
        for code, parts in by_name.items():
            if shading := self._shaders.find(name := text_of(code), seconds):
                group = groups.setdefault(None if shading.built_in else name, [])
                group += [(name, shading, batch) for batch in parts]
            else:
                for batch in parts:
                    quads.add(self._affected(batch, seconds), window)
        for group in groups.values():
            self._shade(quads, group, window)

    def _shade(self, quads: Quads, group: list[tuple[str, Shading, Batch]], window: Window) -> None:
        """Pack batches that share a program, and upload each instance's values for it."""
        instances, values = quads.instances, []
        widest = max((each for _, each, _ in group), key=lambda each: each.uniforms["_margin"])
        uniforms = {**widest.uniforms, "_base": instances.count}
        material = Material(widest.programs.sprite, uniforms=uniforms)
        for name, shading, batch in group:
            start = instances.count
            quads.add(batch, _widened(window, batch, shading.uniforms["_margin"]), material)
            at = slice(start, instances.count)
            shows = instances.shape.view(np.float32)[at, 3] > 0
            instances.core[at, 2] |= shows * np.uint32(AFFECTED)
            if shading.built_in:
                values.append(np.full((len(shows), 4), float(list(BUILT_IN).index(name))))
            elif shading.values and batch.uniforms is not None:
                values.append(batch.uniforms[: shading.values].T[instances.picked[at]])
        if values:
            if self._used == len(self._tables):
                self._tables.append(DataTexture(self._device))
            table, self._used = self._tables[self._used], self._used + 1
            table.write(np.ascontiguousarray(np.concatenate(values), np.float32))
            uniforms["_values"] = table.texture


def _widened(window: Window, batch: Batch, margin: int) -> Window:
    """A sprite that is out of view may have its margin in view."""
    if not margin:
        return window
    sizes = batch.sprites["scale"] * np.abs(batch.sprites["stretch"]).max(axis=1)
    more = 2 * margin * float(np.fmax.reduce(sizes, initial=0))
    return window._replace(reach_x=window.reach_x + more, reach_y=window.reach_y + more)
