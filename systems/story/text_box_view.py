"""A `TextBox` as a tree of widgets, which are no entities."""

import math
from dataclasses import dataclass

from tickwork.components import TextBox
from tickwork.components.ui import Column, Panel, Widget
from tickwork.components.ui.controls import arrow
from tickwork.components.ui.painter import Mark, Painter, Words
from tickwork.components.ui.style import Style
from tickwork.components.values.colour import RGBA
from tickwork.content.asset_store import AssetStore
from tickwork.content.story import Story, line_of
from tickwork.content.story_data import Line
from tickwork.content.text import model
from tickwork.content.text.layout import lay_out
from tickwork.content.text.paging import page_of
from tickwork.core.checks import Point
from tickwork.ecs.table import Table
from tickwork.systems.ui.host import Host
from tickwork.systems.ui.node import Node
from tickwork.systems.ui.styles import styles_of
from tickwork.systems.ui.tree import BOXES, Tree


@dataclass
class _Page(Widget):
    """Rows of a text, as far as they have been typed."""

    rows: list[Mark]
    typed: int = 0
    bob: int | None = None
    """How far down the arrow is that asks for a press, if there is one."""

    def draw(self, painter: Painter) -> None:
        for row in self.rows:
            if isinstance(words := row.what, Words) and self.typed > words.start:
                end = min(words.end or 0, self.typed)
                painter._marks.append(row._replace(what=words._replace(end=end)))
        if self.bob is not None:
            arrow(painter, (painter.width, painter.height + self.bob), (0, 1), painter.style.accent)


@dataclass
class _Speaker(Widget):
    text: str
    colour: RGBA

    def measure(self, style: Style, width: float | None) -> Point:
        return style.measure(style.translate(self.text))[0] + style.em, 2 * round(0.8 * style.em)

    def draw(self, painter: Painter) -> None:
        painter.rect(painter.area, self.colour, radius=painter.style.radius, shine=0.25)
        painter.label(self.text, painter.area, painter.style.paper)


class TextBoxView:
    """A box is as tall as its longest page, so that nothing moves while it is typed."""

    def __init__(self, table: Table, entity: int, line: Line, style: Style) -> None:
        box, screen = table.fetch(entity, TextBox), styles_of(table).screen
        em, edge, text = style.em, round(0.8 * style.em), style.translate(line.text)
        width = max(min(screen[0] - 2 * edge, 42 * em), 4 * em)
        wrapped = model.Style(style.theme.font, em, width - 3 * em, markup=box.markup)
        layout = lay_out(table.caches[Host].resources[AssetStore], text, wrapped)
        pitch = max(round(1.35 * em), *(round(each.height) for each in layout.lines))
        count = max(1, (screen[1] - 2 * edge - 3 * em) // pitch)
        count = min(count, box.rows or count)
        self.page = page_of(layout, box.page, count)
        words = Words(text, style.theme.font, em, width - 3 * em, "left", box.markup, style.ink)
        rows = [
            Mark(
                words._replace(start=row.start, end=row.end),
                round(0.3 * em) + row.rtl * (layout.box_width - row.width),
                round(0.1 * em) + number * pitch - row.top,
            )
            for number, row in enumerate(self.page.lines)
        ]
        self._words = _Page(rows, height=min(max(len(layout.lines), 2), count) * pitch)
        parts = [Node([self._words], style)]
        if line.speaker:
            name = _Speaker(line.speaker, style.accent, anchor="top_left")
            name.offset = edge - em, -edge - em
            parts.append(Node([name], style))
        column = Column(width=width, padding=em, offset=(0, em * box.top))
        self.tree = Tree(Node([column, Panel()], style, parts), entity, BOXES)
        self.tree.lay_out(screen, "top" if box.top else "bottom")
        self.tree.look()

    def show(self, box: TextBox) -> None:
        """Type out as much as is due."""
        page, node = self.page, self.tree.root.children[0]
        typed, bob = page.end, None
        if box.speed:
            typed = int(min(page.start + box.elapsed * box.speed + 1e-6, typed))
        if typed >= page.end and box.seconds is None:
            bob = round(node.style.em / 8 * math.sin(6 * box.elapsed))
        if (typed, bob) != (self._words.typed, self._words.bob):
            self._words.typed, self._words.bob = typed, bob
            node.read()
            self.tree.look()


def text_box_view(table: Table, entity: int) -> TextBoxView:
    """An entity's `TextBox` as it now is. It is laid out again only for another page."""
    box, style = table.fetch(entity, TextBox), styles_of(table).of_entity(entity)
    line = line_of(table.caches[Host].resources[Story], box)[0]
    before, view = table.caches.get(TextBoxView, (None, None))
    if before != (terms := (entity, line, style, box.page, box.rows, box.markup, box.top)):
        view = TextBoxView(table, entity, line, style)
        table.caches[TextBoxView] = terms, view
    view.show(box)
    return view  # type: ignore[no-any-return]
