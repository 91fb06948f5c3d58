"""Finding everything that is attached below some entities."""

from tickwork.components.attachments.attached import Attached
from tickwork.ecs.selection import Selection
from tickwork.ecs.table import Table


def with_children(table: Table, entities: list[int], among: Selection | None = None) -> list[int]:
    """Some entities, then whatever is attached to them, however long the chain."""
    attached = table.select(Attached) if among is None else among
    children: dict[int, list[int]] = {}
    if entities and attached.count:
        parents = table.data(Attached)["parent"][attached.ordered].tolist()
        for child, parent in zip(attached.ids.tolist(), parents, strict=True):
            children.setdefault(parent, []).append(child)
    family = list(entities)
    for member in family:
        family += children.pop(member, ())
    return family
