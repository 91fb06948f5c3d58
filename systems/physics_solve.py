"""PhysicsSolve: everything that moves an entity."""

from tickwork.clock.time import Time
from tickwork.components import Attached, Offscreen
from tickwork.content.catalogue import Catalogue
from tickwork.display.camera import Camera
from tickwork.ecs.schedule import Stage
from tickwork.ecs.table import Table
from tickwork.ecs.world import World
from tickwork.kernels import Kernels
from tickwork.physics.physics import Physics
from tickwork.physics.solver import Solver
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
        apply_fields(world, physics, time, solver)
        step_with_platformers(table, solver, dt)
        move(table, dt, solver.locks, kernels)
        cast.move(table, dt)
        if table.select(Attached, Offscreen).count:
            follow_parents(table, solver.locks)  # or a new child would be judged at (0, 0)
        apply_edge_rules(table, camera, catalogue, solver.locks, kernels)
        kill_resting(table, dt)
        # Last, so that a child is with its parent even on the tick that it wraps or is stopped.
        follow_parents(table, solver.locks)
