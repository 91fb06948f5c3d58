"""Particles."""

from functools import partial

from tickwork.components import Emitter
from tickwork.ecs.pool import Pool
from tickwork.kernels import Kernels
from tickwork.plugin.protocols import GameLike, RoomLike, RoomsLike
from tickwork.plugin.rules import Rules
from tickwork.plugin.teleports import report_teleports
from tickwork.render.particles import Particles
from tickwork.render.scene import Scene, Source
from tickwork.render.teleports import Teleports


def particles(game: GameLike) -> None:
    """The plugin for `Emitter`."""
    rules, teleports = game.resource(Rules), Teleports(game.resource(Pool))
    game.resource(RoomsLike).equip(partial(_equip, teleports))
    source = partial(_source, game.resource(Kernels))
    game.resource(Scene).add_source(source, when=lambda room: room.resources[Particles].count)

    @rules.on_first(Emitter)
    def load() -> None:
        from tickwork.systems.particles.emitting import emit_particles

        report_teleports(game, teleports)
        rules.add(emit_particles)  # particles outlive their emitters


def _equip(teleports: Teleports, room: RoomLike) -> None:
    store = room.resources[Particles] = Particles(teleports)
    room.on_clear.append(store.clear)


def _source(kernels: Kernels, scene: Scene) -> Source:
    from tickwork.render.sources.particles import LiveParticles

    return LiveParticles(scene, kernels)
