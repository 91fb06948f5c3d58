"""The rules for Chase."""

import math
from functools import partial
from operator import attrgetter

import numpy as np

from tickwork.clock.time import Step
from tickwork.components import (
    Attached,
    AxisLock,
    Body,
    Chase,
    Expired,
    Force,
    Inertia,
    Position,
    Velocity,
    Walk,
)
from tickwork.components.attachments.hierarchy import hierarchy
from tickwork.core.arrays import Floats
from tickwork.core.errors import BadValue
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table
from tickwork.kernels import Kernels
from tickwork.navigation.filters import bodies_of
from tickwork.navigation.floor import Floor
from tickwork.navigation.grid import Mask
from tickwork.navigation.navigation import Navigation
from tickwork.navigation.sliding import LONGEST, lengths
from tickwork.physics.solve.solver import Solver
from tickwork.systems.actors.facing import turn
from tickwork.systems.navigation.extents import Extents, turn_boxes
from tickwork.systems.navigation.steering import Crowd, Steering

_LED = Walk, Attached, Expired
"""What moves a chaser instead, or stops it, for as long as it has one."""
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


def chase(
    table: Table, navigation: Navigation, solver: Solver, step: Step, kernels: Kernels
) -> None:
    """Move the chasers that are not bodies."""
    if solver.led.early and not table.within(table.select(Chase), solver.led.rows).any():
        return
    if not step.dt or not (found := _crowd(table, navigation, solver, step.dt, bodies=False)):
        return
    rows, own, crowd, steps = found
    start = crowd.at
    for _ in range(steps):
        move, heading = table.cache(Steering).step(crowd, kernels.compiled)
        crowd = crowd._replace(at=crowd.at + move)
    # One that only shuffles in a queue is standing, and faces the way that it is waiting to go.
    going = lengths(crowd.at - start) > crowd.stride * (steps / 8)
    due = solver.led.due(rows[own])
    positions, rows = table.data(Position), rows[own][due]
    positions["x"][rows], positions["y"][rows] = crowd.at[:, own][:, due]
    turn(table, rows, *(heading * going)[:, own][:, due])


def drive_chasers(
    table: Table, navigation: Navigation, solver: Solver, step: Step, kernels: Kernels
) -> None:
    """Bring the chasers that are bodies to the velocity that they need for the coming step."""
    rows = table.select(Chase, Position, Body, Velocity, without=_LED).ordered
    if not step.dt or not len(rows):
        return
    wanted, bodies = np.zeros((2, len(rows))), bodies_of(table, rows)
    if found := _crowd(table, navigation, solver, step.dt, bodies=True):
        everyone, own, crowd, steps = found
        chased = np.isin(rows, everyone[own])
        boxes = table.cache(Extents).of(rows, bodies)
        _square_up(table, rows[chased & (boxes[4] > boxes[0])], step.dt)
        steer = partial(table.cache(_BodySteering).step, compiled=kernels.compiled)
        start, first = crowd.at, steer(crowd)[0]
        move, squared, going = first, np.maximum((first * first).sum(axis=0), 1e-18), np.ones(1)
        for _ in range(steps - 1):  # how many such moves its way goes on in that direction
            crowd = crowd._replace(at=crowd.at + move)
            move = steer(crowd)[0]
            going = np.maximum(going, ((crowd.at + move - start) * first).sum(axis=0) / squared)
        ahead = _look_ahead(table.data(Chase)["speed"][everyone], step.dt)
        wanted[:, chased] = (first * (going / ahead))[:, own]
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


def _crowd(
    table: Table, navigation: Navigation, solver: Solver, dt: float, *, bodies: bool
) -> tuple[Rows, Mask | slice, Crowd, int] | None:
    """The chasers of one kind that have a target, with those of the other kind that are near.

    It gives their rows, which of them are of that kind, the crowd, and the steps that a tick needs.
    """
    rows = table.select(Chase, Position, without=_LED).ordered
    pushed = table.select(Chase, Body, Velocity)
    driven = table.within(pushed, rows) if pushed.count else np.zeros(len(rows), np.bool_)
    if not (driven == bodies).any():
        return None
    chases = table.data(Chase).take(rows)
    ids = chases["target"]
    if (ids == ids[0]).all():
        ids, which = ids[:1], np.zeros(len(rows), np.intp)
    else:
        ids, which = np.unique(ids, return_inverse=True)
    targets = table.rows_of(ids.tolist())
    present = table.within(table.select(Position), targets)
    if not present.all():
        chased, targets = present.take(which), targets[present]
        rows, driven, chases = rows[chased], driven[chased], chases[chased]
        which = (present.cumsum() - 1).take(which[chased])
    if not (own := driven == bodies).any():
        return None
    at, half = _points(table, rows, table.data(Position).take(rows)), None
    stride = chases["speed"] * (_look_ahead(chases["speed"], dt) if bodies else dt)
    spacing = chases["spacing"].copy()
    if driven.any():
        boxes = table.cache(Extents).of(rows[driven], bodies_of(table, rows[driven]))
        turn_boxes(boxes, table.data(Position)["angle"][rows[driven]])
        half = np.full(at.shape, np.nan)
        half[:, driven] = boxes[:2]
        at[:, driven] += boxes[2:4]
        spacing[driven] = np.maximum(
            spacing[driven], _ELBOW_ROOM * boxes[4] * (spacing[driven] > 0)
        )
    if half is not None and not own.all():
        near = own | _among(at, at[:, own], spacing.max() + stride.max())
        rows, own, stride, spacing, which = (e[near] for e in (rows, own, stride, spacing, which))
        at, half = at.compress(near, axis=1), half.compress(near, axis=1)
    floors, floor = navigation._floors(rows)
    steps = max(_steps(each, float(stride[own].max())) for each in floors)
    goals = _points(table, targets, hierarchy(table).positions(targets))
    crowd = Crowd(
        at, stride / steps, spacing, goals, which, half, floors, floor, solver.tracks(rows)
    )
    return rows, slice(None) if own.all() else own, crowd, steps


def _look_ahead(speed: Floats, dt: float) -> Floats:
    """The seconds of its way by which each body steers."""
    seconds: Floats = dt + np.interp(speed, _FAST, (0, _SECONDS_TO_SPEED))
    return seconds


def _among(points: Floats, others: Floats, margin: float) -> Mask:
    """Whether each point is within a margin of the box round some others."""
    low, high = others.min(axis=1, keepdims=True), others.max(axis=1, keepdims=True)
    inside: Mask = ((points >= low - margin) & (points <= high + margin)).all(axis=0)
    return inside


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


class _BodySteering(Steering):
    """Bodies have fields of their own, so that neither kind of chaser evicts the other's."""
