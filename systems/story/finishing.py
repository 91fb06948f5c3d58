"""Removing a box or a cutscene that has played out."""

from tickwork.components import Global
from tickwork.components.ui import Theme
from tickwork.ecs.table import Table


def finish(table: Table, entity: int, cls: type) -> None:
    """Remove the component, and the entity if it was there for nothing else."""
    table.remove(entity, (cls,))
    if table.archetype_of(entity).types <= {Theme, Global}:
        table.kill(entity)
