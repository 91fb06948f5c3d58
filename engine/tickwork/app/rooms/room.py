"""A room: a world with its own events, and whatever plugins give to each room."""

from collections.abc import Callable
from typing import Any

from tickwork.ecs.esper_context import EsperContext
from tickwork.ecs.events import Events
from tickwork.ecs.pool import Pool
from tickwork.ecs.table import Table
from tickwork.ecs.world import Undo, World
from tickwork.plugin.hooks import Hooks
from tickwork.state.parts import Part, attribute


class Room:
    """The resources that change when the game changes room."""

    def __init__(self, name: str, pool: Pool, undo: Callable[[], Undo], hooks: Hooks) -> None:
        self.name = name
        context = EsperContext(pool)
        self.table = context.table
        self.events = Events()

        def children(table: Table, entity: int) -> list[int]:
            return hooks.hierarchy.children(table, entity)

        self.world = World(context, self.events, name, self._cleared, undo, children)
        self.resources: dict[type, Any] = {
            type(each): each for each in (context, self.table, self.events, self.world)
        }
        self.parts: dict[str, Part] = {
            "room title": attribute(self.world, "title", str),
            "room visited": attribute(self.world, "visited", bool),
        }
        """The room's state, beyond its entities and events."""
        self.hints: dict[str, Part] = {}
        """What is saved with it but is in no checksum, and what a load can do without."""
        self.on_clear: list[Callable[[], None]] = []
        """Called when all of its entities go at once."""

    def empty(self) -> None:
        """Drop everything that is in the room, running no hooks."""
        self.table.empty()
        self.events.clear()
        self._cleared()

    def _cleared(self) -> None:
        for hook in self.on_clear:
            hook()
