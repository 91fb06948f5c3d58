"""A game's rooms, and the ways between them."""

from collections.abc import Callable, Collection

from tickwork.app.rooms.building import BuildingWorld
from tickwork.app.rooms.room import Room
from tickwork.components import RoomEntered, RoomLeft
from tickwork.core import checks
from tickwork.core.errors import BadValue, NotFound, Refused, suggest
from tickwork.ecs.resources import Resources
from tickwork.ecs.room_names import RoomNames
from tickwork.ecs.table import Table
from tickwork.ecs.world import World
from tickwork.plugin.hooks import Hooks, Move
from tickwork.plugin.protocols import RoomLike
from tickwork.state import parts
from tickwork.state.room_resources import RoomResources

FIRST = "main"


class Rooms:
    """The rooms by name, and the stack of those that are drawn. Only the top one ticks."""

    def __init__(self, make: Callable[[str], Room], resources: Resources) -> None:
        self.all: dict[str, Room] = {}
        self.shown: list[Room] = []
        """The current room, after those that it is laid over. It is changed in place."""
        self.planned: list[str] = []
        """What `stack` will be once the changes asked for in this tick are made."""
        self.removed: list[str] = []
        """The rooms that `build` made and the game has removed, which a load must not put back."""
        self.building = True
        """Whether the first tick, and any load, is still to come."""
        self.names = RoomNames()
        self.per_room = RoomResources()
        self.built: set[str] = set()
        """The rooms that `build` made."""
        self._shelved: dict[str, Room] = {}
        """Rooms that are gone, but whose hooks and objects a restart or a rewind may need."""
        self._new, self._resources = make, resources
        self._hooks: Hooks = resources[Hooks]
        self._equipment: list[Callable[[Room], None]] = []
        self._stand([self.get(FIRST).name])
        self.current.world.visited = True

    @property
    def stack(self) -> list[str]:
        """The names of `shown`."""
        return [room.name for room in self.shown]

    def get(self, name: str) -> Room:
        """The room of this name, which is made if it is new."""
        if checks.text("a room's name", name) not in self.all:
            room = self._unshelve(name) if name in self._shelved else self._make(name)
            self.all[name] = room
            room.table.closed = None
            self.per_room.put(room.resources)
            if self.building:
                self.built.add(name)
                if name != FIRST:  # which no save lacks
                    object.__setattr__(room.world, "__class__", BuildingWorld)
            if name in self.removed:
                self.removed.remove(name)
            self.names.due = True
        return self.all[name]

    def find(self, name: str) -> Room:
        """A room that exists."""
        if checks.text("a room's name", name) not in self.all:
            raise NotFound(f"game.room has made no room {name!r}{suggest(name, self.all)}")
        return self.all[name]

    def holding(self, entity: int) -> Room | None:
        """The room in which an entity is alive."""
        return next((room for room in self.all.values() if room.table.alive(entity)), None)

    def equip(self, equip: Callable[[Room], None]) -> None:
        """Call a function with every room, now and as each is made."""
        for room in (*self.all.values(), *self._shelved.values()):
            equip(room)
        self._equipment.append(equip)
        self._resources.update(self.current.resources)

    def settle(self) -> None:
        """Note that `build` is over."""
        self.building = False
        for room in (*self.all.values(), *self._shelved.values()):
            object.__setattr__(room.world, "__class__", World)

    def blank(self) -> Room:
        """A room that is not the game's."""
        return self._make("")

    def arrange(self, names: Collection[str], stack: list[str]) -> None:
        """Have exactly these rooms, and stand in these."""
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
        """The same, for moving an entity and whatever goes with it."""
        checks.text("a room's name", name)
        source = self.holding(entity)
        if source is None:
            raise NotFound(f"entity {entity} cannot be moved, because it is not alive")
        if source.name != name and (parent := self._hooks.hierarchy.parent(source.table, entity)):
            raise BadValue(f"entity {entity} is attached to {parent}; move that instead")
        for check in self._hooks.move_checks:
            check(source.table, entity, name)

        def move() -> None:
            source, parent_of = self.holding(entity), self._hooks.hierarchy.parent
            # It may have been killed or attached since.
            if source and source.name != name and not parent_of(source.table, entity):
                party, room = self._party(source.table, [entity]), self._reach(name)
                for hook in self._hooks.moving:
                    hook(Move(entity, party, source, room))
                # The game's own on_remove may have killed some of them just now.
                self._transfer(list(filter(source.table.alive, party)), source, room)

        return move

    def plan_remove(self, name: str) -> Callable[[], None]:
        """The same, for freeing a room."""
        if checks.text("a room's name", name) in self.planned:
            raise Refused(f"room {name!r} cannot be removed, because it is open; leave it first")
        self.find(name)

        def remove() -> None:
            if name in self.all and name not in self.stack:
                self.gather()
                for hook in self._hooks.removed:
                    hook(self.all[name])
                self._drop(name)
                if name in self.built:
                    self.removed = sorted([*self.removed, name])

        return remove

    def gather(self) -> None:
        """Have the plugins bring to the current room what must always be in it."""
        for hook in self._hooks.gathering:
            hook()

    def bring(self, source: RoomLike, entities: list[int]) -> None:
        """Move entities to the current room at once. A child stays with its parent."""
        parent_of = self._hooks.hierarchy.parent
        if roots := [each for each in entities if not parent_of(source.table, each)]:
            self._transfer(self._party(source.table, roots), source, self.current)

    def _make(self, name: str) -> Room:
        room = self._new(name)
        for equip in self._equipment:
            equip(room)
        return room

    def _party(self, table: Table, entities: list[int]) -> list[int]:
        """Entities and all that changes room with them."""
        party, hierarchy = list[int](), self._hooks.hierarchy
        for entity in entities:
            partners = {each for find in self._hooks.partners for each in find(table, entity)}
            whole = hierarchy.family(table, sorted({entity, *partners}))
            held = {hierarchy.parent(table, each) for each in whole} - {0, *whole}
            party += hierarchy.family(table, [entity]) if held else whole
        followers = (each for find in self._hooks.followers for each in find(table, party))
        return sorted({*party, *followers})

    def _transfer(self, party: list[int], source: RoomLike, room: Room) -> None:
        """Move entities with their unread events, and with those that are for the whole game."""
        source.table.transfer(party, room.table)
        members = set(party)
        for cls in self._hooks.forwarded:
            for event in source.events.pending.pop(cls, ()):
                goes = event.entity in members or getattr(event, "is_global", False)
                (room if goes else source).events.emit(event)

    def _drop(self, name: str) -> None:
        room = self.all.pop(name)
        room.empty()
        room.table.closed = name
        self.names.unasked.discard(name)
        if name in self.built or room.table.added_hooks or room.table.removed_hooks:
            self._reset(room)
            self._shelved[name] = room

    def _unshelve(self, name: str) -> Room:
        """A removed room, as a new one would be now."""
        room = self._shelved.pop(name)
        self._reset(room)
        return room

    def _reset(self, room: Room) -> None:
        blank = self._make(room.name)
        for own, new in (room.parts, blank.parts), (room.hints, blank.hints):
            parts.apply(own, {key: part.read() for key, part in new.items()})

    def _plan(self, stack: list[str]) -> Callable[[], None]:
        self.planned = stack
        return lambda: self._go(stack)

    def _go(self, stack: list[str]) -> None:
        before, left = self.stack, self.current
        self._stand(stack)
        room = self.current
        self.gather()
        if left is not room:
            self._transfer([], left, room)
        for name in reversed(before):
            if name not in stack:
                for hook in self._hooks.left:
                    hook(self.all[name])
                room.events.emit(RoomLeft(name))
        if room.name not in before:
            room.events.emit(RoomEntered(room.name, before[-1], not room.world.visited))
            for hook in self._hooks.entered:
                hook(room)
        room.world.visited = True

    def _reach(self, name: str) -> Room:
        """A room that the game or an entity is going to."""
        if name not in self.all:
            self.names.unasked.add(name)
        return self.get(name)

    def _stand(self, stack: list[str]) -> None:
        self.shown[:] = map(self._reach, stack)
        self.current, self.planned = self.shown[-1], list(stack)
        self._resources.update(self.current.resources)
