"""Contact points for sensors, for which pymunk gives none.

It is worked out only for a contact that a game asks for, so a crowd in a sensor costs nothing.
"""

import math

import numpy as np
import pymunk
from pymunk import Vec2d

from tickwork.components import Position
from tickwork.physics.rigid_body import RigidBody
from tickwork.physics.solve.simulation import Simulation
from tickwork.physics.solve.solver import Solver

_SEARCHES = 0, 16, 128, 1024
"""Pixels round a body in which to look for the ground that it touched, until some is found."""


def contact_point(solver: Solver, one: int, two: int) -> Vec2d:
    """A point in both; if they have parted, the larger's nearest to the smaller."""
    # As the step left it: bringing it up to date would lose the shapes of what has just been moved.
    simulation = solver.built or solver.searchable()
    rigid_bodies = simulation.bodies.rigid_bodies if simulation else {}
    small, large = sorted((one, two), key=lambda entity: (_area(rigid_bodies.get(entity)), entity))
    if simulation and (rigid := rigid_bodies.get(small)):
        shapes = (
            rigid_bodies[large].shapes
            if large in rigid_bodies
            else _ground(solver, simulation, rigid, large)
        )
        if shapes:
            return _between(simulation.space, rigid, shapes)
    position = solver.table.find(small if small in rigid_bodies else one, Position)
    return Vec2d(position.x, position.y) if position else Vec2d(0, 0)


def _area(rigid: RigidBody | None) -> float:
    """What has no rigid body is ground, and counts as the larger."""
    return sum(shape.area for shape in rigid.shapes) if rigid else math.inf


def _ground(
    solver: Solver, simulation: Simulation, rigid: RigidBody, owner: int
) -> list[pymunk.Shape]:
    """The pieces of a tilemap, a terrain or a wall that are near a body."""
    left, top, right, bottom = np.array([shape.bb for shape in rigid.shapes]).T
    for margin in _SEARCHES:
        box = left.min() - margin, top.min() - margin, right.max() + margin, bottom.max() + margin
        if not solver.table.pool.drawing:
            simulation.ground.cover(np.array([box]))
        near = simulation.space.bb_query(pymunk.BB(*box), pymunk.ShapeFilter())
        if pieces := [s for s in near if s.body and simulation.scenery.get(s.body.id) == owner]:
            return pieces
    return []


def _between(space: pymunk.Space, small: RigidBody, large: list[pymunk.Shape]) -> Vec2d:
    centre = small.cores()[0][0]
    # Every tie is broken by place, since pymunk's order is not repeatable.
    nearest = min((_into(shape, centre) for shape in large), key=lambda p: (abs(p - centre), p))
    if nearest == centre:
        return centre
    overlaps = []
    for own in small.shapes:
        for other, touch in space.shape_query(own):  # shapes_collide fails if they are apart
            if other in large:
                ends = [end for point in touch.points for end in (point.point_a, point.point_b)]
                middle = sum(ends, Vec2d(0, 0)) / len(ends)
                depth = min(point.distance for point in touch.points)
                overlaps.append((depth, _into(other, _into(own, middle))))
    return min(overlaps)[1] if overlaps else nearest


def _into(shape: pymunk.Shape, point: Vec2d) -> Vec2d:
    """The point of a shape that is nearest to a point."""
    nearest = shape.point_query(point)
    return point if nearest.distance <= 0 else nearest.point
