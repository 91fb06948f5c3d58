"""A game's rooms, and the ways between them."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

import numpy as np

from tickwork.app.rooms.room import Room
from tickwork.components import (
    Actor,
    AnimationEnded,
    Arrived,
    Attached,
    Chosen,
    Clicked,
    CutsceneEnded,
    Dismissed,
    Fade,
    FadeEnded,
    Global,
    Hovered,
    Position,
    RoomEntered,
    RoomLeft,
    Walk,
)
from tickwork.core import checks
from tickwork.core.errors import BadValue, NotFound, Refused, suggest
from tickwork.ecs.markers import Killed
from tickwork.ecs.resources import Resources
from tickwork.ecs.room_names import RoomNames
from tickwork.ecs.selection import Archetype
from tickwork.ecs.table import Table
from tickwork.physics.joints.connected import assembly
from tickwork.render.camera import cut, followed
from tickwork.state import parts
from tickwork.state.room_resources import RoomResources
from tickwork.systems.attachments.following import with_children
from tickwork.systems.camera.tracking import awaited, cut_if_teleported

FIRST = "main"


class Rooms:
    """The rooms by name, and the stack of those that are drawn. Only the top one ticks."""

    def __init__(self, make: Callable[[str], Room], resources: Resources) -> None:
        self.all: dict[str, Room] = {}
        self.shown: list[Room] = []
        """The current room, after those that it is laid over. It is changed in place."""
        self.planned: list[str] = []
        """What `stack` will be once the changes asked for in this tick are made."""
        self.selected = 0
        """The entity that had `Selected` when that was last settled, so any other is newer."""
        self.removed: list[str] = []
        """The rooms that `build` made and the game has removed, which a load must not put back."""
        self.building = True
        """Whether the first tick, and any load, is still to come."""
        self.names = RoomNames()
        self.per_room = RoomResources()
        self._built: set[str] = set()
        self._shelved: dict[str, Room] = {}
        """Rooms that are gone, but whose hooks and objects a restart or a rewind may need."""
        self._make, self._resources = make, resources
        self._homes: list[tuple[Room, Archetype]] = []
        """Where a `Global` entity can be, so that no other room is searched on each tick."""
        self._kinds = 0
        self._stand([self.get(FIRST).name])
        self.current.world.visited = True
        self.current.table.pool.column(Position).on_teleport.append(self._teleported)

    @property
    def stack(self) -> list[str]:
        """The names of `shown`."""
        return [room.name for room in self.shown]

    def get(self, name: str) -> Room:
        """The room of this name, which is made if it is new."""
        if checks.text("a room's name", name) not in self.all:
            room = self._shelved.pop(name) if name in self._shelved else self._make(name)
            self.all[name] = room
            room.table.closed = None
            self.per_room.put(room.resources)
            room.camera._awaited = partial(awaited, room.table, room.camera)
            if self.building:
                self._built.add(name)
            if name in self.removed:
                self.removed.remove(name)
            self.names.due = True
        return self.all[name]

    def find(self, name: str) -> Room:
        """A room that exists."""
        if checks.text("a room's name", name) not in self.all:
            raise NotFound(f"game.room has made no room {name!r}{suggest(name, self.all)}")
        return self.all[name]

    def blank(self) -> Room:
        """A room that is not the game's."""
        return self._make("")

    def arrange(self, names: Collection[str], stack: list[str]) -> None:
        """Have exactly these rooms, and stand in these."""
        self.building = False
        for name in self.all.keys() - names:
            self._drop(name)
        self.all = {name: self.get(name) for name in names}
        self._stand(stack)

    def plan_enter(self, name: str) -> Callable[[], None]:
        """Check a change of room, and return what makes it. A new room is made only then."""
        return self._plan([checks.text("a room's name", name)])

    def plan_push(self, name: str) -> Callable[[], None]:
        """The same, for laying a room over the current one."""
        if checks.text("a room's name", name) in self.planned:
            raise Refused(f"room {name!r} cannot be pushed, because it is already open")
        return self._plan([*self.planned, name])

    def plan_pop(self) -> Callable[[], None]:
        """The same, for taking a pushed room away."""
        if len(self.planned) == 1:
            raise Refused(f"there is no pushed room to pop; the game is in {self.planned[0]!r}")
        return self._plan(self.planned[:-1])

    def plan_move(self, entity: int, name: str) -> Callable[[], None]:
        """The same, for moving an entity and whatever is attached or jointed to it."""
        checks.text("a room's name", name)
        source = self._holding(entity)
        if source is None:
            raise NotFound(f"entity {entity} cannot be moved, because it is not alive")
        if _has_parent(source.table, entity) and source.name != name:
            parent = source.table.fetch(entity, Attached).parent
            raise BadValue(f"entity {entity} is attached to {parent}; move that instead")
        if Global in source.table.archetype_of(entity).types and name != self.planned[-1]:
            raise BadValue(f"entity {entity} is Global, so it stays in the current room")

        def move() -> None:
            source = self._holding(entity)
            # It may have been killed or attached since.
            if source and source.name != name and not _has_parent(source.table, entity):
                if (walk := source.table.find(entity, Walk)) and walk.planned:
                    source.table.remove(entity, (Walk,))  # its goal is in the room that it leaves
                family, room = _family(source.table, [entity]), self._reach(name)
                if followed(room.camera) in family:
                    cut(room.camera)  # not a glide from where it last left
                self._forget_pointer(source, family)
                source.table.hand_over(family, room.table)
                _forward(source, room, set(family))

        return move

    def plan_remove(self, name: str) -> Callable[[], None]:
        """The same, for freeing a room."""
        if checks.text("a room's name", name) in self.planned:
            raise Refused(f"room {name!r} cannot be removed, because it is open; leave it first")
        self.find(name)

        def remove() -> None:
            if name in self.all and name not in self.stack:
                self.gather()
                self._drop(name)
                if name in self._built:
                    self.removed = sorted([*self.removed, name])

        return remove

    def gather(self) -> None:
        """Bring every `Global` entity to the current room, with what belongs to it."""
        if (kinds := self.current.table.pool.kinds_made) != self._kinds:
            self._kinds = kinds
            self._homes = [
                (room, archetype)
                for _, room in sorted(self.all.items())
                for archetype in room.table.archetypes.values()
                if Global in archetype.types and Killed not in archetype.types
            ]
        for room, archetype in self._homes:
            if archetype.count and room is not self.current:
                table = room.table
                roots = [e for e in table.select(Global).ids.tolist() if not _has_parent(table, e)]
                if roots:  # a child stays with its parent, or it would die
                    table.hand_over(family := _family(table, roots), self.current.table)
                    _forward(room, self.current, set(family))

    def _drop(self, name: str) -> None:
        room = self.all.pop(name)
        room.empty()
        room.table.closed, self._homes, self._kinds = name, [], 0
        self.names.unasked.discard(name)
        if name in self._built or room.table.added_hooks or room.table.removed_hooks:
            blank = self._make(name)
            for own, new in (room.parts, blank.parts), (room.hints, blank.hints):
                parts.apply(own, {key: part.read() for key, part in new.items()})
            self._shelved[name] = room

    def _teleported(self, rows: Sequence[int]) -> None:
        for room in self.shown:
            cut_if_teleported(room.table, room.camera, rows)

    def _holding(self, entity: int) -> Room | None:
        return next((room for room in self.all.values() if room.table.alive(entity)), None)

    def _plan(self, stack: list[str]) -> Callable[[], None]:
        self.planned = stack
        return lambda: self._go(stack)

    def _go(self, stack: list[str]) -> None:
        before, left = self.stack, self.current
        self._stand(stack)
        room = self.current
        self.gather()
        if left is not room:
            _forward(left, room, set())
        for name in reversed(before):
            if name not in stack:
                self._forget_pointer(self.all[name])
                room.events.emit(RoomLeft(name))
        if room.name not in before:
            room.events.emit(RoomEntered(room.name, before[-1], not room.world.visited))
            cut(room.camera)
        room.world.visited = True

    def _forget_pointer(self, room: Room, of: Collection[int] | None = None) -> None:
        """Drop unread clicks and hovers that would be stale: all, or those `of` some entities."""
        for cls in Clicked, Hovered:
            for event in room.events.pending.pop(cls, ()):
                if of is not None and event.entity not in of:
                    room.events.emit(event)
                elif cls is Hovered and (home := self._holding(event.entity)):  # noqa: SIM102
                    if actor := home.table.find(event.entity, Actor):
                        actor.hovered = False  # so that it is told again if still pointed at

    def _reach(self, name: str) -> Room:
        """A room that the game or an entity is going to."""
        if name not in self.all:
            self.names.unasked.add(name)
        return self.get(name)

    def _stand(self, stack: list[str]) -> None:
        self.shown[:] = map(self._reach, stack)
        self.current, self.planned = self.shown[-1], list(stack)
        self._resources.update(self.current.resources)


def _has_parent(table: Table, entity: int) -> bool:
    link = table.find(entity, Attached)
    return link is not None and table.alive(link.parent)


def _family(table: Table, entities: list[int]) -> list[int]:
    """Entities and what is jointed to them, with their children, and theirs, and their fades."""
    family: list[int] = []
    for entity in entities:
        whole = with_children(table, assembly(table, entity))
        links = filter(None, (table.find(each, Attached) for each in whole))
        held = any(table.alive(link.parent) for link in links if link.parent not in whole)
        family += with_children(table, [entity]) if held else whole
    if (fades := table.select(Fade)).count:
        family += fades.ids[np.isin(table.data(Fade)["subject"][fades.ordered], family)].tolist()
    return sorted(set(family))


def _forward(source: Room, room: Room, family: set[int]) -> None:
    """Pass on the unread endings of `Global` fades, and those of the entities that have left."""
    for cls in (AnimationEnded, FadeEnded, Arrived, Chosen, Dismissed, CutsceneEnded):
        for event in source.events.pending.pop(cls, ()):
            goes = event.entity in family or getattr(event, "is_global", False)
            (room if goes else source).events.emit(event)
