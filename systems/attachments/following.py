"""The rule for Attached."""

from tickwork.components import Attached
from tickwork.components.attachments.descendants import with_children
from tickwork.components.attachments.hierarchy import place_children
from tickwork.ecs.markers import Immortal
from tickwork.ecs.table import Table


def kill_orphans(table: Table) -> None:
    """Kill whatever is attached to something killed or gone, however long the chain."""
    while (selection := table.select(Attached)).count:
        rows, count = selection.rows, selection.count
        parents = table.rows_of(table.data(Attached)["parent"][rows].tolist())
        orphans = ~table.within(table.select(), parents)
        if orphans.any():
            mortals = table.select(Attached, without=(Immortal,))
            first = table.pool.entity[rows[orphans & table.within(mortals, rows)]].tolist()
            table.kill_rows(table.rows_of(with_children(table, first, mortals)))
        if table.select(Attached).count == count:  # or a hook may have killed other parents
            return


def follow_parents(table: Table) -> None:
    """Kill the orphans, and put every other child at its parent."""
    kill_orphans(table)
    place_children(table)
