"""PhysicsSolve: everything that moves an entity."""

from tickwork.clock.time import Time
from tickwork.components import Attached, Offscreen
from tickwork.components.attachments.hierarchy import place_children
from tickwork.content.frame_table import FrameTable
from tickwork.ecs.schedule import Stage
from tickwork.ecs.table import Table
from tickwork.ecs.world import World
from tickwork.kernels import Kernels
from tickwork.physics.physics import Physics
from tickwork.physics.solve.carried import riding
from tickwork.physics.solve.sensing import catch_up
from tickwork.physics.solve.solver import Solver
from tickwork.render.camera import Camera
from tickwork.systems.actors.cast import Cast
from tickwork.systems.attachments.following import follow_parents
from tickwork.systems.edges.offscreen import apply_edge_rules
from tickwork.systems.fades.platforms import physics_steps
from tickwork.systems.fields.pushing import apply_fields
from tickwork.systems.motion.velocity import check_finite, move
from tickwork.systems.platformer import step_with_platformers
from tickwork.systems.timers.counting import kill_resting


class PhysicsSolve(Stage):
    """Applies fields, steps the bodies, moves the rest, then edge rules and attachments."""

    def process(
        self,
        table: Table,
        time: Time,
        solver: Solver,
        camera: Camera,
        frame_table: FrameTable,
        kernels: Kernels,
        world: World,
        physics: Physics,
        cast: Cast,
    ) -> None:
        """Run one tick."""
        dt = time.dt
        check_finite(table, kernels)
        place_children(table)  # which may be new, or whose parents the game may have moved
        earlier = solver.touches
        for step in physics_steps(table, solver, time):
            if solver.continuing:  # or in fast time a body would be far out before it bounced
                _meet_edges(table, camera, frame_table, solver, kernels)
            apply_fields(world, physics, step, solver)
            cast.drive(table, step)
            before = solver.touches
            with riding(table, solver.built.guided if solver.built else ()):
                step_with_platformers(table, solver, step)
            move(table, step, solver.locks, kernels)
            catch_up(solver, before, step)
        cast.move(table, dt)
        _meet_edges(table, camera, frame_table, solver, kernels)
        kill_resting(table, dt)
        # Last, so that a child is with its parent even on the tick that it wraps or is stopped.
        catch_up(solver, earlier, dt)
        follow_parents(table)


def _meet_edges(
    table: Table, camera: Camera, frame_table: FrameTable, solver: Solver, kernels: Kernels
) -> None:
    if table.select(Attached, Offscreen).count:
        follow_parents(table)  # or a child would be judged where it was a step ago
    apply_edge_rules(table, camera, frame_table, solver.locks, kernels)
