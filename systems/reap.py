"""Reap: the last system."""

from tickwork.components.attachments.hierarchy import place_children
from tickwork.ecs.schedule import Stage
from tickwork.ecs.table import Table
from tickwork.systems.attachments.following import kill_orphans


class Reap(Stage):
    """Runs `on_remove` for what was killed, and removes it with whatever is attached to it."""

    def process(self, table: Table) -> None:
        """Run one tick."""
        if table.dying:
            table.reap(lambda: kill_orphans(table))
        place_children(table)  # for what later systems spawned or moved
