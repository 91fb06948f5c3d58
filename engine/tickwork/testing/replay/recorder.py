"""`record`: writing a game's inputs to a file, tick by tick."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path

from tickwork.app.game import Game
from tickwork.app.loop import Loop, Observer
from tickwork.app.saving.save_load import SaveLoad
from tickwork.clock.time import Time
from tickwork.content.folder import PathLike
from tickwork.core.errors import Refused
from tickwork.ecs.pool import Pool
from tickwork.input.controls import Change, Controls
from tickwork.state import digest, files, schema, vocabulary
from tickwork.state.disk import Disk
from tickwork.state.files import Label, SaveFile
from tickwork.state.recording import (
    Answer,
    Check,
    Closing,
    Given,
    Opening,
    Read,
    RecordingWriter,
    Tick,
    Write,
)
from tickwork.state.schema import SaveError
from tickwork.testing import hashing
from tickwork.testing.replay import machine
from tickwork.testing.replay.inputs import KINDS

CHECK_EVERY = 30
"""Ticks between a recording's checksums."""


def record(game: Game, path: PathLike) -> AbstractContextManager[Path | None]:
    """Record the ticks that a game runs inside the `with` block.

    An earlier recording there is replaced, unless it ended in a crash. Then it is renamed, and
    `as` gives its new path. Any other file is an error.
    """
    loop = game.resource(Loop)
    loop.allow("record")
    loop.observers.append(reminder := _UnenteredGuard(loop))
    return _recording(game, path, reminder)


class _UnenteredGuard(Observer):
    """Stands in for the recorder until the `with` block begins."""

    def __init__(self, loop: Loop) -> None:
        self._loop = loop

    def before_tick(self) -> None:
        self.leave()
        raise Refused("nothing is being recorded: play the game inside `with record(game, path):`")

    def leave(self) -> None:
        with suppress(ValueError):
            self._loop.observers.remove(self)


@contextmanager
def _recording(game: Game, path: PathLike, reminder: _UnenteredGuard) -> Iterator[Path | None]:
    reminder.leave()
    save_load, loop = game.resource(SaveLoad), game.resource(Loop)
    loop.allow("record")
    state, start = save_load.encoded(), save_load.start()
    origin = state if isinstance(start, SaveError) else schema.encode(start)
    with closing(RecordingWriter(Path(path))) as writer, ExitStack() as undo:
        if game.resource(Time).tick:  # a replay starts from a load, so this run must as well
            waiting = game.resource(Controls).queued
            save_load.apply(save_load.prepare(state))
            game.resource(Controls).requeue(waiting)
        restart = None if origin == state else origin
        hashes = hashing.hash_seed(), hashing.fingerprint()
        writer.add(Opening(game.tick_rate, state, restart, machine.describe(), *hashes))
        recorder = _Recorder(writer, game)
        for observer in *recorder.sources.values(), recorder:
            loop.observers.append(observer)
            undo.callback(loop.observers.remove, observer)
        undo.callback(setattr, save_load, "disk", save_load.disk)
        save_load.disk = recorder.disk()
        try:
            yield writer.kept
        except (KeyboardInterrupt, SystemExit):
            if recorder.quit:  # as after Ctrl-C in a window, which is no crash
                recorder.finish()
            raise
        recorder.finish()


class _SlotQuery:
    """One thing that a game asks about its slots. Only a change in the answer is written."""

    def __init__(self, writer: RecordingWriter, slot: str | None) -> None:
        self._writer, self._slot = writer, slot
        self.seen = self._written = schema.encode([] if slot is None else False)
        """The answer as the game last had it, even to draw, and as the file last has it."""
        self.alike = 0
        """This tick's looks that have needed no entry, since the last that did."""

    def note(self) -> None:
        if self.seen == self._written:
            self.alike += 1
            return
        for each in [self._written] * self.alike + [self.seen]:
            self._writer.add(Answer(each, self._slot))
        self._written, self.alike = self.seen, 0


class _Recorder(Observer):
    def __init__(self, writer: RecordingWriter, game: Game) -> None:
        self._writer, self._save_load = writer, game.resource(SaveLoad)
        self._disk, self._pool = self._save_load.disk, game.resource(Pool)
        self.sources = {kind: source(game) for kind, source in KINDS.items()}
        self._questions: dict[str | None, _SlotQuery] = {}
        self._checked = 0
        self._ticks = 0
        self._words: set[str] = set()
        self._midway = self.quit = False

    def disk(self) -> Disk:
        """The game's own, with every answer written down. Hints would give away other slots."""
        return self._disk._replace(
            read=self._read,
            write=self._write,
            scan=self._scan,
            exists=self._exists,
            hints=lambda _: [],
        )

    def took(self, changes: list[Change]) -> None:
        for kind, source in self.sources.items():
            if (value := source.capture()) is not None:
                self._writer.add(Given(kind, value))
        self._writer.add(Tick(changes))  # before the systems run, so that a crash can be replayed
        self._ticks += 1
        self._midway, self.quit = True, False

    def after_tick(self) -> None:
        for question in self._questions.values():
            question.note()  # last, since a replay may draw more or less often
            question.alike = 0
        self._midway = False
        if self._ticks % CHECK_EVERY == 0:
            self._check()

    def quitting(self) -> None:
        self._check()  # now, since what `on_quit` changes is not replayed
        self.quit = True

    def finish(self) -> None:
        if not self._midway:
            self._check()
            self._writer.add(Closing())

    def _check(self) -> None:
        if self._checked == self._ticks:
            return
        self._checked = self._ticks
        snapshots = self._save_load.snapshots
        state, words = vocabulary.recorded(snapshots.capture(), snapshots.registry.known)
        new = words - self._words
        self._words |= new
        self._writer.add(Check(digest.digests(state), sorted(new)))

    def _scan(self, folder: Path) -> list[SaveFile]:
        self._answered(None, found := self._disk.scan(folder))
        return found

    def _exists(self, path: Path) -> bool:
        self._answered(path.name.removesuffix(files.SUFFIX), found := self._disk.exists(path))
        return found

    def _answered(self, slot: str | None, found: object) -> None:
        if (question := self._questions.get(slot)) is None:
            question = self._questions[slot] = _SlotQuery(self._writer, slot)
        question.seen = schema.encode(found)
        if self._midway and not self._pool.drawing:
            question.note()

    def _read(self, path: Path) -> bytes:
        try:
            state = self._disk.read(path)
        except SaveError as error:
            self._writer.add(Read(b"", str(error)))
            raise
        self._writer.add_load(state)
        return state

    def _write(self, path: Path, label: Label, state: bytes, make_folder: bool) -> None:
        try:
            self._disk.write(path, label, state, make_folder)
        except SaveError as error:
            self._writer.add(Write(str(error)))
            raise
        self._writer.add(Write())
