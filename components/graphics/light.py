"""Lights, the shadows that they cast, and effects on a sprite's pixels."""

from dataclasses import KW_ONLY

from tickwork.components.values.colour import Colour
from tickwork.ecs.fields import Name, Number, Pair
from tickwork.ecs.packed import Checked


class Light(Checked):
    """A soft pool of light at the entity's `Position`. It shows where `Lighting` is dim."""

    colour: Colour = Colour((255, 255, 255))
    """Its colour at the centre."""
    radius: Number = Number(100, low=0, high=1e6)
    """World pixels from the centre to where it has faded to nothing."""
    _: KW_ONLY
    intensity: Number = Number(1, low=0, high=16)
    """0 is off and 1 is the full colour. Above that, up to 16, the bright middle grows."""
    offset: Pair = Pair((0, 0))
    """World pixels from `Position` to the centre. It neither turns nor flips."""


class Shadow(Checked):
    """The entity's `Sprite` casts its shape on the ground, away from each `Light` in reach."""

    _: KW_ONLY
    alpha: Number = Number(0.6, low=0, high=1)
    """How dark it is at the feet, from 0 to 1, close to a full light."""
    length: Number = Number(1, low=0, high=8)
    """A factor, up to 8, on its length: the sprite's height at a quarter of the light's radius."""


class Effect(Checked):
    """Changes the pixels of the entity's `Sprite` and `Text` as they are drawn."""

    name: Name = Name()
    """One of grey, flash, outline, blur and ripple, or a name given to `assets.add_effect`."""
    _: KW_ONLY
    amount: Number = Number(1, low=0, high=1)
    """From 0, none, to 1, the whole effect."""
