"""Recorded inputs other than controls and saves: persistent data, randomness, the window's size.

A new kind is a class here and a line in `KINDS`. The recording format stays as it is.
"""

from typing import Annotated

import msgspec

from tickwork.app.game import Game
from tickwork.app.loop import Observer
from tickwork.app.resizing import Resizing
from tickwork.app.saving.persistence import Persistence
from tickwork.state.generators import Generators
from tickwork.state.recording import PERSISTENT
from tickwork.state.schema import encode, unpack
from tickwork.state.snapshots import decoding

RANDOM, WINDOW = "random", "window"
_Side = Annotated[int, msgspec.Meta(ge=1, le=1 << 20)]


class Source(Observer):
    """One kind of input. It observes the game while that is recorded or replayed."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def capture(self) -> bytes | None:
        """What to record for the tick that is beginning, if anything."""
        raise NotImplementedError

    def give(self, value: bytes) -> None:
        """Give the next tick what `capture` returned."""
        raise NotImplementedError


class _PersistentResources(Source):
    def __init__(self, game: Game) -> None:
        self._persistence = game.resource(Persistence)
        self._reads = self._persistence.reads

    def capture(self) -> bytes | None:
        before, self._reads = self._reads, self._persistence.reads
        return None if before == self._reads else self._persistence.encoded()

    def give(self, value: bytes) -> None:
        self._persistence.take(value)


class _GlobalRandom(Source):
    """Drawing gets streams of its own, since a replay may draw more or less often."""

    _left: Generators | None = None
    """Where the last recorded tick left them. A replay has no need to look."""
    _aside: Generators | None = None
    """The streams that are not in use: those of the drawing, or during it those of the game."""

    def capture(self) -> bytes | None:
        left, self._left = self._left, Generators.now()
        return None if left == self._left else self._left.encoded()

    def give(self, value: bytes) -> None:
        with decoding():
            Generators.decode(value).restore()

    def after_tick(self) -> None:
        self._left = self._left and Generators.now()

    def before_draw(self) -> None:
        self._swap()

    def after_draw(self) -> None:
        self._swap()

    def _swap(self) -> None:
        now = Generators.now()
        if self._aside and self._aside != now:
            self._aside.restore()
        self._aside = now


class _WindowSize(Source):
    def capture(self) -> bytes | None:
        size = self._game.resource(Resizing).taken
        return size and encode(size)

    def give(self, value: bytes) -> None:
        with decoding():
            self._game.resource(Resizing).window = unpack(value, tuple[_Side, _Side])


KINDS: dict[str, type[Source]] = {
    PERSISTENT: _PersistentResources,
    RANDOM: _GlobalRandom,
    WINDOW: _WindowSize,
}
