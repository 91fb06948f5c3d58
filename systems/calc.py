"""Calc: the first system. The user's own follow it."""

from tickwork.audio.playing import Playing
from tickwork.clock.time import Time
from tickwork.ecs.schedule import Stage
from tickwork.ecs.table import Table
from tickwork.systems.sounds import run_sounds
from tickwork.systems.timers import count_lifetimes, count_timers


class Calc(Stage):
    """Counts timers and lifetimes. `game.add_system` adds to it."""

    def process(self, table: Table, time: Time, playing: Playing) -> None:
        """Run one tick."""
        run_sounds(table, playing, time)
        count_timers(table, time.dt)
        count_lifetimes(table, time.dt)
