"""Finding the way, and chasing."""

from typing import TYPE_CHECKING

from tickwork.components import Chase
from tickwork.kernels import Kernels
from tickwork.navigation.navigation import Navigation
from tickwork.physics.query.overlap_queries import OverlapQueries
from tickwork.physics.solve.solver import Solver
from tickwork.plugin.protocols import GameLike, RoomLike, RoomsLike
from tickwork.plugin.rules import Rules

if TYPE_CHECKING:
    from tickwork.navigation.survey import Survey


def navigation(game: GameLike) -> None:
    """The plugin for `Navigation` and `Chase`."""
    rules, kernels = game.resource(Rules), game.resource(Kernels)

    def equip(room: RoomLike) -> None:
        def survey() -> "Survey":
            from tickwork.navigation.survey import Survey

            return Survey(room.resources[Solver], room.resources[OverlapQueries])

        room.resources[Navigation] = Navigation(room.table, survey, kernels)

    game.resource(RoomsLike).equip(equip)

    @rules.on_first(Chase)
    def load() -> None:
        from tickwork.systems.navigation.chasing import chase, drive_chasers

        rules.add(chase, drive_chasers, needs=Chase)
