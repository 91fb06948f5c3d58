"""Encoding and decoding of `world.snapshot`: a state with one nameless room."""

from collections.abc import Callable
from typing import NamedTuple

from tickwork.ecs.pool import Rows
from tickwork.ecs.selection import Types
from tickwork.ecs.table import Table
from tickwork.state import entities, schema
from tickwork.state.arrays import unpack_ids
from tickwork.state.entities import DecodedEntities
from tickwork.state.migration import Route
from tickwork.state.reading import Reader, decoding
from tickwork.state.registry import Registry
from tickwork.state.schema import RoomState, SaveError, State
from tickwork.state.writing import Writer


class Decoded(NamedTuple):
    """A snapshot, ready to restore."""

    types: Types
    """Those that it was taken by."""
    population: DecodedEntities
    reader: Reader


def encode(table: Table, rows: Rows, types: Types, registry: Registry, version: int) -> bytes:
    """The entities in some rows."""
    writer = Writer(registry, table.pool)
    ids, groups = entities.capture(table, writer, "", only=rows)
    names = {"only": schema.encode([writer.name(cls) for cls in types])}
    state = State(version, 1, [], {"": RoomState(ids, groups, {}, {})}, {}, names)
    state.types, state.shared = writer.types(), writer.shared()
    return schema.encode(state)


def decode(
    data: bytes, registry: Registry, route: Callable[[int], Route], capacity: int
) -> Decoded:
    """Decode and migrate one. Nothing in the game changes."""
    state = schema.decode(data)
    reader = Reader(registry, route(state.version), state.types, state.shared)
    with decoding():
        room, names = state.rooms[""], schema.unpack(state.parts["only"], list[str])
        types = tuple(reader.resolve(name)[0] for name in names)
        ids = unpack_ids(room.entities, capacity)
        population = entities.prepare(ids, room.components, reader, "", state.revision)
    reader.check_route(whole=False)
    if None in types:
        raise SaveError(f"a migration has dropped {names[types.index(None)]}")
    return Decoded(tuple(filter(None, types)), population, reader)
