"""Lights, and the shadows that they cast."""

from dataclasses import KW_ONLY

from tickwork.components.values.colour import Colour
from tickwork.ecs.fields import Number, Pair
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
