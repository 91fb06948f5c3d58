"""The rule for Attached."""

from tickwork.components import Attached
from tickwork.components.attachments.hierarchy import place_children
from tickwork.ecs.markers import Immortal
from tickwork.ecs.selection import Selection
from tickwork.ecs.table import Table


def with_children(table: Table, entities: list[int]) -> list[int]:
    """Some entities, then whatever is attached to them, however long the chain."""
    return _descend(table, table.select(Attached), entities)


def kill_orphans(table: Table) -> None:
    """Kill whatever is attached to something killed or gone, however long the chain."""
    while (selection := table.select(Attached)).count:
        rows, count = selection.rows, selection.count
        parents = table.rows_of(table.data(Attached)["parent"][rows].tolist())
        orphans = ~table.within(table.select(), parents)
        if orphans.any():
            mortals = table.select(Attached, without=(Immortal,))
            first = table.pool.entity[rows[orphans & table.within(mortals, rows)]].tolist()
            table.kill_rows(table.rows_of(_descend(table, mortals, first)))
        if table.select(Attached).count == count:  # or a hook may have killed other parents
            return


def follow_parents(table: Table) -> None:
    """Kill the orphans, and put every other child at its parent."""
    kill_orphans(table)
    place_children(table)


def _descend(table: Table, attached: Selection, entities: list[int]) -> list[int]:
    children: dict[int, list[int]] = {}
    if entities and attached.count:
        parents = table.data(Attached)["parent"][attached.ordered].tolist()
        for child, parent in zip(attached.ids.tolist(), parents, strict=True):
            children.setdefault(parent, []).append(child)
    family = list(entities)
    for member in family:
        family += children.pop(member, ())
    return family
