"""Capturing and restoring a whole game's state.

Restoring has two halves. The `Decoder` does all that can fail and touches nothing; `apply`
cannot fail. So a bad save leaves the running game as it was.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

import msgspec

from tickwork.ecs.naming import display_name
from tickwork.ecs.pool import Pool
from tickwork.state import entities, parts, stale
from tickwork.state.classes import is_savable
from tickwork.state.decoder import Decoder
from tickwork.state.loaded import Loaded, decode_values
from tickwork.state.migration import Route
from tickwork.state.parts import Parts
from tickwork.state.reading import Reader, decoding
from tickwork.state.registry import Registry
from tickwork.state.room_resources import in_place
from tickwork.state.rooms import Rooms
from tickwork.state.schema import (
    Descriptions,
    Group,
    RoomState,
    Shared,
    State,
    encode,
    label,
    unpack,
)
from tickwork.state.sharing import relink, within
from tickwork.state.writing import Unsavable, Writer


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
        self.decoder = Decoder(pool, rooms, game_parts, registry)
        self._pool, self._rooms, self._parts = pool, rooms, game_parts
        self._resources = resources
        self._engine_resources: frozenset[type] = frozenset()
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
        self._rooms.settle()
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
        return self._capture(self.writer(), described=described)

    def capture_start(self) -> tuple[State, State]:
        """The state, and the same with the ids that `build` has kept marked, for `add_new`."""
        writer = self.writer()
        writer.marks_ids = True
        marked = self._capture(writer, described=True)
        return self.capture() if writer.met_ids else marked, marked

    def _capture(self, writer: Writer, *, described: bool) -> State:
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
        """A room's state, given that of its entities. One with `defer` is only for decoding."""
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
