"""The rules for Selected: there is one, the player steers it and the camera tracks it."""

import numpy as np

from tickwork.clock.time import Step, Time, parts
from tickwork.components import (
    Actor,
    AxisLock,
    Body,
    Force,
    Platformer,
    Position,
    Selected,
    Velocity,
    Walk,
)
from tickwork.components.graphics.viewpoint import followed
from tickwork.components.values.vector import Vector2
from tickwork.ecs.table import Table
from tickwork.input.input import Input
from tickwork.navigation.navigation import Navigation
from tickwork.navigation.sliding import slide_point
from tickwork.physics.solve.solver import Solver
from tickwork.render.camera import Camera
from tickwork.systems.actors.blocking import input_blocked
from tickwork.systems.actors.facing import turn

_STICK = "pad_stick_left", "pad_stick_right", "pad_stick_up", "pad_stick_down"
_PAD = "pad_left", "pad_right", "pad_up", "pad_down"
_FREE = AxisLock()


def _steered(table: Table) -> int | None:
    if not (selection := table.select(Selected, Position)).count or input_blocked(table):
        return None
    entity = int(selection.ids[-1])
    return entity if table.fetch(entity, Selected).steer else None


def walk_to_click(table: Table, keys: Input) -> None:
    """Send the selected actor to a click that is on no actor."""
    if (entity := _steered(table)) is None or not keys.pressed("mouse_left"):
        return
    if table.find(entity, Platformer):  # a Walk would take it through the air
        return
    if not table.data(Actor)["hovered"][table.select(Actor).rows].any():
        table.add(entity, {Walk: Walk(*keys.pointer, speed=table.fetch(entity, Selected).speed)})


def drive_selected(table: Table, keys: Input, step: Step) -> None:
    """Steer a selected body through the coming step, so that what is solid can stop it."""
    if not step.dt or (entity := _steered(table)) is None:
        return
    if walker := table.find(entity, Platformer):
        walker.steered = _across(keys)
    elif velocity := _driven(table, entity):
        selected, force = table.fetch(entity, Selected), table.fetch(entity, Force)
        mass = table.fetch(entity, Body).mass
        for axis, way, gait in zip("xy", _way(keys), selected.gait, strict=True):
            if way:  # by a force, since pymunk moves a body before a wall can resist its velocity
                setattr(velocity, axis, speed := getattr(velocity, axis) + gait)
                push = mass * (way * selected.speed - speed) / step.dt
                setattr(force, axis, getattr(force, axis) + push)
        selected.gait = 0, 0


def steer_selected(
    table: Table, navigation: Navigation, solver: Solver, keys: Input, step: Step, time: Time
) -> None:
    """Move the selected actor by the keys or the pad, which ends its walk."""
    if (entity := _steered(table)) is None or not step.dt:
        return
    if solver.led.early != (table.rows[entity] in solver.led.rows):
        return
    walker = table.find(entity, Platformer)
    if not (way := Vector2(_across(keys), 0) if walker else _way(keys)):
        return
    if table.find(entity, Walk):
        table.remove(entity, (Walk,))
    if walker:
        return
    if velocity := _driven(table, entity):
        table.fetch(entity, Selected).gait = velocity.x * bool(way.x), velocity.y * bool(way.y)
        velocity.x, velocity.y = 0 if way.x else velocity.x, 0 if way.y else velocity.y
    else:
        at, floor = table.fetch(entity, Position), navigation._floor()
        count = parts(time) if step.parts == 1 else 1
        stride = way * table.fetch(entity, Selected).speed * (step.dt / count)
        lock = table.find(entity, AxisLock) or _FREE
        dx, dy = 0 if lock.x else stride.x, 0 if lock.y else stride.y
        for _ in range(count):  # one long stride would take another way round a corner
            at.x, at.y = slide_point(floor, (at.x, at.y), (dx, dy), straight=lock.x or lock.y)
    turn(table, table.rows_of([entity]), np.array([way.x]), np.array([way.y]))


def _way(keys: Input) -> Vector2:
    return keys.vector() or keys.vector(*_PAD) or keys.vector(*_STICK)


def _across(keys: Input) -> float:
    """Left or right alone, so that holding up as well does not slow a run."""
    return keys.axis("left", "right") or keys.axis(*_PAD[:2]) or keys.axis(*_STICK[:2])


def _driven(table: Table, entity: int) -> Velocity | None:
    """The velocity of a body that solid things can stop."""
    body = table.find(entity, Body)
    pushed = body and body.mass and not body.sensor and table.find(entity, Force)
    return table.find(entity, Velocity) if pushed else None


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
