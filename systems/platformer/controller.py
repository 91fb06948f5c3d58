"""The `Platformer` controller: `steering` before the bodies' step, and `footing` after it."""

from tickwork.clock.time import Step
from tickwork.components import Body, Expired, Platformer, Position
from tickwork.ecs.table import Table
from tickwork.physics.solve.solver import STILL, Solver
from tickwork.plugin.rules import Run
from tickwork.systems.platformer.footing import find_footing
from tickwork.systems.platformer.steering import keep_taps, steer
from tickwork.systems.platformer.teleports import notice_teleports
from tickwork.systems.platformer.walkers import Walkers

_MOMENTS = "jumped", "on_ceiling"
"""The flags that tell of the last tick alone, in whichever of its steps they were raised."""


def control_platformers(step_bodies: Run, table: Table, solver: Solver, step: Step) -> None:
    """Steer them through a step of the bodies. It follows everything that adds to `Force`."""
    everyone, dt = table.select(Platformer), step.dt
    own = table.data(Platformer)
    if not solver.continuing:
        for flag in _MOMENTS:
            own[flag][everyone.index] = False
    if dt <= STILL:
        keep_taps(own, everyone.rows)
    if dt <= STILL or not table.select(Platformer, Body, Position, without=(Expired,)).count:
        step_bodies()
        return
    simulation = solver.synced()
    walkers = Walkers(table, simulation, solver.settings, dt)
    earlier = {flag: walkers.own[flag].copy() for flag in _MOMENTS}
    notice_teleports(walkers)
    stride = steer(walkers)
    walkers.store()
    falling = walkers.ids[walkers.own["drop_left"] > 0].tolist()
    dropping = {simulation.bodies.rigs[entity].body for entity in falling}
    simulation.one_way.dropping |= dropping
    try:
        step_bodies()
        walkers.load()
        find_footing(walkers, stride, solver.touches)
        for flag, raised in earlier.items():
            walkers.own[flag] |= raised
        walkers.store()
    finally:
        simulation.one_way.dropping -= dropping
