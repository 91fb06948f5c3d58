"""Replaying a recording, and comparing its checksums."""

from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tickwork.app.game import Game
from tickwork.app.loop import Loop, Observer
from tickwork.app.rooms.rooms import Rooms
from tickwork.app.saving.save_load import SaveLoad
from tickwork.clock.time import Time
from tickwork.content.folder import PathLike
from tickwork.core.errors import TickworkError
from tickwork.ecs.pool import Pool
from tickwork.input.controls import Controls, SavedControls
from tickwork.physics.solve.solver import Solver
from tickwork.state import digest, files, recording, schema, vocabulary
from tickwork.state.disk import Disk
from tickwork.state.files import SaveFile
from tickwork.state.generators import Generators
from tickwork.state.reading import decoding
from tickwork.state.recording import Recording, Step, Write
from tickwork.state.schema import SaveError, State
from tickwork.testing import hashing
from tickwork.testing.replay import machine
from tickwork.testing.replay.inputs import KINDS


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
    opening, save_load = played.opening, game.resource(SaveLoad)
    game.resource(Loop).allow("replay")
    try:
        _check_input(played)
        if opening.tick_rate != game.tick_rate:
            raise SaveError(f"it has {opening.tick_rate:g} ticks a second, not {game.tick_rate:g}")
        start, state = (
            save_load.prepare(s) for s in (opening.start or opening.state, opening.state)
        )
        there = not (opening.start or game.resource(Time).tick) and vocabulary.same(
            save_load.snapshots.capture(),
            schema.decode(opening.state),
            save_load.snapshots.registry.known,
        )
    except TickworkError as error:
        raise SaveError(f"{played.path} cannot be replayed: {error}") from None
    if not there:  # a needless load would drop what `build` did to `physics.space`
        save_load.apply(start)
    save_load.start(anew=True)
    if not there:
        save_load.apply(state)
        if not game.resource(Time).tick:  # the recorded run began from its build, with no load
            for room in game.resource(Rooms).all.values():
                room.resources[Solver].forget_load()


def _check_input(played: Recording) -> None:
    for step in played.steps:
        for control, value in step.changes:
            SavedControls({control: value})
        for given in step.given:
            if given.kind not in KINDS:
                raise SaveError(f"a newer Tickwork wrote it, with input of the kind {given.kind!r}")


def apply_inputs(game: Game, played: Recording, step: Step) -> None:
    """Give the next tick the controls and the disk that a recorded one had."""
    game.resource(Controls).requeue(step.changes)
    game.resource(Controls).struck.clear()
    game.resource(SaveLoad).disk = _disk_of(step, game.resource(Pool), played.format)


def _disk_of(step: Step, pool: Pool, number: int) -> Disk:
    """A disk that answers as the real one did in one recorded tick, and changes no file."""
    loads, writes = iter(step.loads), iter(step.writes)
    waiting: dict[str | None, list[bytes]] = {}
    for each in step.answers:
        waiting.setdefault(each.slot, []).append(each.found)

    def answer(slot: str | None, kind: Any) -> Any:
        if queue := waiting.get(slot):
            found = queue[-1] if pool.drawing or len(queue) == 1 else queue.pop(0)
        elif slot in step.earlier:
            found = step.earlier[slot]
        else:
            return None
        with decoding():
            return schema.unpack(found, kind)

    def scan(_: Path) -> list[SaveFile]:
        return answer(None, list[SaveFile]) or []

    def hints(folder: Path) -> list[str]:
        return [found.name for found in scan(folder)] if number == 1 else []

    def exists(path: Path) -> bool:
        if number == 1:  # it listed every slot to answer this
            return files.among(path, hints(path.parent))
        return bool(answer(path.name.removesuffix(files.SUFFIX), bool))

    def read(_: Path) -> bytes:
        if load := next(loads, None):
            return load()
        raise SaveError("the recording has no such load")

    def write(*_: object) -> None:
        if (problem := next(writes, Write()).problem) is not None:
            raise SaveError(problem)

    return Disk(read, write, lambda _: None, scan, exists, hints, recorded=True)


class Player(Observer):
    """Takes a game to a recording's start, and gives each tick its input. No save is touched."""

    def __init__(self, game: Game, path: PathLike, *, verify: bool = True) -> None:
        self.recording = recording.read(Path(path))
        self.difference: Difference | None = None
        self.played = self.checks = self.last_same = 0
        self._save_load, self._loop = game.resource(SaveLoad), game.resource(Loop)
        self._game, self._verify = game, verify
        self.ignored: Container[str] = ()
        """The labels whose differences are passed over."""
        self._words: set[str] = set()
        go_to_start(game, self.recording)
        self._revision = schema.decode(self.recording.opening.state).revision
        self._disk = self._save_load.disk
        self._generators = Generators.now()
        self._sources = {kind: source(game) for kind, source in KINDS.items()}
        self._loop.observers += [*self._sources.values(), self]
        self._loop.listening = False

    @property
    def left(self) -> int:
        """The ticks still to play."""
        return len(self.recording.steps) - self.played

    def before_tick(self) -> None:
        """Queue this tick's input, in place of any other."""
        step = self.recording.steps[self.played]
        apply_inputs(self._game, self.recording, step)
        for given in step.given:
            self._sources[given.kind].give(given.value)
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
        snapshots = self._save_load.snapshots
        state = snapshots.capture()
        known = vocabulary.replayed(state, self._words, self._revision, snapshots.registry.known)
        labels = digest.differences(check.digests, digest.digests(known))
        if labels := [label for label in labels if label not in self.ignored]:
            self.difference = Difference(self.played, self.last_same, labels, self._hint(state))
        else:
            self.checks, self.last_same = self.checks + 1, self.played

    def _hint(self, state: State) -> str:
        """What, outside the game, may explain a difference."""
        opening, here = self.recording.opening, machine.describe()
        there, seed = opening.platform, opening.hash_seed
        hint = "" if there == here else f" (it was recorded on {there}, and this is {here})"
        if opening.hashed == hashing.fingerprint():
            return hint
        with suppress(SaveError):
            if hashing.text_sets(self._save_load.decode(state)):
                hint += f"; its sets of text had another order, so {hashing.ADVICE}"
                hint += "" if seed is None else f", or set {hashing.VARIABLE}={seed}"
        return hint

    def close(self) -> None:
        """Give the game back its own input and disk, and the process its random numbers."""
        for observer in *self._sources.values(), self:
            self._loop.observers.remove(observer)
        self._generators.restore()
        self._loop.listening, self._save_load.disk = True, self._disk
