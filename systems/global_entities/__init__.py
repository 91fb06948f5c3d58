"""Entities that are always in the current room."""

from tickwork.components import Global
from tickwork.plugin.hooks import Hooks
from tickwork.plugin.protocols import GameLike, RoomsLike
from tickwork.plugin.rules import Rules


def global_entities(game: GameLike) -> None:
    """The plugin for `Global`."""
    hooks, rooms = game.resource(Hooks), game.resource(RoomsLike)

    @game.resource(Rules).on_first(Global)
    def load() -> None:
        from tickwork.systems.global_entities.gathering import Gatherer

        gatherer = Gatherer(rooms)
        hooks.gathering.append(gatherer.gather)
        hooks.move_checks.append(gatherer.check_move)
