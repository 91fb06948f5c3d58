"""Timers, lifetimes and killing at rest."""

from tickwork.components import Expired, KillAtRest, Lifetime, Timer
from tickwork.plugin.protocols import GameLike
from tickwork.plugin.rules import Rules


def timers(game: GameLike) -> None:
    """The plugin for `Timer`, `Lifetime` and `KillAtRest`."""
    rules = game.resource(Rules)

    @rules.on_first(Timer, Lifetime, KillAtRest)
    def load() -> None:
        from tickwork.systems.timers import counting

        rules.add(counting.count_timers, needs=Timer)
        rules.add(counting.count_lifetimes, counting.expire_after_parts, needs=Lifetime)
        rules.add(counting.kill_resting, needs=KillAtRest)

    @rules.on_first(Expired)
    def load_expiry() -> None:
        from tickwork.systems.timers.expiry import kill_expired

        rules.add(kill_expired, needs=Expired)
