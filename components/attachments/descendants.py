"""Finding what an entity is attached to, and what is attached below it."""

from tickwork.components.attachments.attached import Attached
from tickwork.ecs.selection import Selection
from tickwork.ecs.table import Table


def parent_of(table: Table, entity: int) -> int:
    """The living entity that one is attached to, or 0."""
    link: Attached | None = table.find(entity, Attached)
    return link.parent if link and table.alive(link.parent) else 0


def children_of(table: Table, entity: int) -> list[int]:
    """The living entities that are attached to one, oldest first."""
    if not (attached := table.select(Attached)).count:
        return []
    rows = attached.ordered
    children: list[int] = table.pool.entity[
        rows[table.data(Attached)["parent"][rows] == entity]
    ].tolist()
    return children


def children_by_parent(table: Table, among: Selection | None = None) -> dict[int, list[int]]:
    """`children_of` every entity that has any."""
    attached = table.select(Attached) if among is None else among
    children: dict[int, list[int]] = {}
    if attached.count:
        parents = table.data(Attached)["parent"][attached.ordered].tolist()
        for child, parent in zip(attached.ids.tolist(), parents, strict=True):
            children.setdefault(parent, []).append(child)
    return children


def with_children(table: Table, entities: list[int], among: Selection | None = None) -> list[int]:
    """Some entities, then whatever is attached to them, however long the chain."""
    children = children_by_parent(table, among) if entities else {}
    family = list(entities)
    for member in family:
        family += children.pop(member, ())
    return family
