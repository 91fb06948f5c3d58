"""The platformer controller."""

from tickwork.components import Platformer
from tickwork.plugin.protocols import GameLike
from tickwork.plugin.rules import Rules


def platformer(game: GameLike) -> None:
    """The plugin for `Platformer`."""
    rules = game.resource(Rules)

    @rules.on_first(Platformer)
    def load() -> None:
        from tickwork.systems.platformer.controller import control_platformers

        rules.add(control_platformers, needs=Platformer)
