"""The rules for Selected: there is one, the player steers it and the camera tracks it."""

import math

import numpy as np

from tickwork.components import Actor, Position, Selected, Walk
from tickwork.display.camera import Camera, followed
from tickwork.ecs.checks import Point
from tickwork.ecs.table import Table
from tickwork.input.input import Input
from tickwork.systems.actors.attention import hands_busy
from tickwork.systems.actors.facing import turn
from tickwork.systems.actors.floor import Floor, Floors

_STICK = "pad_stick_left", "pad_stick_right", "pad_stick_up", "pad_stick_down"
_PAD = "pad_left", "pad_right", "pad_up", "pad_down"
_GAP = 0.01
"""Cells left between a steered actor and the wall that stops it."""


def _steered(table: Table) -> int | None:
    if not (selection := table.select(Selected, Position)).count or hands_busy(table):
        return None
    entity = int(selection.ids[-1])
    return entity if table.fetch(entity, Selected).steer else None


def walk_to_click(table: Table, keys: Input) -> None:
    """Send the selected actor to a click that is on no actor."""
    if (entity := _steered(table)) is None or not keys.pressed("mouse_left"):
        return
    if not table.data(Actor)["hovered"][table.select(Actor).rows].any():
        table.add(entity, {Walk: Walk(*keys.pointer, speed=table.fetch(entity, Selected).speed)})


def steer(table: Table, keys: Input, floors: Floors, dt: float) -> None:
    """Move the selected actor by the keys or the pad, which ends its walk."""
    if (entity := _steered(table)) is None:
        return
    selected, at = table.fetch(entity, Selected), table.fetch(entity, Position)
    way = keys.vector() or keys.vector(*_PAD) or keys.vector(*_STICK)
    if way and dt:
        if table.find(entity, Walk):
            table.remove(entity, (Walk,))
        step = way * selected.speed * dt
        at.x, at.y = _slide(floors.of(table), (at.x, at.y), (step.x, step.y))
        turn(table, table.rows_of([entity]), np.array([way.x]), np.array([way.y]))


def _slide(floor: Floor | None, start: Point, step: Point) -> Point:
    """Move across and then down, each as far as the first solid cell."""
    at = list(start)
    for axis in (0, 1):
        before = at[0], at[1]
        at[axis] += step[axis]
        if floor is None or not step[axis] or not math.isfinite(sum(at)):
            continue
        first, last = (floor.cell(floor.to_cells(each)) for each in (before, (at[0], at[1])))
        if floor.blocked[first]:
            continue  # so that it can walk out of a wall
        line = floor.blocked[:, first[1]] if axis else floor.blocked[first[0]]
        sign = 1 if step[axis] > 0 else -1
        for cell in range(first[1 - axis], last[1 - axis] + sign, sign):
            if line[cell]:
                edge = floor.origin[axis] + (cell + 0.5 - sign * (0.5 + _GAP)) * floor.size[axis]
                at[axis] = edge if (edge - before[axis]) * sign > 0 else before[axis]
                break
    return at[0], at[1]


def aim_camera(table: Table, camera: Camera) -> None:
    """Have the camera follow the selected actor, with the lag, slack and offset that it has."""
    if not (selection := table.select(Selected, Position)).count:
        return
    entity = int(selection.ids[-1])
    if table.fetch(entity, Selected).track and followed(camera) != entity:
        if old := camera._following:
            camera.follow(entity, offset=old.offset, lag=old.lag, slack=old.slack)
        else:
            camera.follow(entity)
