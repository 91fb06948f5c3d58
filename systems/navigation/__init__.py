"""Finding the way, and chasing."""

from tickwork.components import Chase
from tickwork.kernels import Kernels
from tickwork.navigation.navigation import Navigation
from tickwork.physics.query.overlap_queries import OverlapQueries
from tickwork.plugin.protocols import GameLike, RoomLike, RoomsLike
from tickwork.plugin.rules import Rules


def navigation(game: GameLike) -> None:
    """The plugin for `Navigation` and `Chase`."""
    rules, kernels = game.resource(Rules), game.resource(Kernels)

    def equip(room: RoomLike) -> None:
        def finder() -> OverlapQueries:
            found: OverlapQueries = room.resources[OverlapQueries]
            return found

        room.resources[Navigation] = Navigation(room.table, finder, kernels)

    game.resource(RoomsLike).equip(equip)

    @rules.on_first(Chase)
    def load() -> None:
        from tickwork.systems.navigation.chasing import chase, drive_chasers

        rules.add(chase, drive_chasers, needs=Chase)
