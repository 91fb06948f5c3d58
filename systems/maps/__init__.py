"""Tile maps, terrain, and levels from editors."""

from tickwork.components import Terrain
from tickwork.content.asset_store import AssetStore
from tickwork.ecs.table import Table
from tickwork.maps.maps import Maps
from tickwork.plugin.protocols import GameLike, RoomLike, RoomsLike


def maps(game: GameLike) -> None:
    """The plugin for `Maps` and `Terrain`."""
    store, rooms = game.resource(AssetStore), game.resource(RoomsLike)

    def table_of(name: str | None) -> Table:
        return (rooms.current if name is None else rooms.get(name)).table

    def equip(room: RoomLike) -> None:
        room.table.binders[Terrain] = lambda terrain: terrain._bind(store.surface)

    game.add_resource(Maps(store, game.size, table_of))
    rooms.equip(equip)
