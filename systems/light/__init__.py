"""Lights, shadows and effects."""

from tickwork.plugin.protocols import GameLike, RoomLike, RoomsLike
from tickwork.render.lighting import Lighting, SavedLighting
from tickwork.state.parts import part_of


def light(game: GameLike) -> None:
    """The plugin for `Lighting`."""
    game.resource(RoomsLike).equip(_equip)


def _equip(room: RoomLike) -> None:
    lighting = room.resources[Lighting] = Lighting()
    room.parts["Lighting"] = part_of(lighting, SavedLighting)
