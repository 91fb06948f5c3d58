"""Particles."""

from tickwork.components import Emitter
from tickwork.plugin.protocols import GameLike, RoomLike, RoomsLike
from tickwork.plugin.rules import Rules
from tickwork.render.particles import Particles
from tickwork.render.scene import Scene, Source


def particles(game: GameLike) -> None:
    """The plugin for `Emitter`."""
    rules = game.resource(Rules)
    game.resource(RoomsLike).equip(_equip)
    game.resource(Scene).add_source(_source, when=lambda room: room.resources[Particles].count)

    @rules.on_first(Emitter)
    def load() -> None:
        from tickwork.systems.particles.emitting import emit_particles

        rules.add(emit_particles)  # particles outlive their emitters


def _equip(room: RoomLike) -> None:
    store = room.resources[Particles] = Particles()
    room.on_clear.append(store.clear)


def _source(scene: Scene) -> Source:
    from tickwork.render.sources.particles import LiveParticles

    return LiveParticles(scene)
