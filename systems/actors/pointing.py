"""The rule for hovering and clicking."""

from tickwork.components import Actor, Clicked, Hovered, Unhovered
from tickwork.components.graphics.groups import in_overlay
from tickwork.ecs.events import Events
from tickwork.ecs.table import Table
from tickwork.input.input import Input
from tickwork.render.camera import Camera
from tickwork.systems.actors.blocking import input_blocked
from tickwork.systems.actors.picking import Picker


def point_at_actors(
    picker: Picker, table: Table, events: Events, camera: Camera, keys: Input
) -> None:
    """Keep `Actor.hovered`, and emit the pointer's events."""
    if not (selection := table.select(Actor)).count:
        return
    pointer, hovered = keys.screen_pointer, table.data(Actor)["hovered"]
    rows, entity = selection.ordered, None
    if keys.pointing and not input_blocked(table):
        clickable = table.data(Actor)["clickable"][rows]
        entity = picker.pick(table, camera, pointer, rows[clickable], rows[~clickable])
    before = table.pool.entity.take(rows[hovered[rows]]).tolist()
    for other in before:
        if other != entity:
            hovered[table.rows[other]] = False
            events.emit(Unhovered(other))
    if entity is None:
        return
    if entity not in before:
        hovered[table.rows[entity]] = True
        events.emit(Hovered(entity))
    for button in ("left", "middle", "right"):
        if keys.pressed(f"mouse_{button}"):
            point = pointer if in_overlay(table, entity) else keys.pointer
            events.emit(Clicked(entity, button, point))
