"""`World`: a room's entities, components and events."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Protocol, TypeVar

import numpy as np

from tickwork.core import checks
from tickwork.core.errors import BadType, NotFound, Refused
from tickwork.ecs.arguments import as_id, as_ids, check_instance, check_type, check_types
from tickwork.ecs.bundles import owned
from tickwork.ecs.columns import Block
from tickwork.ecs.esper_context import EsperContext
from tickwork.ecs.events import Events
from tickwork.ecs.failures import Failures
from tickwork.ecs.markers import Killed
from tickwork.ecs.naming import display_name
from tickwork.ecs.pool import Ids
from tickwork.ecs.queries import Queries, Without, excluded
from tickwork.ecs.resources import provided
from tickwork.ecs.table import Hook, Table
from tickwork.ecs.watched import Rule, Validated

T = TypeVar("T")


class Undo(Protocol):
    """What turns entities into bytes and back, which takes the layers above."""

    def snapshot(self, table: Table, types: tuple[type, ...]) -> bytes:
        """Encode."""

    def restore(self, table: Table, snapshot: bytes) -> None:
        """Decode, and replace."""


@provided("game.world or game.room(name)")
class World(Queries, Validated):
    """A room of entities. An entity is an int; any object is a component, one of each type."""

    title: str
    """The room's name as players see it; at first, its `name`."""
    visited: bool
    """Whether the game has ever been in this room."""

    _rules: ClassVar[dict[str, Rule]] = {"title": checks.text, "visited": checks.flag}

    def __init__(
        self,
        context: EsperContext,
        events: Events,
        name: str,
        cleared: Callable[[], None],
        undo: Callable[[], Undo],
        children: Callable[[Table, int], list[int]],
    ) -> None:
        self._name, self.title, self.visited = name, name, False
        self._cleared, self._undo, self._children = cleared, undo, children
        self._context = context
        self._table = context.table
        self._events = events

    @property
    def name(self) -> str:
        """The room's name, as `game.room` and `game.enter` take it."""
        return self._name

    def spawn(self, *bundle: object) -> int:
        """Make an entity, at once, with copies of the bundle's components. Returns its id."""
        table = self._table
        table.allow("spawn")
        return table.spawn(owned(bundle, (), table.find))

    def spawn_many(self, count: int, *bundle: object) -> Ids:
        """Make `count` entities alike. Lay them out with `columns(..., entities=ids)`."""
        self._table.allow("spawn")
        count = checks.whole("the count of spawn_many", count, low=0)
        return self._table.spawn_many(count, owned(bundle, (), self._table.find))

    def add(self, entity: int, *bundle: object) -> None:
        """Give an entity copies of the bundle's components, replacing those of the same types."""
        table = self._table
        table.allow("add components")
        if type(entity) is not int or not (archetype := table.archetype_of(entity)).code:
            archetype = table.archetype_of(entity := self._present(entity))
        table.add(entity, owned(bundle, archetype.types, table.find))

    def remove(self, entity: int, *types: type) -> None:
        """Take components from an entity. Types that it does not have are passed over."""
        self._table.allow("remove components")
        entity = self._present(entity)
        check_types(types)
        if not types:
            raise BadType("remove needs the types to take away; see also kill")
        if Killed in types:
            raise BadType("a kill cannot be undone, so Killed cannot be removed; spawn it anew")
        has = self._table.archetype_of(entity).types
        self._table.remove(entity, tuple(cls for cls in types if cls in has))

    def kill(self, entities: int | Iterable[int]) -> None:
        """Add `Killed` to one entity or many. Those immortal, killed or gone are passed over."""
        table = self._table
        table.allow("kill", in_block=True)
        if type(entities) is int:
            table.kill(entities)
        elif isinstance(entities, Iterable):
            if len(ids := as_ids(entities)):
                rows = np.unique(table.rows_of(ids.tolist()))
                table.kill_rows(rows[rows >= 0])
        else:
            table.kill(as_id(entities))

    def clear(self) -> None:
        """Remove every entity, immortals too, every event and particle. `on_remove` hooks run."""
        table = self._table
        table.allow("clear the world")
        if table.bridge:
            table.bridge.adopt()
        with Failures() as failures:
            failures.call(lambda: table.kill_rows(table.select().rows, immortals=True))
            failures.call(table.reap)
            self._events.clear()
            self._cleared()

    def snapshot(self, *types: type) -> bytes:
        """The entities that have all the types, and what is attached to them, for `restore`."""
        check_types(types)
        if Killed in types:
            raise BadType("a snapshot holds only the living, so it cannot name Killed")
        self._table.allow("take a snapshot")
        if self._table.bridge:
            self._table.bridge.adopt()
        return self._undo().snapshot(self._table, types)

    def restore(self, snapshot: bytes) -> None:
        """Put a snapshot's entities back, ids and all, in place of those that now have its types.

        It happens at once and runs no hooks. Other entities, resources and time are left alone.
        """
        self._table.allow("restore a snapshot")
        if self._table.bridge:
            raise Refused("cannot restore a snapshot from an esper processor")
        self._undo().restore(self._table, snapshot)

    def get(self, entity: int, cls: type[T], /) -> T:
        """An entity's live component. It is an error if there is none."""
        try:
            return self._table.records[entity][cls]  # type: ignore[no-any-return]
        except (KeyError, TypeError):
            component = self.try_get(entity, cls)
        if component is None:
            has = self._table.archetype_of(self._present(entity)).types
            names = ", ".join(sorted(map(display_name, has))) or "nothing"
            raise NotFound(f"entity {entity} has no {display_name(cls)}; it has {names}")
        return component

    def try_get(self, entity: int, cls: type[T], /) -> T | None:
        """An entity's live component, or None."""
        entity = as_id(entity)
        check_type(cls)
        return self._table.find(entity, cls)  # type: ignore[no-any-return]

    def has(self, entity: int, *types: type) -> bool:
        """Whether an entity has all the types. A killed one has its own until Reap."""
        check_types(types)
        archetype = self._table.archetype_of(as_id(entity))
        return archetype.code != 0 and archetype.types.issuperset(types)

    def alive(self, entity: int) -> bool:
        """Whether an entity is in this room and has not been killed."""
        return self._table.alive(as_id(entity))

    def children(self, entity: int) -> list[int]:
        """The living entities that are `Attached` to this one, in the order they were spawned."""
        if self._table.bridge:
            self._table.bridge.adopt()
        return self._children(self._table, self._present(entity))

    def columns(
        self, *types: type, without: Without = (), entities: Iterable[int] | None = None
    ) -> Block:
        """Arrays of the packed types' fields: `with world.columns(Position, Velocity) as (p, v):`.

        They are in id order, or in the order of `entities`. Plain types only filter. Writes land
        by the end of the block. Inside it you may kill, but not spawn, add or remove.
        """
        check_types(types + (without := excluded(without)))
        return Block(self._table, types, without, None if entities is None else as_ids(entities))

    def emit(self, event: object) -> None:
        """Send an event, which every system can read throughout this room's next tick."""
        self._table.allow("emit", in_block=True)
        check_instance(event)
        self._events.emit(event)

    def events(self, cls: type[T], /) -> list[T]:
        """The events of exactly this type that were emitted in the last tick, in order."""
        check_type(cls)
        return self._events.read(cls)

    def on_add(self, cls: type[T], hook: Callable[[int, T], object], /) -> None:
        """Call `hook(entity, component)` when an entity gains a type; not when one is replaced."""
        self._table.added_hooks.append(self._hook(cls, hook))

    def on_remove(self, cls: type[T], hook: Callable[[int, T], object], /) -> None:
        """Call `hook(entity, component)` when an entity loses a type, by `remove` or by Reap."""
        self._table.removed_hooks.append(self._hook(cls, hook))

    def _hook(self, cls: type, hook: Hook) -> tuple[type, Hook]:
        check_type(cls)
        if self._table.pool.ticking:
            raise Refused(
                "cannot add a hook inside a tick: it would outlive a restart, and be missing after "
                "a load; add it in build()"
            )
        try:
            inspect.signature(hook).bind(0, None)
        except TypeError:
            raise BadType(f"a hook is a function of (entity, component), not {hook!r}") from None
        except ValueError:
            pass  # a built-in that does not say what it takes
        return cls, hook

    def _present(self, entity: int) -> int:
        entity = as_id(entity)
        if not self._table.archetype_of(entity).code:
            known = 0 < entity < self._table.pool.next_id
            cause = "is gone, or is in another room" if known else "was never spawned"
            raise NotFound(f"entity {entity} {cause}")
        return entity

    def __reduce__(self) -> Any:
        raise Refused("a World cannot be copied or pickled; use game.save")
