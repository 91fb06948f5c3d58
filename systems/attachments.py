"""The rule for Attached."""

import numpy as np

from tickwork.components import Attached, Position, Sprite
from tickwork.ecs.errors import BadValue
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table


def kill_orphans(table: Table) -> None:
    """Kill whatever is attached to something killed or gone, however long the chain."""
    while (selection := table.select(Attached)).count:
        rows, count = selection.rows, selection.count
        orphans = ~table.within(table.select(), _parents(table, rows))
        if orphans.any():
            table.kill_rows(rows[orphans])
        if table.select(Attached).count == count:
            return


def follow_parents(table: Table) -> None:
    """Put each attached entity at its parent, a generation at a time."""
    if not table.select(Attached).count:
        return
    kill_orphans(table)
    rows = table.select(Attached, Position).rows
    parents = _parents(table, rows)
    placed = table.within(table.select(Position), parents)
    rows, parents = rows[placed], parents[placed]
    waiting = np.zeros(table.pool.top, np.bool_)
    waiting[rows] = True
    while len(rows):
        ready = ~waiting[parents]
        if not ready.any():
            entity = table.pool.entity[rows].min()
            raise BadValue(f"entity {entity} is attached to itself, or to a circle of parents")
        _follow(table, rows[ready], parents[ready])
        waiting[rows[ready]] = False
        rows, parents = rows[~ready], parents[~ready]


def _parents(table: Table, rows: Rows) -> Rows:
    return table.rows_of(table.data(Attached)["parent"][rows].tolist())


def _follow(table: Table, rows: Rows, parents: Rows) -> None:
    column, sprites = table.pool.column(Position), table.data(Sprite)
    offset, parent = table.data(Attached).take(rows), column.data.take(parents)
    drawn = table.within(table.select(Sprite), parents)
    x, y, angle = offset["x"], offset["y"], offset["angle"]
    for name, along in (("flip_x", x), ("flip_y", y)):
        flipped = sprites[name][parents] & drawn
        sprites[name][rows[drawn]] = flipped[drawn]
        along[flipped] *= -1
        angle[flipped] *= -1
    cos, sin = np.cos(radians := np.radians(parent["angle"])), np.sin(radians)
    column.data["x"][rows] = parent["x"] + x * cos - y * sin
    column.data["y"][rows] = parent["y"] + x * sin + y * cos
    column.data["angle"][rows] = parent["angle"] + angle
    column.fresh[rows] |= column.fresh[parents]
