"""What a pass does to the picture once its batches are drawn: light, effects and the wash."""

from collections.abc import Mapping
from typing import Any

from tickwork.content.asset_store import AssetStore
from tickwork.render.backend import Pass, PassEffect
from tickwork.render.batch import Box
from tickwork.render.effects.recipes import recipe_for
from tickwork.render.gpu.device import REPLACE, Device, Shader, rectangle
from tickwork.render.gpu.light_map import LightMap
from tickwork.render.gpu.target import Target

WASH = Shader("screen.vert", "wash.frag")


def room_shader(effect: str) -> Shader:
    """The program for a GLSL effect on a whole room."""
    return Shader("screen.vert", "effect.frag", effect)


class PostProcess:
    """Finishes passes."""

    def __init__(self, device: Device, asset_store: AssetStore) -> None:
        self._device, self._asset_store = device, asset_store
        self._light_map = LightMap(device)
        self._spare: Target | None = None

    def finish(self, target: Target, each: Pass, seconds: float) -> None:
        """Change the picture, inside the pass's clip."""
        if not all(rectangle(each.clip, target.size)[2:]):
            return
        if each.lights:
            self._light_map.shine(target, each.lights, each.view, each.clip)
        for effect in each.effects:
            self._read_back(target, effect, each.clip, seconds)
        if each.wash:
            colour, alpha = each.wash
            wash = *(level / 255 for level in colour), alpha
            self._device.draw(WASH, target.framebuffer, {"_wash": wash}, clip=each.clip)

    def shade(
        self, target: Target, shader: Shader, uniforms: Mapping[str, Any], clip: Box | None
    ) -> None:
        """Run a `room_shader`. It cannot read what it draws on, so two textures take turns."""
        if self._spare is None or self._spare.size != target.size:
            self._spare = Target(self._device, target.size)
        given = {**uniforms, "_picture": target.texture, "_area": rectangle(clip, target.size)}
        self._device.draw(shader, self._spare.framebuffer, given, blend=REPLACE)
        target.swap(self._spare)

    def _read_back(
        self, target: Target, effect: PassEffect, clip: Box | None, seconds: float
    ) -> None:
        recipe, area = recipe_for(effect.name, self._asset_store), rectangle(clip, target.size)
        picture = target.read(area)
        picture.blit(recipe.change(picture, effect.amount, recipe.phase(seconds)))
        target.write(picture, area[:2])
