"""Calc: the first system. The user's own follow it."""

from tickwork.audio.playback import Playing
from tickwork.clock.time import Time
from tickwork.ecs.schedule import Stage
from tickwork.ecs.table import Table
from tickwork.systems.actors.cast import Cast
from tickwork.systems.audio.sounds import run_sounds
from tickwork.systems.timers.counting import count_lifetimes, count_timers


class Calc(Stage):
    """Reads the pointer, and counts sounds, timers and lifetimes. `game.add_system` adds to it."""

    def process(self, table: Table, cast: Cast, time: Time, playing: Playing) -> None:
        """Run one tick."""
        cast.listen(table)  # first, while a box that this click will close is still open
        run_sounds(table, playing, time)
        count_timers(table, time.dt)
        count_lifetimes(table, time.dt)
