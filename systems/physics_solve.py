"""PhysicsSolve: everything that moves an entity."""

from tickwork.clock.time import Time
from tickwork.components import Attached, Offscreen
from tickwork.components.hierarchy import place_children
from tickwork.content.catalogue import Catalogue
from tickwork.display.camera import Camera
from tickwork.ecs.schedule import Stage
from tickwork.ecs.table import Table
from tickwork.ecs.world import World
from tickwork.kernels import Kernels
from tickwork.physics.carried import moved_since, poses_of_carried, riding
from tickwork.physics.physics import Physics
from tickwork.physics.sensing import sense_again
from tickwork.physics.solver import STILL, Solver
from tickwork.systems.actors.cast import Cast
from tickwork.systems.attachments import follow_parents
from tickwork.systems.edges import apply_edge_rules
from tickwork.systems.fields import apply_fields
from tickwork.systems.motion import check_finite, move
from tickwork.systems.platformer import step_with_platformers
from tickwork.systems.timers import kill_resting


class PhysicsSolve(Stage):
    """Applies fields, steps the bodies, moves the rest, then edge rules and attachments."""

    def process(
        self,
        table: Table,
        time: Time,
        solver: Solver,
        camera: Camera,
        catalogue: Catalogue,
        kernels: Kernels,
        world: World,
        physics: Physics,
        cast: Cast,
    ) -> None:
        """Run one tick."""
        dt = time.dt
        check_finite(table, kernels)
        place_children(table)  # which may be new, or whose parents the game may have moved
        apply_fields(world, physics, time, solver)
        touches = solver.touches
        with riding(table):
            step_with_platformers(table, solver, dt)
        stepped = poses_of_carried(table) if dt > STILL else None
        move(table, dt, solver.locks, kernels)
        cast.move(table, dt)
        if table.select(Attached, Offscreen).count:
            follow_parents(table)  # or a child would be judged where it was a tick ago
        apply_edge_rules(table, camera, catalogue, solver.locks, kernels)
        kill_resting(table, dt)
        # Last, so that a child is with its parent even on the tick that it wraps or is stopped.
        follow_parents(table)
        if stepped and len(moved := moved_since(table, *stepped)):
            sense_again(solver, moved, touches)
