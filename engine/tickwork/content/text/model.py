"""What the layout is asked for, and what it gives. Measures are in the game's pixels."""

from dataclasses import dataclass
from typing import NamedTuple

from tickwork.components.graphics.text import SIDES, Fonts, Text
from tickwork.components.values.colour import RGBA
from tickwork.content.fonts.face import Face


class Style(NamedTuple):
    """All that decides where a text's glyphs go. The fields are those of `Text`."""

    font: Fonts = None
    size: int = 16
    width: float | None = None
    align: str = "left"
    line_spacing: float = 1.0
    markup: bool = False


def style_of(text: Text) -> Style:
    """A component's style."""
    return Style(text.font, text.size, text.width, text.align, text.line_spacing, text.markup)


def anchor_of(text: Text) -> tuple[float, float]:
    """The point of its box that lies on its `Position`."""
    return text.anchor or (SIDES[text.align], 0)


class Glyph(NamedTuple):
    """One glyph, placed from the left end of its line's baseline."""

    face: Face
    number: int
    size: int
    x: float
    y: float
    start: int
    """The index of its first character."""
    colour: RGBA | None
    """From markup."""


class Cluster(NamedTuple):
    """Characters that were shaped as one, and how far they reach from their line's left."""

    start: int
    end: int
    left: float
    right: float
    rtl: bool


class Line(NamedTuple):
    """One line, placed from the top left of the box."""

    start: int
    end: int
    """Without its newline, but with any spaces at which it wrapped."""
    left: float
    width: float
    """Without those spaces."""
    top: float
    height: float
    baseline: float
    rtl: bool
    """Whether its paragraph reads from right to left."""
    glyphs: list[Glyph]
    clusters: list[Cluster]
    """From left to right."""


@dataclass(frozen=True, eq=False)
class Layout:
    """A text, laid out. It is shared, so never change it."""

    text: str
    """Without markup. Every index is one of this."""
    lines: list[Line]
    width: float
    """Of the widest line."""
    box_width: float
    """What the lines are aligned in: the style's width, or else `width`."""
    height: float
    plain: bool
    """Whether all of it takes the text's own colour."""
