"""Calc: the first system. The user's own follow it."""

from tickwork.ecs.schedule import Stage
from tickwork.plugin.rules import Rules


class Calc(Stage):
    """Reads the pointer, and counts sounds, timers and lifetimes. `game.add_system` adds to it."""

    def process(self, rules: Rules) -> None:
        """Run one tick."""
        rules.run[Calc]()
