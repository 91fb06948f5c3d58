"""The rule for Attached."""

from tickwork.components import Attached
from tickwork.components.attachments.descendants import with_children
from tickwork.components.attachments.hierarchy import Flags, place_children
from tickwork.core.arrays import all_of, any_of
from tickwork.ecs.markers import Immortal
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table


class _Checked:
    """The key, in a table's caches, of the families as they last were with no orphan."""


def kill_orphans(table: Table) -> None:
    """Kill whatever is attached to something killed or gone, however long the chain."""
    while (selection := table.select(Attached)).count:
        rows, count = selection.rows, selection.count
        family = table.select().version, table.data(Attached)["parent"][selection.index].tobytes()
        if family == table.caches.get(_Checked):  # nothing has come, gone or changed parent
            return
        if any_of(orphans := _orphans(table, rows)):
            mortals = table.select(Attached, without=(Immortal,))
            first = table.pool.entity[rows[orphans & table.within(mortals, rows)]].tolist()
            table.kill_rows(table.rows_of(with_children(table, first, mortals)))
        else:
            table.caches[_Checked] = family
        if table.select(Attached).count == count:  # or a hook may have killed other parents
            return


def _orphans(table: Table, rows: Rows) -> Flags:
    """Which have no living parent. Parents are looked up only if not in the rows they last had."""
    parents, above = table.data(Attached)["parent"][rows], table.caches.get(Attached)
    if (
        above is not None
        and table.pool.entity[above].tobytes() == parents.tobytes()
        and all_of(living := table.within(table.select(), above))
    ):
        return ~living
    above = table.caches[Attached] = table.rows_of(parents.tolist())
    return ~table.within(table.select(), above)


def follow_parents(table: Table) -> None:
    """Kill the orphans, and put every other child at its parent."""
    kill_orphans(table)
    place_children(table)
