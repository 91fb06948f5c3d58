"""Timers, lifetimes and killing at rest."""

from tickwork.components import KillAtRest, Lifetime, Timer
from tickwork.plugin.protocols import GameLike
from tickwork.plugin.rules import Rules


def timers(game: GameLike) -> None:
    """The plugin for `Timer`, `Lifetime` and `KillAtRest`."""
    rules = game.resource(Rules)

    @rules.on_first(Timer, Lifetime, KillAtRest)
    def load() -> None:
        from tickwork.systems.timers.counting import count_lifetimes, count_timers, kill_resting

        rules.add(count_timers, needs=Timer)
        rules.add(count_lifetimes, needs=Lifetime)
        rules.add(kill_resting, needs=KillAtRest)
