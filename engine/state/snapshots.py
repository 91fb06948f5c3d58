"""Taking a whole game's state, and putting one back.

Putting back has two halves. `prepare` does all that can fail and touches nothing; `apply` cannot
fail. So a bad save leaves the running game as it was.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Protocol

import msgspec

from tickwork.ecs.errors import TickworkError
from tickwork.ecs.events import Events
from tickwork.ecs.fields import Entity, OptionalEntity
from tickwork.ecs.pool import Pool
from tickwork.ecs.table import Table
from tickwork.state import entities, parts
from tickwork.state.arrays import unpack_ids
from tickwork.state.entities import Population
from tickwork.state.migration import Route
from tickwork.state.parts import Parts
from tickwork.state.reading import Reader
from tickwork.state.registry import Registry
from tickwork.state.schema import RoomState, SaveError, State, encode
from tickwork.state.writing import Unsavable, Writer, field_names, is_savable

_LAST_ID = 1 << 38


class Room(Protocol):
    """A room, as far as state cares."""

    table: Table
    events: Events
    parts: Parts
    hints: Parts

    def empty(self) -> None:
        """Drop everything that is in it."""


class Rooms(Protocol):
    """A game's rooms."""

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


@dataclass
class LoadedRoom:
    """A room's state, decoded."""

    population: Population
    events: list[Any]
    parts: dict[str, Any]
    hints: dict[str, Any]


