"""The rule for Walk."""

import math

import numpy as np

from tickwork.clock.time import Step
from tickwork.components import Arrived, Position, Route, Walk
from tickwork.core.errors import BadValue
from tickwork.ecs.events import Events
from tickwork.ecs.table import Table
from tickwork.systems.actors.facing import turn
from tickwork.systems.actors.floor import Floor, Floors
from tickwork.systems.actors.routes import find_route

_SLACK = 1e-7
"""Pixels within which a corner has been reached."""
_FARTHEST = 1e12


def walk(floors: Floors, table: Table, events: Events, time: Step) -> None:
    """Move every walker. Only those that plan or turn a corner are handled one by one."""
    if (stopped := table.select(Route, without=(Walk,))).count:
        for entity in stopped.ids.tolist():
            table.remove(entity, (Route,))
    if not (dt := time.dt) or not table.select(Walk, Position).count:
        return
    _plan(table, floors.of(table))
    rows = table.select(Walk, Route, Position).ordered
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


def _plan(table: Table, floor: Floor | None) -> None:
    """Find a route for each walk that is new, or whose goal, place or floor has changed."""
    rows, stamp = table.select(Walk, Position).ordered, floor.stamp if floor else 0
    w, p = table.data(Walk).take(rows), table.data(Position).take(rows)
    good = w["planned"] & (w["floor"] == stamp)
    for axis, name in enumerate("xy"):
        good &= (w["planned_for"][:, axis] == w[name]) & (w["last"][:, axis] == p[name])
    if table.select(Walk, without=(Route,)).count:
        good &= table.within(table.select(Route), rows)
    for entity in table.pool.entity.take(rows[~good]).tolist():
        wish, at = table.fetch(entity, Walk), table.fetch(entity, Position)
        if max(abs(at.x), abs(at.y)) > _FARTHEST:
            raise BadValue(
                f"entity {entity}: its Position is ({at.x}, {at.y}), and a Walk needs it within "
                f"±{_FARTHEST:g}"
            )
        wish.planned_for, wish.last = (wish.x, wish.y), (at.x, at.y)
        points = find_route(floor, wish.last, wish.planned_for)
        wish.planned, wish.floor, wish.corner = True, stamp, points[0]
        table.add(entity, {Route: Route(points)})
