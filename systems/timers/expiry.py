"""Deaths within a tick of fast time, which the game's own systems must not miss.

At the usual pace they hear of a shot's hits while it lives. So one that dies part-way through a
long tick stays, `Expired`, until they have run once more.
"""

import numpy as np

from tickwork.components import Attached, Expired, Immortal
from tickwork.components.attachments.descendants import with_children
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table


def expire(table: Table, rows: Rows, *tangible: type) -> Rows:
    """Tag the rows that touch things by one of some types, or may by a child. Returns the rest."""
    stays = np.zeros(len(rows), np.bool_)
    for cls in tangible:
        stays |= table.within(table.select(cls), rows)
    if any(table.select(Attached, cls).count for cls in tangible):
        parents = table.data(Attached)["parent"][table.select(Attached).index]
        stays |= np.isin(table.pool.entity[rows], parents)
    stays &= table.within(table.select(without=(Expired, Immortal)), rows)
    mortals = table.select(Attached, without=(Immortal,))
    for entity in with_children(table, sorted(table.pool.entity[rows[stays]].tolist()), mortals):
        table.add(entity, {Expired: Expired()})
    return rows[~table.within(table.select(Expired), rows)]


def kill_expired(table: Table) -> None:
    """Kill what the last tick left for the game to see."""
    table.kill_rows(table.select(Expired).rows)
    for entity in table.select(Expired).ids.tolist():  # it has been made Immortal since
        table.remove(entity, (Expired,))
