"""Writing the layout into `Position` and `Attached`, so that sprites inside widgets follow it.

That is done only for a tree with sprites or a `Group` in it. The widgets of any other have no
`Position`, and so cost the rules for children nothing.
"""

from typing import NamedTuple

import numpy as np

from tickwork.components import Attached, ClipRect, Group, Overlay, Position
from tickwork.core.arrays import Floats
from tickwork.core.checks import Area
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table
from tickwork.systems.ui.contents import remember_content
from tickwork.systems.ui.node import Node
from tickwork.systems.ui.screen import Screen
from tickwork.systems.ui.tree import DIMMED, Tree

_NOTHING: Area = 0, 0, 0, 0


class _Placement(NamedTuple):
    """A tree's children as arrays."""

    layouts: int
    rows: Rows
    offsets: Floats
    """From the parent's centre to the child's, before scrolling: shape (n, 2)."""
    scrolls: list[tuple[Node, Rows]]
    """Each scroll, with the places in those arrays of the children that it moves."""
    holds: bool
    """Whether there are sprites in it."""


def add_tree_components(screen: Screen) -> None:
    """Give each widget the components that its tree needs, after entities have come or gone."""
    table = screen.table
    for tree in (each for each in screen.trees if not each.fitted):
        root, tree.fitted = tree.root, True
        for node in tree.nodes:
            if node.widgets[0].content or node.entity in screen.forest.contents:
                remember_content(node, screen.forest.contents.get(node.entity, []))
            if tree.grouped and not tree.alone:
                _give(table, node.entity, Position, *(Group,) * bool(node.scroll or node is root))
            elif node is not root and table.find(node.entity, Position):
                table.remove(node.entity, (Position,))
        if tree.grouped and not (tree.carried and tree.pinned):
            _give(table, tree.owner, Overlay)


def place(screen: Screen, tree: Tree) -> bool:
    """Put each of a tree's entities at its widget's centre, and clip what must not show.

    Returns whether any was not there.
    """
    table, root = screen.table, tree.root
    if root.anchor is None and not (tree.pinned or root.modal):
        root.widgets[0].anchor = "top_left"  # or its new Position would say where it is
    placement: _Placement | None = tree.placement
    if placement is None or placement.layouts != root.layouts:
        placement = tree.placement = _placement(table, tree)
    offsets = placement.offsets.copy() if placement.scrolls else placement.offsets
    for node, moved in placement.scrolls:
        offsets[moved] -= node.scrolled
        if placement.holds or not tree.in_world:  # widgets are cut without it, in any view
            _clip(table, node.entity, screen.rect(node.entity, node.inner))
    if not tree.pinned and _move_root(table, tree):
        table.pool.column(Position).fresh[table.rows[tree.owner]] = True
    if not tree.carried or not tree.pinned:
        table.fetch(tree.owner, Position).z = tree.z
    links, rows = table.data(Attached), placement.rows
    moved = (links["x"][rows] != offsets[:, 0]) | (links["y"][rows] != offsets[:, 1])
    if anywhere := bool(moved.any()):
        links["x"][rows], links["y"][rows] = offsets.T
        table.pool.column(Position).fresh[rows[moved]] = True  # widgets are not interpolated
    return anywhere


def _placement(table: Table, tree: Tree) -> _Placement:
    nodes, offsets = tree.nodes[1:], []
    showing = {tree.root: not tree.root.hidden}
    for node in nodes:
        above = node.parent
        assert above
        showing[node] = showing[above] and not node.left_out
        (w, h), (wide, tall) = node.size, above.size
        dx, dy = tree.shift if above is tree.root and tree.pinned else (0, 0)
        centre = node.x + (w - wide) / 2 + dx, node.y + (h - tall) / 2 + dy
        # The layout of what is hidden is whatever it last was, which must not get into the state.
        offsets.append(centre if showing[node] else (0, 0))
    for node in tree.nodes:
        _dim(table, node, node.disabled and not (node.parent and not node.parent.enabled))
        clip = table.find(node.entity, ClipRect)
        if node.left_out or (node.scroll and not showing[node]):
            _give(table, node.entity, Group)
            _clip(table, node.entity, _NOTHING)
        elif clip and not (clip.width or clip.height):
            table.remove(node.entity, (ClipRect,))
    scrolls = [
        (node, np.array([child.order - 1 for child in node.flow], np.intp))
        for node in tree.nodes
        if node.scroll and showing[node]
    ]
    rows = table.rows_of([node.entity for node in nodes])
    holds = any(node.holds for node in nodes)
    return _Placement(tree.root.layouts, rows, np.array(offsets).reshape(-1, 2), scrolls, holds)


def _move_root(table: Table, tree: Tree) -> bool:
    (left, top), (width, height) = tree.corner, tree.root.size
    x, y, place = left + width / 2, top + height / 2, table.fetch(tree.owner, Position)
    link = table.find(tree.owner, Attached)
    if link and (above := table.find(link.parent, Position)):
        link.x, link.y = x - above.x, y - above.y
    moved = (place.x, place.y) != (x, y)
    place.x, place.y = x, y
    return moved


def _dim(table: Table, node: Node, dimmed: bool) -> None:
    if dimmed != node.widgets[0].dimmed:
        _give(table, node.entity, Group)
        group, node.widgets[0].dimmed = table.fetch(node.entity, Group), dimmed
        group.alpha = min(round(group.alpha * (DIMMED if dimmed else 1 / DIMMED), 12), 1)


def _clip(table: Table, entity: int, area: Area) -> None:
    if clip := table.find(entity, ClipRect):
        clip.x, clip.y, clip.width, clip.height = area
    else:
        table.add(entity, {ClipRect: ClipRect(*area)})


def _give(table: Table, entity: int, *kinds: type) -> None:
    has = table.archetype_of(entity).types
    if parts := {cls: cls() for cls in kinds if cls not in has}:
        table.add(entity, parts)
