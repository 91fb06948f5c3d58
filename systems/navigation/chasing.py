"""The rules for Chase."""

import math
from functools import partial
from operator import attrgetter, itemgetter
from typing import TypeVar

import numpy as np

from tickwork.clock.time import Step
from tickwork.components import (
    Attached,
    AxisLock,
    Body,
    Chase,
    Force,
    Inertia,
    Position,
    Velocity,
    Walk,
)
from tickwork.components.attachments.hierarchy import hierarchy
from tickwork.components.values.shapes import Box, Circle, Shape
from tickwork.core.arrays import Floats, grown
from tickwork.core.errors import BadValue
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table
from tickwork.kernels import Kernels
from tickwork.navigation.floor import Floor
from tickwork.navigation.navigation import Navigation
from tickwork.navigation.sliding import LONGEST, lengths
from tickwork.systems.actors.facing import turn
from tickwork.systems.navigation.steering import Crowd, Steering

_Cached = TypeVar("_Cached")
_LED = Walk, Attached
"""What moves a chaser instead, for as long as it has one."""
_FARTHEST = 1e12
_MOST_STEPS = 64
_DEGREES_A_SECOND = 900
_ELBOW_ROOM = 2.5
"""The least spacing of bodies, in radii. If they touched, they would wedge each other in doors."""
_SECONDS_TO_SPEED = 0.05
"""How soon a body reaches its speed, or 80 pixels a second if that is more."""
_FAST = 160, 300
"""The speeds over which a body comes to look that much further along its way, and brake for turns.
Otherwise one that cannot stop within a cell would swing to and fro across a door or its target."""


def chase(table: Table, navigation: Navigation, step: Step, kernels: Kernels) -> None:
    """Move the chasers that are not bodies."""
    rows = table.select(Chase, Position, without=_LED).ordered
    if (driven := table.select(Chase, Body, Velocity)).count:
        rows = rows[~table.within(driven, rows)]
    if not step.dt or not len(rows):
        return
    chased, crowd = _crowd(table, rows, step.dt)
    if not len(rows := rows[chased]):
        return
    floor, start = navigation._floor(), crowd.at
    steps = _steps(floor, float(crowd.stride.max()))
    crowd = crowd._replace(stride=crowd.stride / steps)
    for _ in range(steps):
        move, heading = _cache(table, Steering).step(floor, crowd, kernels.compiled)
        crowd = crowd._replace(at=crowd.at + move)
    positions = table.data(Position)
    positions["x"][rows], positions["y"][rows] = crowd.at
    # One that only shuffles in a queue is standing, and faces the way that it is waiting to go.
    going = lengths(crowd.at - start) > crowd.stride * (steps / 8)
    turn(table, rows, *heading * going)


def drive_chasers(table: Table, navigation: Navigation, step: Step, kernels: Kernels) -> None:
    """Bring the chasers that are bodies to the velocity that they need for the coming step."""
    rows = table.select(Chase, Position, Body, Velocity, without=_LED).ordered
    if not step.dt or not len(rows):
        return
    chased, crowd = _crowd(table, rows, step.dt)
    wanted = np.zeros((2, len(rows)))
    records = map(table.records.__getitem__, table.pool.entity[rows].tolist())
    bodies = list(map(itemgetter(Body), records))
    if chased.any():
        boxes = _cache(table, _Extents).of(rows, bodies)[:, chased]
        half, offset, reach = boxes[:2], boxes[2:4], boxes[4]
        floor = navigation._floor()
        speed = crowd.stride / step.dt
        ahead = step.dt + np.interp(speed, _FAST, (0, _SECONDS_TO_SPEED))
        stride = crowd.stride * (ahead / step.dt)
        steps = _steps(floor, float(stride.max()))
        crowd = crowd._replace(
            at=np.ascontiguousarray(crowd.at + offset),
            stride=stride / steps,
            spacing=np.maximum(crowd.spacing, _ELBOW_ROOM * reach) * (crowd.spacing > 0),
            half=half,
        )
        _square_up(table, rows[chased][reach > half[0]], step.dt)
        steer = partial(_cache(table, _BodySteering).step, floor, compiled=kernels.compiled)
        start, first = crowd.at, steer(crowd)[0]
        move, squared, going = first, np.maximum((first * first).sum(axis=0), 1e-18), np.ones(1)
        for _ in range(steps - 1):  # how many such moves its way goes on in that direction
            crowd = crowd._replace(at=crowd.at + move)
            move = steer(crowd)[0]
            going = np.maximum(going, ((crowd.at + move - start) * first).sum(axis=0) / squared)
        wanted[:, chased] = first * (going / ahead)
    velocities, forces = table.data(Velocity), table.data(Force)
    change = wanted - [velocities[axis][rows] for axis in "xy"]
    most = np.maximum(table.data(Chase)["speed"][rows], 80) * (step.dt / _SECONDS_TO_SPEED)
    mass = table.data(Inertia)["mass"][rows] * table.within(table.select(Force, Inertia), rows)
    # No wall stops a sensor, so it must take each turn exactly.
    pushed = (mass > 0) & ~np.fromiter(map(attrgetter("sensor"), bodies), np.bool_, len(rows))
    size = np.maximum(lengths(change), 1e-9)
    change *= np.where(pushed, np.minimum(most / size, 1), 1)
    # By a force, since pymunk moves a body before a wall or a fellow can resist its velocity.
    for axis, by in zip("xy", change, strict=True):
        forces[axis][rows[pushed]] += (by * mass / step.dt)[pushed]
        velocities[axis][rows[~pushed]] += by[~pushed]


