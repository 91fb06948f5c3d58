"""Capturing and restoring a whole game's state.

Restoring has two halves. `prepare` does all that can fail and touches nothing; `apply` cannot
fail. So a bad save leaves the running game as it was.
"""

import copy
from collections.abc import Collection, Iterable, Mapping
from typing import Any, Protocol

import msgspec
from msgspec.structs import replace

from tickwork.components import Selected
from tickwork.ecs.events import Events
from tickwork.ecs.naming import display_name
from tickwork.ecs.pool import Pool
from tickwork.ecs.table import Table
from tickwork.state import entities, new_rooms, parts, room_effects, stale
from tickwork.state.arrays import unpack_ids
from tickwork.state.classes import is_savable
from tickwork.state.loaded import Loaded, LoadedRoom, decode_values, missing_resources
from tickwork.state.migration import Route
from tickwork.state.parts import Parts
from tickwork.state.reading import Reader
from tickwork.state.reading import decoding as decoding
from tickwork.state.registry import Registry
from tickwork.state.room_resources import RoomResources, in_place
from tickwork.state.schema import (
    Descriptions,
    Group,
    RoomState,
    SaveError,
    Shared,
    State,
    encode,
    label,
    unpack,
)
from tickwork.state.sharing import relink, within
from tickwork.state.writing import Unsavable, Writer

_LAST_ID = 1 << 38


class Room(Protocol):
    """A room, as far as state cares."""

    table: Table
    events: Events
    parts: Parts
    hints: Parts
    resources: dict[type, Any]

    def empty(self) -> None:
        """Drop everything that is in it."""


class Rooms(Protocol):
    """A game's rooms."""

    per_room: RoomResources

    @property
    def all(self) -> Mapping[str, Room]:
        """Every room by name."""

    @property
    def stack(self) -> list[str]:
        """The current room, after those that it is laid over."""

    def blank(self) -> Room:
        """A new room that belongs to no game."""

    def arrange(self, names: Collection[str], stack: list[str]) -> None:
        """Have exactly these rooms, and stand in these."""


class _Notes(msgspec.Struct, omit_defaults=True):
    """Follows a resource that is stored by itself, in place of the same keys of a state."""

    types: Descriptions = {}
    shared: Shared = {}


