"""One room's entities: what `World` offers, without the argument checking, and in bulk."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import repeat
from typing import Any, TypeVar

import numpy as np

from tickwork.core.errors import Refused
from tickwork.ecs.bundles import Nested, Parts, duplicate, is_tag, owned, traits
from tickwork.ecs.failures import Failures
from tickwork.ecs.index import EntityIndex
from tickwork.ecs.markers import Immortal, Killed
from tickwork.ecs.packed import Packed, end
from tickwork.ecs.pool import Ids, Pool, Rows
from tickwork.ecs.selection import Archetype, Types
from tickwork.ecs.watched import Watched

Hook = Callable[[int, Any], object]
_Cache = TypeVar("_Cache")


class Table(EntityIndex):
    """Spawns, changes and removes entities, and runs their hooks."""

    def __init__(self, pool: Pool, records: dict[int, Parts]) -> None:
        super().__init__(pool, records)
        self.added_hooks: list[tuple[type, Hook]] = []
        self.removed_hooks: list[tuple[type, Hook]] = []
        self.binders: dict[type, Callable[[Any], None]] = {}
        """For a `Watched` type that needs something of its game, what hands it over on arrival."""
        self.caches: dict[type, Any] = {}
        """What higher layers work out from these entities, and can work out again."""
        self.blocks: list[Any] = []
        """The open `columns` blocks, outermost first."""
        self.closed: str | None = None
        """The room's name, once it has been removed from its game."""
        self.dying: list[int] = []
        self._hooks_run: list[int] = []
        self._unannounced: list[tuple[list[int], Iterable[type], bool]] | None = None
        self.reaping = False

    def cache(self, cls: type[_Cache], *args: object) -> _Cache:
        """This room's one `cls`, which is made from `args` when it is first asked for."""
        found: _Cache | None = self.caches.get(cls)
        if found is None:
            found = self.caches[cls] = cls(*args)
        return found

    def allow(self, action: str, *, in_block: bool = False) -> None:
        """Raise unless the entities may change now."""
        if self.pool.drawing:
            raise Refused(f"cannot {action} while drawing; do it in a system that runs in Calc")
        if self.blocks and not in_block:
            raise Refused(f"cannot {action} inside a `with world.columns(...)` block")
        if self.closed is not None:
            raise Refused(
                f"cannot {action} in room {self.closed!r}, which has been removed; ask "
                "game.room(name) for it"
            )

    def spawn(self, parts: Parts, entity: int = 0) -> int:
        """Make an entity that owns `parts`. An id is given only for one that esper created."""
        if Nested in parts:
            return self._spawn_family(parts, entity)
        pool = self.pool
        killed = parts.pop(Killed, None) is not None
        archetype = self.archetype(frozenset(parts))
        row = pool.take()
        if not entity:
            entity = pool.next_id
            pool.next_id += 1
        pool.entity_at[row] = entity
        self.rows[entity] = row
        self._store(entity, row, parts, self._nowhere)
        self._shift(entity, row, self._nowhere, archetype)
        if killed or self.added_hooks:
            self._announce([entity], parts, killed)
        return entity

    def spawn_many(self, count: int, parts: Parts) -> Ids:
        """Make entities that each have a copy of `parts`."""
        pool = self.pool
        if nested := parts.pop(Nested, None):
            pool.need(count * (1 + nested._size))
            with self._hooks_last():
                ids = self.spawn_many(count, parts)
                self._spawn_below(ids.tolist(), nested)
            return ids
        pool.need(count)
        killed = parts.pop(Killed, None) is not None
        plain = {
            cls: [duplicate(part) for _ in range(count)]
            for cls, part in parts.items()
            if not traits(cls).packed and not is_tag(part)
        }
        rows = pool.take_many(count)
        ids = np.arange(pool.next_id, pool.next_id + count, dtype=np.int64)
        pool.next_id += count
        for cls, part in parts.items():
            if traits(cls).packed:
                pool.column(cls).fill(rows, part)
        self._announce(self._insert(ids, rows, frozenset(parts), plain), parts, killed)
        return ids

    def _spawn_family(self, parts: Parts, entity: int) -> int:
        nested = parts.pop(Nested)
        self.pool.need(1 + nested._size)
        with self._hooks_last():
            entity = self.spawn(parts, entity)
            self._spawn_below([entity], nested)
        return entity

    def _spawn_below(self, parents: list[int], nested: Nested) -> None:
        """Spawn what is nested below each parent, depth first, so that ids go in reading order."""
        waiting = [(parent, nested, each) for parent in parents for each in nested._members][::-1]
        while waiting:
            parent, nested, member = waiting.pop()
            parts = owned(nested._link(member, parent), (), self.find)
            below = parts.pop(Nested, None)
            child = self.spawn(parts)
            if below:
                waiting += [(child, below, each) for each in reversed(below._members)]

    @contextmanager
    def _hooks_last(self) -> Iterator[None]:
        """Put off the `on_add` hooks until the end, so that each one finds the family whole."""
        news = self._unannounced = []
        try:
            yield
        finally:
            self._unannounced = None
        with Failures() as failures:
            for each in news:
                failures.call(self._announce, *each)

    def insert(
        self, ids: Ids, rows: Rows, types: frozenset[type], plain: dict[type, list[Any]]
    ) -> list[int]:
        """Take in entities whose columns are filled already, running no hooks."""
        for cls in types:
            if getattr(cls, "_text_fields", None):
                self.pool.column(cls).hold_texts(rows)
        return self._insert(ids, rows, types, plain)

    def _insert(
        self, ids: Ids, rows: Rows, types: frozenset[type], plain: dict[type, list[Any]]
    ) -> list[int]:
        entities: list[int] = ids.tolist()
        self.pool.entity[rows] = ids
        self.rows.update(zip(entities, rows.tolist(), strict=True))
        for cls, components in plain.items():
            for entity, component in zip(entities, components, strict=True):
                if component is not None:
                    self._keep(entity, cls, component)
        self._shift_many(entities, rows, self._nowhere, self.archetype(types))
        return entities

    def add(self, entity: int, parts: Parts) -> None:
        """Give an entity `parts`, replacing those of the same types."""
        if nested := parts.pop(Nested, None):
            self.pool.need(nested._size)
            with self._hooks_last():
                self.add(entity, parts)
                self._spawn_below([entity], nested)
            return
        killed = parts.pop(Killed, None) is not None
        row, old = self.rows[entity], self.archetype_of(entity)
        self._store(entity, row, parts, old)
        replaces = old.types.issuperset(parts)
        self._shift(entity, row, old, old if replaces else self.archetype(old.types.union(parts)))
        if killed or self.added_hooks:
            self._announce([entity], parts.keys() - old.types, killed)

    def remove(self, entity: int, types: Types) -> None:
        """Take components from an entity, then run their hooks on what they were."""
        hooks = [(cls, hook) for cls, hook in self.removed_hooks if cls in types]
        gone = {cls: self.fetch(entity, cls) for cls, _ in hooks}
        gone = {cls: old.__copy__() if traits(cls).packed else old for cls, old in gone.items()}
        old = self.archetype_of(entity)
        self._shift(entity, self.rows[entity], old, self.archetype(old.types.difference(types)))
        if record := self.records.get(entity):
            _retire([record.pop(cls, None) for cls in types])
        if hooks:
            with Failures() as failures:
                for cls, hook in hooks:
                    failures.call(hook, entity, gone[cls])

    def kill(self, entity: int) -> None:
        """Kill an entity, unless it is immortal, killed already or gone."""
        old = self.archetype_of(entity)
        if old.code and Killed not in old.types and Immortal not in old.types:
            old.killed = old.killed or self.archetype(old.types | {Killed})
            self._shift(entity, self.rows[entity], old, old.killed)
            self.dying.append(entity)
            if self.added_hooks:
                self._announce([entity], (Killed,), False)

    def kill_rows(self, rows: Rows, *, immortals: bool = False) -> None:
        """Kill the entities in distinct rows of this room."""
        codes = self.pool.kind.take(rows)
        killed = []
        for code in set(codes.tolist()):
            old = self.archetypes[code]
            if Killed not in old.types and (immortals or Immortal not in old.types):
                group = rows[codes == code]
                entities = self.pool.entity.take(group).tolist()
                self._shift_many(entities, group, old, self.archetype(old.types | {Killed}))
                killed += entities
        self.dying += killed
        self._announce(sorted(killed), (Killed,), False)

    def reap(self, cascade: Callable[[], None] | None = None) -> None:
        """Run the `on_remove` hooks of the killed, and of what those kill; then remove them all."""
        if self.reaping:
            return
        self.reaping = True
        with Failures() as failures:
            try:
                while self.dying:
                    if cascade:
                        cascade()
                    self._run_remove_hooks(failures)
            finally:
                self.reaping = False
            if self._hooks_run:
                gone, self._hooks_run = self._hooks_run, []
                self.discard(gone)

    def discard(self, entities: list[int]) -> None:
        """Remove entities at once, running no hooks."""
        self.pool.release(self.detach(entities))
        for record in filter(None, map(self.records.pop, entities, repeat(None))):
            _retire(record.values())
        if self.journal is not None and len(self.journal) > 2 * len(self.rows) + 1000:
            self.journal = None  # no processor is reading it
        for marks in self.changed.values():
            if len(marks) > 2 * len(self.rows) + 1000:  # such as Text's, while nothing draws
                marks.intersection_update(self.rows)
                marks.add(0)
            if marks.edited and len(marks.edited) > 2 * len(self.rows) + 1000:
                marks.edited = None

    def empty(self) -> None:
        """Remove every entity at once, running no hooks."""
        self.dying, self._hooks_run = [], []
        self.discard(list(self.rows))

    def transfer(self, entities: list[int], other: "Table") -> None:
        """Give entities to another room. They keep their rows, so live components stay live."""
        for entity in entities:
            types, record = self.archetype_of(entity).types, self.records.pop(entity, {})
            rows = np.array(self.detach([entity]))
            other.insert(np.array([entity]), rows, types, {c: [part] for c, part in record.items()})

    def detach(self, entities: list[int]) -> list[int]:
        """Take entities out of every selection, and give up their rows without freeing them."""
        rows = list(map(self.rows.pop, entities))
        for code, count in Counter(map(self.pool.kind_at.__getitem__, rows)).items():
            old = self.archetypes[code]
            old.count -= count
            self._notify(entities, old, self._nowhere)
        return rows

    def _run_remove_hooks(self, failures: Failures) -> None:
        if not self.removed_hooks:
            self._hooks_run += self.dying
            self.dying = []
            return
        waiting, self.dying = sorted(self.dying, reverse=True), []
        try:
            while waiting:
                entity = waiting.pop()
                self._hooks_run.append(entity)
                for cls, hook in self.removed_hooks:
                    if cls in self.archetype_of(entity).types:
                        failures.call(hook, entity, self.fetch(entity, cls))
        finally:
            self.dying += waiting

    def _store(self, entity: int, row: int, parts: Parts, old: Archetype) -> None:
        columns = self.pool.columns
        for cls, component in parts.items():
            if cls in columns or traits(cls).packed:
                columns[cls].write(row, component, cls not in old.types)
            else:
                self._keep(entity, cls, component)

    def _keep(self, entity: int, cls: type, component: Any) -> None:
        self.records.setdefault(entity, {})[cls] = component
        if isinstance(component, Watched):
            component._watcher = self.changed[cls], entity
            component._mark()
            if bind := self.binders.get(cls):
                bind(component)

    def _announce(self, entities: list[int], types: Iterable[type], then_kill: bool) -> None:
        if not (self.added_hooks or then_kill):
            return
        if self._unannounced is not None:
            self._unannounced.append((entities, types, then_kill))
            return
        hooks = [(cls, hook) for cls, hook in self.added_hooks if cls in types]
        if not (hooks or then_kill):
            return
        with Failures() as failures:
            for entity in entities if hooks else ():
                for cls, hook in hooks:
                    if cls in self.archetype_of(entity).types:  # an earlier hook may remove it
                        failures.call(hook, entity, self.fetch(entity, cls))
            for entity in entities if then_kill else ():
                failures.call(self.kill, entity)


def _retire(components: Iterable[Any]) -> None:
    for component in components:
        if isinstance(component, Packed):
            end(component)
        elif isinstance(component, Watched):
            component._watcher = None
