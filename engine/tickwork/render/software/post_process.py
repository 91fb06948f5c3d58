"""What a pass does to the framebuffer once its batches are painted."""

import pygame

from tickwork.components.values.colour import RGB
from tickwork.content.asset_store import AssetStore
from tickwork.kernels import Kernels
from tickwork.render.backend import Pass
from tickwork.render.batch import inside
from tickwork.render.effects.recipes import apply
from tickwork.render.software.light_map import LightMap


class PostProcess:
    """Applies the lights, the effects and the wash, in that order."""

    def __init__(
        self, framebuffer: pygame.Surface, asset_store: AssetStore, kernels: Kernels
    ) -> None:
        self._framebuffer = framebuffer
        self._asset_store, self._kernels = asset_store, kernels
        self._lights = LightMap(framebuffer.size, kernels)
        self._solid = pygame.Surface(framebuffer.size, 0, 32)

    def finish(self, done: Pass, seconds: float) -> None:
        """Change the framebuffer, inside the pass's rectangle."""
        framebuffer = self._framebuffer
        if not (box := inside(done.clip, framebuffer.size)):
            return
        framebuffer.set_clip(box)
        try:
            if done.lights:
                self._lights.shine(framebuffer, done.lights, done.view)
            for effect in done.effects:
                apply(
                    effect,
                    framebuffer.subsurface(box),
                    self._asset_store,
                    seconds,
                    self._kernels.compiled,
                )
            if done.wash:
                self._wash(*done.wash)
        finally:
            framebuffer.set_clip(None)

    def _wash(self, colour: RGB, alpha: float) -> None:
        for levels, mode in (
            ([round(255 * (1 - alpha))] * 3, pygame.BLEND_RGB_MULT),
            ([round(level * alpha) for level in colour], pygame.BLEND_RGB_ADD),
        ):
            pygame.surfarray.pixels2d(self._solid).T.fill(self._solid.map_rgb(levels))
            self._framebuffer.blit(self._solid, (0, 0), special_flags=mode)
