"""Reap: the last system."""

from collections.abc import Callable

from tickwork.ecs.schedule import Stage
from tickwork.ecs.table import Table
from tickwork.plugin.rules import Rules


class Reap(Stage):
    """Runs `on_remove` for what was killed, and removes it with whatever is attached to it."""

    def process(self, rules: Rules) -> None:
        """Run one tick."""
        rules.run[Reap]()


def remove_killed(kill_dependants: Callable[[], None], table: Table) -> None:
    """Remove the killed, with all that their hooks and their absence kill in turn."""
    if table.dying:
        table.reap(kill_dependants)
