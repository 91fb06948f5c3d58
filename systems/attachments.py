"""The rule for Attached."""

import numpy as np
from numpy.typing import NDArray

from tickwork.components import Attached, Position, Sprite
from tickwork.ecs.errors import BadValue
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table
from tickwork.systems.motion import Locks, locked_axes

Flips = NDArray[np.int8]
"""By row, the x and y flips that children take; -1 where no sprite in the chain gives any."""


def with_children(table: Table, entities: list[int]) -> list[int]:
    """Some entities, then whatever is attached to them, however long the chain."""
    children: dict[int, list[int]] = {}
    if (attached := table.select(Attached)).count:
        parents = table.data(Attached)["parent"][attached.ordered].tolist()
        for child, parent in zip(attached.ids.tolist(), parents, strict=True):
            children.setdefault(parent, []).append(child)
    family = list(entities)
    for member in family:
        family += children.pop(member, ())
    return family


def kill_orphans(table: Table) -> None:
    """Kill whatever is attached to something killed or gone, however long the chain."""
    while (selection := table.select(Attached)).count:
        rows, count = selection.rows, selection.count
        orphans = ~table.within(table.select(), _parents(table, rows))
        if orphans.any():
            table.kill_rows(rows[orphans])
        if table.select(Attached).count == count:
            return


def follow_parents(table: Table, locks: Locks) -> None:
    """Put each attached entity at its parent, a generation at a time."""
    if not table.select(Attached).count:
        return
    kill_orphans(table)
    rows = table.select(Attached, Position).rows
    parents = _parents(table, rows)
    placed = table.within(table.select(Position), parents)
    rows, parents = rows[placed], parents[placed]
    flips = _flips(table, parents)
    waiting = np.zeros(table.pool.top, np.bool_)
    waiting[rows] = True
    while len(rows):
        ready = ~waiting[parents]
        if not ready.any():
            entity = table.pool.entity[rows].min()
            raise BadValue(f"entity {entity} is attached to itself, or to a circle of parents")
        _follow(table, rows[ready], parents[ready], flips, locks)
        waiting[rows[ready]] = False
        rows, parents = rows[~ready], parents[~ready]


def _parents(table: Table, rows: Rows) -> Rows:
    return table.rows_of(table.data(Attached)["parent"][rows].tolist())


def _flips(table: Table, parents: Rows) -> Flips:
    flips, sprites = np.full((table.pool.top, 2), -1, np.int8), table.data(Sprite)
    drawn = parents[table.within(table.select(Sprite), parents)]
    flips[drawn, 0], flips[drawn, 1] = sprites["flip_x"][drawn], sprites["flip_y"][drawn]
    return flips


def _follow(table: Table, rows: Rows, parents: Rows, flips: Flips, locks: Locks) -> None:
    column, sprites = table.pool.column(Position), table.data(Sprite)
    offset, parent = table.data(Attached).take(rows), column.data.take(parents)
    x, y, angle = offset["x"], offset["y"], offset["angle"]
    flipped = flips[parents]
    for axis, along in enumerate((x, y)):
        along[flipped[:, axis] == 1] *= -1
        angle[flipped[:, axis] == 1] *= -1
    led = flipped[:, 0] >= 0
    flips[rows[led]] = flipped[led]
    led &= table.within(table.select(Sprite), rows)
    sprites["flip_x"][rows[led]], sprites["flip_y"][rows[led]] = flipped[led].T
    cos, sin = np.cos(radians := np.radians(parent["angle"])), np.sin(radians)
    place = {
        "x": parent["x"] + x * cos - y * sin,
        "y": parent["y"] + x * sin + y * cos,
        "angle": parent["angle"] + angle,
    }
    free = ~locked_axes(table, rows, locks)
    for axis, (name, values) in enumerate(place.items()):
        column.data[name][rows[free[:, axis]]] = values[free[:, axis]]
    column.fresh[rows] |= column.fresh[parents]
