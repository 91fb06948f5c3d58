"""What a drag does to an entity: picking it up, moving it and putting it down."""

import numpy as np
from pygame import Vector2

from tickwork.components import (
    Attached,
    AxisLock,
    Body,
    Draggable,
    Dragged,
    DragJoint,
    Dropped,
    PickedUp,
    Position,
)
from tickwork.components.attachments.hierarchy import hierarchy
from tickwork.components.graphics.groups import styles
from tickwork.core.checks import Point
from tickwork.ecs.events import Events
from tickwork.ecs.table import Table
from tickwork.systems.dragging import widgets
from tickwork.systems.ui.host import Host

_REACH = 200
"""Pixels. A body that was aimed any farther would go too fast for its joint to stop it in time."""


def frame_of(table: Table, entity: int) -> tuple[Vector2, float, float]:
    """An entity's place, its angle, and the scale that its groups give it."""
    rows = table.rows_of([entity])
    x, y, _, angle = hierarchy(table).positions(rows)[0].tolist()
    return Vector2(x, y), angle, float(styles(table, rows)["scale"][0])


def take_hold(table: Table, entity: int, point: Point) -> None:
    """Note which part of an entity is at a point of its layer."""
    place, angle, scale = frame_of(table, entity)
    table.fetch(entity, Draggable).grab = tuple((point - place).rotate(-angle) / (scale or 1))


def pick_up(table: Table, events: Events, entity: int, *, by_keys: bool = False) -> None:
    """Begin a drag."""
    at, own = table.fetch(entity, Position), table.fetch(entity, Draggable)
    start = _link(table, entity) or at
    node = widgets.laid_out(table, entity)
    dragged, z = Dragged(origin=node.offset if node else (start.x, start.y)), at.z
    focus = table.caches[Host].focus
    focus.held, focus.start = 0, (0.0, 0.0)  # a button that is dragged is not pressed
    if not _is_pulled(table, entity):
        at.z += own.lift
    dragged.by_keys, dragged.depths, own.pressed = by_keys, (z, at.z), False
    table.add(entity, {Dragged: dragged})
    events.emit(PickedUp(entity))


def carry(table: Table, entity: int, point: Point) -> None:
    """Bring the part of an entity that is held to a point of its layer."""
    place, angle, scale = frame_of(table, entity)
    grab = Vector2(table.fetch(entity, Draggable).grab) * scale
    if _is_pulled(table, entity):
        aim = (place + grab.rotate(angle)).move_towards(point, _REACH)
        for each in table.select(DragJoint).ids.tolist():
            if (joint := table.fetch(each, DragJoint)).a == entity:
                joint.b = aim.x, aim.y
                return
        table.spawn({DragJoint: DragJoint(entity, (aim.x, aim.y), anchor_a=(grab.x, grab.y))})
        return
    goal, at = point - grab.rotate(angle), table.fetch(entity, Position)
    if lock := table.find(entity, AxisLock):
        goal.update(at.x if lock.x else goal.x, at.y if lock.y else goal.y)
    if node := widgets.laid_out(table, entity):
        widgets.move_to(table, node, (goal.x, goal.y))
        return
    if not (link := _link(table, entity)):
        at.x, at.y = goal
        return
    place, angle, scale = frame_of(table, link.parent)
    if scale:
        signs = np.where(hierarchy(table).inherited_flips(table.rows_of([entity]))[0], -1, 1)
        offset = (goal - place).rotate(-angle * link.inherit_angle) / scale
        link.x, link.y = offset.x * signs[0], offset.y * signs[1]


def put_down(table: Table, events: Events, entity: int, *, cancel: bool = False) -> None:
    """End a drag. A cancelled one goes back to where it began, unless it is a body."""
    dragged: Dragged = table.fetch(entity, Dragged)
    if at := table.find(entity, Position):
        if at.z == dragged.depths[1]:  # or the game has given it another
            at.z = dragged.depths[0]
        if node := widgets.laid_out(table, entity):
            if cancel or node.parent:  # its place is the layout's
                widgets.set_offset(node, dragged.origin)
        elif cancel and not _is_pulled(table, entity):
            start = _link(table, entity) or at
            start.x, start.y = dragged.origin
    events.emit(Dropped(entity, None if cancel else dragged.target, dragged.origin))
    table.remove(entity, (Dragged,))


def kill_idle_joints(table: Table) -> None:
    """Kill each `DragJoint` whose body is no longer being pulled."""
    for each in table.select(DragJoint).ids.tolist():
        body = table.fetch(each, DragJoint).a
        if not (table.find(body, Dragged) and _is_pulled(table, body)):
            table.kill(each)


def _link(table: Table, entity: int) -> Attached | None:
    """Its `Attached`, if that is what places it."""
    link: Attached | None = table.find(entity, Attached)
    return link if link and table.find(link.parent, Position) else None


def _is_pulled(table: Table, entity: int) -> bool:
    body = table.find(entity, Body)
    return bool(body and body.mass and not table.find(entity, Attached))
