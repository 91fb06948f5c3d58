"""Recorded inputs other than controls and saves: text, persistent data, the window and so on.

A new kind is a class here and a line in `KINDS`. The recording format stays as it is.
"""

from pathlib import Path
from typing import Annotated, Literal

import msgspec

from tickwork.app.game import Game
from tickwork.app.loop import Observer
from tickwork.app.resizing import Resizing
from tickwork.app.saving.persistence import Persistence
from tickwork.app.saving.save_load import SaveLoad
from tickwork.input.controls import Controls
from tickwork.input.keystrokes import Keystroke
from tickwork.input.layout import Key
from tickwork.state import digest
from tickwork.state.generators import Generators
from tickwork.state.reading import decoding
from tickwork.state.recording import PERSISTENT
from tickwork.state.schema import SaveError, decode, encode, unpack
from tickwork.testing.memory_disk import Saved, memory_disk

RANDOM, WINDOW, KEYSTROKES, DEVICES = "random", "window", "keystrokes", "devices"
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


class _Keystrokes(Source):
    def capture(self) -> bytes | None:
        strokes = self._game.resource(Controls).keystrokes
        return encode([(s.key, s.text, s.shift, s.word) for s in strokes]) if strokes else None

    def give(self, value: bytes) -> None:
        with decoding():
            strokes = unpack(value, list[tuple[str, str, bool, bool]])
        self._game.resource(Controls).struck = [Keystroke(*each) for each in strokes]


class _Devices(Source):
    """What prompts and physical keys depend on: the device in use, its labels, and the layout."""

    _kind = tuple[
        Literal["keyboard", "mouse", "pad"],
        Literal["xbox", "playstation", "nintendo"],
        dict[str, Key] | None,
    ]
    _last: tuple[object, ...] = (None, None, None)

    def capture(self) -> bytes | None:
        controls, last = self._game.resource(Controls), self._last
        self._last = device, family, layout = controls.device, controls.pad_family, controls.layout
        if self._last == last:
            return None
        return encode((device, family, None if layout == last[2] else dict(layout)))

    def give(self, value: bytes) -> None:
        controls = self._game.resource(Controls)
        with decoding():
            controls.device, controls.pad_family, layout = unpack(value, self._kind)
        if layout is not None:
            controls.layout = layout


class Reload(Source):
    """A tick after which the game is saved and loaded, which is how a replay shows a bad save."""

    due = False

    def capture(self) -> bytes | None:
        return b"" if self.due else None

    def give(self, value: bytes) -> None:
        self.due = True

    def after_tick(self) -> None:
        if self.due:
            self.due = False
            reload(self._game)


def reload(game: Game) -> bytes:
    """Save a game in memory and load it again. Returns the state, or raises if it has changed."""
    save_load, saved = game.resource(SaveLoad), Saved()
    disk, save_load.disk = save_load.disk, memory_disk(saved)
    try:
        save_load.save(Path("the game"))
    finally:
        save_load.disk = disk
    ((_, state),) = saved.values()
    save_load.apply(save_load.prepare(state))
    before, after = map(digest.digests, (decode(state), save_load.snapshots.capture()))
    if labels := digest.differences(before, after):
        raise SaveError(f"a save does not load back the same: it differs in {', '.join(labels)}")
    return state


KINDS: dict[str, type[Source]] = {
    PERSISTENT: _PersistentResources,
    RANDOM: _GlobalRandom,
    WINDOW: _WindowSize,
    KEYSTROKES: _Keystrokes,
    DEVICES: _Devices,
    "reload": Reload,
}
