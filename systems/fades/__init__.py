"""Fades, which other engines call tweens."""

import numpy as np

from tickwork.components import Fade, FadeEnded
from tickwork.ecs.resources import Resources
from tickwork.ecs.table import Table
from tickwork.plugin.hooks import Hooks
from tickwork.plugin.protocols import GameLike, RoomsLike
from tickwork.plugin.rules import Rules


def fades(game: GameLike) -> None:
    """The plugin for `Fade`."""
    rules = game.resource(Rules)
    game.resource(Hooks).followers.append(_fades_of)
    game.resource(Hooks).forwarded.append(FadeEnded)

    @rules.on_first(Fade)
    def load() -> None:
        from tickwork.systems.fades.fader import Fader
        from tickwork.systems.fades.platforms import Platforms

        rules.add(Fader(game.resource(Resources), game.resource(RoomsLike)).run_fades, needs=Fade)
        platforms = Platforms()
        rules.add(platforms.guide_platforms, platforms.send_platforms_ahead)


def _fades_of(table: Table, entities: list[int]) -> list[int]:
    if not (every := table.select(Fade)).count:
        return []
    theirs: list[int] = every.ids[
        np.isin(table.data(Fade)["subject"][every.ordered], entities)
    ].tolist()
    return theirs
