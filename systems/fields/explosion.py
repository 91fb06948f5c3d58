"""Blasts, which throw and spin the bodies near them."""

import numpy as np

from tickwork.components import Body, Circle, Explosion, Inertia, Lifetime, Position, Velocity
from tickwork.components.values.shapes import Shape
from tickwork.core.arrays import Floats
from tickwork.ecs.world import World
from tickwork.systems.fields.figures import Points, centres, cross, edges_of, shapes_of, turns


def explode(world: World) -> None:
    """Give each body in reach an impulse at its nearest point, and end the explosion."""
    for entity, blast, place in world.query(Explosion, Position):
        with world.columns(Position, Velocity, Inertia, Body) as (p, v, inertia):
            origin = complex(place.x, place.y)
            centre = centres(p, inertia) - origin
            near = (abs(centre) < blast.radius + inertia.reach) & (inertia.mass > 0)
            at = (near & (p.entity != entity)).nonzero()[0]
            if len(at) and blast.radius:
                places = p.x[at] + 1j * p.y[at] - origin
                point = _nearest(shapes_of(world, p.entity[at]), places, p.angle[at])
                # From inside a body it pushes through the centre, and from the very centre, up.
                way = np.where(abs(point) > 1e-9, point, centre[at])
                way = np.where(abs(way) > 1e-9, way, -1j)
                push = way / abs(way) * blast.impulse * (1 - abs(point) / blast.radius).clip(0)
                v.x[at] += push.real / inertia.mass[at]
                v.y[at] += push.imag / inertia.mass[at]
                v.spin[at] += np.degrees(cross(point - centre[at], push) / inertia.moment[at])
        world.remove(entity, Explosion)
        if not world.has(entity, Lifetime):
            world.kill(entity)


def _nearest(shapes: list[Shape], places: Points, degrees: Floats) -> Points:
    """The point of each shape that is nearest to 0, which is 0 for one that covers it."""
    owner, start, end = edges_of(shapes, degrees)
    start, end = start + places[owner], end + places[owner]
    points: Points = start + (end - start) * (-start / (end - start)).real.clip(0, 1)
    order = np.lexsort((abs(points), owner))
    points = points[order[owner.searchsorted(np.arange(len(shapes)))]]
    points[np.bincount(owner, np.angle(end * start.conj())) > np.pi] = 0
    radii = np.array([shape.r if isinstance(shape, Circle) else 0 for shape in shapes])
    middles = places + np.array([complex(*shape.offset) for shape in shapes]) * turns(degrees)
    rims = middles * (1 - radii / np.maximum(abs(middles), 1e-9)).clip(0)
    return np.where(radii > 0, rims, points)
