"""Looking up a room's entities: by id, by archetype, by selection and by query.

An entity's component objects are in `records`, which is esper's table of entities. A packed
component or a tag gets its object only when something first asks for it, since the archetype and
the columns already say everything about it. So a crowd that only `columns` and the built-in
systems touch costs no Python objects, and the garbage collector has nothing to walk.
"""

import weakref
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from typing import Any, Protocol, Self, TypeVar

import numpy as np

from tickwork.ecs.arguments import check_types
from tickwork.ecs.bundles import Parts, traits
from tickwork.ecs.markers import Killed
from tickwork.ecs.naming import is_built_in
from tickwork.ecs.pool import Pool, Records, Rows
from tickwork.ecs.selection import Archetype, Query, Selection, Types
from tickwork.ecs.watched import Marks

T = TypeVar("T")

_SPARE_ARCHETYPES = 256
"""Empty ones are kept until there are this many, since most fill again."""


class EsperBridge(Protocol):
    """Something else that is editing `records` for now: esper, while a processor runs."""

    def adopt(self, entities: Iterable[int] | None = None) -> None:
        """Bring its changes into the table."""

    def publish(self, entities: Iterable[int]) -> None:
        """Learn of the table's changes."""


class EntityIndex:
    """Keeps the archetypes, the selections and the queries in step. `Table` makes the changes."""

    def __init__(self, pool: Pool, records: dict[int, Parts]) -> None:
        self.pool = pool
        self.records = records
        self.rows: dict[int, int] = {}
        self.archetypes: dict[int, Archetype] = {}
        self.changed: defaultdict[type, Marks] = defaultdict(Marks)
        """For each `Watched` type, the entities marked since its one reader emptied the set.

        A mark of 0 stands for any number of entities that no longer exist.
        """
        self.journal: set[int] | None = None
        """Entities that changed since esper's index was brought up to date, if it is in use."""
        self.bridge: EsperBridge | None = None
        self.revision = 0
        """Rises whenever an entity comes, goes, or gains, loses or replaces a component."""
        self._by_types: dict[frozenset[type], Archetype] = {}
        self._selections: dict[tuple[Types, Types], Selection] = {}
        self._queries: dict[tuple[Types, Types], Query] = {}
        self._derived: dict[object, Any] = {}
        self._stale: set[Archetype] = set()
        self._present: dict[type, int] = {}
        """For each type that is here, how many occupied archetypes have it."""
        self._nowhere = Archetype(0, frozenset(), ())
        self._most_archetypes = _SPARE_ARCHETYPES
        self.types_seen: weakref.WeakSet[type] = weakref.WeakSet()
        """Every component type that has been here, and that the program still has."""
        self.classes_seen: set[type] = set()
        """The built-in ones among those and their bases: a quick way to pass over a feature."""
        self._codes: set[int] = set()
        weakref.finalize(self, pool.spare_kinds.extend, self._codes).atexit = False

    def data(self, cls: type) -> Records:
        """Every row of a packed type's column."""
        return self.pool.column(cls).data

    def archetype_of(self, entity: int) -> Archetype:
        """The archetype of an entity; an empty one if it is not here."""
        if self.bridge:
            self.bridge.adopt((entity,))
        row = self.rows.get(entity)
        return self._nowhere if row is None else self.archetypes[self.pool.kind_at[row]]

    def alive(self, entity: int) -> bool:
        """Whether an entity is here and not killed."""
        archetype = self.archetype_of(entity)
        return archetype.code != 0 and Killed not in archetype.types

    def rows_of(self, entities: Sequence[int]) -> Rows:
        """The row of each entity; -1 for one that is not here."""
        if self.bridge:
            self.bridge.adopt(entities)
        return np.fromiter(map(self.rows.get, entities, repeat(-1)), np.intp, len(entities))

    def within(self, selection: Selection, rows: Rows) -> np.ndarray[Any, np.dtype[np.bool_]]:
        """Which of `rows` belong to a selection. Row -1 does not."""
        found = selection.kinds.take(self.pool.kind.take(rows), mode="clip")
        return found & (rows >= 0)

    def fetch(self, entity: int, cls: type) -> Any:
        """A component that the entity is known to have."""
        record = self.records.get(entity)
        if record is None:
            record = self.records[entity] = {}
        component = record.get(cls)
        if component is None:
            if traits(cls).packed:
                component = self.pool.column(cls).live[self.rows[entity]]
            else:
                component = object.__new__(cls)
            record[cls] = component
        return component

    def find(self, entity: int, cls: type) -> Any:
        """An entity's component, or None."""
        return self.fetch(entity, cls) if cls in self.archetype_of(entity).types else None

    def select(self, *need: type, without: Types = ()) -> Selection:
        """The entities with all of `need` and none of `without`; killed ones only if named."""
        if self._stale:
            self._invalidate()
        return self._selections.get((need, without)) or self.selection(need, without)

    def selection(self, need: Types, without: Types) -> Selection:
        """`select`, for types that are in a tuple already."""
        if self._stale:
            self._invalidate()
        selection = self._selections.get((need, without))
        if selection is None:
            check_types((*need, *without))
            selection = self._selections[need, without] = Selection(self.pool, need, without)
            for archetype in filter(selection.matches, self.archetypes.values()):
                selection.archetypes.append(archetype)
                archetype.selections.append(selection)
            selection.invalidate()
        return selection

    def derived(self, work_out: Callable[[Self], T]) -> T:
        """A function's result, kept until an entity comes, goes, or gains or loses a type."""
        if self._stale:
            self._invalidate()
        try:
            result: T = self._derived[work_out]
        except KeyError:
            result = self._derived[work_out] = work_out(self)
        return result

    def present(self, types: Iterable[type]) -> bool:
        """Whether a living entity has any of these types, or a subclass. `Killed` counts too."""
        if self._stale:
            self._invalidate()
        return not self._present.keys().isdisjoint(types)

    def query(self, types: Types, without: Types) -> Query:
        """The rows for `world.query`."""
        query = self._queries.get((types, without))
        if query is None:
            if self.bridge:
                self.bridge.adopt()
            selection = self.select(*types, without=without)
            query = self._queries[types, without] = Query(types, selection)
            for archetype in selection.archetypes:
                archetype.queries.append(query)
            self._add_to_query(query, selection.ids.tolist())
        return query

    def archetype(self, types: frozenset[type]) -> Archetype:
        """The archetype for a set of types."""
        archetype = self._by_types.get(types)
        if archetype is None:
            if len(self.archetypes) >= self._most_archetypes:
                self._drop_empty_archetypes()
            watched = tuple(cls for cls in types if traits(cls).watched)
            self.pool.first_use.note(types)
            archetype = Archetype(self.pool.new_kind(), types, watched)
            bases = {base for cls in types for base in cls.__mro__}
            archetype.counts_for = (Killed,) if Killed in types else tuple(bases)
            self._codes.add(archetype.code)
            self.types_seen.update(types)
            self.classes_seen.update(filter(is_built_in, bases))
            self._by_types[types] = self.archetypes[archetype.code] = archetype
            for selection in self._selections.values():
                if selection.matches(archetype):
                    selection.archetypes.append(archetype)
                    archetype.selections.append(selection)
                    selection.forget_kinds()
            queries = self._queries.values()
            archetype.queries = [each for each in queries if each.selection.matches(archetype)]
        return archetype

    def _invalidate(self) -> None:
        for stale in {each for archetype in self._stale for each in archetype.selections}:
            stale.invalidate()
        present = self._present
        for archetype in self._stale:
            if archetype.occupied != (archetype.count > 0):
                archetype.occupied ^= True
                for cls in archetype.counts_for:
                    present[cls] = present.get(cls, 0) + (1 if archetype.occupied else -1)
                    if not present[cls]:
                        del present[cls]
        self._stale.clear()
        self._derived.clear()

    def _drop_empty_archetypes(self) -> None:
        self._invalidate()
        for archetype in list(self.archetypes.values()):
            archetype.killed = None
            if not archetype.count:
                del self.archetypes[archetype.code], self._by_types[archetype.types]
                self._codes.remove(archetype.code)
                self.pool.spare_kinds.append(archetype.code)
        for selection in self._selections.values():
            selection.archetypes = [each for each in selection.archetypes if each.count]
            selection.forget_kinds()
        self._most_archetypes = 2 * len(self.archetypes) + _SPARE_ARCHETYPES

    def _shift(self, entity: int, row: int, old: Archetype, new: Archetype) -> None:
        self.pool.kind_at[row] = new.code
        old.count -= 1
        new.count += 1
        self._notify((entity,), old, new)

    def _shift_many(self, entities: list[int], rows: Rows, old: Archetype, new: Archetype) -> None:
        self.pool.kind[rows] = new.code
        old.count -= len(rows)
        new.count += len(rows)
        self._notify(entities, old, new)

    def _notify(self, entities: Sequence[int], old: Archetype, new: Archetype) -> None:
        self.revision += 1
        if old is not new:
            self._stale.add(old)
            self._stale.add(new)
            if old.watched or new.watched:
                for cls in old.watched + new.watched:
                    self.changed[cls].update(entities)
            for query in old.queries:
                if query not in new.queries:
                    for entity in entities:
                        query.put(entity, None)
        for query in new.queries:
            self._add_to_query(query, entities)
        if self.bridge:
            self.bridge.publish(entities)
        elif self.journal is not None:
            self.journal.update(entities)

    def _add_to_query(self, query: Query, entities: Iterable[int]) -> None:
        fetch, types = self.fetch, query.types
        for entity in entities:
            query.put(entity, (entity, *[fetch(entity, cls) for cls in types]))
