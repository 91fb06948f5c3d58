"""Each `Shadow` as sprites of its own: the caster's shape, laid away from the nearest lights."""

from collections.abc import Sequence

import numpy as np
import pygame

from tickwork.components import ClipRect, Light, Shadow, Sprite
from tickwork.components.graphics.groups import clips
from tickwork.components.sprite import NORMAL, scales
from tickwork.content.sheet import blank
from tickwork.core.arrays import Floats
from tickwork.ecs.pool import Ids, Rows
from tickwork.ecs.selection import Selection
from tickwork.kernels.layout import BEHIND
from tickwork.render.backend import Pass
from tickwork.render.batch import Batch, refuse
from tickwork.render.effects.derived import Derived
from tickwork.render.effects.filters import softened
from tickwork.render.lighting import falloff
from tickwork.render.scene import Layer, Scene, Shown, Source
from tickwork.render.sources.lights import Lamps, lamps_in
from tickwork.render.sources.walls import walls_in

_MOST = 3
"""Shadows of one entity, from the lights that are strongest there."""
_MARGIN = 3
"""Pixels round a shape, for its blur."""
_LENGTHS = 16
_ALPHAS = 64
"""Steps in a sprite's height, and from clear to black. Each step is an image to make and keep."""
_UNDERFOOT = 8
"""World pixels from the feet within which a light's shadow fades, since it would spin."""


class Shadows(Source):
    """Every `Shadow` in a room's world."""

    def __init__(self, scene: Scene) -> None:
        self._frame_table = scene.frame_table
        self._derived = Derived(scene.frame_table, pixel_art=scene.pixel_art)

    def begin(self, rooms: Sequence[Shown]) -> None:
        """Retire shapes that have not been cast for a while."""
        self._derived.evict()

    def add(self, layer: Layer, out: Pass) -> None:
        """Add a batch of those that are clipped, and one of those that are not."""
        if layer.overlay or not layer.select(Light).count:
            return
        if (plain := layer.select(Sprite, Shadow, without=(ClipRect,))).count:
            self._cast(layer, plain, out, clipped=False)
        if (clipped := layer.select(Sprite, Shadow, ClipRect)).count:
            self._cast(layer, clipped, out, clipped=True)

    def _cast(self, layer: Layer, selection: Selection, out: Pass, *, clipped: bool) -> None:
        frame_table = self._frame_table
        rows, ids = selection.ordered, selection.ids
        p, s = layer.places(rows), layer.family.sprites(rows)
        rule = layer.table.data(Shadow).take(rows)
        if layer.grouping:
            s["scale"] *= layer.scales(rows)
        refuse(p, s, ids)
        frames = frame_table.numbers(s, ids)
        frame_table.apply_pivots(s)
        # The feet are the middle of the frame's bottom edge.
        across = (0.5 - s["anchor"][:, 0]) * np.where(s["flip_x"], -1, 1)
        down = np.where(s["flip_y"], s["anchor"][:, 1], 1 - s["anchor"][:, 1])
        wide, tall = scales(s)
        p["x"] += across * frame_table.width[frames] * wide
        p["y"] += down * frame_table.height[frames] * tall
        lengths = np.nan_to_num(rule["length"]).clip(0, 8)
        view, size = layer.view, np.maximum(frame_table.width[frames], frame_table.height[frames])
        # A shadow is longest, at 1.75 times its `length`, at the edge of its light.
        reach = (size * (1.75 * lengths + 1) + 2 * _MARGIN) * np.maximum(wide, tall)
        seen = np.abs(p["x"] - view.x) < reach + view.width / 2 / view.zoom
        seen &= np.abs(p["y"] - view.y) < reach + view.height / 2 / view.zoom
        if not len(casters := (seen & s["visible"]).nonzero()[0]):
            return
        lamps, feet = lamps_in(layer), np.array([p["x"], p["y"]])[:, casters]
        who, lamp, strength = self._pairs(layer, lamps, feet, ids[casters])
        who = casters[who]
        p, s, rule, frames = p[who], s[who], rule[who], frames[who]
        dx, dy = p["x"] - lamps.x[lamp], p["y"] - lamps.y[lamp]
        length = lengths[who] * (0.75 + np.hypot(dx, dy) / lamps.radius[lamp])
        steps = (length * _LENGTHS + 0.5).astype(np.int64)
        alpha = np.minimum(s["alpha"], 1) * np.nan_to_num(rule["alpha"]) * strength
        s["alpha"] = np.round(alpha * _ALPHAS) / _ALPHAS
        p["angle"] = np.degrees(np.arctan2(dx, -dy))
        shown = ((steps > 0) & (s["alpha"] > 0)).nonzero()[0]
        if not len(shown):
            return
        p, s, who = p[shown], s[shown], who[shown]
        looks = frames[shown].astype(np.int64) << 16 | steps[shown] << 1 | s["flip_y"]
        looks, which = np.unique(looks, return_inverse=True)
        numbers = [
            self._derived.number(look >> 16, _shape, (look & 0xFFFF) >> 1, bool(look & 1))
            for look in looks.tolist()
        ]
        s["frame"], s["image"], s["fill"], s["flip_y"] = np.array(numbers)[which], 0, 0, False
        s["anchor"][:, 0], s["blend"] = 0.5, NORMAL
        s["anchor"][:, 1] = 1 - (_MARGIN + 1) / frame_table.height[s["frame"]]
        batch = Batch(p, s, ids[who], np.arange(len(p)), numbered=True, tied=True)
        batch.sort_y = BEHIND + 1  # over the ground, and under every sprite of its z
        batch.clip = clips(layer.table, rows[who]) if clipped else None
        out.batches.append(_grouped(layer, batch, rows[who]))

    def _pairs(
        self, layer: Layer, lamps: Lamps, feet: Floats, ids: Ids
    ) -> tuple[Rows, Rows, Floats]:
        """The caster, the light and the strength, from 0 to 1, of each shadow."""
        squared = (feet[0][:, None] - lamps.x) ** 2 + (feet[1][:, None] - lamps.y) ** 2
        reached = (squared < lamps.radius**2) & (ids[:, None] != lamps.entities)
        who, lamp = reached.nonzero()
        squared = squared[who, lamp]
        light = falloff(squared / lamps.radius[lamp] ** 2, lamps.power[lamp])
        light *= lamps.colour.max(axis=1)[lamp] / 255
        for wall in walls_in(layer) if len(who) else ():
            light[wall.between(np.array([lamps.x[lamp], lamps.y[lamp]]), feet[:, who])] = 0
        # Other lights fill a shadow in.
        strength = np.sqrt(light / np.maximum(np.bincount(who, light)[who], 1))
        strength *= np.minimum(squared / _UNDERFOOT**2, 1)
        order = np.lexsort((-strength, who))
        best = order[np.arange(len(who)) - who.searchsorted(who) < _MOST]
        return who[best], lamp[best], strength[best]


