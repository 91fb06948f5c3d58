"""Pulling bodies towards points."""

import math

import numpy as np

from tickwork.components import Attractor, Body, Force, Inertia, Position, Velocity
from tickwork.ecs.world import World
from tickwork.physics.physics import Physics
from tickwork.systems.fields.figures import centres


def attract(world: World, physics: Physics, dt: float, usual: float) -> None:
    """Accelerate each body in an attractor's reach, other than the attractor's own."""
    with world.columns(Position, Velocity, Force, Inertia, Body) as (p, v, force, inertia):
        speed = v.x + 1j * v.y
        # Where it will be, on average, when the substeps push it. Otherwise orbits would widen.
        centre = centres(p, inertia) + speed * dt * (1 + 1 / physics.substeps) / 2
        for entity, field, place in world.query(Attractor, Position):
            if not (field.strength or field.drag):
                continue
            away = centre - complex(place.x, place.y)
            inside = (abs(away) < field.radius) & (p.entity != entity)
            if field.spread < 360:
                bearing = np.angle(away * np.exp(-1j * math.radians(place.angle)), deg=True)
                inside &= abs(bearing) <= field.spread / 2
            at = inside.nonzero()[0]
            distance = abs(away[at])
            pull = field.strength * (1 - distance / field.radius) ** field.falloff
            # It eases off over a usual step's travel, so that a body can rest at the middle.
            pull /= np.maximum(distance, max(field.strength * usual**2, 1e-9))
            push = speed[at] * math.expm1(-field.drag * dt) / dt - away[at] * pull
            force.x[at] += inertia.mass[at] * push.real
            force.y[at] += inertia.mass[at] * push.imag
