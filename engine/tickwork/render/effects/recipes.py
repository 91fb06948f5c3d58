"""Effects by name: the built-in ones and the game's own."""

import warnings
from collections.abc import Callable, Sequence
from functools import partial
from types import MappingProxyType
from typing import NamedTuple

import pygame

from tickwork.content.asset_store import AssetStore
from tickwork.content.source import UnsupportedFeature
from tickwork.core.errors import NotFound, suggest
from tickwork.render.backend import PassEffect
from tickwork.render.effects import filters, room_filters
from tickwork.render.effects.bloom import bloom
from tickwork.render.effects.custom import OnPixels

FrameFilter = Callable[[pygame.Surface, float, float], pygame.Surface]
"""Takes a frame, the amount and the phase."""


class Recipe(NamedTuple):
    """How to apply one effect without a GPU."""

    on_frame: FrameFilter
    on_room: room_filters.RoomFilter
    margin: int = 0
    """The clear pixels that a frame is given on each side first."""
    period: float | None = None
    """The seconds in which it repeats, if it moves."""

    def phase(self, seconds: float) -> float:
        """How far round its period it is, from 0 to 1."""
        return seconds / self.period % 1 if self.period else 0.0


BUILT_IN = MappingProxyType(
    {
        "grey": Recipe(filters.grey, room_filters.grey),
        "flash": Recipe(filters.flash, room_filters.flash),
        "outline": Recipe(filters.outline, room_filters.outline, 1),
        "blur": Recipe(filters.blur, room_filters.blur, filters.BLUR),
        "ripple": Recipe(filters.ripple, room_filters.ripple, filters.RIPPLE, 1),
        "bloom": Recipe(filters.bloom, bloom, filters.GLOW),
        "crt": Recipe(filters.crt, room_filters.crt),
        "vignette": Recipe(filters.vignette, room_filters.vignette),
        "pixelate": Recipe(filters.pixelate, room_filters.pixelate),
    }
)


def recipe_for(
    name: str, asset_store: AssetStore, uniforms: Sequence[float] = (), compiled: object = None
) -> Recipe | None:
    """The effect of this name, or None if it is only a shader. The game's own come first."""
    if not (own := asset_store.effect(name)):
        if name not in BUILT_IN:
            hint = suggest(name, [*BUILT_IN, *asset_store.effect_names()])
            raise NotFound(f"there is no effect {name!r}{hint}")
        if name == "bloom":
            return BUILT_IN[name]._replace(on_room=partial(bloom, compiled=compiled))
        return BUILT_IN[name]
    if own.function is None:
        if name not in asset_store.undrawn:
            asset_store.undrawn.add(name)
            cause = "it is a shader, and this is software; add_effect can give it a NumPy function"
            warnings.warn(f"the effect {name!r} is not drawn: {cause}", UnsupportedFeature, 1)
        return None
    keywords = own.uniforms.keywords(uniforms or own.uniforms.defaults) if own.uniforms else {}
    function = OnPixels(name, own.function, tuple(keywords.items()), compiled)
    return Recipe(function, function.on_room, own.margin, own.period)


def apply(
    effect: PassEffect,
    room: pygame.Surface,
    asset_store: AssetStore,
    seconds: float,
    compiled: object = None,
) -> None:
    """Change a room's picture. `compiled` is as in `Kernels`."""
    if recipe := recipe_for(effect.name, asset_store, effect.uniforms, compiled):
        recipe.on_room(room, effect.amount, recipe.phase(seconds), effect.density)
