"""The inspector's immediate-mode drawing: colours, text, buttons and click targets."""

from bisect import bisect_right
from collections.abc import Callable, Iterator

import pygame

BACK, RAISED, RULE = "#14161d", "#232734", "#343a4d"
INK, FAINT, ACCENT, WARNING = "#e4e7ef", "#8d94a8", "#5cc8ff", "#ffb454"
LINE = 17
"""The height of a row of text, in points."""
_FINE = 3
"""Words are set this much larger and then shrunk: small ones are spaced by whole pixels, badly."""

Box = tuple[float, float, float, float]
Action = Callable[[], object]


class TextCache:
    """The font, and words that it has set lately. A point is `scale` pixels."""

    def __init__(self, scale: float) -> None:
        pygame.font.init()
        self.scale = scale
        self._font = pygame.font.Font(pygame.font.get_default_font(), round(12 * scale * _FINE))
        self._set: dict[tuple[str, str, float], pygame.Surface] = {}

    def width(self, text: str) -> float:
        """How wide some text is, in points."""
        return self._font.size(_printable(text))[0] / self.scale / _FINE

    def set(self, text: str, colour: str, room: float) -> pygame.Surface:
        """One line, cut short with an ellipsis if it is wider than `room` points."""
        if (key := (text, colour, room)) not in self._set:
            if len(self._set) > 1000:
                self._set.clear()
            if self._fitting(text, room) < len(text):
                text = text[: self._fitting(text, room - self.width("…"))] + "…"
            large = self._font.render(_printable(text) or " ", True, colour)
            size = max(1, round(large.width / _FINE)), round(large.height / _FINE)
            self._set[key] = pygame.transform.smoothscale(large, size)
        return self._set[key]

    def wrap(self, text: str, room: float, most: int) -> Iterator[str]:
        """Lines that fit in `room` points. The last of `most` has all that is left."""
        for _ in range(most - 1):
            if (fits := max(1, self._fitting(text, room))) >= len(text):
                break
            end = text.rfind(" ", 0, fits + 1) + 1 or fits
            yield text[:end].rstrip()
            text = text[end:]
        yield text

    def _fitting(self, text: str, room: float) -> int:
        """How many of the first characters fit."""
        most = min(len(text), int(max(room, 0)))
        if most == len(text) and self.width(text) <= room:
            return most
        return bisect_right(range(1, most + 1), room, key=lambda count: self.width(text[:count]))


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
        image, scale = self.type.set(text, colour, room), self.type.scale
        left = round(x * scale - align * image.width)
        self.surface.blit(image, (left, round((y + LINE / 2) * scale - image.height / 2)))
        return (left + image.width) / scale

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
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
