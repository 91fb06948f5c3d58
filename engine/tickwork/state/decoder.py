"""The half of a load that can fail: decoding and checking a state, with the game untouched."""

import copy
from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from tickwork.components import Selected
from tickwork.ecs.naming import display_name
from tickwork.ecs.pool import Pool
from tickwork.state import entities, new_rooms, parts, room_effects
from tickwork.state.arrays import unpack_ids
from tickwork.state.loaded import Loaded, LoadedRoom, decode_values, missing_resources
from tickwork.state.migration import Route
from tickwork.state.parts import Parts
from tickwork.state.reading import Reader, decoding
from tickwork.state.references import with_rooms_renamed
from tickwork.state.registry import Registry
from tickwork.state.rooms import Rooms
from tickwork.state.schema import SaveError, State

_LAST_ID = 1 << 38


class Decoder:
    """Turns a `State` into a `Loaded`, for `Snapshots.apply`."""

    def __init__(self, pool: Pool, rooms: Rooms, game_parts: Parts, registry: Registry) -> None:
        self._pool, self._rooms, self._parts, self._registry = pool, rooms, game_parts, registry
        self._restart: tuple[State, dict[str, entities.DecodedEntities]] | None = None
        self._blank: dict[str, bytes] | None = None

    def prepare(self, state: State, route: Route, start: State | None = None) -> Loaded:
        """Decode a state. The parts that it lacks are as at `start`, or else as they are."""
        with decoding():
            state = with_rooms_renamed(state, route)
        reader = Reader(self._registry, route, state.types, state.shared)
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
        old = [room.population for room in loaded.rooms.values()]
        rooms, reader = self._new_rooms(loaded, start, {})
        ids: dict[int, int] = {}
        if rooms:
            taken = {entity for population in old for entity in population.ids.tolist()}
            wanted = sorted(e for room in rooms.values() for e in room.population.ids.tolist())
            loaded.next_id = max(loaded.next_id, start.next_id)
            ids = new_rooms.new_ids(wanted, taken.union(reserved), loaded.next_id)
            loaded.next_id += len(ids)
        if ids:
            rooms, reader = self._new_rooms(loaded, start, ids)
        loaded.readers.append(reader)
        values = self._add_resources(loaded, start, reader)
        loaded.rooms |= rooms
        for room in rooms.values():
            if any(Selected in population.members for population in old):
                new_rooms.deselect(room.population)
            if ids:
                new_rooms.renumber(room.population, ids)
                room.parts = copy.deepcopy(room.parts)  # frozen ones are shared between loads
                values += [*room.values(), *room.parts.values()]
                # No body of theirs has moved yet, so what the solver knows by id can go.
                blank = self._rooms.blank()
                room.parts["contacts"] = blank.parts["contacts"].read()
                room.hints["bodies"] = blank.hints["bodies"].read()
        if ids:
            new_rooms.renumber_values(values, ids)
            reader.live = [(ids.get(entity, entity), copy) for entity, copy in reader.live]

    def _new_rooms(
        self, loaded: Loaded, start: State, ids: dict[int, int]
    ) -> tuple[dict[str, LoadedRoom], Reader]:
        """The rooms that a save lacks. Of the ids in them, only the marked ones are changed yet."""
        reader = Reader(self._registry, Route(), start.types, start.shared)
        reader.new_ids = ids
        names = start.rooms.keys() - loaded.rooms.keys() - {*loaded.parts.get("removed rooms", ())}
        spare = self._pool.capacity - sum(len(r.population.ids) for r in loaded.rooms.values())
        rooms = {}
        for name in sorted(names):
            room = rooms[name] = self._room(start, name, reader, spare)
            new_rooms.drop_global(room.population)
            spare -= len(room.population.ids)
        return rooms, reader

    def _add_resources(self, loaded: Loaded, start: State, reader: Reader) -> list[Any]:
        """Give a save and its rooms the resources that they lack, and return those."""
        had = [*self._rooms.per_room.initial, *map(type, loaded.resources)]
        resources = missing_resources(had, start.resources, reader)
        loaded.resources += resources
        for name, room in loaded.rooms.items():
            if name in start.rooms:
                built = start.rooms[name].resources
                added = missing_resources(map(type, room.resources), built, reader, name)
                room.resources += added
                resources += added
        return resources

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
            game_parts["background"] = reader.route.asset("image", background)
        if removed := game_parts.get("removed rooms"):
            game_parts["removed rooms"] = sorted(map(reader.route.room, removed))
        resources = decode_values(state.resources, reader, "resources")
        for each in [each for each in resources if type(each) in self._rooms.per_room.initial]:
            # It was game-wide, so this was its value in every room.
            resources = [other for other in resources if other is not each]
            for name, room in rooms.items():
                if type(each) not in map(type, room.resources):
                    room.resources.append(each if name == stack[-1] else copy.deepcopy(each))
        loaded = Loaded(state.next_id, stack, rooms, resources, game_parts, [reader])
        if state.revision < 2:
            room_effects.carry_over(loaded, state, self._pool.capacity)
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
