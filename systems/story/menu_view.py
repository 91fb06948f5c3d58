"""`Choices` as a tree of widgets, which are no entities."""

from dataclasses import dataclass

from tickwork.components import Choices
from tickwork.components.ui import Button, Column, Panel, Scroll, Widget
from tickwork.components.ui.painter import Painter
from tickwork.components.ui.style import Style
from tickwork.components.values.colour import RGBA
from tickwork.content.story import Story, labels_of
from tickwork.core.checks import Point
from tickwork.ecs.table import Table
from tickwork.input.input import Input
from tickwork.systems.ui.host import Host
from tickwork.systems.ui.node import Node
from tickwork.systems.ui.scroll_bar import dragged_to, grip_at
from tickwork.systems.ui.styles import styles_of
from tickwork.systems.ui.tree import BOXES, Tree


@dataclass
class _Line(Widget):
    """A title or a note, which shrinks rather than wraps."""

    text: str
    size: int
    colour: RGBA
    drop: float

    def draw(self, painter: Painter) -> None:
        area = 0, self.drop, painter.width, painter.height
        painter.label(self.text, area, self.colour, size=self.size)


@dataclass
class _Option(Button):
    faint: bool = False

    def draw(self, painter: Painter) -> None:
        if self.faint and not painter.focused:
            painter.label(self.text, painter.area, painter.style.faint)
        else:
            super().draw(painter)


class MenuView:
    """Its rows have the places that recordings of the first release click on."""

    def __init__(
        self,
        entity: int,
        choices: Choices,
        labels: list[str],
        style: Style,
        screen: tuple[int, int],
    ) -> None:
        em, self._pitch, pad = style.em, style.height, style.padding
        labels = [each.replace("\n", " ") for each in labels]
        head, foot = round(2.2 * em) * bool(choices.title), round(1.3 * em) * bool(choices.note)
        room = screen[1] - 2 * (round(0.8 * em) + pad) - head - foot
        self._count = max(1, min(len(labels), room // self._pitch))
        self._rows = [
            Node([_Option(text, option in choices.dimmed, flat=True, height=self._pitch)], style)
            for text, option in zip(labels, choices.options, strict=True)
        ]
        self._scroll = Scroll(gap=0, height=self._count * self._pitch)
        title = _Line(choices.title, round(1.4 * em), style.accent, -0.45 * em, height=head)
        note = _Line(choices.note, round(0.7 * em), style.faint, 0.4 * em, height=foot)
        self._list = Node([self._scroll], style, self._rows)

        def wide(text: str) -> float:
            return style.measure(style.translate(text))[0]

        widest = max(
            9 * em, 1.5 * wide(choices.title), 0.7 * wide(choices.note), *map(wide, labels)
        )
        width = round(widest + em) + 2 * pad + self._list.bar * (self._count < len(labels))
        width = min(max(min(width, screen[0] - 2 * round(0.8 * em)), 3 * pad), 16_384)
        parts = Node([title], style), self._list, Node([note], style)
        self.tree = Tree(Node([Column(gap=0, width=width), Panel()], style, parts), entity, BOXES)
        x, y = (min(max(share, 0), 1) for share in choices.anchor)
        self.tree.lay_out(screen, (x, y))
        self.index = self.first = -1
        """The option that is highlighted, and the first that is in view."""

    def show(self, choices: Choices) -> None:
        """Highlight an option, and scroll no further than it takes to show that."""
        index, total = min(choices.index, len(self._rows) - 1), len(self._rows)
        first = min(max(choices.scroll, index - self._count + 1), index, total - self._count)
        held = choices.grip is not None
        if (index, first, held) != (self.index, self.first, self._list.lit):
            self._list.lit = held
            self._rows[self.index].lit, self._rows[index].lit = False, True
            self.index, self.first, self._scroll.position = index, first, first * self._pitch
            self._list.read()
            self.tree.look()

    def drag_bar(self, choices: Choices, keys: Input) -> bool:
        """Let the mouse scroll it by its bar, and say whether it is doing so."""
        pointer, rows = keys.screen_pointer, self._list
        point, pressed = self.tree.to_node(rows, pointer), keys.pressed("mouse_left")
        if pressed and rows in self.tree.at(pointer):
            choices.grip = grip_at(rows, point)
        elif not (rows.travel and keys.raw.held("mouse_left")):
            choices.grip = None
        if choices.grip is not None:
            first = choices.scroll = round(dragged_to(rows, point, choices.grip) / self._pitch)
            choices.index = min(max(self.index, first), first + self._count - 1)
        return choices.grip is not None

    def option_at(self, point: Point) -> int | None:
        """The option that is at a point of the screen."""
        rows = (node for node in self.tree.at(point) if node.parent is self._list)
        return next((node.order - self._list.order - 1 for node in rows), None)


def menu_view(table: Table, entity: int) -> MenuView:
    """An entity's `Choices` as they now are. It is laid out again only if they have changed."""
    choices, styles = table.fetch(entity, Choices), styles_of(table)
    labels, style = (
        labels_of(table.caches[Host].resources[Story], choices),
        styles.of_entity(entity),
    )
    words = labels, choices.options, choices.dimmed, choices.title, choices.note
    before, view = table.caches.get(MenuView, (None, None))
    if before != (terms := (entity, style, choices.anchor, words)):
        view = MenuView(entity, choices, labels, style, styles.screen)
        table.caches[MenuView] = terms, view
    view.show(choices)
    return view  # type: ignore[no-any-return]
