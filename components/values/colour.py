"""Colours: given as pygame takes them, but for bare numbers, read back as tuples."""

import ctypes
from collections.abc import Sequence
from typing import Any

import pygame

from tickwork.core.errors import BadValue, suggest
from tickwork.ecs.fields import Field

ColourLike = pygame.Color | str | Sequence[int]
RGB = tuple[int, int, int]
RGBA = tuple[int, int, int, int]


def rgba(what: str, value: Any) -> RGBA:
    """A colour with its alpha, each channel from 0 to 255."""
    try:
        if isinstance(value, int):  # a width in the wrong place, or 0xRRGGBB, which pygame misreads
            raise TypeError
        colour = pygame.Color(value)
    except (ValueError, TypeError, OverflowError):
        names = pygame.colordict.THECOLORS
        hint = suggest(value, names) if isinstance(value, str) else ""
        raise BadValue(
            f"{what} must be a colour's name, '#rrggbb' or (r, g, b) from 0 to 255, "
            f"not {value!r}{hint}"
        ) from None
    return colour.r, colour.g, colour.b, colour.a


def rgb(what: str, value: Any) -> RGB:
    """A colour that has no use for alpha, which is refused rather than lost."""
    if (colour := rgba(what, value))[3] != 255:
        raise BadValue(
            f"{what} cannot have alpha, as {value!r} does: give (r, g, b), and set the field for "
            "its alpha or intensity instead"
        )
    return colour[:3]


def rgb_or_rgba(what: str, value: Any) -> RGB | RGBA:
    """A colour, with its alpha unless it is solid."""
    colour = rgba(what, value)
    return colour[:3] if colour[3] == 255 else colour


class Colour(Field[RGB, ColourLike]):
    """A packed colour; a column of them is (n, 3) bytes."""

    ctype = ctypes.c_uint8 * 3

    def encode(self, value: Any) -> RGB:
        return rgb(self.label, value)

    def decode(self, stored: Any) -> RGB:
        return stored[0], stored[1], stored[2]


class OptionalColour(Field[RGB | None, ColourLike | None]):
    """A packed colour or None, stored as 0x01RRGGBB or 0."""

    ctype = ctypes.c_uint32
    in_columns = False

    def encode(self, value: Any) -> int:
        return 0 if value is None else int.from_bytes(bytes((1, *rgb(self.label, value))))

    def decode(self, stored: int) -> RGB | None:
        return (stored >> 16 & 255, stored >> 8 & 255, stored & 255) if stored else None
