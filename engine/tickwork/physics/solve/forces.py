"""Everything that pushes a body besides gravity and contacts, summed in bulk."""

from typing import Any

import numpy as np
import pymunk
from numpy.typing import NDArray

from tickwork.components import Force
from tickwork.core.arrays import Floats
from tickwork.core.errors import BadValue
from tickwork.ecs.table import Table
from tickwork.physics.solve.batch import SPIN, VX, VY
from tickwork.physics.solve.bodies import Bodies

_LARGEST = 1e24


class Forces:
    """One tick's forces. pymunk forgets them after each substep, so `apply` repeats them.

    They are real forces and not a change of velocity, which pymunk would move the body by before
    friction or the floor could resist.
    """

    def __init__(self, bodies: Bodies, slots: NDArray[np.intp], loads: Floats) -> None:
        self._bodies = bodies
        self._few: list[tuple[pymunk.Body, list[float]]] = []
        self._all: Floats | None = None
        if bodies.is_many(slots):
            bodies.wake_all()
            self._all = np.zeros((len(bodies.state), 3))
            self._all[slots] = loads
        else:
            entities = bodies.state["entity"][slots].tolist()
            self._few = [
                (bodies.rigs[e].body, load)
                for e, load in sorted(zip(entities, loads.tolist(), strict=True))
            ]

    def apply(self) -> None:
        """Call before each substep."""
        for body, (x, y, torque) in self._few:
            body.force, body.torque = (x, y), torque
        if self._all is not None:
            handles = self._bodies.batch.bodies()[0]
            ours, slots = self._bodies.plan.find(handles)
            loads = np.zeros((len(handles), 3))
            loads[ours] = self._all[slots]
            self._bodies.batch.set_forces(loads)


def gather(table: Table, bodies: Bodies, space: pymunk.Space, dt: float) -> Forces | None:
    """Take this tick's `Force` columns, and add gravity scales and damping. None if all is 0."""
    plan = bodies.plan
    written = table.pool.column(Force).floats[plan.driven_rows]
    if not (plan.tuned or written.any()):
        return None
    loads, state = np.array(written), bodies.state[plan.driven]
    if not np.abs(loads).max() < _LARGEST:
        at, column = (each[0] for each in (~(np.abs(loads) < _LARGEST)).nonzero())
        name = Force._members[column].name
        raise BadValue(f"entity {state['entity'][at]}: Force.{name} is {loads[at, column]}")
    if plan.tuned:
        loads += _own(state, space, dt) * ~np.isin(state["entity"], bodies.still_asleep())[:, None]
    loads *= state["free"][:, VX:]
    acting = loads.any(axis=1)
    return Forces(bodies, plan.driven[acting], loads[acting]) if acting.any() else None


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
