"""The actors' rules, in their order, with what they keep from tick to tick."""

from tickwork.clock.time import Time
from tickwork.components import Actor, Selected
from tickwork.content.frame_table import FrameTable
from tickwork.ecs.events import Events
from tickwork.ecs.resources import Resources
from tickwork.ecs.table import Table
from tickwork.input.input import Input
from tickwork.render.camera import Camera
from tickwork.systems.actors.facing import face_velocities
from tickwork.systems.actors.floor import Floors
from tickwork.systems.actors.picking import Picker
from tickwork.systems.actors.pointing import point_at_actors
from tickwork.systems.actors.selected import drive, steer, walk_to_click
from tickwork.systems.actors.walking import walk


class Cast:
    """Holds only caches: all of the state is in the components."""

    def __init__(self, resources: Resources, *, y_sort: bool) -> None:
        self._resources = resources
        self._picker = Picker(resources[FrameTable], y_sort=y_sort)
        self._floors = Floors()

    def listen(self, table: Table) -> None:
        """Act on the pointer, with everything where the player last saw it."""
        if table.select(Actor).count or table.select(Selected).count:
            find = self._resources
            point_at_actors(table, find[Events], find[Camera], find[Input], self._picker)
            walk_to_click(table, find[Input])

    def drive(self, table: Table, dt: float) -> None:
        """Before each step of the bodies: steer the selected actor, if it is one of them."""
        if dt:
            drive(table, self._resources[Input], dt)

    def move(self, table: Table, dt: float) -> None:
        """Steer, walk and turn."""
        if dt:  # a pause keeps `moving` as it was
            face_velocities(table)
        steer(table, self._resources[Input], self._floors, self._resources[Time])
        walk(table, self._resources[Events], self._floors, dt)
