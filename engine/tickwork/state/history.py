"""Recent states, for rewinding."""

from collections import deque
from typing import Generic, TypeVar

State = TypeVar("State")

BUDGET = 128 << 20
"""The most bytes of history kept, whatever `Game(rewind=...)` asks for."""


class History(Generic[State]):
    """The state after each of the last few ticks, oldest first."""

    def __init__(self, ticks: int, budget: int = BUDGET) -> None:
        self._most, self._budget = ticks + 1, budget
        self._states: deque[tuple[int, State, int]] = deque()
        self.bytes = 0

    @property
    def oldest(self) -> int | None:
        """The earliest tick that can be reached."""
        return self._states[0][0] if self._states else None

    def keep(self, tick: int, state: State, size: int) -> None:
        """Add a tick's state, in place of any from that tick on. It adds `size` bytes."""
        self.forget(tick)
        self._states.append((tick, state, size))
        self.bytes += size
        while len(self._states) > self._most or (
            self.bytes > self._budget and len(self._states) > 1
        ):
            self.bytes -= self._states.popleft()[2]

    def at(self, tick: int) -> State:
        """The state after a tick that is still kept."""
        return self._states[tick - self._states[0][0]][1]

    def forget(self, tick: int = 0) -> None:
        """Drop the states from a tick on."""
        while self._states and self._states[-1][0] >= tick:
            self.bytes -= self._states.pop()[2]
