"""Effects by name: the built-in ones and the game's own."""

from collections.abc import Callable
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
import pygame

from tickwork.content.asset_store import AssetStore
from tickwork.content.effects import EffectFunction
from tickwork.content.sheet import blank
from tickwork.core.errors import BadType, BadValue, NotFound, suggest
from tickwork.render.effects import filters


class Recipe(NamedTuple):
    """How to apply one effect."""

    change: Callable[[pygame.Surface, float, float], pygame.Surface]
    margin: int = 0
    """The clear pixels that a frame is given on each side first."""
    period: float | None = None
    """The seconds in which it repeats, if it moves."""

    def phase(self, seconds: float) -> float:
        """How far round its period it is, from 0 to 1."""
        return seconds / self.period % 1 if self.period else 0.0


_BUILT_IN = MappingProxyType(
    {
        "grey": Recipe(filters.grey),
        "flash": Recipe(filters.flash),
        "outline": Recipe(filters.outline, 1),
        "blur": Recipe(filters.blur, filters.BLUR),
        "ripple": Recipe(filters.ripple, filters.RIPPLE, 1),
    }
)


def recipe_for(name: str, asset_store: AssetStore) -> Recipe:
    """The effect of this name. The game's own come first."""
    if own := asset_store.effects.get(name):
        return Recipe(_OnPixels(name, own.function), own.margin, own.period)
    if name not in _BUILT_IN:
        hint = suggest(name, [*_BUILT_IN, *asset_store.effects])
        raise NotFound(f"there is no effect {name!r}{hint}")
    return _BUILT_IN[name]


@dataclass(frozen=True)
class _OnPixels:
    """A game's function on arrays, as one on pictures."""

    name: str
    function: EffectFunction

    def __call__(self, image: pygame.Surface, amount: float, phase: float) -> pygame.Surface:
        shape = image.height, image.width, 4
        pixels = np.frombuffer(bytearray(pygame.image.tobytes(image, "RGBA")), np.uint8)
        made = self.function(pixels.reshape(shape), amount, phase)
        if not isinstance(made, np.ndarray) or made.dtype.kind not in "uif":
            found = made.dtype if isinstance(made, np.ndarray) else type(made).__name__
            raise BadType(f"the effect {self.name!r} must return an array of numbers, not {found}")
        if made.shape != shape:
            raise BadValue(
                f"the effect {self.name!r} must return the shape {shape} that it was given, not "
                f"{made.shape}; for more room, give add_effect a margin"
            )
        if made.dtype != np.uint8:
            made = np.rint(np.nan_to_num(made.astype(np.float32))).clip(0, 255).astype(np.uint8)
        return padded(pygame.image.frombuffer(made.tobytes(), image.size, "RGBA"), 0)

    def __hash__(self) -> int:
        return id(self.function)  # a callable object need not be hashable


def padded(image: pygame.Surface, margin: int) -> pygame.Surface:
    """A copy in the engine's own format, with clear pixels on each side."""
    made = blank((image.width + 2 * margin, image.height + 2 * margin))
    made.blit(image, (margin, margin), special_flags=pygame.BLEND_RGBA_ADD)
    return made
