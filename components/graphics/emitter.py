"""A source of particles."""

import ctypes
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY
from numbers import Real
from typing import Any, ClassVar

import pygame

from tickwork.components.values.colour import RGBA, ColourLike, rgba
from tickwork.core import checks
from tickwork.core.errors import BadValue
from tickwork.ecs.fields import Field, Index, Name, Number
from tickwork.ecs.packed import Checked

STOPS = 4
"""The most values that a colour or a size passes through in a particle's life.

It is the width of two saved fields, so more would need fields of another name.
"""
_FAR = 1e6


class _Range(Field[checks.Point, float | Sequence[float]]):
    """Two bounds to draw a number between; one number is both. A column has the shape (n, 2)."""

    ctype = ctypes.c_double * 2

    def __init__(self, default: Any, *, low: float = -_FAR) -> None:
        super().__init__(default)
        self.low = low
        self.limits = low, _FAR

    def encode(self, value: Any) -> tuple[float, ...]:
        if isinstance(value, Real):
            value = value, value
        ends = checks.items(self.label, value, 2, "a number or (low, high)")
        return tuple(checks.number(self.label, end, low=self.low, high=_FAR) for end in ends)

    def decode(self, stored: Any) -> checks.Point:
        return stored[0], stored[1]


class _Vector(_Range):
    """An x and a y."""

    def encode(self, value: Any) -> tuple[float, ...]:
        return super().encode(checks.point(self.label, value))


def _stops(label: str, values: Sequence[Any]) -> Sequence[Any]:
    if not 1 <= len(values) <= STOPS:
        raise BadValue(f"{label} takes 1 to {STOPS} values, not {len(values)}")
    return values


class _Sizes(Field[tuple[float, ...], float | Sequence[float]]):
    """Sizes over a life, stored after their count."""

    ctype = ctypes.c_double * (1 + STOPS)
    in_columns = False

    def encode(self, value: Any) -> tuple[float, ...]:
        several = isinstance(value, Iterable) and not isinstance(value, str)
        sizes = _stops(self.label, list(value) if several else [value])
        return len(sizes), *(checks.number(self.label, size, low=0, high=1024) for size in sizes)

    def decode(self, stored: Any) -> tuple[float, ...]:
        return tuple(stored[1 : 1 + int(stored[0])])


class _Colours(Field[tuple[RGBA, ...], ColourLike | Sequence[ColourLike]]):
    """Colours over a life, stored after four bytes that hold their count."""

    ctype = ctypes.c_uint8 * (4 + 4 * STOPS)
    in_columns = False

    def encode(self, value: Any) -> tuple[int, ...]:
        several = isinstance(value, Sequence) and not isinstance(value, str | pygame.Color)
        if not several or (value and isinstance(value[0], Real)):
            value = [value]
        colours = [rgba(self.label, colour) for colour in _stops(self.label, value)]
        return len(colours), 0, 0, 0, *(channel for colour in colours for channel in colour)

    def decode(self, stored: Any) -> tuple[RGBA, ...]:
        return tuple(tuple(stored[4 * i : 4 * i + 4]) for i in range(1, 1 + stored[0]))


class Emitter(Checked):
    """Gives off particles at the entity's `Position`. They are decoration, and outlive it.

    A range is `(low, high)` or one number. Each particle keeps the settings it was born with.
    """

    _: KW_ONLY
    rate: Number = Number(0, low=0, high=_FAR)
    """Particles a second."""
    burst: Index = Index(0)
    """Particles to give off at once in the next AnimTick, which sets it back to 0."""
    speed: _Range = _Range((40, 100))
    """A range of pixels a second."""
    angle: _Range = _Range((0, 360))
    """A range of directions, in degrees clockwise from the entity's own angle. They flip too."""
    life: _Range = _Range((0.5, 1), low=0)
    """A range of game seconds."""
    radius: Number = Number(0, low=0, high=_FAR)
    """Particles start anywhere within this many pixels."""
    offset: _Vector = _Vector((0, 0))
    """Pixels from `Position` to where particles start. It turns and flips with the entity."""
    inherit: Number = Number(0, low=-_FAR, high=_FAR)
    """The share of the entity's `Velocity` that particles take; if `Attached`, of its root's."""
    gravity: _Vector = _Vector((0, 0))
    """Pixels a second squared, as (x, y)."""
    drag: Number = Number(0, low=0, high=_FAR)
    """Per second: a particle loses 63% of its speed in `1 / drag` seconds."""
    size: _Sizes = _Sizes(6)
    """Pixels across, to 1024; or up to four sizes to pass through, from birth to death."""
    colour: _Colours = _Colours("white")
    """A colour, which may have alpha; or up to four to pass through. It tints the image."""
    image: Name = Name("")
    """An asset's name, or "" for a disc. A sheet's frames play once over the life."""
    additive: bool = False
    """Whether particles add their light to the picture instead of covering it."""

    _assets: ClassVar = {"image": "image"}

    def emit(self, count: int) -> None:
        """Add `count` particles to the next burst."""
        self.burst += checks.whole("the count of Emitter.emit", count, low=0)
