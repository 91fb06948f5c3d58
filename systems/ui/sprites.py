"""Pointing at the sprites that lie on a widget, or in front of it."""

import numpy as np

from tickwork.components import Actor, Draggable, Position
from tickwork.components.graphics.groups import styles
from tickwork.ecs.pool import Rows
from tickwork.input.input import Input
from tickwork.systems.ui.screen import Screen
from tickwork.systems.ui.tree import Tree


def pick(screen: Screen, keys: Input, rows: Rows, over: Tree | None) -> int:
    """The topmost entity of these rows that is under the pointer, and not behind a tree; or 0."""
    if not len(rows := in_front(screen, rows, over)):
        return 0
    return screen.picker.pick(screen.table, screen.camera, keys.screen_pointer, rows) or 0


def in_front(screen: Screen, rows: Rows, over: Tree | None) -> Rows:
    """Those of some rows that are inside a tree or in front of it."""
    if not (over and len(rows)):
        return rows
    table = screen.table
    found = styles(table, rows)
    inside = found["top"] == styles(table, table.rows_of([over.owner]))["top"][0]
    nearer = table.data(Position)["z"][found["top"]] > over.z
    if over.in_world:
        return rows.compress(found["overlay"] | nearer | inside)
    return rows.compress(found["overlay"] & (nearer | inside))


def yields(screen: Screen, keys: Input, over: Tree) -> bool:
    """Whether the pointer is on something over a tree that is there to be dragged or clicked."""
    table, wanted = screen.table, []
    for kind, field in (Draggable, "enabled"), (Actor, "clickable"):
        if (found := table.select(kind, Position)).count:
            wanted.append(found.rows[table.data(kind)[field][found.rows]])
    top = pick(screen, keys, np.unique(np.concatenate(wanted)), over) if wanted else 0
    # A draggable widget shares the pointer with its controls, so it takes the raw press instead.
    return bool(top) and not (top in screen.nodes and table.find(top, Draggable))
