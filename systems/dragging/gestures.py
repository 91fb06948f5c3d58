"""The rule for Draggable: telling presses, clicks, drags and drops apart."""

import math
from dataclasses import dataclass

import numpy as np

from tickwork.components import Actor, Clicked, Draggable, Dragged, DropTarget, Position
from tickwork.components.attachments.descendants import with_children
from tickwork.components.graphics.groups import in_overlay
from tickwork.core.checks import Point
from tickwork.ecs.events import Events
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table
from tickwork.input.bindings import as_built
from tickwork.input.input import Input
from tickwork.render.camera import Camera
from tickwork.systems.actors.blocking import input_blocked
from tickwork.systems.actors.picking import Picker
from tickwork.systems.dragging import carrying, choosing, widgets
from tickwork.systems.ui.directions import Way
from tickwork.systems.ui.keys import ACCEPT
from tickwork.systems.ui.screen import has_dialog

_BUTTON = "mouse_left"
_CANCEL = as_built("escape", "pad_b")
"""Not the right button, with which a game may turn what is being dragged."""


def drag_entities(
    picker: Picker, table: Table, events: Events, camera: Camera, keys: Input
) -> None:
    """Go on with the drag that there is, or else keep `Draggable.hovered` and begin one."""
    gesture = _Gesture(picker, table, events, camera, keys)
    for entity in table.select(Dragged).ids.tolist():
        gesture.go_on(entity)
    if not table.select(Dragged).count:
        gesture.begin()
    carrying.kill_idle_joints(table)


