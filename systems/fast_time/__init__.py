"""Fast forward: a `time.scale` above 1 gives what that many ordinary ticks would."""

from tickwork.clock.time import FastForward
from tickwork.components import Body, Chase, Cutscene, Fade, KillAtRest, Lifetime, Offscreen, Trail
from tickwork.plugin.protocols import GameLike
from tickwork.plugin.rules import Rules

_STEPWISE = Body, Chase, Cutscene, Fade, KillAtRest, Lifetime, Offscreen, Trail
"""Without any of these, one long step gives the same result as many short ones."""


def fast_time(game: GameLike) -> None:
    """The plugin that cuts a long tick into parts."""
    rules = game.resource(Rules)

    @rules.on_first(Cutscene, Fade, Lifetime, Trail)  # what the rules inside it need
    def load_between() -> None:
        from tickwork.systems.fast_time.repeating import between_parts

        rules.add(between_parts)

    @rules.on_first(FastForward)
    def load_repeating() -> None:
        from tickwork.systems.fast_time.repeating import repeat_in_fast_time

        rules.add(repeat_in_fast_time, needs=_STEPWISE)
