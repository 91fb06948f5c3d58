"""Lights, shadows and effects."""

from tickwork.components import Shadow
from tickwork.plugin.protocols import GameLike, RoomLike, RoomsLike
from tickwork.render.lighting import Lighting, SavedLighting, is_plain
from tickwork.render.scene import Scene, Source, having
from tickwork.state.parts import part_of


def light(game: GameLike) -> None:
    """The plugin for `Lighting`, `Light` and `Shadow`."""
    game.resource(RoomsLike).equip(_equip)
    game.resource(Scene).add_source(_shadows, when=having(Shadow))
    game.resource(Scene).add_source(
        _light, when=lambda room: not is_plain(room.resources[Lighting])
    )


def _equip(room: RoomLike) -> None:
    lighting = room.resources[Lighting] = Lighting()
    room.parts["Lighting"] = part_of(lighting, SavedLighting)


def _shadows(scene: Scene) -> Source:
    from tickwork.render.sources.shadows import Shadows

    return Shadows(scene)


def _light(scene: Scene) -> Source:
    from tickwork.render.sources.lights import RoomLight

    return RoomLight()