def _grouped(layer: Layer, batch: Batch, casters: Rows) -> Batch:
    """Shadows stay on the ground, or where their group has its own, just under their casters."""
    batch = layer.grouped(batch, casters, scaled=True)
    if layer.grouping and batch.inner is not None:
        inside = layer.grouping.has_ground(layer.grouping.groups.nodes(casters))
        batch.sort_y = np.where(inside, np.asarray(batch.sort_y), BEHIND + 1).astype(np.int32)
        batch.inner -= batch.inner > 0
    return batch


def _shape(picture: pygame.Surface, steps: int, upside_down: bool) -> pygame.Surface:
    """A black shape, stretched, that grows softer and fainter from the feet up."""
    width, height = picture.width, max(round(picture.height * steps / _LENGTHS), 1)
    stretched = pygame.transform.scale(picture, (width, height))
    cover = pygame.surfarray.array_alpha(stretched)[:, :: -1 if upside_down else 1]
    sharp = np.pad(cover.astype(np.float64), _MARGIN)
    soft = softened(sharp, _MARGIN)
    near = np.linspace(0, 1, sharp.shape[1])
    shape = blank((sharp.shape[0], sharp.shape[1]))
    pygame.surfarray.pixels_alpha(shape)[...] = (soft + (sharp - soft) * near * 0.6) * (
        0.35 + 0.65 * near
    )
    return shape
