"""Telling a plugin's `Teleports` of every kind of jump."""

from tickwork.components import Position
from tickwork.ecs.pool import Pool
from tickwork.plugin.hooks import Hooks, Move
from tickwork.plugin.protocols import GameLike
from tickwork.render.teleports import Teleports


def report_teleports(game: GameLike, teleports: Teleports) -> None:
    """From now on, note what teleports, wraps or changes room."""

    def moving(move: Move) -> None:
        teleports.note(move.source.table.rows_of(move.party))

    game.resource(Pool).column(Position).on_teleport.append(teleports.note)
    game.resource(Hooks).moving.append(moving)