def _square_up(table: Table, rows: Rows, dt: float) -> None:
    """Turn boxes and polygons back to a right angle, since askew they would wedge in doors."""
    rows = rows[table.within(table.select(Force, Inertia, without=(AxisLock,)), rows)]
    # Not by a torque, which friction can hold.
    angles, most = table.data(Position)["angle"], _DEGREES_A_SECOND * dt
    angles[rows] -= ((angles[rows] + 45) % 90 - 45).clip(-most, most)
    table.data(Velocity)["spin"][rows] = 0


def _crowd(table: Table, rows: Rows, dt: float) -> tuple[np.ndarray, Crowd]:
    """Which rows have a target in the room, and those as a crowd."""
    chases = table.data(Chase).take(rows)
    ids = chases["target"]
    if (ids == ids[0]).all():
        ids, which = ids[:1], np.zeros(len(rows), np.intp)
    else:
        ids, which = np.unique(ids, return_inverse=True)
    targets = table.rows_of(ids.tolist())
    present = table.within(table.select(Position), targets)
    chased = present.take(which)
    if not present.all():
        rows, chases, targets = rows[chased], chases[chased], targets[present]
        which = (present.cumsum() - 1).take(which[chased])
    at = _points(table, rows, table.data(Position).take(rows))
    goals = _points(table, targets, hierarchy(table).positions(targets))
    return chased, Crowd(at, chases["speed"] * dt, chases["spacing"].copy(), goals, which, None)


def _points(table: Table, rows: Rows, positions: np.ndarray) -> Floats:
    points = np.array([positions["x"], positions["y"]])
    if not np.abs(points).max(initial=0) <= _FARTHEST:
        lost = (np.abs(points) <= _FARTHEST).all(axis=0).argmin()
        raise BadValue(
            f"entity {table.pool.entity[rows[lost]]}: its Position is "
            f"{tuple(points[:, lost].tolist())}, and a Chase needs it within ±{_FARTHEST:g}"
        )
    return points


def _steps(floor: Floor | None, stride: float) -> int:
    """How many steps the longest stride needs, for none to jump a cell."""
    if floor is None:
        return 1
    (a, b), (c, d) = (floor.tiling.step_to_cells(*each) for each in ((stride, 0), (0, stride)))
    cells = math.sqrt(max(a * a + c * c, b * b + d * d))
    return min(max(math.ceil(cells / LONGEST), 1), _MOST_STEPS)


def _cache(table: Table, cls: type[_Cached]) -> _Cached:
    if cls not in table.caches:
        table.caches[cls] = cls()
    found: _Cached = table.caches[cls]
    return found


class _BodySteering(Steering):
    """Bodies have fields of their own, so that neither kind of chaser evicts the other's."""


class _Extents:
    """The boxes round bodies' shapes, remembered by row."""

    def __init__(self) -> None:
        self._marks, self._boxes = np.zeros(0, np.uintp), np.zeros((0, 5))
        self._shapes: dict[int, Shape | None] = {}
        """Holding them keeps their `id` from being used again."""

    def of(self, rows: Rows, bodies: list[Body]) -> Floats:
        """Half the width and height, the middle's offset and the radius, as five rows."""
        shapes = list(map(attrgetter("shape"), bodies))
        marks = np.fromiter(map(id, shapes), np.uintp, len(rows))
        self._marks, self._boxes = (grown(e, rows.max() + 1) for e in (self._marks, self._boxes))
        for at in (marks != self._marks[rows]).nonzero()[0].tolist():
            row = int(rows[at])
            self._shapes[row], self._marks[row] = shapes[at], marks[at]
            self._boxes[row] = _box(shapes[at])
        return self._boxes.take(rows, axis=0).T


def _box(shape: Shape | None) -> tuple[float, ...]:
    if shape is None:  # until its first step takes one from its sprite
        return 0, 0, 0, 0, 0
    if isinstance(shape, Circle):
        return shape.r, shape.r, *shape.offset, shape.r
    if isinstance(shape, Box):
        return shape.w / 2, shape.h / 2, *shape.offset, math.hypot(shape.w, shape.h) / 2
    low, high = np.min(shape.points, axis=0), np.max(shape.points, axis=0)
    middle = (high + low) / 2
    reach = max(math.dist(middle, point) for point in shape.points)
    return *(high - low) / 2, *middle + shape.offset, reach
