"""Encoding and decoding of a room's entities."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from tickwork.ecs.bundles import duplicate, traits
from tickwork.ecs.interning import Holder, collection_paused
from tickwork.ecs.markers import Killed
from tickwork.ecs.naming import display_name
from tickwork.ecs.packed import Packed
from tickwork.ecs.pool import Ids, Records, Rows
from tickwork.ecs.table import Table
from tickwork.state.arrays import (
    as_fields,
    pack_columns,
    pack_ids,
    samples,
    unpack_columns,
    unpack_ids,
)
from tickwork.state.classes import field_names
from tickwork.state.reading import Reader
from tickwork.state.revisions import upgrade
from tickwork.state.schema import Group, SaveError, label
from tickwork.state.writing import Unsavable, Writer

_Alike = tuple[Rows, frozenset[type], dict[type, list[int]]]
"""Entities with the same types: their places in `ids`, the types, and their places in `plain`."""


def types_in(table: Table) -> set[type]:
    """The component types that a room's entities have."""
    return {cls for kind in table.archetypes.values() if kind.count for cls in kind.types}


def capture(
    table: Table, writer: Writer, room: str, only: Rows | None = None
) -> tuple[bytes, dict[str, Group]]:
    """Every entity, killed ones too, and a group for each type; or `only` some living ones."""

    def chosen(*types: type) -> Rows:
        return (
            rows_with(table, *types)
            if only is None
            else only[table.within(table.select(*types), only)]
        )

    groups = {}
    types = types_in(table)
    if only is not None:
        types = {cls for cls in types if len(chosen(cls))}
    for name, cls in sorted((writer.name(cls), cls) for cls in types):
        rows = chosen(cls)
        ids = table.pool.entity.take(rows)
        group = groups[name] = Group(pack_ids(ids))
        if issubclass(cls, Packed):
            group.arrays = pack_columns(cls, table.data(cls).take(rows))
        else:
            fill(group, table, cls, ids.tolist(), writer, label("components", name, room))
    return pack_ids(table.pool.entity.take(chosen())), groups


def rows_with(table: Table, *types: type) -> Rows:
    """In id order, the killed included."""
    rows = table.select(*types).ordered
    if table.dying and Killed not in types:
        rows = np.concatenate([rows, table.select(*types, Killed).rows])
        rows = rows.take(table.pool.entity.take(rows).argsort())
    return rows


def fill(
    group: Group, table: Table, cls: type, entities: list[int], writer: Writer, key: str
) -> None:
    """Give a group the values of components that are not packed."""
    try:
        names, rows, nothing = writer.fields(cls), [], dict[type, Any]()
    except Unsavable as error:
        raise error.explained(f"entity {entities[0]}: {display_name(cls)}") from None
    for entity in entities:
        component = table.records.get(entity, nothing).get(cls)  # a tag may have no object yet
        try:
            if names is None:
                rows.append(writer.value(component))
            elif component is not None:
                rows.append(writer.note(component, writer.row(component, names)))
        except Unsavable as error:
            raise error.explained(f"entity {entity}: {display_name(cls)}") from None
    if names != ():
        group.fields, group.values = None if names is None else list(names), writer.pack(key, rows)


