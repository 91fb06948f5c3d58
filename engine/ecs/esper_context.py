"""The one module that talks to esper. tests/ecs/test_esper_context.py pins what it relies on.

A room's components are in its context's table of entities all the time. esper's index by type is
brought up to date only when an `esper.Processor` is about to read it, because esper drops every
cached query at each change.
"""

import operator
import uuid
import weakref
from collections.abc import Callable, Iterator
from typing import Any

import esper

from tickwork.ecs.bundles import Parts, traits, unpack
from tickwork.ecs.markers import Killed
from tickwork.ecs.pool import Pool
from tickwork.ecs.table import Table

Processor = esper.Processor
_esper: Any = esper


class _Unchanged:
    """A type that no entity has: esper's cached list of it survives until something changes."""


def _ids(pool: Pool) -> Iterator[int]:
    while True:
        pool.next_id += 1
        yield pool.next_id - 1


class EsperContext:
    """A room's esper context, and the `Table` that is built on it."""

    def __init__(self, pool: Pool) -> None:
        self.name = f"tickwork-{uuid.uuid4().hex}"
        outer = esper.current_world
        esper.switch_world(self.name)
        self.table = Table(pool, _esper._entities)
        self._index: dict[type, set[int]] = _esper._components
        self._dead: set[int] = _esper._dead_entities
        esper.switch_world(outer)
        self._lent: dict[int, Parts] = {}
        """Each record as a processor was given it, to tell afterwards what it did."""
        weakref.finalize(self, esper.delete_world, self.name).atexit = False

    def run(self, processor: Processor, call: Callable[[], object]) -> None:
        """Let a processor work on this room through esper's functions, then adopt its changes."""
        outer, handlers = esper.current_world, esper.event_registry
        esper.switch_world(self.name)
        try:
            if esper.get_processor(type(processor)) is None:
                _welcome(processor, handlers)
            self._publish()
            _esper._entity_count = _ids(self.table.pool)
            unchanged, dead = esper.get_component(_Unchanged), set(self._dead)
            try:
                call()
            finally:
                esper.switch_world(self.name)
                if esper.get_component(_Unchanged) is not unchanged:
                    self._adopt()
                deleted = sorted(self._dead - dead)
                self._dead.difference_update(deleted)
                for entity in deleted:
                    self.table.allow("delete an entity")
                    self.table.kill(entity)
        finally:
            esper.switch_world(outer)

    def _publish(self) -> None:
        table = self.table
        changed = {*self._lent, *table.rows} if table.journal is None else table.journal
        table.journal = set()
        if changed:
            esper.clear_cache()
        for entity in changed:
            for cls in self._lent.pop(entity, ()):
                self._index.get(cls, set()).discard(entity)
            self._dead.discard(entity)
            if entity in table.rows:
                types = table.archetype_of(entity).types
                table.records.setdefault(entity, {})
                self._lent[entity] = {cls: table.fetch(entity, cls) for cls in types}
                if Killed in types:
                    self._dead.add(entity)
                else:
                    for cls in types:
                        self._index.setdefault(cls, set()).add(entity)

    def _adopt(self) -> None:
        table = self.table
        edits = [
            (entity, self._undo(entity))
            for entity in sorted({*table.records, *self._lent})
            if not _same(table.records.get(entity), self._lent.get(entity))
        ]
        if edits:
            table.allow("change entities")
        for entity, wanted in edits:
            lent = self._lent.get(entity, {})
            if entity not in table.rows:
                if wanted is not None:
                    table.spawn(unpack(tuple(wanted.values())) | wanted, entity)
            elif wanted is None:
                table.kill(entity)
            else:
                has = table.archetype_of(entity).types - {Killed}
                if gone := tuple(cls for cls in lent if cls not in wanted and cls in has):
                    table.remove(entity, gone)
                new = {cls: part for cls, part in wanted.items() if lent.get(cls) is not part}
                table.add(entity, unpack(tuple(new.values()), has) | new)

    def _undo(self, entity: int) -> Parts | None:
        """Put a record back as the table knows it, and return it as the processor left it."""
        table = self.table
        wanted = table.records.pop(entity, None)
        for cls in wanted or ():
            self._index.get(cls, set()).discard(entity)
        if entity in table.rows:
            # It may also have been changed through the world, whose additions stand.
            has = table.archetype_of(entity).types
            known = {cls: part for cls, part in (wanted or {}).items() if _is_own(cls, part)}
            known |= self._lent.get(entity, {})
            table.records[entity] = {cls: part for cls, part in known.items() if cls in has}
        if table.journal is not None:
            table.journal.add(entity)
        return wanted


def _is_own(cls: type, component: Any) -> bool:
    return not traits(cls).packed or component._b_base_ is not None


def _same(a: Parts | None, b: Parts | None) -> bool:
    if a is None or b is None:
        return a is b
    return len(a) == len(b) and all(map(operator.is_, map(a.get, b), b.values()))


def _welcome(processor: Processor, handlers: dict[str, Any]) -> None:
    """Make a processor known here, with the event handlers that it set before it was added."""
    esper.add_processor(processor, processor.priority)
    for name, references in handlers.items():
        for reference in list(references):
            if getattr(reference(), "__self__", None) is processor:
                esper.set_handler(name, reference())