@dataclass
class _Gesture:
    """One tick's part of a gesture. All that lasts longer is in the components."""

    picker: Picker
    table: Table
    events: Events
    camera: Camera
    keys: Input

    def begin(self) -> None:
        table, keys = self.table, self.keys
        rows, data = table.select(Draggable, Position).ordered, table.data(Draggable)
        usable = rows[:0] if _blocked(table) else rows[data["enabled"][rows]]
        entity, chosen = self._first(usable[data["pressed"][usable]]), False
        if entity is None:
            entity = self._choose(usable[data["focusable"][usable]])
            chosen = entity is not None
        if entity is None and len(usable):
            entity = self._under_pointer(usable)
        here = table.pool.entity[rows] == (entity or 0)
        data["hovered"][rows], data["chosen"][rows] = here, here & chosen
        data["pressed"][rows] &= here
        if entity is None:
            return
        own: Draggable = table.fetch(entity, Draggable)
        if chosen:
            own.pointer = keys.screen_pointer
            if choosing.take(keys, *ACCEPT):
                own.grab = 0, 0
                carrying.pick_up(table, self.events, entity, by_keys=True)
                self._steer(entity, None)
            return
        # A widget's own panel has consumed the press.
        if not own.pressed and choosing.take(keys if keys.pointing else keys.raw, _BUTTON):
            own.pressed, own.pointer = True, keys.screen_pointer
            carrying.take_hold(table, entity, self._pointer_for(entity))
        if own.pressed:
            self._press(entity, own)

    def go_on(self, entity: int) -> None:
        table, keys = self.table, self.keys
        own, dragged = table.find(entity, Draggable), table.find(entity, Dragged)
        if dragged is None:  # a hook took it away
            return
        usable = own and own.enabled and table.find(entity, Position) and not _blocked(table)
        # A button that is up but was never seen to come up was lost to a load or another room.
        lost = not (dragged.by_keys or keys.raw.held(_BUTTON) or keys.raw.released(_BUTTON))
        clicked_away = dragged.by_keys and keys.pressed(_BUTTON)
        if not usable or lost or clicked_away or choosing.take(keys, *_CANCEL):
            carrying.put_down(table, self.events, entity, cancel=True)
        elif dragged.by_keys:
            self._steer(entity, choosing.take_direction(table, keys))
            if choosing.take(keys, *ACCEPT):
                carrying.put_down(table, self.events, entity)
        else:
            self._follow(entity)

    def _press(self, entity: int, own: Draggable) -> None:
        """The button went down on it, and it has not been picked up yet."""
        raw = self.keys.raw
        if not (raw.held(_BUTTON) or raw.released(_BUTTON)):
            own.pressed = False
        elif math.dist(own.pointer, raw.screen_pointer) >= own.threshold:
            carrying.pick_up(self.table, self.events, entity)
            self._follow(entity)
        elif raw.released(_BUTTON):
            own.pressed = False
            self.events.emit(Clicked(entity, "left", self._pointer_for(entity)))

    def _follow(self, entity: int) -> None:
        table, keys = self.table, self.keys
        if not (dragged := table.find(entity, Dragged)):
            return
        carrying.carry(table, entity, self._pointer_for(entity))
        dragged.target = None
        if table.select(DropTarget).count:
            targets, passed = self._targets(entity)
            skip = table.pool.entity[passed].tolist()
            widget, targets = widgets.under_pointer(table, keys, DropTarget, targets, skip)
            sprite = self.picker.pick(
                table, self.camera, keys.screen_pointer, targets, passed, roomy=True
            )
            dragged.target = sprite or widget
        if keys.raw.released(_BUTTON):
            carrying.put_down(table, self.events, entity)

    def _steer(self, entity: int, way: Way | None) -> None:
        """Keep what the keys have picked up on a target, and move it to the next in a direction."""
        table, camera = self.table, self.camera
        if not (dragged := table.find(entity, Dragged)):
            return
        targets = choosing.shown(table, self._targets(entity)[0])
        if table.rows.get(dragged.target, -1) not in targets:
            dragged.target = self._next(targets, entity, None)
        elif way:
            dragged.target = self._next(targets, dragged.target, way) or dragged.target
        if dragged.target:
            x, y = carrying.frame_of(table, dragged.target)[0]
            if not in_overlay(table, dragged.target):
                x, y = camera.to_screen(x, y)
            carrying.carry(
                table, entity, (x, y) if in_overlay(table, entity) else camera.to_world(x, y)
            )

    def _choose(self, rows: Rows) -> int | None:
        """The one that the keys are on. They give way to the mouse as soon as that is used."""
        table, keys, data = self.table, self.keys, self.table.data(Draggable)
        if not len(rows) or keys.pressed(_BUTTON):
            return None
        rows = choosing.shown(table, rows)
        still = (data["pointer"][rows] == keys.screen_pointer).all(axis=1)
        chosen = self._first(rows[data["chosen"][rows] & still])
        if len(rows) and (way := choosing.take_direction(table, keys, repeat=bool(chosen))):
            start = chosen or self._first(rows[data["hovered"][rows]])
            return self._next(rows, start, way) or start
        if chosen is None and keys.device == "pad":
            pointed = self._under_pointer(rows)
            chosen = pointed if table.rows.get(pointed or 0, -1) in rows else None
            return chosen or self._next(rows, None, None)
        return chosen

    def _next(self, rows: Rows, start: int | None, way: Way | None) -> int | None:
        return choosing.choose(self.picker, self.table, self.camera, rows, start, way)

    def _under_pointer(self, usable: Rows) -> int | None:
        """An actor in front, such as a button on a card, keeps the pointer for itself."""
        table, keys, actors = self.table, self.keys, self.table.select(Actor, Position).rows
        if not (keys.pointing or keys.raw.pointing):
            return None
        if len(actors):
            usable = np.union1d(usable, actors[table.data(Actor)["clickable"][actors]])
        entity, usable = widgets.under_pointer(table, keys, Draggable, usable)
        if keys.pointing:
            entity = self.picker.pick(table, self.camera, keys.screen_pointer, usable) or entity
        own = entity and table.find(entity, Draggable)
        return entity if own and own.enabled else None

    def _targets(self, entity: int) -> tuple[Rows, Rows]:
        """Where an entity can be dropped, and what a drop passes through."""
        table = self.table
        rows = table.select(DropTarget, Position).ordered
        carried = table.rows_of(with_children(table, [entity]))
        usable = table.data(DropTarget)["enabled"][rows] & ~np.isin(rows, carried)
        return rows[usable], carried

    def _pointer_for(self, entity: int) -> Point:
        return self.keys.screen_pointer if in_overlay(self.table, entity) else self.keys.pointer

    def _first(self, rows: Rows) -> int | None:
        return int(self.table.pool.entity[rows[0]]) if len(rows) else None


def _blocked(table: Table) -> bool:
    """A box that waits behind a dialog does not stop a drag inside that."""
    return input_blocked(table) and not has_dialog(table)
