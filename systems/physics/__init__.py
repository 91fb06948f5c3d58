"""Rigid bodies and joints."""

from tickwork.clock.time import FastForward, Time
from tickwork.components import Attached, AxisLock, Body, Chase, Selected, Walk
from tickwork.components.joints.joint import Joint
from tickwork.content.asset_store import AssetStore
from tickwork.physics.joints.connected import connected_entities
from tickwork.physics.physics import Physics
from tickwork.physics.query.overlap_queries import OverlapQueries
from tickwork.physics.settings import Settings
from tickwork.physics.solve.saved import SavedBodies, SavedTouches
from tickwork.physics.solve.solver import LONGEST, Solver
from tickwork.plugin.hooks import Hooks
from tickwork.plugin.options import Options
from tickwork.plugin.protocols import GameLike, RoomLike, RoomsLike
from tickwork.plugin.rules import Rules
from tickwork.render.camera import Camera
from tickwork.state.parts import Part, attribute


def physics(game: GameLike) -> None:
    """The plugin for `Physics`, `Body`, `AxisLock` and the joints."""
    rules, store = game.resource(Rules), game.resource(AssetStore)
    y_sort, real_dt = game.resource(Options).y_sort, game.resource(Time).real_dt

    def equip(room: RoomLike) -> None:
        solver = Solver(room.table, store, room.events, real_dt)
        finder = OverlapQueries(room.table, store, y_sort=y_sort)
        front = Physics(solver, finder, lambda: room.resources[Camera].view)
        room.resources |= {Solver: solver, OverlapQueries: finder, Physics: front}
        room.parts["Physics"] = attribute(solver, "settings", Settings)
        room.parts["contacts"] = Part(
            SavedTouches,
            solver.saved_touches,
            solver.restore_touches,
            later=solver.touches_for_later,
        )
        room.hints["bodies"] = Part(SavedBodies, solver.saved_bodies, solver.restore_bodies)

    game.resource(RoomsLike).equip(equip)
    game.resource(Hooks).partners.append(connected_entities)

    @rules.on_first(Body, AxisLock, Joint)
    def load_bodies() -> None:
        from tickwork.systems.physics import stepping

        rules.add(stepping.step_bodies)  # the last body's partings come after it has gone

    @rules.on_first(FastForward if real_dt <= LONGEST else Body)
    def load_parts() -> None:
        from tickwork.systems.physics import stepping

        rules.add(stepping.step_in_parts)

    @rules.on_both(Body, Attached)
    def load_carrying() -> None:
        from tickwork.systems.physics import carrying

        rules.add(
            carrying.carry_bodies,
            carrying.sense_after_step,
            carrying.sense_after_tick,
            needs=Attached,
        )

    @rules.on_first(Walk, Chase, Selected)  # with or without a Body, or they would move twice
    def load_leading() -> None:
        from tickwork.systems.physics import leading

        rules.add(leading.lead_platforms, leading.carry_on_platforms)
