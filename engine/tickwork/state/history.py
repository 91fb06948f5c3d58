"""Recent states, for rewinding."""

from collections import deque

BUDGET = 128 << 20
"""The most bytes of history kept, whatever `Game(rewind=...)` asks for."""


class History:
    """The encoded state after each of the last few ticks, oldest first."""

    def __init__(self, ticks: int, budget: int = BUDGET) -> None:
        self._most, self._budget = ticks + 1, budget
        self._states: deque[tuple[int, bytes]] = deque()
        self.bytes = 0

    @property
    def oldest(self) -> int | None:
        """The earliest tick that can be reached."""
        return self._states[0][0] if self._states else None

    def keep(self, tick: int, state: bytes) -> None:
        """Add a tick's state, in place of any from that tick on."""
        self.forget(tick)
        self._states.append((tick, state))
        self.bytes += len(state)
        while len(self._states) > self._most or (
            self.bytes > self._budget and len(self._states) > 1
        ):
            self.bytes -= len(self._states.popleft()[1])

    def at(self, tick: int) -> bytes:
        """The state after a tick that is still kept."""
        return self._states[tick - self._states[0][0]][1]

    def forget(self, tick: int = 0) -> None:
        """Drop the states from a tick on."""
        while self._states and self._states[-1][0] >= tick:
            self.bytes -= len(self._states.pop()[1])
