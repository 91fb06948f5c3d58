"""Lights, shadows and effects."""

from tickwork.components import ScreenEffect, Shadow
from tickwork.plugin.protocols import GameLike, RoomLike, RoomsLike
from tickwork.render.lighting import Lighting, SavedLighting, is_plain
from tickwork.render.scene import Scene, Source, having
from tickwork.state.parts import part_of


def light(game: GameLike) -> None:
    """The plugin for `Lighting`, `Light`, `Shadow` and `ScreenEffect`."""
    game.resource(RoomsLike).equip(_equip)
    game.resource(Scene).add_source(_shadows, when=having(Shadow))
    game.resource(Scene).add_source(
        _light, when=lambda room: not is_plain(room.resources[Lighting])
    )
    game.resource(Scene).add_source(_screen_effects, when=having(ScreenEffect))


def _equip(room: RoomLike) -> None:
    lighting = room.resources[Lighting] = Lighting()
    room.parts["Lighting"] = part_of(lighting, SavedLighting)


def _shadows(scene: Scene) -> Source:
    from tickwork.render.sources.shadows import Shadows

    return Shadows(scene)


def _light(scene: Scene) -> Source:
    from tickwork.render.sources.lights import RoomLight

    return RoomLight()


def _screen_effects(scene: Scene) -> Source:
    from tickwork.render.sources.screen_effects import ScreenEffects

    return ScreenEffects(scene)
