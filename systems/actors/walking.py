"""The rule for Walk."""

import math

import numpy as np
from numpy.typing import NDArray
from pygame import Vector2

from tickwork.clock.time import Step
from tickwork.components import Arrived, Expired, Position, Route, Walk
from tickwork.core.errors import BadValue
from tickwork.ecs.events import Events
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table
from tickwork.kernels import Kernels
from tickwork.navigation.floor import Floor
from tickwork.navigation.grid import Mask
from tickwork.navigation.navigation import Navigation
from tickwork.navigation.routes import find_routes, still_clear
from tickwork.navigation.sliding import slide_point
from tickwork.physics.solve.solver import Solver
from tickwork.systems.actors.facing import turn

_SLACK = 1e-7
"""Pixels within which a corner has been reached."""
_FARTHEST = 1e12
_STOPPED = (Expired,)


def walk(
    table: Table,
    navigation: Navigation,
    solver: Solver,
    events: Events,
    time: Step,
    kernels: Kernels,
) -> None:
    """Move every walker. Only those that plan or turn a corner are handled one by one."""
    if (stopped := table.select(Route, without=(Walk,))).count:
        for entity in stopped.ids.tolist():
            table.remove(entity, (Route,))
    if not (dt := time.dt) or not (walkers := table.select(Walk, Position, without=_STOPPED)).count:
        return
    if not len(rows := walkers.ordered[solver.led.due(walkers.ordered)]):
        return
    floors, which = navigation._floors(rows)
    if (locked := solver.tracks(rows)) is not None:
        for i in np.flatnonzero(locked.any(axis=0)).tolist():
            _plan_on_track(
                table, int(table.pool.entity[rows[i]]), floors[which[i]], locked[:, i], dt
            )
            which[i] = -1
    for number, floor in enumerate(floors):
        _plan(table, rows[which == number], floor, kernels)
    rows = table.select(Walk, Route, Position, without=_STOPPED).ordered
    rows = rows[solver.led.due(rows)]
    walks, positions = table.data(Walk), table.data(Position)
    here, stride = walks["last"][rows], walks["speed"][rows] * dt
    gap = walks["corner"][rows] - here
    distance = np.sqrt((gap * gap).sum(axis=1))
    turning = distance <= stride + _SLACK
    step = gap * (stride / np.where(turning, 1, distance))[:, None]
    ids, there, ended = table.pool.entity.take(rows), here + step, []
    for i in turning.nonzero()[0].tolist():
        entity = int(ids[i])
        points = table.fetch(entity, Route).points
        (x, y), left, step[i] = here[i].tolist(), float(stride[i]), 0
        while points:
            dx, dy = points[0][0] - x, points[0][1] - y
            if (length := math.hypot(dx, dy)) > left + _SLACK:
                x, y = x + dx * left / length, y + dy * left / length
                walks["corner"][rows[i]], step[i] = points[0], (dx, dy)
                break
            if length > _SLACK:
                step[i] = dx, dy
            (x, y), left = points.pop(0), max(left - length, 0)
        else:
            ended.append(Arrived(entity, (x, y) == table.fetch(entity, Walk).planned_for))
        there[i] = x, y
    walks["last"][rows] = there
    positions["x"][rows], positions["y"][rows] = there.T
    turn(table, rows, step[:, 0], step[:, 1])
    for event in ended:
        events.emit(event)
        if table.find(event.entity, Walk):  # an earlier one's hook may have taken it
            table.remove(event.entity, (Walk, Route))


def _plan(table: Table, rows: Rows, floor: Floor | None, kernels: Kernels) -> None:
    """Find a route for each walk that is new, or has a new goal or place, or is now blocked."""
    stamp = floor.stamp if floor else 0
    w, p = table.data(Walk).take(rows), table.data(Position).take(rows)
    good = w["planned"].copy()
    for axis, name in enumerate("xy"):
        good &= (w["planned_for"][:, axis] == w[name]) & (w["last"][:, axis] == p[name])
    if table.select(Walk, without=(Route,)).count:
        good &= table.within(table.select(Route), rows)
    walks = table.data(Walk)
    if len(unsure := (good & (w["floor"] != stamp)).nonzero()[0]):
        good[unsure] = _still_good(table, floor, rows[unsure])
        walks["floor"][rows[unsure]] = stamp
    if good.all():
        return
    rows, w, p = rows[~good], w[~good], p[~good]
    ids = table.pool.entity.take(rows).tolist()
    starts, goals = np.array([p["x"], p["y"]]), np.array([w["x"], w["y"]])
    for lost in (np.abs(starts).max(axis=0) > _FARTHEST).nonzero()[0].tolist():
        raise BadValue(
            f"entity {ids[lost]}: its Position is {tuple(starts[:, lost].tolist())}, and a Walk "
            f"needs it within ±{_FARTHEST:g}"
        )
    ways = find_routes(floor, starts, goals, kernels.compiled, settle=True)
    walks["planned_for"][rows], walks["last"][rows] = goals.T, starts.T
    walks["planned"][rows], walks["floor"][rows] = True, stamp
    walks["corner"][rows] = [way.points[0] for way in ways]
    for entity, way in zip(ids, ways, strict=True):
        table.add(entity, {Route: Route(way.points)})


def _plan_on_track(table: Table, entity: int, floor: Floor | None, locked: Mask, dt: float) -> None:
    """Aim level with the goal, or at a wall that this step meets. It can go round nothing."""
    at, own = table.fetch(entity, Position), table.fetch(entity, Walk)
    here, end = (at.x, at.y), (at.x if locked[0] else own.x, at.y if locked[1] else own.y)
    step = Vector2().move_towards((end[0] - at.x, end[1] - at.y), own.speed * dt)
    stop = slide_point(floor, here, (step.x, step.y), straight=True)
    if stop != (at.x + step.x, at.y + step.y):
        end = stop
    # It is not marked as planned, so that it finds a way as soon as it is unlocked.
    own.planned, own.planned_for, own.last, own.corner = False, (own.x, own.y), here, end
    if route := table.find(entity, Route):
        route.points = [end]
    else:
        table.add(entity, {Route: Route([end])})


def _still_good(table: Table, floor: Floor | None, rows: Rows) -> NDArray[np.bool_]:
    """Whether each route reaches its goal on a floor that has changed since it was found."""
    if floor is None:
        return np.zeros(len(rows), np.bool_)
    walks, ids = table.data(Walk).take(rows), table.pool.entity.take(rows).tolist()
    routes = [
        [(x, y), *table.fetch(entity, Route).points]
        for entity, (x, y) in zip(ids, walks["last"].tolist(), strict=True)
    ]
    reaches: NDArray[np.bool_] = (
        np.array([route[-1] for route in routes]) == walks["planned_for"]
    ).all(axis=1)
    return still_clear(floor, routes) & reaches
