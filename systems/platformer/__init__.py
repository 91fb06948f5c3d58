"""The `Platformer` controller: `steering` before the bodies' step, and `footing` after it."""

from tickwork.components import Body, Killed, Platformer, Position
from tickwork.ecs.table import Table
from tickwork.physics.solver import STILL, Solver
from tickwork.systems.platformer.footing import find_footing
from tickwork.systems.platformer.steering import steer
from tickwork.systems.platformer.walkers import Walkers


def step_with_platformers(table: Table, solver: Solver, dt: float) -> None:
    """Step the bodies. Call it after everything that adds to `Force`."""
    if dt <= STILL or not table.select(Platformer, Body, Position, without=(Killed,)).count:
        solver.step(dt)
        return
    simulation = solver.synced()
    walkers = Walkers(table, simulation, solver.settings, dt)
    stride = steer(walkers)
    walkers.store()
    falling = walkers.ids[walkers.own["drop_left"] > 0].tolist()
    dropping = {simulation.bodies.rigs[entity].body for entity in falling}
    simulation.one_way.dropping |= dropping
    try:
        solver.step(dt)
        walkers.load()
        find_footing(walkers, stride, solver.touches)
        walkers.store()
    finally:
        simulation.one_way.dropping -= dropping