class Snapshots:
    """Knows where all of a game's state lives."""

    def __init__(
        self,
        pool: Pool,
        rooms: Rooms,
        resources: dict[type, Any],
        game_parts: Parts,
        registry: Registry,
        version: int,
    ) -> None:
        self.registry = registry
        self.version = version
        self._pool, self._rooms, self._parts = pool, rooms, game_parts
        self._resources = resources
        self._engine_resources: frozenset[type] = frozenset()
        self._restart: tuple[State, dict[str, entities.DecodedEntities]] | None = None
        self._blank: dict[str, bytes] | None = None
        self._built: list[Any] = []
        """The components that `build` made, and may have kept, until a load replaces them."""

    @property
    def capacity(self) -> int:
        """How many entities the game can have."""
        return self._pool.capacity

    @property
    def rooms(self) -> Rooms:
        """The game's rooms."""
        return self._rooms

    def settle(self) -> None:
        """Note what `build` has made, which a new process will make too."""
        self.registry.settle()
        self._built += self._changeable()

    def exempt(self, types: Collection[type]) -> None:
        """Say which resources are the engine's, whose state is in the parts."""
        self._engine_resources = frozenset(types)

    def types_in_use(self) -> set[type]:
        """The types of the game's components and resources at this moment."""
        rooms = self._rooms.all.values()
        return {*self.game_wide(), *self._rooms.per_room.initial}.union(
            *(entities.types_in(room.table) for room in rooms)
        )

    def capture(self, *, described: bool = True) -> State:
        """The state as it is. Nothing in the game changes. Only another run needs it described."""
        writer = self.writer()
        rooms = {
            name: self.capture_room(writer, name, *entities.capture(room.table, writer, name))
            for name, room in sorted(self._rooms.all.items())
        }
        return self.assemble(writer, rooms, described=described)

    def writer(self) -> Writer:
        """A writer for one state."""
        return Writer(self.registry, self._pool)

    def capture_room(
        self, writer: Writer, name: str, ids: bytes, groups: dict[str, Group], defer: bool = False
    ) -> RoomState:
        """A room's state, given that of its entities. One with `defer` is only for `prepare`."""
        room = self._rooms.all[name]
        events = _by_type(writer, "event", room.events.pending, name)
        own = {cls: [r] for cls, r in self._rooms.per_room.of(room.resources).items()}
        return RoomState(
            *(
                ids,
                groups,
                events,
                parts.capture(room.parts, defer=defer),
                parts.capture(room.hints),
            ),
            resources=_by_type(writer, "resource", own, name),
        )

    def assemble(self, writer: Writer, rooms: dict[str, RoomState], *, described: bool) -> State:
        """The state, given that of each room."""
        resources = _by_type(writer, "resource", {type(r): [r] for r in self.game_wide().values()})
        return State(
            *(
                self.version,
                self._pool.next_id,
                list(self._rooms.stack),
                dict(sorted(rooms.items())),
            ),
            *(resources, parts.capture(self._parts)),
            types=writer.types() if described else {},
            shared=writer.shared(),
        )

    def prepare(self, state: State, route: Route, start: State | None = None) -> Loaded:
        """Decode a state. The parts that it lacks are as at `start`, or else as they are."""
        reader = Reader(self.registry, route, state.types, state.shared)
        with decoding():
            reader.check_route(whole=True)
            return self._decode(state, reader, start)

    def prepare_again(self, state: State) -> Loaded:
        """As `prepare`, for the state that restarts go back to: its entities are decoded once."""
        if state.shared:
            return self.prepare(state, Route(), state)
        if self._restart is None or self._restart[0] is not state:
            rooms = self.prepare(state, Route(), state).rooms
            self._restart = state, {name: room.population for name, room in rooms.items()}
        bare = {
            name: replace(room, entities=b"", components={}) for name, room in state.rooms.items()
        }
        loaded = self.prepare(replace(state, rooms=bare), Route(), state)
        for name, room in loaded.rooms.items():
            room.population = self._restart[1][name].copy()
        return loaded

    def add_new(self, loaded: Loaded, start: State, reserved: Collection[int]) -> None:
        """Give a save the rooms and resources that a patch has added. `reserved` ids are taken."""
        reader = Reader(self.registry, Route(), start.types, start.shared)
        loaded.readers.append(reader)
        had = [*self._rooms.per_room.initial, *map(type, loaded.resources)]
        resources = missing_resources(had, start.resources, reader)
        loaded.resources += resources
        for name, room in loaded.rooms.items():
            if name in start.rooms:
                built = start.rooms[name].resources
                added = missing_resources(map(type, room.resources), built, reader, name)
                room.resources += added
                resources += added
        names = start.rooms.keys() - loaded.rooms.keys() - {*loaded.parts.get("removed rooms", ())}
        if not names:
            return
        old, rooms = [room.population for room in loaded.rooms.values()], []
        for name in sorted(names):
            spare = self.capacity - sum(len(room.population.ids) for room in loaded.rooms.values())
            loaded.rooms[name] = self._room(start, name, reader, spare)
            rooms.append(loaded.rooms[name])
        taken = {entity for population in old for entity in population.ids.tolist()}
        wanted = sorted(entity for room in rooms for entity in room.population.ids.tolist())
        loaded.next_id = max(loaded.next_id, start.next_id)
        ids = new_rooms.new_ids(wanted, taken.union(reserved), loaded.next_id)
        loaded.next_id += len(ids)
        for room in rooms:
            if any(Selected in population.members for population in old):
                new_rooms.deselect(room.population)
            if ids:
                new_rooms.renumber(room.population, ids)
                resources += [*room.values(), *room.parts.values()]
                # No body of theirs has moved yet, so what the solver knows by id can go.
                blank = self._rooms.blank()
                room.parts["contacts"] = blank.parts["contacts"].read()
                room.hints["bodies"] = blank.hints["bodies"].read()
        new_rooms.renumber_values(resources, ids)
        reader.live = [(ids.get(entity, entity), copy) for entity, copy in reader.live]

    def apply(self, loaded: Loaded, kept: Collection[type] = ()) -> None:
        """Replace the game's state. Worlds and resources stay the same objects, hooks and all."""
        replaced, self._built = self._built + self._changeable(), []
        for cls in self.game_wide().keys() - {*map(type, loaded.resources), *kept}:
            del self._resources[cls]
        self.put_resources(each for each in loaded.resources if type(each) not in kept)
        for room in self._rooms.all.values():
            room.empty()
        self._rooms.arrange(loaded.rooms, loaded.stack)
        per_room = self._rooms.per_room
        for name, saved in loaded.rooms.items():
            per_room.put(self._rooms.all[name].resources, saved.resources)
        self._resources.update(per_room.of(self._rooms.all[loaded.stack[-1]].resources))
        self._relink(loaded, self._shared_resources(loaded), kept)
        self._pool.next_id = loaded.next_id
        for name, saved in loaded.rooms.items():
            room = self._rooms.all[name]
            saved.population.insert_into(room.table)
            parts.apply(room.parts, saved.parts)
            parts.apply(room.hints, saved.hints)
        tables = [room.table for room in self._rooms.all.values()]
        for reader in loaded.readers:
            self._relink(loaded, entities.live_components(reader, tables), kept)
        for name, saved in loaded.rooms.items():
            for event in saved.events:
                self._rooms.all[name].events.emit(event)
        parts.apply(self._parts, loaded.parts)
        self.expire(replaced, kept)

    def expire(self, replaced: list[Any], kept: Collection[type]) -> None:
        """Make replaced components raise, unless one is a resource or in one that is `kept`."""
        lasting = set(map(id, [*self._own_resources(), *within(self.resources_of(kept))]))
        stale.expire(each for each in replaced if id(each) not in lasting)

    def resources_of(self, types: Collection[type]) -> list[Any]:
        """The game's resources of these types."""
        return [resource for cls, resource in self.game_wide().items() if cls in types]

    def encode_resources(self, resources: Iterable[Any]) -> dict[str, bytes]:
        """Resources for a later run, each whole by itself. One that it could not read raises."""
        encoded = {}
        for resource in resources:
            writer, name = Writer(self.registry), self.registry.name(type(resource))
            flat = _flattened(writer, "resource", [resource])
            writer.pack(label("resources", ""), flat)
            self.registry.register([type(resource)])  # as `build` does, in making it persistent
            self.registry.check_findable(writer.met)
            encoded[name] = encode([*flat, _Notes(writer.types(), writer.shared())])
        return dict(sorted(encoded.items()))

    def decode_resources(self, saved: dict[str, bytes], route: Route) -> tuple[list[Any], Reader]:
        """The resources of one such entry, and their reader, which knows what it dropped."""
        (data,) = saved.values()
        with decoding():
            flat = unpack(data, list)
            notes = msgspec.convert(flat.pop(), _Notes) if type(flat[-1]) is dict else _Notes()
            reader = Reader(self.registry, route, notes.types, notes.shared)
            values = decode_values({"": encode(flat)}, reader, "resources")
        reader.check_route(whole=False)
        return values, reader

    def put_resources(self, resources: Iterable[Any]) -> None:
        """Give the game these values, in the objects that it has where that can be done."""
        for new in resources:
            self._resources[type(new)] = in_place(self._resources.get(type(new)), new)

    def undeclared(self) -> list[str]:
        """The types that a save could name at some tick, and that a new run would not find."""
        rooms = self._rooms.all.values()
        seen = set[type]().union(*(room.table.types_seen for room in rooms))
        seen = seen.union(self.registry.known.values(), *(room.events.seen for room in rooms))
        return [display_name(cls) for cls in self.registry.unfindable(seen) if is_savable(cls)]

    def game_wide(self) -> dict[type, Any]:
        """The game's own resources that every room shares."""
        others = self._engine_resources.union(self._rooms.per_room.initial)
        return {cls: r for cls, r in self._resources.items() if cls not in others}

    def _own_resources(self) -> list[Any]:
        """Those, and each room's copies of the rest."""
        rooms = (self._rooms.per_room.of(room.resources) for room in self._rooms.all.values())
        return [each for held in (self.game_wide(), *rooms) for each in held.values()]

    def _changeable(self) -> list[Any]:
        tables = (room.table for room in self._rooms.all.values())
        return [each for table in tables for each in stale.changeable(table, table.records)]

    def _shared_resources(self, loaded: Loaded) -> dict[int, Any]:
        """The game's own object for each decoded resource that something else holds too."""
        shared = {id(each) for reader in loaded.readers for each in reader.objects.values()}
        homes = [(self._resources, loaded.resources)]
        homes += [(self._rooms.all[n].resources, r.resources) for n, r in loaded.rooms.items()]
        return {
            id(each): home.get(type(each), each)
            for home, decoded in homes
            for each in decoded
            if id(each) in shared
        }

    def _relink(self, loaded: Loaded, swaps: dict[int, Any], kept: Collection[type]) -> None:
        if swaps:
            for room in loaded.rooms.values():
                relink([room.events, room.population.plain], swaps)
            relink([each for each in self._own_resources() if type(each) not in kept], swaps)

    def _decode(self, state: State, reader: Reader, start: State | None) -> Loaded:
        stack = state.stack
        if not stack or len(set(stack)) < len(stack) or not state.rooms.keys() >= set(stack):
            raise SaveError("it does not say which room is the current one")
        rooms, spare, seen = {}, self._pool.capacity, set[int]()
        for name in state.rooms:
            room = rooms[name] = self._room(state, name, reader, spare)
            ids = room.population.ids
            spare -= len(ids)
            if len(state.rooms) > 1:
                seen.update(ids.tolist())
            if not ids.max(initial=0) < state.next_id < _LAST_ID:
                raise SaveError("it has an entity beyond its own last id")
        if len(state.rooms) > 1 and len(seen) != self._pool.capacity - spare:
            raise SaveError("it has an entity in two rooms")
        fresh = start.parts if start else parts.capture(self._parts)
        game_parts = parts.prepare(self._parts, state.parts, fresh)
        if isinstance(background := game_parts.get("background"), str):
            game_parts["background"] = reader.route.asset(background)
        resources = decode_values(state.resources, reader, "resources")
        for each in [each for each in resources if type(each) in self._rooms.per_room.initial]:
            # It was game-wide, so this was its value in every room.
            resources = [other for other in resources if other is not each]
            for name, room in rooms.items():
                if type(each) not in map(type, room.resources):
                    room.resources.append(each if name == stack[-1] else copy.deepcopy(each))
        loaded = Loaded(state.next_id, stack, rooms, resources, game_parts, [reader])
        if state.revision < 2:
            room_effects.carry_over(loaded, state, self.capacity)
        return loaded

    def _room(self, state: State, name: str, reader: Reader, spare: int) -> LoadedRoom:
        saved = state.rooms[name]
        ids = unpack_ids(saved.entities, spare)
        population = entities.prepare(ids, saved.components, reader, name, state.revision)
        model = next(iter(self._rooms.all.values()))
        if self._blank is None:
            self._blank = parts.capture(self._rooms.blank().parts)
        room_parts = parts.prepare(model.parts, saved.parts, self._blank)
        known = {key: hint for key, hint in saved.hints.items() if key in model.hints}
        hints = parts.prepare(model.hints, known, {})
        events = decode_values(saved.events, reader, "events", name)
        resources = decode_values(saved.resources, reader, "resources", name)
        for cls in map(type, resources):
            if cls not in self._rooms.per_room.initial:
                raise SaveError(
                    f"each of its rooms has a {display_name(cls)}, which this game does not add "
                    "with per_room=True: add it so, or drop it in a migration"
                )
        return LoadedRoom(population, events, room_parts, hints, resources)


def _flattened(writer: Writer, kind: str, things: list[Any]) -> list[Any]:
    try:
        return [writer.value(thing) for thing in things]
    except Unsavable as error:
        raise error.explained(f"the {kind} {display_name(type(things[0]))}") from None


def _by_type(
    writer: Writer, kind: str, things: Mapping[type, list[Any]], room: str = ""
) -> dict[str, bytes]:
    encoded = {}
    for cls, each in things.items():
        name, flat = writer.name(cls), _flattened(writer, kind, each)
        encoded[name] = writer.pack(label(f"{kind}s", name, room), flat)
    return dict(sorted(encoded.items()))
