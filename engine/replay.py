"""Recording a play-through, and playing it again."""

import platform
from collections.abc import Container, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Any

import numpy as np

from tickwork.clock.time import Time
from tickwork.content.folder import PathLike
from tickwork.ecs.errors import TickworkError
from tickwork.ecs.pool import Pool
from tickwork.game import Game
from tickwork.input.controls import Change, Controls, SavedControls
from tickwork.keeper import Keeper
from tickwork.loop import Loop, Observer
from tickwork.persistence import Persistence
from tickwork.state import digest, recording, schema, vocabulary
from tickwork.state.disk import Disk
from tickwork.state.files import Found, Label
from tickwork.state.recording import (
    Check,
    Closing,
    Opening,
    Persistent,
    Read,
    Recording,
    Step,
    Survey,
    Tape,
    Tick,
    Write,
)
from tickwork.state.schema import SaveError
from tickwork.state.snapshots import decoding

CHECK_EVERY = 30
"""Ticks between a recording's checksums."""


def _platform() -> str:
    def version(package: str) -> str:
        try:
            return f"{package} {metadata.version(package)}"
        except metadata.PackageNotFoundError:  # a frozen game
            return package

    packages = ", ".join(map(version, ("tickwork", "numpy", "pymunk")))
    # NumPy picks its trigonometry by the processor, and the last bits differ.
    config: Any = np.show_config(mode="dicts")
    simd = config.get("SIMD Extensions", {}).get("found", [])[-1:]
    return f"{' '.join([platform.system(), platform.machine(), *simd])}, {packages}"


class _Recorder(Observer):
    def __init__(self, tape: Tape, game: Game) -> None:
        self._tape, self._keeper = tape, game.resource(Keeper)
        self._disk, self._persistence = self._keeper.disk, game.resource(Persistence)
        self._pool = game.resource(Pool)
        self._surveyed = self._drawn = schema.encode([])
        """The slots as the tape last has them, and as the game last saw them, even to draw."""
        self._alike = 0
        """This tick's looks at the slots that have needed no entry, since the last that did."""
        self._checked = 0
        self._ticks = 0
        self._words: set[str] = set()
        self.midway = False

    def took(self, changes: list[Change]) -> None:
        self._tape.add(Tick(changes))  # before the systems run, so that a crash can be replayed
        self._ticks += 1
        self.midway, self._alike = True, 0

    def after_tick(self) -> None:
        self._note(self._drawn)  # last, since a replay may draw more or less often
        self.midway = False
        if self._ticks % CHECK_EVERY == 0:
            self.check()

    def check(self) -> None:
        if self._checked == self._ticks:
            return
        self._checked = self._ticks
        snapshots = self._keeper.snapshots
        state, words = vocabulary.recorded(snapshots.capture(), snapshots.registry.known)
        new = words - self._words
        self._words |= new
        self._tape.add(Check(digest.digests(state), sorted(new)))

    def opened(self) -> None:
        if self._keeper.persistent:
            self._tape.add(Persistent(self._persistence.encoded()))

    def quitting(self) -> None:
        self.check()  # now, since what `on_quit` changes is not replayed

    def survey(self, folder: Path) -> list[Found]:
        found = self._disk.survey(folder)
        self._drawn = schema.encode(found)
        if self.midway and not self._pool.drawing:
            self._note(self._drawn)
        return found

    def _note(self, found: bytes) -> None:
        if found == self._surveyed:
            self._alike += 1
            return
        for each in [self._surveyed] * self._alike + [found]:
            self._tape.add(Survey(each))
        self._surveyed, self._alike = found, 0

    def finish(self) -> None:
        if not self.midway:
            self.check()
            self._tape.add(Closing())

    def read(self, path: Path) -> bytes:
        try:
            state = self._disk.read(path)
        except SaveError as error:
            self._tape.add(Read(b"", str(error)))
            raise
        self._tape.add(Read(state))
        return state

    def write(self, path: Path, label: Label, state: bytes, make_folder: bool) -> None:
        try:
            self._disk.write(path, label, state, make_folder)
        except SaveError as error:
            self._tape.add(Write(str(error)))
            raise
        self._tape.add(Write())


@contextmanager
def record(game: Game, path: PathLike) -> Iterator[None]:
    """Record the ticks that a game runs inside the `with` block."""
    keeper, loop = game.resource(Keeper), game.resource(Loop)
    loop.allow("record")
    state, start = keeper.encoded(), keeper.start()
    origin = state if isinstance(start, SaveError) else schema.encode(start)
    with closing(Tape(Path(path))) as tape, ExitStack() as undo:
        if game.resource(Time).tick:  # a replay starts from a load, so this run must as well
            waiting = game.resource(Controls).queued
            keeper.apply(keeper.prepare(state))
            game.resource(Controls).requeue(waiting)
        tape.add(Opening(game.tick_rate, state, None if origin == state else origin, _platform()))
        recorder = _Recorder(tape, game)
        loop.observers.append(recorder)
        undo.callback(loop.observers.remove, recorder)
        undo.callback(setattr, keeper, "disk", keeper.disk)
        keeper.disk = keeper.disk._replace(
            read=recorder.read, write=recorder.write, survey=recorder.survey
        )
        yield
        recorder.finish()


