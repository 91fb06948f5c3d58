"""A page to draw charts on, with smooth edges."""

import math
from collections.abc import Sequence

import pygame

from tickwork.core.checks import Area, Point

PAPER, INK, FAINT, RULE = "#ffffff", "#1d2433", "#667085", "#e4e7ec"
_FINE = 3
"""Drawn this many times too large and then shrunk, since pygame's polygons have hard edges."""


class Chart:
    """Places and sizes are in the finished picture's pixels."""

    def __init__(self, width: int, height: int) -> None:
        pygame.font.init()
        self._size = width, height
        self._page = pygame.Surface((width * _FINE, height * _FINE), depth=32)
        self._page.fill(PAPER)

    def text(
        self, words: str, at: Point, colour: str, *, size: int = 14, align: float = 0, room: int = 0
    ) -> None:
        """Write one line, centred on `at` vertically and cut short to `room` pixels.

        `align` is 0 for left, 0.5 for centre and 1 for right.
        """
        font = pygame.font.Font(pygame.font.get_default_font(), size * _FINE)
        while room and font.size(words)[0] > room * _FINE:
            words = words[:-4] + "..."
        image = font.render(words, True, colour)
        x, y = at[0] * _FINE - image.width * align, at[1] * _FINE - image.height / 2
        self._page.blit(image, (x, y))

    def line(self, points: Sequence[Point], colour: str, *, width: int = 1) -> None:
        """Join two or more points."""
        pygame.draw.lines(self._page, colour, False, _fine(points), width * _FINE)

    def polygon(self, points: Sequence[Point], colour: str) -> None:
        """Fill an outline."""
        pygame.draw.polygon(self._page, colour, _fine(points))

    def dot(self, at: Point, radius: float, colour: str) -> None:
        """Fill a circle."""
        pygame.draw.circle(self._page, colour, _fine([at])[0], radius * _FINE)

    def bar(self, area: Area, colour: str) -> None:
        """Fill a rectangle with rounded corners."""
        pygame.draw.rect(self._page, colour, [v * _FINE for v in area], border_radius=3 * _FINE)

    def finished(self) -> pygame.Surface:
        """The picture."""
        return pygame.transform.smoothscale(self._page, self._size)


def marks(top: float) -> list[float]:
    """Round numbers for an axis, from 0 to `top` or just beyond."""
    power = 10.0 ** math.floor(math.log10(top / 7))
    step = next(power * each for each in (1, 2, 5, 10) if 7 * power * each >= top)
    return [step * i for i in range(math.ceil(top / step) + 1)]


def _fine(points: Sequence[Point]) -> list[Point]:
    return [(x * _FINE, y * _FINE) for x, y in points]
