"""Named effects, on one entity's pixels or on a whole room's."""

from dataclasses import KW_ONLY
from typing import ClassVar

from tickwork.ecs.fields import Name, Number
from tickwork.ecs.packed import Checked


class Effect(Checked):
    """Changes the pixels of the entity's `Sprite` and `Text` as they are drawn."""

    name: Name = Name()
    """grey, flash, outline, blur, ripple, bloom, crt, vignette, pixelate, or the game's own."""
    _: KW_ONLY
    amount: Number = Number(1, low=0, high=1)
    """From 0, none, to 1, the whole effect."""

    _assets: ClassVar = {"name": "effect"}


class ScreenEffect(Checked):
    """Changes the picture of its room, after the light. Several apply in the order of their ids."""

    name: Name = Name()
    """As for `Effect`. With "" it does nothing."""
    _: KW_ONLY
    amount: Number = Number(1, low=0, high=1)
    """From 0, none, to 1, the whole effect."""

    _assets: ClassVar = {"name": "effect"}