@dataclass
class DecodedEntities:
    """A room's entities, decoded and checked, but not yet in the room."""

    ids: Ids
    members: dict[type, Rows]
    """For each type, the places in `ids` of the entities that have it."""
    packed: dict[type, Records]
    plain: dict[type, list[Any]]
    texts: Holder = field(default_factory=Holder)
    """Keeps the codes in `packed` meaning what they do."""
    _groups: list[_Alike] | None = None
    """Once it has been copied: `_archetypes`, which the copies share."""

    def insert_into(self, table: Table) -> None:
        """Put them in a room that has none of their ids. No hook runs: they were added long ago."""
        rows = table.pool.take_many(len(self.ids))
        for cls, records in self.packed.items():
            column, at = table.pool.column(cls), rows[self.members[cls]]
            column.bytes[at] = records.view(np.uint8).reshape(len(at), -1)
            column.fresh[at] = True
        for group, types, places in self._groups or self._archetypes():
            plain = {cls: [self.plain[cls][i] for i in at] for cls, at in places.items()}
            entities = table.insert(self.ids[group], rows[group], types, plain)
            if Killed in types:
                table.dying += entities

    def copy(self) -> "DecodedEntities":
        """The same, to be put in a room. No two of its components may share an object."""
        self._groups = self._groups or self._archetypes()
        plain = {cls: list(map(duplicate, each)) for cls, each in self.plain.items()}
        return replace(self, plain=plain)

    def values(self) -> list[Any]:
        """Every component that is not packed."""
        return [each for components in self.plain.values() for each in components]

    def _archetypes(self) -> list[_Alike]:
        """The entities, split by which types they have."""
        kind = np.zeros(len(self.ids), np.int64)
        for count, at in enumerate(self.members.values(), 1):
            kind <<= 1
            kind[at] |= 1
            if count % 32 == 0:  # before the bits run out
                kind = np.unique(kind, return_inverse=True)[1]
        order = kind.argsort(kind="stable")
        groups = np.split(order, np.diff(kind[order]).nonzero()[0] + 1) if len(order) else []
        return list(map(self._alike, groups))

    def _alike(self, group: Rows) -> _Alike:
        places = {cls: at.searchsorted(group) for cls, at in self.members.items()}
        types = frozenset(
            cls
            for cls, at in self.members.items()
            if at.take(places[cls][0], mode="clip") == group[0]
        )
        return group, types, {cls: places[cls].tolist() for cls in self.plain if cls in types}


def live_components(reader: Reader, tables: Iterable[Table]) -> dict[int, Any]:
    """The packed components that decoded values stand for, by the id of each stand-in."""
    return {
        id(copy): live
        for table in (tables if reader.live else ())
        for entity, copy in reader.live
        if isinstance(copy, Packed) and (live := table.find(entity, type(copy))) is not None
    }


@collection_paused()
def prepare(
    ids: Ids, groups: dict[str, Group], reader: Reader, room: str, revision: int
) -> DecodedEntities:
    """Decode a room's groups, which were saved in some revision."""
    population = DecodedEntities(ids, {}, {}, {})
    for name, group in groups.items():
        cls, converters = reader.resolve(name)
        owners = unpack_ids(group.entities, len(ids))
        if cls is None or not len(owners):
            continue
        if cls in population.members:
            raise SaveError(f"two of its component types would both become {display_name(cls)}")
        at = population.members[cls] = ids.searchsorted(owners)
        if (ids.take(at, mode="clip") != owners).any():
            raise SaveError(f"it has a {name} for an entity that is not there")
        packed = traits(cls).packed
        if packed and not (converters or group.values or reader.follows_fades(cls)):
            reader.check_columns(name, samples(group.arrays, len(at)))
            population.packed[cls] = unpack_columns(cls, group.arrays, len(at), reader.route)
        elif field_names(cls) != () or not traits(cls).bare:
            components = _objects(name, cls, group, len(at), reader, room)
            if packed:
                data = bytearray().join(map(bytes, components))
                population.packed[cls] = np.frombuffer(data, cls._dtype)  # type: ignore[attr-defined]
            else:
                population.plain[cls] = components
    upgrade(population, revision)
    for kind, records in population.packed.items():
        for name in kind._text_fields:  # type: ignore[attr-defined]
            population.texts.add(records[name])
    return population


def _objects(
    name: str, cls: type, group: Group, count: int, reader: Reader, room: str
) -> list[Any]:
    flat = reader.rows(label("components", name, room), group.values) if group.values else []
    if group.values and len(flat) != count:
        raise SaveError(f"its {name} components do not match their entities")
    if not group.values:
        objects = [reader.instance(name, each) for each in as_fields(cls, group.arrays, count)]
    elif group.fields is None:
        objects = list(map(reader.value, flat))
    else:
        objects = [reader.component(name, group.fields, row) for row in flat]
    if any(type(each) is not cls for each in objects):
        raise SaveError(f"its {name} components do not match their entities")
    return objects
