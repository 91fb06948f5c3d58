"""Changes of room, which are checked when asked for and made between ticks."""

from collections.abc import Callable

from tickwork.app.loop import Loop
from tickwork.app.rooms.rooms import Rooms
from tickwork.audio.playback import Playing
from tickwork.components import Selected


class Transitions:
    """The work behind `Game.enter`, `push`, `pop`, `move` and `remove_room`."""

    def __init__(self, loop: Loop, rooms: Rooms, playing: Playing) -> None:
        self._loop, self._rooms, self._playing = loop, rooms, playing

    def enter(self, name: str) -> None:
        """Stand in a room, and in no other."""
        self._ask("enter a room", lambda: self._rooms.plan_enter(name))

    def push(self, name: str) -> None:
        """Lay a room over the current one."""
        self._ask("push a room", lambda: self._rooms.plan_push(name))

    def pop(self) -> None:
        """Take the pushed room away."""
        self._ask("pop a room", self._rooms.plan_pop)

    def move(self, entity: int, name: str) -> None:
        """Take an entity to a room, and the game too if it is the selected actor."""
        rooms = self._rooms
        selected = rooms.current.table.find(entity, Selected)
        self._ask("move an entity", lambda: rooms.plan_move(entity, name))
        if selected and selected.track and rooms.planned == [rooms.current.name] != [name]:
            self.enter(name)

    def remove(self, name: str) -> None:
        """Free a room that is not open, and end its sounds."""

        def silence() -> None:
            now = self._playing.now
            now.voices = [voice for voice in now.voices if voice.room != name]

        self._ask("remove a room", lambda: self._rooms.plan_remove(name))
        self._ask("remove a room", lambda: silence)

    def _ask(self, action: str, plan: Callable[[], Callable[[], None]]) -> None:
        self._loop.allow(action)
        if not self._loop.superseded:
            self._loop.later(action, plan())
