"""Everything that pushes a body besides gravity and contacts, summed in bulk."""

from typing import Any

import numpy as np
import pymunk
from numpy.typing import NDArray

from tickwork.components import Force
from tickwork.core.arrays import Floats
from tickwork.core.errors import BadValue
from tickwork.ecs.table import Table
from tickwork.physics import native
from tickwork.physics.solve.batch import SPIN, VX, VY
from tickwork.physics.solve.bodies import Bodies
from tickwork.physics.solve.plan import FEW

_LARGEST = 1e24


class Forces:
    """One tick's forces. pymunk forgets them after each substep, so `apply` repeats them.

    They are real forces and not a change of velocity, which pymunk would move the body by before
    friction or the floor could resist.
    """

    def __init__(self, bodies: Bodies, few: dict[int, list[float]], all_: Floats | None = None):
        """Takes the x, y and torque of a few entities, or else of every slot."""
        self._bodies, self._all = bodies, all_
        self._few = [(bodies.rigid_bodies[e].body, few[e][:2], few[e][2]) for e in sorted(few)]
        if all_ is not None:
            bodies.wake_all()

    def apply(self) -> None:
        """Call before each substep."""
        for body, force, torque in self._few:
            native.load(body, force, torque)
        if self._all is not None:
            self._bodies.set_forces(self._all)


def gather(table: Table, bodies: Bodies, space: pymunk.Space, dt: float) -> Forces | None:
    """Take this tick's `Force` columns, and add gravity scales and damping. None if all is 0."""
    plan = bodies.plan
    if not plan.tuned and (asked := plan.read_forces()) == bytes(len(asked)):
        return None
    written = table.pool.column(Force).floats[plan.driven_rows]
    if len(written) <= FEW and not plan.tuned and (few := _few(bodies, written)) is not None:
        return Forces(bodies, few)
    loads, state = np.array(written), bodies.state.take(plan.driven)
    if not np.abs(loads).max() < _LARGEST:
        at, field = (each[0] for each in (~(np.abs(loads) < _LARGEST)).nonzero())
        name = Force._members[field].name
        raise BadValue(f"entity {state['entity'][at]}: Force.{name} is {loads[at, field]}")
    if plan.tuned:
        own = _own(state, space, dt)
        if len(asleep := bodies.still_asleep()):
            own *= ~np.isin(state["entity"], asleep)[:, None]
        loads += own
    loads *= state["free"][:, VX:]
    acting = np.flatnonzero(loads.any(axis=1))
    if not bodies.is_many(acting):
        entities = state["entity"][acting].tolist()
        return Forces(bodies, dict(zip(entities, loads[acting].tolist(), strict=True)))
    everyone = np.zeros((len(bodies.state), 3))
    everyone[plan.driven[acting]] = loads[acting]
    return Forces(bodies, {}, everyone)


def _few(bodies: Bodies, written: Floats) -> dict[int, list[float]] | None:
    """The loads that act, by entity. None if one is out of range."""
    few = {}
    for slot, (x, y, torque) in zip(bodies.plan.driven.tolist(), written.tolist(), strict=True):
        if not abs(x) + abs(y) + abs(torque) < _LARGEST:
            return None
        free = bodies.rigid_bodies[entity := bodies.entities[slot]].free
        if any(load := [x * free[VX], y * free[VY], torque * free[SPIN]]):
            few[entity] = load
    return few


def _own(state: NDArray[Any], space: pymunk.Space, dt: float) -> Floats:
    """The forces that stand for each body's gravity scale and damping."""
    speeds = state["motion"][:, [VX, VY, SPIN]]
    inertia = np.stack([state["mass"], state["mass"], state["moment"]], axis=1)
    # Over one tick this leaves exp(-damping * dt) of the speed, however strong the damping.
    loads: Floats = inertia * speeds * np.expm1(-state["damping"][:, [0, 0, 1]] * dt) / dt
    # Any force keeps a body awake, so one that is as good as still is let be.
    energy = (inertia * speeds**2).sum(axis=1)
    loads[energy < state["mass"] * space.idle_speed_threshold**2] = 0
    loads[:, :2] += np.outer(state["mass"] * (state["gravity_scale"] - 1), space.gravity)
    return loads
