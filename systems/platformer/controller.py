"""The `Platformer` controller: `steering` before the bodies' step, and `footing` after it."""

from tickwork.clock.time import Step
from tickwork.components import Body, Expired, Platformer, Position
from tickwork.ecs.table import Table
from tickwork.physics.solve.solver import STILL, Solver
from tickwork.plugin.rules import Run
from tickwork.systems.platformer.footing import find_footing
from tickwork.systems.platformer.ladders import let_go
from tickwork.systems.platformer.steering import keep_taps, steer
from tickwork.systems.platformer.teleports import notice_teleports
from tickwork.systems.platformer.walkers import walkers_of


def control_platformers(step_bodies: Run, table: Table, solver: Solver, step: Step) -> None:
    """Steer them through a step of the bodies. It follows everything that adds to `Force`."""
    everyone, dt = table.select(Platformer), step.dt
    own = table.data(Platformer)
    if not solver.continuing:  # these tell of a whole tick, in whichever step they were raised
        own["jumped"][everyone.index] = own["on_ceiling"][everyone.index] = False
    if dt <= STILL:
        keep_taps(own, everyone.rows)
    if dt <= STILL or not table.select(Platformer, Body, Position, without=(Expired,)).count:
        step_bodies()
        return
    simulation = solver.synced()
    groups, dropping = walkers_of(table, simulation, solver.settings, dt), set()
    for walkers in groups:
        notice_teleports(walkers)
        steer(walkers)
        walkers.store_motion()
        for each in walkers.each((walkers.drop_left > 0) | (walkers.through & walkers.on_ladder)):
            dropping.add(simulation.bodies.rigid_bodies[each.entity].body)
    simulation.one_way.dropping |= dropping
    try:
        step_bodies()
        for walkers in groups:
            walkers.load_motion()
            find_footing(walkers, solver.touches)
            if walkers.overruled:
                let_go(walkers)
            walkers.store_motion()
            walkers.store()
    finally:
        simulation.one_way.dropping -= dropping
