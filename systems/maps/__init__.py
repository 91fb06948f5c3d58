"""Tile maps, terrain, and levels from editors."""

from tickwork.components import Terrain, Tilemap
from tickwork.content.asset_store import AssetStore
from tickwork.maps.maps import Maps
from tickwork.maps.records import LevelRecord, LevelRecords
from tickwork.plugin.protocols import GameLike, RoomLike, RoomsLike
from tickwork.render.scene import Scene, Source, having
from tickwork.state.parts import Part


def maps(game: GameLike) -> None:
    """The plugin for `Maps`, `Tilemap` and `Terrain`."""
    store, rooms = game.resource(AssetStore), game.resource(RoomsLike)

    def equip(room: RoomLike) -> None:
        room.table.binders[Terrain] = lambda terrain: terrain._bind(store.surface)
        levels = room.resources[LevelRecords] = LevelRecords()
        kind = list[LevelRecord] | None
        room.parts["levels"] = Part(kind, levels.saved, levels.restore, optional=True)
        room.on_clear.append(levels.restore)

    game.add_resource(Maps(store, game.size, rooms))
    rooms.equip(equip)
    game.resource(Scene).add_source(_terrains, when=having(Terrain))
    game.resource(Scene).add_source(_tiles, when=having(Tilemap))


def _terrains(scene: Scene) -> Source:
    from tickwork.render.sources.terrain import Terrains

    return Terrains(scene)


def _tiles(scene: Scene) -> Source:
    from tickwork.render.sources.tiles import Tiles

    return Tiles(scene)
