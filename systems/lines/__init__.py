"""Strokes and trails."""

from functools import partial

from tickwork.components import Stroke, Trail
from tickwork.ecs.pool import Pool
from tickwork.plugin.protocols import GameLike, RoomLike, RoomsLike
from tickwork.plugin.rules import Rules
from tickwork.plugin.teleports import report_teleports
from tickwork.render.scene import Scene, Source, having
from tickwork.render.teleports import Teleports
from tickwork.render.trails import SavedTrails, Trails
from tickwork.state.parts import Part


def lines(game: GameLike) -> None:
    """The plugin for `Stroke` and `Trail`."""
    rules, scene, pool = game.resource(Rules), game.resource(Scene), game.resource(Pool)
    teleports = Teleports(pool)
    scene.add_source(_strokes, when=having(Stroke))
    scene.add_source(_trails, when=lambda room: len(room.resources[Trails].heads))

    @rules.on_first(Trail)
    def load() -> None:
        from tickwork.systems.lines import trailing

        report_teleports(game, teleports)
        rules.add(trailing.start_trails, trailing.settle_trails, needs=Trail)
        # These have work while a trail outlives its entity.
        rules.add(trailing.extend_trails_in_part, trailing.extend_trails)

    def equip(room: RoomLike) -> None:
        store = room.resources[Trails] = Trails(room.table, teleports)
        room.on_clear.append(store.clear)
        room.hints["trails"] = Part(SavedTrails | None, store.save, partial(restore, store))

    def restore(store: Trails, saved: SavedTrails | None) -> None:
        if saved:
            pool.first_use.note(frozenset([Trail]))  # all that is left of them may be fading
        store.restore(saved)

    game.resource(RoomsLike).equip(equip)


def _strokes(scene: Scene) -> Source:
    from tickwork.render.sources.strokes import Strokes

    return Strokes(scene)


def _trails(scene: Scene) -> Source:
    from tickwork.render.sources.trails import LiveTrails

    return LiveTrails(scene)