@dataclass(frozen=True)
class Difference:
    """Where a replay first left its recording."""

    tick: int
    """How many ticks had been played."""
    last_same: int
    """The same, at the last check that agreed; 0 if none did."""
    labels: list[str]
    """The component, resource and event types, and the parts of the engine, that differ."""
    hint: str

    def __str__(self) -> str:
        agreed = f"; it last agreed at tick {self.last_same}" if self.last_same else ""
        labels = ", ".join(self.labels)
        return f"the replay differs at tick {self.tick} in {labels}{agreed}{self.hint}"


def go_to_start(game: Game, played: Recording) -> None:
    """Give a game the state that a recording began in, and the one that it would restart from."""
    opening, keeper = played.opening, game.resource(Keeper)
    game.resource(Loop).allow("replay")
    try:
        if opening.tick_rate != game.tick_rate:
            raise SaveError(f"it has {opening.tick_rate:g} ticks a second, not {game.tick_rate:g}")
        start, state = (keeper.prepare(s) for s in (opening.start or opening.state, opening.state))
        there = (
            not (opening.start or game.resource(Time).tick) and keeper.encoded() == opening.state
        )
    except TickworkError as error:
        raise SaveError(f"{played.path} cannot be replayed: {error}") from None
    if not there:  # a needless load would drop what `build` did to `physics.space`
        keeper.apply(start)
    keeper.start(anew=True)
    if not there:
        keeper.apply(state)


def set_stage(game: Game, step: Step) -> None:
    """Give the next tick all that a recorded one had from outside."""
    game.resource(Controls).requeue(step.changes)
    game.resource(Keeper).disk = _disk_of(step, game.resource(Pool))
    if step.persistent:
        game.resource(Persistence).take(step.persistent.state)


def _disk_of(step: Step, pool: Pool) -> Disk:
    """A disk that answers as the real one did in one recorded tick, and changes no file."""
    reads, writes, surveys = iter(step.reads), iter(step.writes), iter(step.surveys)
    last = step.surveys[-1] if step.surveys else step.earlier

    def survey(_: Path) -> list[Found]:
        seen = last if pool.drawing else next(surveys, last)
        with decoding():
            return list(schema.unpack(seen.found, list[Found])) if seen else []

    def read(_: Path) -> bytes:
        found = next(reads, Read(b"", "the recording has no such load"))
        if found.problem is not None:
            raise SaveError(found.problem)
        return found.state

    def write(*_: object) -> None:
        if (problem := next(writes, Write()).problem) is not None:
            raise SaveError(problem)

    return Disk(read, write, lambda _: None, survey, recorded=True)


class Player(Observer):
    """Takes a game to a recording's start, and gives each tick its input. No save is touched."""

    def __init__(self, game: Game, path: PathLike, *, verify: bool = True) -> None:
        self.recording = recording.read(Path(path))
        self.difference: Difference | None = None
        self.played = self.checks = self.last_same = 0
        self._keeper, self._loop = game.resource(Keeper), game.resource(Loop)
        self._game, self._verify = game, verify
        self.ignored: Container[str] = ()
        """The labels whose differences are passed over."""
        self._words: set[str] = set()
        try:
            for step in self.recording.steps:
                for control, value in step.changes:
                    SavedControls({control: value})
        except TickworkError as error:
            raise SaveError(f"{path} cannot be replayed: {error}") from None
        go_to_start(game, self.recording)
        self._older = schema.decode(self.recording.opening.state).revision < schema.REVISION
        self._disk = self._keeper.disk
        self._loop.observers.append(self)
        self._loop.listening = False

    @property
    def left(self) -> int:
        """The ticks still to play."""
        return len(self.recording.steps) - self.played

    def before_tick(self) -> None:
        """Queue this tick's input, in place of any other."""
        step = self.recording.steps[self.played]
        set_stage(self._game, step)
        self._words.update(step.check.words if step.check else ())

    def after_tick(self) -> None:
        """Compare with the recording, and stop the game at a difference or at the end."""
        self.played += 1
        if self._verify:
            self.compare()
        self._loop.quitting = bool(self.difference) or not self.left

    def compare(self) -> None:
        """Hold the game to the check of the tick just played, if that has one."""
        if not self.played or not (check := self.recording.steps[self.played - 1].check):
            return
        state = self._keeper.snapshots.capture()
        known = vocabulary.replayed(state, self._words, older=self._older)
        labels = digest.differences(check.digests, digest.digests(known))
        if labels := [label for label in labels if label not in self.ignored]:
            there, here = self.recording.opening.platform, _platform()
            hint = "" if there == here else f" (it was recorded on {there}, and this is {here})"
            self.difference = Difference(self.played, self.last_same, labels, hint)
        else:
            self.checks, self.last_same = self.checks + 1, self.played

    def close(self) -> None:
        """Give the game back its own input and disk."""
        self._loop.observers.remove(self)
        self._loop.listening, self._keeper.disk = True, self._disk
