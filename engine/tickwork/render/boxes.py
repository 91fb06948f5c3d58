"""Painting text boxes and choices."""

import functools
import math
from collections.abc import Sequence

import pygame
from pygame import Rect

from tickwork.components import BoxStyle, Choices, TextBox
from tickwork.components.values.colour import RGBA, ColourLike, rgba
from tickwork.content.asset_store import AssetStore
from tickwork.content.story_data import Line
from tickwork.content.text.layout import lay_out
from tickwork.content.text.model import Style
from tickwork.render.canvas import Canvas, paint_layout, paint_static
from tickwork.render.text.box_layout import lay_out_box, lay_out_menu, unit
from tickwork.render.text.painting import Paint

_FINE = 3
"""Corners are drawn this many times too large, and shrunk to smooth them."""


class BoxPainter:
    """Paints in one style, for one frame."""

    def __init__(
        self, canvas: Canvas, asset_store: AssetStore, style: BoxStyle, screen: tuple[int, int]
    ) -> None:
        self._canvas, self._asset_store, self._style, self._screen = (
            canvas,
            asset_store,
            style,
            screen,
        )
        self._em = unit(style, screen)
        self._paper = pygame.Color(style.paper)
        self._solid = pygame.Color(*self._paper[:3])
        self._faint = self._solid.lerp(style.ink, 0.55)

    def text_box(self, box: TextBox, line: Line) -> None:
        """The page that is showing, as far as it has been typed."""
        em, style, assets = self._em, self._style, self._asset_store
        panel, layout, page, pitch = lay_out_box(assets, box, line.text, style, self._screen)
        pad = round(0.8 * em)
        self._panel(panel)
        if line.speaker:
            width = math.ceil(lay_out(assets, line.speaker, Style(style.font, em)).width)
            tab = Rect(panel.left + pad, panel.top - pad, width + em, 2 * pad)
            self._plate(tab, style.accent)
            self._label(line.speaker, tab, self._solid, em)
        typed = page.end
        if box.speed:
            typed = int(min(page.start + box.elapsed * box.speed + 1e-6, typed))
        for n, row in enumerate(page.lines):
            left = panel.left + round(1.3 * em) + row.rtl * (layout.box_width - row.width)
            at = left, panel.top + round(1.1 * em) + n * pitch - row.top
            paint = Paint(rgba("ink", style.ink))
            paint_layout(self._canvas, layout, at, paint, row.start, min(row.end, typed))
        if typed >= page.end and box.seconds is None:
            bob = round(em / 8 * math.sin(6 * box.elapsed))
            self._arrow(panel.right - em, panel.bottom - em + bob, 1)

    def choices(self, choices: Choices, labels: Sequence[str]) -> None:
        """A title, the options that are in view, and a note."""
        em, style = self._em, self._style
        panel, rows, index = lay_out_menu(self._asset_store, choices, labels, style, self._screen)
        first, last = rows[min(rows)], rows[max(rows)]
        self._panel(panel)
        head = Rect(first.left, panel.top + em // 3, first.width, first.top - panel.top - em // 2)
        self._label(choices.title, head, style.accent, round(1.4 * em))
        for n, row in rows.items():
            ink = self._faint if choices.options[n] in choices.dimmed else style.ink
            if n == index:
                self._plate(row.inflate(0, -2 * (em // 12)), style.accent)
            self._label(labels[n], row, self._solid if n == index else ink, em)
        foot = Rect(last.left, last.bottom, last.width, panel.bottom - last.bottom)
        self._label(choices.note, foot, self._faint, round(0.7 * em))
        if min(rows) > 0:
            self._arrow(first.right - em // 2, first.top - em // 4, -1)
        if max(rows) < len(labels) - 1:
            self._arrow(last.right - em // 2, last.bottom + em // 4, 1)

    def _panel(self, area: Rect) -> None:
        edge = self._solid.lerp(self._style.accent, 0.7)
        colours = rgba("paper", self._paper), rgba("accent", edge)
        picture = _rounded(area.size, self._em * 6 // 10, *colours, max(1, self._em // 12))
        paint_static(self._canvas, picture, area.topleft)

    def _plate(self, area: Rect, colour: ColourLike) -> None:
        fill = rgba("accent", colour)
        paint_static(
            self._canvas, _rounded(area.size, self._em * 4 // 10, fill, fill, 0), area.topleft
        )

    def _label(self, text: str, area: Rect, colour: ColourLike, size: int) -> None:
        """One line in the middle of an area, made smaller if it would not fit."""
        style, text = Style(self._style.font, size), text.replace("\n", " ")
        if (layout := lay_out(self._asset_store, text, style)).width > area.width:
            smaller = style._replace(size=max(1, int(size * area.width / layout.width)))
            layout = lay_out(self._asset_store, text, smaller)
        at = area.centerx - layout.width / 2, area.centery - layout.height // 2
        paint_layout(self._canvas, layout, at, Paint(rgba("ink", colour)))

    def _arrow(self, x: int, y: int, way: int) -> None:
        half = max(2, self._em // 4)
        y -= way * (half // 2)
        self._canvas.polygon(
            [(x - half, y), (x + half, y), (x, y + way * half)], self._style.accent
        )


@functools.lru_cache(maxsize=16)
def _rounded(
    size: tuple[int, int], radius: int, fill: RGBA, edge: RGBA, border: int
) -> pygame.Surface:
    """A rounded panel, a little lighter towards its top."""
    large = pygame.Surface((size[0] * _FINE, size[1] * _FINE), pygame.SRCALPHA)
    whole = large.get_rect()
    large.fill((*edge[:3], 0))
    pygame.draw.rect(large, edge, whole, 0, radius * _FINE)
    inner = whole.inflate(-2 * border * _FINE, -2 * border * _FINE)
    pygame.draw.rect(large, fill, inner, 0, max(0, radius - border) * _FINE)
    panel = pygame.transform.smoothscale(large, size)
    for y in range(size[1]):
        glow = 14 * (size[1] - y) // size[1]
        panel.fill((glow, glow, glow), (0, y, size[0], 1), pygame.BLEND_RGB_ADD)
    return panel
