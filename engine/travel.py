"""Changes of room, which are checked when asked for and made between ticks."""

from tickwork.components import Selected
from tickwork.loop import Loop
from tickwork.rooms import Rooms


class Travel:
    """The work behind `Game.enter`, `push`, `pop` and `move`."""

    def __init__(self, loop: Loop, rooms: Rooms) -> None:
        self._loop, self._rooms = loop, rooms

    def enter(self, name: str) -> None:
        """Stand in a room, and in no other."""
        self._loop.allow("enter a room")
        self._loop.later("enter a room", self._rooms.plan_enter(name))

    def push(self, name: str) -> None:
        """Lay a room over the current one."""
        self._loop.allow("push a room")
        self._loop.later("push a room", self._rooms.plan_push(name))

    def pop(self) -> None:
        """Take the pushed room away."""
        self._loop.allow("pop a room")
        self._loop.later("pop a room", self._rooms.plan_pop())

    def move(self, entity: int, name: str) -> None:
        """Take an entity to a room, and the game too if it is the selected actor."""
        self._loop.allow("move an entity")
        rooms = self._rooms
        selected = rooms.current.table.find(entity, Selected)
        self._loop.later("move an entity", rooms.plan_move(entity, name))
        if selected and selected.track and rooms.planned == [rooms.current.name] != [name]:
            self.enter(name)
