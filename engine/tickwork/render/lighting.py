"""`Lighting`: how a whole room is lit and coloured."""

from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from tickwork.components.values.colour import RGB, ColourLike, rgb
from tickwork.core import checks
from tickwork.core.arrays import Floats
from tickwork.ecs.watched import Rule, Validated

_WHITE = 255, 255, 255
_fraction = partial(checks.number, low=0, high=1)


class Lighting(Validated):
    """A room's light, and a colour laid over its effects. `Overlay` entities escape both."""

    ambient: float
    """The light that is everywhere, from 0, black, to 1, the art as it was drawn."""
    ambient_colour: ColourLike
    """The colour of that light."""
    overlay_colour: ColourLike
    """A colour laid over the room."""
    overlay_alpha: float
    """From 0, no overlay, to 1, nothing but its colour."""

    _rules: ClassVar[dict[str, Rule]] = {
        "ambient": _fraction,
        "ambient_colour": rgb,
        "overlay_colour": rgb,
        "overlay_alpha": _fraction,
    }
    _elsewhere: ClassVar[dict[str, str]] = {
        "effect": 'a component: world.spawn(ScreenEffect("blur"))',
        "effect_amount": "the amount of a ScreenEffect",
    }

    def __init__(self) -> None:
        self.ambient, self.ambient_colour = 1, _WHITE
        self.overlay_colour, self.overlay_alpha = (0, 0, 0), 0


def is_dim(lighting: Lighting) -> bool:
    """Whether there is any darkness for a light to lift."""
    return lighting.ambient < 1 or lighting.ambient_colour != _WHITE


def is_plain(lighting: Lighting) -> bool:
    """Whether the room's picture is left as it was painted."""
    return not (lighting.overlay_alpha or is_dim(lighting))


def falloff(squared: NDArray[Any], power: Floats | float) -> Floats:
    """A light's strength, given the square of the distance as a fraction of the radius."""
    left: Floats = np.maximum(1 - squared, 0)
    left *= left
    return left if np.all(power == 1) else 1 - (1 - left) ** power


@dataclass(frozen=True)
class SavedLighting:
    """A room's lighting as plain data."""

    ambient: float
    ambient_colour: RGB
    overlay_colour: RGB
    overlay_alpha: float

    def __post_init__(self) -> None:
        for name, rule in Lighting._rules.items():
            rule(f"Lighting.{name}", getattr(self, name))

    @staticmethod
    def of(lighting: Lighting) -> "SavedLighting":
        """The lighting's state."""
        return SavedLighting(*(getattr(lighting, name) for name in Lighting._rules))

    def restore(self, lighting: Lighting) -> None:
        """Set a room's lighting to this state."""
        for name in Lighting._rules:
            setattr(lighting, name, getattr(self, name))
