"""Changes of room, which are checked when asked for and made between ticks."""

from collections.abc import Callable

from tickwork.app.loop import Loop
from tickwork.app.rooms.rooms import Rooms
from tickwork.plugin.hooks import Hooks


class Transitions:
    """The work behind `Game.enter`, `push`, `pop`, `move` and `remove_room`."""

    def __init__(self, loop: Loop, rooms: Rooms, hooks: Hooks) -> None:
        self._loop, self._rooms, self._hooks = loop, rooms, hooks
        self._last: tuple[str | None, object, list[str]] = None, None, []
        """The room last pushed, or None for a pop; which system asked; and the plan it made."""

    def enter(self, name: str) -> None:
        """Stand in a room, and in no other."""
        self._ask("enter a room", lambda: self._rooms.plan_enter(name))

    def push(self, name: str) -> None:
        """Lay a room over the current one."""
        self._ask_once("push a room", lambda: self._rooms.plan_push(name), name)

    def pop(self) -> None:
        """Take the pushed room away."""
        self._ask_once("pop a room", self._rooms.plan_pop, None)

    def move(self, entity: int, name: str) -> None:
        """Take an entity to a room, and the game too if it follows that entity."""
        rooms = self._rooms
        leader = any(leads(rooms.current.table, entity) for leads in self._hooks.leads)
        self._ask("move an entity", lambda: rooms.plan_move(entity, name))
        if leader and rooms.planned == [rooms.current.name] != [name]:
            self.enter(name)

    def remove(self, name: str) -> None:
        """Free a room that is not open."""
        self._ask("remove a room", lambda: self._rooms.plan_remove(name))

    def _ask_once(
        self, action: str, plan: Callable[[], Callable[[], None]], room: str | None
    ) -> None:
        """Two systems that ask the same in a tick, as for a button and its key, mean it once."""
        asked, asker, planned = self._last
        pending, system = self._loop.ticking and planned is self._rooms.planned, self._loop.system
        if not (pending and asked == room and asker is not system):
            before = self._rooms.planned
            self._ask(action, plan)
            if self._rooms.planned is before:  # dropped, for a load in this tick
                return
        self._last = room, system, self._rooms.planned if self._loop.ticking else []

    def _ask(self, action: str, plan: Callable[[], Callable[[], None]]) -> None:
        self._loop.allow(action)
        if not self._loop.superseded:
            self._loop.later(action, plan())
