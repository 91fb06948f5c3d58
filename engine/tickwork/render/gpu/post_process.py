"""What a pass does to the picture once its batches are drawn: light, effects and the wash."""

import numpy as np

from tickwork.content.asset_store import AssetStore
from tickwork.render.backend import Pass, PassEffect
from tickwork.render.batch import Box
from tickwork.render.effects.recipes import apply
from tickwork.render.gpu.data_texture import DataTexture
from tickwork.render.gpu.device import REPLACE, Device, Shader, rectangle
from tickwork.render.gpu.effect_shaders import UNCHANGED, EffectShaders, Shading
from tickwork.render.gpu.light_map import LightMap
from tickwork.render.gpu.soften import Softener
from tickwork.render.gpu.target import Target

WASH = Shader("screen.vert", "wash.frag")


class PostProcess:
    """Finishes passes."""

    def __init__(self, device: Device, asset_store: AssetStore, shaders: EffectShaders) -> None:
        self._device, self._asset_store, self._shaders = device, asset_store, shaders
        self._softener, self._values = Softener(device), DataTexture(device)
        self._light_map = LightMap(device)
        self._spare: Target | None = None

    def finish(self, target: Target, each: Pass, seconds: float) -> None:
        """Change the picture, inside the pass's clip."""
        if not all(rectangle(each.clip, target.size)[2:]):
            return
        if each.lights:
            self._light_map.shine(target, each.lights, each.view, each.clip)
        for effect in each.effects:
            if shading := self._shaders.find(effect.name, seconds):
                self._shade(target, effect, shading, each.clip, seconds)
            else:
                self._read_back(target, effect, each.clip, seconds)
        if each.wash:
            colour, alpha = each.wash
            wash = *(level / 255 for level in colour), alpha
            self._device.draw(WASH, target.framebuffer, {"_wash": wash}, clip=each.clip)

    def _shade(
        self, target: Target, effect: PassEffect, shading: Shading, clip: Box | None, seconds: float
    ) -> None:
        """A shader cannot read what it draws on, so two textures take turns."""
        if self._spare is None or self._spare.size != target.size:
            self._spare = Target(self._device, target.size)
        area = rectangle(clip, target.size)
        given = {**shading.uniforms, "amount": effect.amount, "time": seconds, "_area": area}
        given |= {"_picture": target.texture, "_density": effect.density}
        if shading.built_in:
            given |= self._softener.uniforms(effect.name, target, area, effect.density)
        if shading.values:
            self._values.write(np.array(effect.uniforms[: shading.values], np.float32))
            given["_values"] = self._values.texture
        if not shading.built_in and "discard" in shading.programs.room.effect:
            self._device.draw(UNCHANGED, self._spare.framebuffer, given, blend=REPLACE)
        self._device.draw(shading.programs.room, self._spare.framebuffer, given, blend=REPLACE)
        target.swap(self._spare)

    def _read_back(
        self, target: Target, effect: PassEffect, clip: Box | None, seconds: float
    ) -> None:
        area = rectangle(clip, target.size)
        apply(effect, picture := target.read(area), self._asset_store, seconds)
        target.write(picture, area[:2])
