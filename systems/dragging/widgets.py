"""Widgets in a drag: those that are picked up or dropped on, and the panels that are in the way."""

from collections.abc import Container

from pygame import Vector2

from tickwork.components import Draggable, DropTarget
from tickwork.components.element import Element
from tickwork.components.ui import Widget
from tickwork.core.checks import Point
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table
from tickwork.input.input import Input
from tickwork.systems.ui.node import Node
from tickwork.systems.ui.screen import Screen, screen_of
from tickwork.systems.ui.sprites import in_front


def under_pointer(
    table: Table,
    keys: Input,
    kind: type[Draggable | DropTarget],
    rows: Rows,
    skip: Container[int] = (),
) -> tuple[int | None, Rows]:
    """The widget of a kind that the pointer is on, and those of some rows that no widget covers."""
    if not table.present((Element,)):
        return None, rows
    screen = screen_of(table)
    for tree, node in screen.under(keys):
        if node.entity not in skip and (node.solid or _has(screen, node, kind)):
            return _owner(screen, node, kind), in_front(screen, rows, tree)
    return None, in_front(screen, rows, screen.modal)


def _owner(screen: Screen, node: Node, kind: type[Draggable | DropTarget]) -> int | None:
    """A control or a scroll bar inside a draggable window keeps its own presses."""
    for each in node.line():
        if _has(screen, each, kind):
            return each.entity
        works = (each.control and not each.tabs) or each.entity == screen.focus.held
        if works and kind is Draggable:
            break
    return None


def _has(screen: Screen, node: Node, kind: type[Draggable | DropTarget]) -> bool:
    own = screen.table.find(node.entity, kind)
    return bool(own and own.enabled and node.enabled)


def in_use(table: Table, rows: Rows) -> Rows:
    """Some rows, less the widgets that are hidden, disabled or scrolled out of view."""
    if not table.present((Element,)):
        return rows
    screen = screen_of(table)
    live = {each.node.entity for t in screen.reachable() for each in t.shown if not each.disabled}
    ids = table.pool.entity[rows].tolist()
    return rows[[at for at, each in enumerate(ids) if each in live or each not in screen.nodes]]


def laid_out(table: Table, entity: int) -> Node | None:
    """An entity's node, if it is a widget that the layout places. Its `offset` then moves it."""
    if not (table.present((Element,)) and (node := (screen := screen_of(table)).nodes.get(entity))):
        return None
    return node if node.parent or not screen.tree(node).pinned else None


def move_to(table: Table, node: Node, goal: Point) -> None:
    """Bring the middle of such a widget to a point of its layer."""
    tree = screen_of(table).tree(node)
    here = tree.from_node(node, (node.size[0] / 2, node.size[1] / 2))
    if node.parent:
        here, goal = tree.to_node(node.parent, here), tree.to_node(node.parent, goal)
    x, y = round(Vector2(node.offset)) + goal - here
    set_offset(node, (round(x), round(y)))


def set_offset(node: Node, offset: Point) -> None:
    """Of the widgets on one entity, the first that has an offset decides."""
    widget: Widget = next((each for each in node.widgets if any(each.offset)), node.widgets[0])
    widget.offset = offset
