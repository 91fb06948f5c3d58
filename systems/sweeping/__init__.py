"""Swept hitboxes, which remember where each tick's movement began."""

from collections.abc import Sequence

from tickwork.components import Attached, Position, Swept
from tickwork.components.attachments.descendants import with_children
from tickwork.components.attachments.hierarchy import hierarchy
from tickwork.ecs.pool import Pool
from tickwork.ecs.table import Table
from tickwork.plugin.hooks import Hooks, Move
from tickwork.plugin.protocols import GameLike, RoomsLike
from tickwork.plugin.rules import Rules


def sweeping(game: GameLike) -> None:
    """The plugin for `Swept`."""
    rules, pool, rooms = game.resource(Rules), game.resource(Pool), game.resource(RoomsLike)

    def teleported(rows: Sequence[int]) -> None:
        owners = pool.column(Swept).data["owner"]
        owners[list(rows)] = 0
        for room in rooms.all.values():
            if room.table.select(Swept, Attached).count:
                here = [each for each in pool.entity[list(rows)].tolist() if room.table.alive(each)]
                owners[room.table.rows_of(with_children(room.table, here))] = 0

    def moving(move: Move) -> None:
        pool.column(Swept).data["owner"][move.source.table.rows_of(move.party)] = 0

    @rules.on_first(Swept)
    def load() -> None:
        rules.add(start_sweeps, needs=Swept)
        pool.column(Position).on_teleport.append(teleported)
        game.resource(Hooks).moving.append(moving)


def start_sweeps(table: Table) -> None:
    """Note where each swept entity is, before it moves."""
    rows, swept = table.select(Swept, Position).rows, table.data(Swept)
    p = hierarchy(table, Swept).positions(rows)
    swept["origin"][rows, 0], swept["origin"][rows, 1] = p["x"], p["y"]
    swept["owner"][rows] = table.pool.entity[rows]
