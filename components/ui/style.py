"""`Style`: a theme worked out for one screen, which widgets measure and draw with."""

import math
from typing import Protocol

import pygame

from tickwork.components.graphics.text import Text
from tickwork.components.sprite import Sprite
from tickwork.components.ui.theme import Theme
from tickwork.components.values.colour import RGBA, ColourLike, rgba
from tickwork.core.checks import Area, Point
from tickwork.ecs.resources import provided


class Measurer(Protocol):
    """What a style needs of the assets, which are a layer above."""

    def text(
        self, text: str, theme: Theme, size: int, width: int | None, markup: bool
    ) -> tuple[float, float]:
        """The width and height of some text."""

    def right_to_left(self, text: str, theme: Theme, size: int, markup: bool) -> bool:
        """Whether a line of text reads that way."""

    def entity_text(self, text: Text) -> tuple[float, float]:
        """The width and height of a `Text`."""

    def image(self, name: str, frame: int) -> tuple[int, int]:
        """The width and height of a frame."""

    def anchor(self, sprite: Sprite) -> tuple[float, float]:
        """A sprite's own, or its frame's pivot."""

    def frames(self, name: str) -> int:
        """How many frames an image has."""

    def translate(self, text: str) -> str:
        """Text in the player's language."""


def mix(one: ColourLike, other: ColourLike, share: float) -> RGBA:
    """A colour some way from one to another."""
    return rgba("a colour", pygame.Color(one).lerp(other, share))


def faded(colour: RGBA, share: float) -> RGBA:
    """A colour with a share of its alpha."""
    return *colour[:3], round(colour[3] * share)


@provided("a widget's measure or draw method")
class Style:
    """A `Theme` as colours and lengths in pixels, for a widget's `measure` and `draw`."""

    theme: Theme
    """What it was made from."""
    em: int
    """The font's height."""
    height: int
    """The height of a button or any other row."""
    padding: int
    """The space inside a panel's edge."""
    gap: int
    """The space between widgets."""
    radius: float
    """How round a button's corners are."""
    line: int
    """The thickness of a border."""
    ink: RGBA
    """The colour of letters."""
    faint: RGBA
    """The colour of letters that matter less."""
    accent: RGBA
    """The colour of what is chosen or filled."""
    paper: RGBA
    """The panel's colour without its alpha, which is also that of letters on `accent`."""
    raised: RGBA
    """The colour of what stands out of a panel, as a button does."""
    sunken: RGBA
    """The colour of what is sunk into it, as a slider's track is."""

    def __init__(self, theme: Theme, screen: tuple[int, int], measurer: Measurer) -> None:
        self.theme, self._measurer = theme, measurer
        self.em = em = theme.size or max(9, min(screen[0] // 36, screen[1] // 24))
        self.height, self.line = round(1.8 * em), max(1, round(em / 14))
        self.padding = round(0.8 * em if theme.padding is None else theme.padding)
        self.gap = round(0.3 * em if theme.gap is None else theme.gap)
        self.radius = 0.4 * em if theme.radius is None else theme.radius
        self.ink, self.accent = rgba("ink", theme.ink), rgba("accent", theme.accent)
        self.paper = *rgba("paper", theme.paper)[:3], 255
        self.faint = mix(self.paper, self.ink, 0.55)
        dark = sum(self.paper[:3]) < sum(self.ink[:3])
        # Its own hue, brightened: mixing with the ink alone would turn it grey.
        vivid = [min(255, 2 * each + 8) for each in self.paper[:3]]
        self.raised = mix(vivid, self.ink, 0.07) if dark else mix(self.paper, self.ink, 0.1)
        self.sunken = mix(self.paper, "black", 0.5) if dark else mix(self.paper, self.ink, 0.22)

    def translate(self, text: str) -> str:
        """Some of the game's text in the player's language."""
        return self._measurer.translate(text)

    def measure(
        self,
        text: str,
        *,
        size: int | None = None,
        width: float | None = None,
        markup: bool = False,
    ) -> Point:
        """The width and height of text in the theme's font, wrapped at `width` if there is one."""
        wrap = None if width is None else max(1, int(width))
        return self._measurer.text(text, self.theme, size or self.em, wrap, markup)

    def row_size(self, label: str, control: float) -> Point:
        """The size of a row with a label at its left, and a control this wide at its right."""
        words = self.measure(self.translate(label))[0] + self.em if label else 0
        return math.ceil(words + control) + 2 * self._inset, self.height

    def control_area(self, label: str, width: float, height: float) -> Area:
        """The (left, top, width, height) that such a row has for its control."""
        inset, words = self._inset, self.row_size(label, 0)[0]
        room = width - 2 * inset
        if label:  # half if it can, so that the controls of a column line up
            room = max(min(max(width // 2, 9 * self.em), width - words), min(2 * self.em, room))
        return width - inset - room, (height - self.height) // 2, max(room, 0), self.height

    def _right_to_left(self, text: str, *, markup: bool = False) -> bool:
        return self._measurer.right_to_left(text, self.theme, self.em, markup)

    @property
    def _inset(self) -> int:
        return round(0.5 * self.em)
