"""The inspector's immediate-mode drawing: colours, text, buttons and click targets."""

from collections.abc import Callable, Iterator

import pygame

from tickwork.components.values.colour import rgba
from tickwork.content.asset_store import AssetStore
from tickwork.content.text.layout import lay_out, shortened
from tickwork.content.text.model import Layout, Style
from tickwork.core.lru import Lru
from tickwork.render.text.painting import Paint, Rendered, render

BACK, RAISED, RULE = "#14161d", "#232734", "#343a4d"
INK, FAINT, ACCENT, WARNING = "#e4e7ef", "#8d94a8", "#5cc8ff", "#ffb454"
LINE = 17
"""The height of a row of text, in points."""
_STYLE = Style(size=12)
_LONGEST = 2000
"""Characters. No more than these could be seen of a value."""

Box = tuple[float, float, float, float]
Action = Callable[[], object]


class TextCache:
    """Words that have been set lately, in the built-in font. A point is `scale` pixels."""

    def __init__(self, scale: float) -> None:
        self.scale, self._assets = scale, AssetStore(None)
        self._assets.lacking.add(None)  # a game's own fonts may have what this one lacks
        self._set: Lru[Rendered] = Lru(1000, lambda _: 1)

    def width(self, text: str) -> float:
        """How wide some text is, in points."""
        return lay_out(self._assets, _printable(text), _STYLE).width

    def set(self, text: str, colour: str, room: float) -> tuple[Layout, Rendered | None]:
        """One line, cut short with an ellipsis if it is wider than `room` points."""
        layout = shortened(self._assets, _printable(text), _STYLE, room)
        rendered = self._set.get((layout, colour))
        if not rendered and (rendered := render(layout, self.scale, Paint(rgba("ink", colour)))):
            self._set.put((layout, colour), rendered)
        return layout, rendered

    def wrap(self, text: str, room: float, most: int) -> Iterator[str]:
        """Lines that fit in `room` points. The last of `most` has all that is left."""
        *lines, last = lay_out(self._assets, _printable(text), _STYLE._replace(width=room)).lines[
            :most
        ]
        yield from (text[line.start : line.end].rstrip() for line in lines)
        yield text[last.start :]


class Painter:
    """Draws on a surface in points, and notes what a click would do where."""

    def __init__(self, surface: pygame.Surface, type_: TextCache) -> None:
        self.surface, self.type = surface, type_
        self.width, self.height = (side / type_.scale for side in surface.get_size())
        self._targets: list[tuple[pygame.Rect, Action]] = []

    def pixels(self, box: Box) -> pygame.Rect:
        """A box of points, in pixels."""
        return pygame.Rect([round(side * self.type.scale) for side in box])

    def fill(self, box: Box, colour: str, *, radius: int = 0) -> None:
        """A filled box."""
        radius = round(radius * self.type.scale)
        pygame.draw.rect(self.surface, colour, self.pixels(box), border_radius=radius)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        colour: str = INK,
        *,
        room: float = 2000,
        align: float = 0,
    ) -> float:
        """A row with its top at `y`, and its left (0) or right (1) at `x`. Gives its end."""
        if not self.shows(y):
            return x
        (layout, rendered), scale = self.type.set(text, colour, room), self.type.scale
        left, top = x - align * layout.width, y + (LINE - layout.height) / 2
        if rendered:
            at = round(left * scale) + rendered.left, round(top * scale) + rendered.top
            self.surface.blit(rendered.image, at)
        return left + layout.width

    def shows(self, y: float) -> bool:
        """Whether any of a row is in sight."""
        clip, scale = self.surface.get_clip(), self.type.scale
        return clip.top - LINE * scale < y * scale < clip.bottom

    def button(self, box: Box, key: str, label: str, action: Action, *, lit: bool = False) -> None:
        """A button, with the key that does the same."""
        x, y, width, height = box
        self.fill(box, ACCENT if lit else RAISED, radius=4)
        gap = self.type.width(f"{key} ") + 2 if key else 0
        x, y = x + (width - gap - self.type.width(label)) / 2, y + (height - LINE) / 2
        self.text(key, x, y, BACK if lit else ACCENT)
        self.text(label, x + gap, y, BACK if lit else INK)
        self.target(box, action)

    def target(self, box: Box, action: Action) -> None:
        """Make a box answer to a click."""
        self._targets.append((self.pixels(box).clip(self.surface.get_clip()), action))

    def click(self, at: tuple[int, int]) -> None:
        """Do whatever was drawn at a pixel."""
        for box, action in self._targets:
            if box.collidepoint(at):
                action()
                return


def _printable(text: str) -> str:
    text = text[:_LONGEST]
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
