"""Air that drags bodies along."""

import numpy as np

from tickwork.components import Body, Force, Inertia, Position, Velocity, Wind
from tickwork.ecs.world import World
from tickwork.systems.fields.figures import centres


def blow(world: World, dt: float) -> None:
    """Push each body whose centre is in a wind, by how far its velocity is from the wind's."""
    with world.columns(Position, Velocity, Force, Inertia, Body) as (p, v, force, inertia):
        centre, drag, carried = centres(p, inertia), np.zeros(len(p)), np.zeros(len(p), complex)
        for entity, wind in world.query(Wind):
            inside = inertia.mass > 0
            if wind.size is not None:
                if (place := world.try_get(entity, Position)) is None:
                    continue
                inside &= abs(centre.real - place.x) <= wind.size[0] / 2
                inside &= abs(centre.imag - place.y) <= wind.size[1] / 2
            drag += wind.strength * inside
            carried += wind.strength * inside * complex(wind.x, wind.y)
        at = drag.nonzero()[0]
        mass, lag = inertia.mass[at], carried[at] / drag[at] - (v.x + 1j * v.y)[at]
        # The exact catching up over a tick, so that a feather never overtakes the wind.
        push = -mass * np.expm1(-drag[at] / mass * dt) / dt * lag
        force.x[at] += push.real
        force.y[at] += push.imag
