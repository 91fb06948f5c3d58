"""The `Platformer` controller: `steering` before the bodies' step, and `footing` after it."""

from tickwork.components import Body, Killed, Platformer, Position
from tickwork.ecs.table import Table
from tickwork.physics.solve.solver import STILL, Solver
from tickwork.systems.platformer.footing import find_footing
from tickwork.systems.platformer.steering import keep_taps, steer
from tickwork.systems.platformer.teleports import notice_teleports
from tickwork.systems.platformer.walkers import Walkers

_MOMENTS = "jumped", "on_ceiling"
"""The flags that tell of the last tick alone, in whichever of its steps they were raised."""


def step_with_platformers(table: Table, solver: Solver, dt: float) -> None:
    """Step the bodies. Call it after everything that adds to `Force`."""
    if not (everyone := table.select(Platformer)).count:
        solver.step(dt)
        return
    own = table.data(Platformer)
    if not solver.continuing:
        for flag in _MOMENTS:
            own[flag][everyone.index] = False
    if dt <= STILL:
        keep_taps(own, everyone.rows)
    if dt <= STILL or not table.select(Platformer, Body, Position, without=(Killed,)).count:
        solver.step(dt)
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
        solver.step(dt)
        walkers.load()
        find_footing(walkers, stride, solver.touches)
        for flag, raised in earlier.items():
            walkers.own[flag] |= raised
        walkers.store()
    finally:
        simulation.one_way.dropping -= dropping
