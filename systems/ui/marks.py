"""What a node draws: its widgets' own marks, a scroll bar and the focus ring."""

from tickwork.components.ui import Button
from tickwork.components.ui.painter import Mark, Painter
from tickwork.components.ui.style import faded
from tickwork.core.errors import TickworkError, blame
from tickwork.systems.ui.node import Node
from tickwork.systems.ui.scroll_bar import thumb

State = tuple[bool, bool, bool, bool]
"""Focused, hovered, held and disabled."""


def marks_of(node: Node, state: State) -> list[Mark]:
    """The same list, for as long as it would look the same."""
    if node.painted is None or node.painted[0] != state:
        try:
            node.painted = state, _paint(node, state)
        except TickworkError as error:
            raise blame(error, node.entity) if node.entity else error from None
    marks: list[Mark] = node.painted[1]
    return marks


def _paint(node: Node, state: State) -> list[Mark]:
    style, whole = node.style, Painter(node.style, node.size, state)
    for widget in node.panel, node.layout:
        if widget:
            widget.draw(whole)
    left, top, width, height = area = node.face_area
    if node.face:
        painter = Painter(style, (width, height), state)
        node.face.draw(painter)
        if left:
            painter._marks = [_moved(mark, left, top) for mark in painter._marks]
        whole._marks += painter._marks
    if node.travel:
        track, grip = thumb(node)
        lit = whole.focused or whole.held
        whole.rect(track, style.sunken, radius=style.radius)
        whole.rect(grip, style.accent if lit else faded(style.faint, 0.8), radius=style.radius)
    if whole.focused and node.control and not _lights_itself(node):
        whole.rect(area, None, radius=style.radius, edge=style.accent)
    return whole._marks


def _lights_itself(node: Node) -> bool:
    if not isinstance(node.face, Button):
        return False
    image = node.style.theme.button_image
    return node.style._measurer.frames(image) > 1 if image else bool(node.face.text)


def _moved(mark: Mark, x: float, y: float) -> Mark:
    clip = mark.clip and (mark.clip[0] + x, mark.clip[1] + y, mark.clip[2], mark.clip[3])
    return Mark(mark.what, mark.left + x, mark.top + y, clip)