@dataclass
class Loaded:
    """A game's state, decoded and checked. It can be applied once."""

    next_id: int
    stack: list[str]
    rooms: dict[str, LoadedRoom]
    resources: list[Any]
    parts: dict[str, Any]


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
        self._blank: dict[str, bytes] | None = None

    def exempt(self, types: Collection[type]) -> None:
        """Say which resources are the engine's, whose state is in the parts."""
        self._engine_resources = frozenset(types)

    def types_in_use(self) -> set[type]:
        """The types of the game's components and resources at this moment."""
        rooms = self._rooms.all.values()
        return set(self._users()).union(*(entities.types_in(room.table) for room in rooms))

    def capture(self) -> State:
        """The state as it is. Nothing in the game changes."""
        rooms = {}
        for name, room in sorted(self._rooms.all.items()):
            ids, groups = entities.capture(room.table, self.registry)
            events = self._by_type("the event", room.events.pending)
            rooms[name] = RoomState(
                ids, groups, events, *map(parts.capture, (room.parts, room.hints))
            )
        return State(
            *(self.version, self._pool.next_id, self._rooms.stack, rooms),
            *(self.encode_resources(self._users().values()), parts.capture(self._parts)),
        )

    def prepare(self, state: State, route: Route, start: State | None = None) -> Loaded:
        """Decode a state. Rooms and resources that it lacks come from `start`, as a patch's do."""
        reader = Reader(self.registry, route)
        reader.check_route(whole=True)
        with decoding():
            loaded = self._decode(state, reader, start)
            if start:
                self._add_new(loaded, start)
        return loaded

    def apply(self, loaded: Loaded, spared: Collection[type] = ()) -> None:
        """Replace the game's state. Worlds and resources stay the same objects, hooks and all."""
        for room in self._rooms.all.values():
            room.empty()
        self._rooms.arrange(loaded.rooms, loaded.stack)
        self._pool.next_id = loaded.next_id
        for name, saved in loaded.rooms.items():
            room = self._rooms.all[name]
            saved.population.move_in(room.table)
            for event in saved.events:
                room.events.emit(event)
            parts.apply(room.parts, saved.parts)
            parts.apply(room.hints, saved.hints)
        for cls in self._users().keys() - {*map(type, loaded.resources), *spared}:
            del self._resources[cls]
        self.put_resources(each for each in loaded.resources if type(each) not in spared)
        parts.apply(self._parts, loaded.parts)

    def resources_of(self, types: Collection[type]) -> list[Any]:
        """The game's resources of these types."""
        return [resource for cls, resource in self._users().items() if cls in types]

    def encode_resources(self, resources: Iterable[Any]) -> dict[str, bytes]:
        """Resources as a state holds them."""
        return self._by_type("the resource", {type(each): [each] for each in resources})

    def decode_resources(self, saved: dict[str, bytes], route: Route) -> tuple[list[Any], Reader]:
        """The resources, and their reader, which knows what it met and what it dropped."""
        reader = Reader(self.registry, route)
        with decoding():
            values = _things(saved, reader)
        reader.check_route(whole=False)
        return values, reader

    def put_resources(self, resources: Iterable[Any]) -> None:
        """Give the game these values, in the objects that it has where that can be done."""
        for new in resources:
            self._resources[type(new)] = _in_place(self._resources.get(type(new)), new)

    def undeclared(self) -> list[str]:
        """The types that a save could name at some tick, and that a new run would not know."""
        rooms = self._rooms.all.values()
        seen = {
            cls for room in rooms for each in room.table.archetypes.values() for cls in each.types
        }
        seen = seen.union(*(room.events.seen for room in rooms)) - self.registry.declared
        passing = {cls.__name__ for cls in seen if is_savable(cls)}
        return sorted(passing.union(self.registry.undeclared()))

    def _users(self) -> dict[type, Any]:
        return {cls: r for cls, r in self._resources.items() if cls not in self._engine_resources}

    def _by_type(self, kind: str, things: Mapping[type, list[Any]]) -> dict[str, bytes]:
        writer, encoded = Writer(self.registry), {}
        for cls, each in things.items():
            try:
                encoded[self.registry.name(cls)] = encode([writer.value(thing) for thing in each])
            except Unsavable as error:
                raise error.explained(f"{kind} {cls.__name__}") from None
        return dict(sorted(encoded.items()))

    def _decode(self, state: State, reader: Reader, start: State | None) -> Loaded:
        stack = state.stack
        if not stack or len(set(stack)) < len(stack) or not state.rooms.keys() >= set(stack):
            raise SaveError("it does not say which room is the current one")
        rooms, spare, seen = {}, self._pool.capacity, set[int]()
        for name, saved in state.rooms.items():
            room = rooms[name] = self._room(saved, reader, spare, state.revision)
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
        return Loaded(state.next_id, stack, rooms, _things(state.resources, reader), game_parts)

    def _room(self, saved: RoomState, reader: Reader, spare: int, revision: int) -> LoadedRoom:
        ids = unpack_ids(saved.entities, spare)
        population = entities.prepare(ids, saved.components, reader, revision)
        model = next(iter(self._rooms.all.values()))
        if self._blank is None:
            self._blank = parts.capture(self._rooms.blank().parts)
        room_parts = parts.prepare(model.parts, saved.parts, self._blank)
        known = {name: hint for name, hint in saved.hints.items() if name in model.hints}
        hints = parts.prepare(model.hints, known, {})
        return LoadedRoom(population, _things(saved.events, reader), room_parts, hints)

    def _add_new(self, loaded: Loaded, start: State) -> None:
        reader, known = Reader(self.registry, Route()), set(map(type, loaded.resources))
        new = {
            name: r for name, r in start.resources.items() if reader.resolve(name)[0] not in known
        }
        loaded.resources += _things(new, reader)
        shift = loaded.next_id - 1  # the save may have given their ids to other entities
        for name in sorted(start.rooms.keys() - loaded.rooms.keys()):
            used = sum(len(room.population.ids) for room in loaded.rooms.values())
            room = loaded.rooms[name] = self._room(
                start.rooms[name], reader, self._pool.capacity - used, start.revision
            )
            room.population.ids += shift
            for cls, records in room.population.packed.items():
                for member in cls._members:  # type: ignore[attr-defined]
                    if isinstance(member.field, Entity | OptionalEntity):
                        records[member.name] += shift * (records[member.name] > 0)  # else nobody
            loaded.next_id = shift + start.next_id


@contextmanager
def decoding() -> Iterator[None]:
    """Turn whatever a malformed state makes a reader raise into a `SaveError`."""
    try:
        yield
    except TickworkError as error:
        raise SaveError(str(error)) from error.__cause__
    except (
        ValueError,
        msgspec.MsgspecError,  # no ValueError in older versions
        TypeError,
        LookupError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        raise SaveError(f"its state is malformed ({error!r})") from None


def _things(saved: dict[str, bytes], reader: Reader) -> list[Any]:
    things = (reader.value(flat) for data in saved.values() for flat in reader.rows(data))
    return [thing for thing in things if thing is not None]


def _in_place(old: Any, new: Any) -> Any:
    """`old` with the fields of `new`, where it can be changed, so that references to it hold."""
    options = getattr(old, "__dataclass_params__", None)
    if options is None or options.frozen:
        return new
    getattr(old, "__dict__", {}).clear()
    for name in field_names(old.__class__) or ():
        object.__setattr__(old, name, getattr(new, name))
    return old
