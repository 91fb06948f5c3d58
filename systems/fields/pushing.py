"""Running the force fields that a room has."""

from tickwork.clock.time import Step
from tickwork.components import Attractor, Explosion, Water, Wind
from tickwork.ecs.world import World
from tickwork.physics.physics import Physics
from tickwork.physics.solve.solver import STILL, Solver
from tickwork.systems.fields.attractor import attract
from tickwork.systems.fields.explosion import explode
from tickwork.systems.fields.water import buoy
from tickwork.systems.fields.wind import blow


def apply_fields(world: World, physics: Physics, step: Step, solver: Solver) -> None:
    """Let each kind of field push for a step, unless time stands still."""
    select, dt = solver.table.select, step.dt
    blasts, pools = select(Explosion).count, select(Water).count
    winds, attractors = select(Wind).count, select(Attractor).count
    if not (blasts or pools or winds or attractors) or dt <= STILL:
        return
    solver.synced()  # so that a body spawned in this tick has its shape and Inertia
    if blasts:
        explode(world)
    if pools:
        buoy(world, solver, dt)
    if winds:
        blow(world, dt)
    if attractors:
        attract(world, physics, dt, solver.usual)
