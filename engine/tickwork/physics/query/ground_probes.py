"""Ground probes for the platformer controller: where the ground is, and its velocity."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pymunk import Vec2d

from tickwork.core.checks import Point
from tickwork.ecs.pool import Ids
from tickwork.physics.solve.batch import SPIN, VX, VY, X, Y
from tickwork.physics.solve.simulation import Simulation
from tickwork.physics.static.seams import faces_out
from tickwork.physics.sweeps import SweepHit, sweep

MARGIN = 1.0
"""Pixels added to each end of a search."""
_SHEER = 0.9
"""The sideways part of a normal from which a wall's overlap can be undone sideways."""


class GroundHit(NamedTuple):
    """Where a body can stand."""

    place: Point
    ground: int
    point: Point
    normal: Point


class BodyLookup:
    """The bodies as they now are, by entity. Anything that has no rigid body is fixed ground."""

    def __init__(self, simulation: Simulation) -> None:
        self._state = simulation.bodies.state
        self._order = self._state["entity"].argsort()
        self._ids = self._state["entity"][self._order]

    def fields(self, entities: Ids, *names: str) -> list[NDArray[Any]]:
        """Some fields of each entity's record, or zeros."""
        at = self._ids.searchsorted(entities)
        slots = self._order.take(at, mode="clip")
        absent = self._ids.take(at, mode="clip") != entities
        found = [self._state[name][slots] for name in names]
        for values in found:
            values[absent] = 0
        return found


def surface_velocity(motion: Any, x: Any, y: Any) -> tuple[Any, Any]:
    """How fast a body with some motion moves at a world point. Each is a number or an array."""
    return motion[VX] - motion[SPIN] * (y - motion[Y]), motion[VY] + motion[SPIN] * (x - motion[X])


def snap_to_ground(
    simulation: Simulation,
    entity: int,
    place: Point,
    *,
    above: float,
    below: float,
    into_wall: float,
    upright: float,
) -> GroundHit | None:
    """Find ground from `above` pixels over a place to `below` under it. The caller must go there.

    `into_wall` is the most that the body may be inside a wall, to the right or, if negative, left.
    `upright` is the cosine of the steepest slope that is ground.
    """
    sink = simulation.space.collision_slop / 2  # or the next step would find no touch
    start, lean = Vec2d(place[0], place[1] - above), 0.0
    if into_wall:  # from inside a wall, the ground would seem to be buried
        side = 1 if into_wall > 0 else -1
        path = Vec2d(into_wall + side * 2 * sink, 0)
        outside = Vec2d(place[0], place[1] - MARGIN) - path
        if wall := _first_surface(simulation, entity, outside, path, _SHEER):
            start -= path * (1 - wall[1].fraction) + Vec2d(side * sink, 0)
            lean = side * 1.5 * sink
    found = _first_surface(simulation, entity, start, Vec2d(0, above + below), upright)
    if found is None:
        return None
    # This cancels the shove with which the next step would undo an overlap that is now gone.
    body = simulation.bodies.rigid_bodies[entity].body
    body.update_position(body, 0)
    ground, hit = found
    there = start.x + lean, start.y + (above + below) * hit.fraction + sink
    return GroundHit(there, ground, hit.point, hit.normal)


def ground_under(
    simulation: Simulation, entity: int, place: Point, reach: float, upright: float
) -> GroundHit | None:
    """What a body would stand on just where the game has put it. `reach` is its own, in pixels."""
    (x, y), reach = place, reach + 2 * MARGIN
    simulation.ground.cover(np.array([[x - reach, y - reach, x + reach, y + reach]]))
    simulation.bodies.reindex()
    found = _first_surface(simulation, entity, Vec2d(x, y - MARGIN), Vec2d(0, 2 * MARGIN), upright)
    return found and GroundHit(place, found[0], found[1].point, found[1].normal)


def _first_surface(
    simulation: Simulation, entity: int, start: Vec2d, path: Vec2d, facing: float
) -> tuple[int, SweepHit] | None:
    """The first thing, and its owner, that would stop a body moved along `path` from `start`.

    `facing` is the cosine of the most that a surface may be turned away from the path.
    """
    rigid, space = simulation.bodies.rigid_bodies[entity], simulation.space
    if rigid.spec.sensor:
        return None
    angle, back = float(np.degrees(rigid.body.angle)), -path.normalized()
    found = []
    for hit in sweep(space, rigid.spec.shape, angle, start, start + path, rigid.shapes[0].filter):
        other, normal = hit.shape, hit.normal
        if (
            hit.fraction > 0
            and normal.dot(back) >= facing
            and other.body is not None
            and other.body is not rigid.body
            and not other.sensor
            and simulation.one_way.blocks(other, rigid.body, normal.y)
            and faces_out(space, other, hit.point, normal, rigid.shapes[0].filter)
            and (owner := simulation.owner(other.body))
        ):
            found.append((owner, hit))
    return min(found, key=lambda f: (f[1].fraction, f[0], *f[1].normal, *f[1].point), default=None)
