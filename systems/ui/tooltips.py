"""Tooltips: when they show, and where."""

import numpy as np

from tickwork.components import Draggable, Dragged, Killed, Position
from tickwork.components.attachments.descendants import with_children
from tickwork.components.gameplay.timing import SLACK
from tickwork.components.graphics.groups import styles
from tickwork.components.graphics.viewpoint import Viewpoint
from tickwork.components.graphics.viewport import (
    shows,
    view_at,
    viewports,
)
from tickwork.components.ui import Column, Label, Panel, Tooltip
from tickwork.components.ui.painter import Painter
from tickwork.components.ui.style import Style, mix
from tickwork.core.checks import Area
from tickwork.input.input import Input
from tickwork.systems.ui.layout import arrange, wanted
from tickwork.systems.ui.node import Node
from tickwork.systems.ui.screen import Hit, Screen
from tickwork.systems.ui.sprites import pick
from tickwork.systems.ui.tree import TOOLTIPS, Tree


def pointed_at(screen: Screen, keys: Input, hit: Hit | None) -> int:
    """The entity whose tooltip is due: a sprite that a pad has chosen, or what is at `hit`."""
    table = screen.table
    if (cards := table.select(Tooltip, Draggable, without=(Dragged,))).count:
        state = table.data(Draggable).take(cards.ordered)
        if (chosen := state["hovered"] & state["chosen"]).any():
            return int(cards.ids[chosen.argmax()])
    if hit is None:
        return 0
    with_tips = table.select(Tooltip, Position)
    version, rows = screen.memo.get("tooltip rows", (None, None))
    if version != with_tips.version:
        rows = with_tips.ordered[~np.isin(with_tips.ids, list(screen.nodes))]
        screen.memo["tooltip rows"] = with_tips.version, rows
    return pick(screen, keys, rows, screen.covering(hit)) or hit.tooltip_owner


def rest_on(screen: Screen, entity: int, seconds: float) -> None:
    """Count the time for which the pointer or the focus has been on an entity, or on none."""
    focus, tip = screen.focus, screen.table.find(entity, Tooltip)
    if entity != focus.resting:
        focus.resting, focus.rested = entity, 0.0
    elif tip:
        focus.rested = min(focus.rested + seconds, tip.delay)


class Tooltips:
    """The trees of those that show in one room."""

    def __init__(self) -> None:
        self._pinned: set[int] = set()
        self._made: dict[int, tuple[object, Tree]] = {}

    def trees(self, screen: Screen) -> list[Tree]:
        """Each laid out beside its entity."""
        table, focus = screen.table, screen.focus
        marks = table.changed[Tooltip]
        for entity in marks | self._pinned if marks else ():
            tip = table.find(entity, Tooltip) if table.alive(entity) else None
            (self._pinned.add if tip and tip.pinned else self._pinned.discard)(entity)
        marks.clear()
        showing = set(self._pinned)
        if showing and screen.modal:  # or they would lie over the dialog
            showing.intersection_update(with_children(table, [screen.modal.owner]))
        tip = table.find(focus.resting, Tooltip) if focus.resting else None
        if tip and focus.rested >= tip.delay - SLACK and not table.find(focus.resting, Killed):
            showing.add(focus.resting)
        before, self._made = self._made, {}
        for entity in sorted(showing):
            tip, node = table.fetch(entity, Tooltip), screen.nodes.get(entity)
            style = node.style if node else screen.styles.of_entity(entity)
            if (tip.text or tip.title) and (area := _area(screen, entity)):
                terms = tip.text, tip.title, repr(tip.value), tip.markup, style
                known = before.get(entity)
                tree = (
                    known[1] if known and known[0] == terms else _tree(entity, tip, style, screen)
                )
                listed = bool(node and node.parent and not node.parent.across)
                _put_beside(tree, area, screen.styles.screen, listed=listed)
                self._made[entity] = terms, tree
        return [tree for _, tree in self._made.values()]


def _tree(entity: int, tip: Tooltip, style: Style, screen: Screen) -> Tree:
    small = max(0.8, min(1, 8 / style.em))
    title = Label(tip.title, colour=style.accent, scale=max(0.9, small))
    text = Label(tip.text, value=tip.value, markup=tip.markup, scale=small)
    lines = [Node([each], style) for each in (title, text) if each.text]
    column = Column(padding=round(0.5 * style.em), gap=round(0.15 * style.em))
    root = Node([column, _Bubble()], style, lines)
    most = min(16 * style.em, screen.styles.screen[0] - 2 * style.gap)
    width, height, _ = wanted(root, min(wanted(root)[0], most))
    arrange(root, (width, height))
    tree = Tree(root, entity, TOOLTIPS)
    tree.look()
    return tree


class _Bubble(Panel):
    def draw(self, painter: Painter) -> None:
        style = painter.style
        edge, radius = mix(style.paper, style.ink, 0.4), 0.75 * style.radius
        fill = mix(style.paper, style.sunken, 0.4)
        painter.rect(painter.area, fill, radius=radius, edge=edge, shadow=0.4 * style.em)


def _area(screen: Screen, entity: int) -> Area | None:
    """Where on the screen an entity is, in the view that is pointed at if that shows it."""
    table, camera, focus = screen.table, screen.camera, screen.focus
    views: list[Viewpoint] = [camera, *viewports(table).values()]
    if entity == focus.resting and focus.pointer and not focus.keyed:
        views.insert(0, view_at(table, camera, *focus.pointer))
    rows = table.rows_of([entity])
    if node := screen.nodes.get(entity):
        if not node.showing or screen.tree(node).concealed:
            return None
        in_world, visible = screen.tree(node).in_world, all(map(screen.visible, node.line()))
    else:
        style = styles(table, rows)[0]
        in_world, visible = not style["overlay"], style["visible"] and table.find(entity, Position)
    for view in views if visible else ():
        if in_world and not shows(table, view, entity):
            continue
        if node:
            area = screen.rect(entity, view=view)
        else:
            area = screen.picker.areas(table, camera, view, rows)[0]
        if not in_world or _meets(area, view._rect()):
            return area
    return None


def _meets(one: Area, other: Area) -> bool:
    return all(-one[n + 2] <= one[n] - other[n] <= other[n + 2] for n in (0, 1))


def _put_beside(tree: Tree, area: Area, screen: tuple[int, int], *, listed: bool) -> None:
    """Above it, or else below or to one side; but in a list, where it hides no other row."""
    (left, top, wide, tall), (width, height), gap = area, tree.root.size, tree.root.style.gap
    x, y = left + (wide - width) / 2, top - gap - height
    if y < gap:
        y = top + tall + gap
    beside = max(left, screen[0] - left - wide) >= width + 2 * gap
    if y + height > screen[1] - gap or (listed and beside):
        x, y = left + wide + gap, top + (tall - height) / 2
        x = left - gap - width if x + width > screen[0] - gap else x
    x, y = min(x, screen[0] - gap - width), min(y, screen[1] - gap - height)
    tree.corner = round(max(x, gap)), round(max(y, gap))
