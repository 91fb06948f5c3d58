"""`NineSlice`: a sprite of any size whose corners are not stretched."""

import ctypes
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY
from typing import Any

from tickwork.components.sprite import LARGEST_IMAGE
from tickwork.core import checks
from tickwork.ecs.fields import Field, Number
from tickwork.ecs.packed import Checked

Borders = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels of a frame."""

LARGEST = 8192
"""The most that a nine-slice sprite's width or height may be."""


def borders_rule(what: str, value: Any) -> Borders | None:
    """Four borders, from four numbers or one; or None."""
    if value is None:
        return None
    many = isinstance(value, Iterable)
    sides = checks.items(what, value, 4, "left, top, right and bottom") if many else (value,) * 4
    left, top, right, bottom = (checks.whole(what, n, low=0, high=LARGEST_IMAGE) for n in sides)
    return left, top, right, bottom


class _Borders(Field[Borders | None, int | Sequence[int] | None]):
    """None is stored as four times -1."""

    ctype = ctypes.c_int16 * 4
    in_columns = False

    def encode(self, value: Any) -> tuple[int, ...]:
        return borders_rule(self.label, value) or (-1, -1, -1, -1)

    def decode(self, stored: Any) -> Borders | None:
        return None if min(stored) < 0 else (stored[0], stored[1], stored[2], stored[3])


class NineSlice(Checked):
    """Draws the entity's `Sprite` at any size, and keeps its borders as they are.

    It sets `Sprite.stretch` in each tick, so hit boxes and the pointer go by this size.
    """

    width: Number = Number(low=0, high=LARGEST)
    """Pixels before `Sprite.scale`, up to 8,192."""
    height: Number = Number(low=0, high=LARGEST)
    """Pixels before `Sprite.scale`, up to 8,192."""
    _: KW_ONLY
    borders: _Borders = _Borders(None)
    """Pixels of the image: one number, or (left, top, right, bottom).

    None takes those of its Aseprite slice, or else cuts it in thirds.
    """
    repeat: bool = False
    """Whether the edges and the middle are repeated, rather than stretched."""
