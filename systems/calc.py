"""Calc: the first system. The user's own follow it."""

from tickwork.clock.time import Time
from tickwork.ecs.schedule import Stage
from tickwork.ecs.table import Table
from tickwork.systems.timers import count_lifetimes, count_timers


class Calc(Stage):
    """Counts timers and lifetimes. `game.add_system` adds to it."""

    def process(self, table: Table, time: Time) -> None:
        """Run one tick."""
        count_timers(table, time.dt)
        count_lifetimes(table, time.dt)
