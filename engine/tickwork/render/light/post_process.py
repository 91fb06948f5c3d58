"""What a room's `Lighting` does to the page, once the room's world is painted."""

import pygame

from tickwork.components.values.colour import rgb
from tickwork.content.asset_store import AssetStore
from tickwork.core.checks import Area
from tickwork.kernels import Kernels
from tickwork.render.draw_list import edges
from tickwork.render.light.effects import recipe_for
from tickwork.render.light.light_map import LightMap
from tickwork.render.lighting import Lighting, is_dim
from tickwork.render.scene import Layer


class PostProcess:
    """Applies the light, the effect and the colour overlay, in that order."""

    def __init__(self, size: tuple[int, int], asset_store: AssetStore, kernels: Kernels) -> None:
        self._asset_store = asset_store
        self._lights = LightMap(size, kernels)
        self._veil = pygame.Surface(size, 0, 32)

    def finish(
        self,
        page: pygame.Surface,
        lighting: Lighting,
        layer: Layer,
        clip: Area | None,
        seconds: float,
    ) -> None:
        """Change the page, inside the camera's clip if it has one."""
        box = page.get_rect()
        if clip:
            left, top, right, bottom = edges(clip)
            box = box.clip(left, top, right - left, bottom - top)
        if not box:
            return
        page.set_clip(box)
        try:
            if is_dim(lighting):
                self._lights.shine(page, lighting, layer)
            if lighting.effect is not None and lighting.effect_amount:
                recipe, part = recipe_for(lighting.effect, self._asset_store), page.subsurface(box)
                page.blit(recipe.change(part, lighting.effect_amount, recipe.phase(seconds)), box)
            if lighting.overlay_alpha:
                self._overlay(page, lighting)
        finally:
            page.set_clip(None)

    def _overlay(self, page: pygame.Surface, lighting: Lighting) -> None:
        alpha = lighting.overlay_alpha
        colour = rgb("Lighting.overlay_colour", lighting.overlay_colour)
        for levels, mode in (
            ([round(255 * (1 - alpha))] * 3, pygame.BLEND_RGB_MULT),
            ([round(level * alpha) for level in colour], pygame.BLEND_RGB_ADD),
        ):
            pygame.surfarray.pixels2d(self._veil).T.fill(self._veil.map_rgb(levels))
            page.blit(self._veil, (0, 0), special_flags=mode)
