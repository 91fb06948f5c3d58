"""The one module that talks to esper. tests/ecs/test_esper_context.py pins what it relies on.

A room's components are in its context's table of entities all the time. esper's index by type is
brought up to date only when an `esper.Processor` is about to read it, because esper drops every
cached query at each change.
"""

import operator
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import esper

from tickwork.core.errors import Refused
from tickwork.ecs.bundles import Nested, Parts, traits, unpack
from tickwork.ecs.esper_handlers import Handlers
from tickwork.ecs.failures import Failures
from tickwork.ecs.markers import Killed
from tickwork.ecs.pool import Pool
from tickwork.ecs.table import Table

Processor = esper.Processor
_esper: Any = esper
_lock = threading.RLock()
"""esper has one current context for the whole process, so threads take turns."""


class _InIdOrder(set[int]):
    """A set's own order depends on its history, so a loaded game would differ from the saved."""

    def __iter__(self) -> Iterator[int]:
        return iter(sorted(super().__iter__()))


class _Unchanged:
    """A type that no entity has: esper's cached list of it survives until something changes."""


def _ids(pool: Pool) -> Iterator[int]:
    while True:
        pool.next_id += 1
        yield pool.next_id - 1


class EsperContext:
    """A room's esper context, and the `Table` that is built on it."""

    def __init__(self, pool: Pool) -> None:
        self._name = f"tickwork-{id(self)}"
        self._state: object = None
        """esper's context between calls. In esper's own map it would keep a dropped game alive."""
        self._index: dict[type, set[int]] = {}
        self._dead: set[int] = set()
        self.table = Table(pool, {})
        self._lent: dict[int, Parts] = {}
        """Each record as a processor was given it, to tell afterwards what it did."""
        self._handlers = Handlers(Processor)

    def run(self, call: Callable[[], object], processors: Sequence[Processor]) -> None:
        """Let one of `processors` work on this room through esper, then adopt its changes."""
        table = self.table
        if table.bridge:  # a processor is taking a screenshot, which runs those that draw
            call()
            return
        with _lock, self._current(processors):
            try:
                self.publish({*self._lent, *table.rows} if table.journal is None else table.journal)
                table.journal, table.bridge = set(), self
                ids = _esper._entity_count = _ids(table.pool)
                unchanged, dead = esper.get_component(_Unchanged), set(self._dead)
                try:
                    call()
                finally:
                    esper.switch_world(self._name)
                    if _esper._entity_count is not ids:
                        self.publish(self._undo_all())
                        raise Refused("esper.clear_database would reuse ids; call world.clear()")
                    edited = esper.get_component(_Unchanged) is not unchanged
                    self.adopt(None if edited else self._dead - dead)
            finally:
                table.bridge = None

    @contextmanager
    def _current(self, processors: Sequence[Processor]) -> Iterator[None]:
        """Make this room esper's current context."""
        outer, outer_handlers = esper.current_world, esper.event_registry
        handlers = self._handlers.lend(outer_handlers, processors)
        if self._state:
            _esper._context_map[self._name] = self._state
        esper.switch_world(self._name)
        _esper._entities, _esper._components = self.table.records, self._index
        _esper._dead_entities, esper.event_registry = self._dead, handlers
        _esper._processors = list(processors)
        _esper._processors_dict = {type(processor): processor for processor in processors}
        try:
            yield
        finally:
            esper.switch_world(outer)
            self._state = _esper._context_map.pop(self._name)
            self._handlers.take_back(handlers, outer_handlers)

    def publish(self, entities: Iterable[int]) -> None:
        """Show esper these entities as the table has them."""
        table = self.table
        for entity in entities:
            esper.clear_cache()
            for cls in self._lent.pop(entity, ()):
                self._index.get(cls, set()).discard(entity)
            self._dead.discard(entity)
            if (row := table.rows.get(entity)) is not None:
                types = table.archetypes[table.pool.kind_at[row]].types
                table.records.setdefault(entity, {})
                self._lent[entity] = {cls: table.fetch(entity, cls) for cls in types}
                for cls in types:
                    if type(members := self._index.get(cls)) is not _InIdOrder:
                        members = self._index[cls] = _InIdOrder(members or ())
                    (self._dead if Killed in types else members).add(entity)

    def adopt(self, entities: Iterable[int] | None = None) -> None:
        """Take in what a processor has done through esper to some entities, or to any."""
        table, records, lent = self.table, self.table.records, self._lent
        if entities is None:
            entities = {*records, *lent, *self._dead}
        edits, deleted = {}, []
        for entity in sorted(entities):
            if entity in self._dead and Killed not in lent.get(entity, ()):
                deleted.append(entity)
            if not _same(records.get(entity), lent.get(entity)):
                edits[entity] = lent.get(entity, {}), self._undo(entity)
        if edits or deleted:
            self.publish([*edits, *deleted])
            table.allow("change entities")
            with Failures() as failures:
                for entity, (given, wanted) in edits.items():
                    failures.call(self._redo, entity, given, wanted)
                for entity in deleted:
                    failures.call(table.kill, entity)

    def _undo(self, entity: int) -> Parts | None:
        """Put a record back as the table knows it, and return it as the processor left it."""
        lent = self._lent.get(entity, {})
        wanted = self.table.records.pop(entity, None)
        if entity in self.table.rows:
            self.table.records[entity] = dict(lent)
        for cls, part in (wanted or {}).items():
            self._index.get(cls, set()).discard(entity)
            # It may be another entity's live component, which an earlier edit is about to change.
            if wanted and part is not lent.get(cls) and traits(type(part)).packed:
                wanted[cls] = part.__copy__()
        return wanted

    def _undo_all(self) -> set[int]:
        entities = {*self.table.records, *self._lent}
        for entity in entities:
            self._undo(entity)
        return entities

    def _redo(self, entity: int, lent: Parts, wanted: Parts | None) -> None:
        table = self.table
        if wanted is None:
            table.kill(entity)
            return
        new = {cls: part for cls, part in wanted.items() if lent.get(cls) is not part}
        # `new` may file a component under esper's `type_alias`, so only companions are taken.
        whole, given = unpack(tuple(new.values()), wanted), set(map(type, new.values()))
        parts = {cls: part for cls, part in whole.items() if cls not in given}
        parts |= {cls: part for cls, part in new.items() if not isinstance(part, Nested)}
        if entity not in table.rows:
            table.spawn(parts, entity)
            return
        has = table.archetype_of(entity).types - {Killed}
        with Failures() as failures:
            if gone := tuple(cls for cls in lent if cls not in wanted and cls in has):
                failures.call(table.remove, entity, gone)
            table.add(entity, parts)


def _same(a: Parts | None, b: Parts | None) -> bool:
    if a is None or b is None:
        return a is b
    return len(a) == len(b) and all(map(operator.is_, map(a.get, b), b.values()))
