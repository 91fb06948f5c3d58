"""What every kind of font offers to the layout and to drawing."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import pygame

Shaped = tuple[int, int, float, float, float]
"""A glyph's number, the index of its first character, its advance, and its x and y offset."""

PHASES = 4
"""A glyph is rendered at this many places within a pixel, so that spacing is even."""


class Metrics(NamedTuple):
    """Heights from the baseline, in whole pixels."""

    ascent: int
    descent: int


class Ink(NamedTuple):
    """A glyph's picture, and where its top left is from the pen."""

    image: pygame.Surface
    left: int
    top: int
    tinted: bool = True
    """Whether it takes the text's colour, as an emoji or an icon does not."""


class Face(Protocol):
    """One weight and slant of a font. Sizes are in the game's pixels."""

    @property
    def coloured(self) -> bool:
        """Whether some of its glyphs have colours of their own."""

    def has(self, characters: str) -> bool:
        """Whether it has glyphs for all of a grapheme cluster."""

    def metrics(self, size: int) -> Metrics:
        """How tall a line is, whatever is on it."""

    def shape(
        self, text: str, start: int, end: int, size: int, rtl: bool, script: str | None
    ) -> list[Shaped]:
        """The glyphs of a run of one direction and script, from left to right. Unhinted."""

    def render(self, glyph: int, size: int, scale: float, phase: int, outline: float) -> Ink | None:
        """A glyph, `scale` times as large and `phase / PHASES` of a pixel to the right.

        With an `outline`, it is a white shape that much larger all round.
        """


class Font:
    """A font asset: a face for each weight and slant, made when first asked for."""

    def __init__(self, make: Callable[[bool, bool], Face]) -> None:
        self._make = make
        self._faces: dict[tuple[bool, bool], Face] = {}

    def face(self, bold: bool = False, italic: bool = False) -> Face:
        """The regular face, or another."""
        if (bold, italic) not in self._faces:
            self._faces[bold, italic] = self._make(bold, italic)
        return self._faces[bold, italic]
