"""The process that holds the game. Only here does the game's code run."""

import faulthandler
import inspect
import os
import pickle
import random
import sys
from collections.abc import Callable
from contextlib import nullcontext
from contextvars import copy_context
from pathlib import Path
from typing import Any

import numpy as np

from tickwork.app.loop import Loop
from tickwork.app.rooms.rooms import FIRST, Rooms
from tickwork.components.ui import Changed, Control, Pressed
from tickwork.content.asset_store import AssetStore
from tickwork.core.errors import BadValue, TickworkError
from tickwork.core.rng import fresh_seed
from tickwork.devtools import loading, outputs
from tickwork.ecs.schedule import Schedule
from tickwork.ecs.table import Table
from tickwork.state.entities import types_in
from tickwork.state.player_folder import without_player
from tickwork.testing.benchmark import remote
from tickwork.testing.playtest import failures
from tickwork.testing.playtest.driver import Driver, Watchdog
from tickwork.testing.playtest.features import Novelty, single
from tickwork.testing.playtest.messages import (
    TASK_TICKS,
    Failure,
    Finding,
    Key,
    Move,
    Moves,
    Outcome,
    Snapshot,
    Source,
    Survey,
    Task,
    length,
)
from tickwork.testing.playtest.policy import Policy
from tickwork.testing.replay import record
from tickwork.testing.script import play

_UNNAMED = "(unnamed)"


class Worker:
    """Its `journal` says what it is about to play, and `dump` where it was if it dies."""

    def __init__(self, source: Source, journal: Path, dump: Path) -> None:
        self._source = source
        self._journal = open(journal, "ab", buffering=0)  # noqa: SIM115 (for the process's life)
        faulthandler.enable(file := open(dump, "w", encoding="utf-8"))  # noqa: SIM115
        self.watchdog = Watchdog(source.timeout, file)
        sys.path[:0] = source.paths
        self._module = loading.load_any(source.target)
        build = getattr(self._module, source.function, None)
        self._takes_seed = callable(build) and "seed" in inspect.signature(build).parameters
        self._game: tuple[Driver, Policy, Snapshot] | None = None
        self._start: Snapshot | None = None
        self._moves: list[Move] = []
        self._short = 0

    def survey(self) -> Survey:
        """Build the game, and say what it is made of."""
        store, module = self._build().game.resource(AssetStore), self._module
        assets = [*filter(None, [store.folder.root]), *outputs.read_by(store)]
        above = Path(module.__file__ or "").resolve().parents
        depth = module.__name__.count(".") + hasattr(module, "__path__")
        folder = None if module.__name__.startswith("tickwork.") else above[depth]
        code = above[max(depth - 1, 0)]
        return Survey(loading.name_of(module), self._takes_seed, folder, code, assets)

    def explore(self, task: Task) -> Outcome:
        """Carry out a task. It ends at its first fault, after which the game is built again."""
        outcome = Outcome()
        self._note(None, 0)
        try:
            if not self._game:
                self._game = (driver := self._build()), Policy(driver.game), driver.snapshot()
            driver, policy, fresh = self._game
            driver.outcome, chance = outcome, random.Random(task.seed)
            self._note(task.start, len(task.route))
            driver.restore(start := task.start or fresh)
            for moves in task.route:
                for move in moves:
                    self._play(driver, move)
                self._note(start := driver.snapshot(), self._short - 1)
            outcome.snapshot = start if task.route else None
            seen, end = set[Key](), outcome.ticks + TASK_TICKS
            while self._roll_out(driver, policy, task, chance, seen, end) < end:
                self._note(self._start, 0)
                driver.restore(start)
            if chance.random() < 0.25 and not driver.game.resource(Loop).quitting:
                driver.snapshot()
            self._survey_rooms(driver)
        except Exception as error:
            outcome.finding = Finding(
                failures.raised(error), self._start, tuple(self._moves), self._short
            )
            self._game = None
        return outcome

    def trial(self, finding: Finding, recording: Path | None) -> Finding | None:
        """Play a finding's moves in a new game. Returns what goes wrong, and how soon."""
        driver, saving = self._build(), finding.failure.kind == "save"
        try:
            if finding.start:
                driver.restore(finding.start)
            if recording:
                driver.game.resource(Loop).observers.remove(driver.drawing_streams)
            with record(driver.game, recording) if recording else nullcontext():
                driver.play_all(finding.moves, then_reload=saving)
        except Exception as error:
            moves = _first(finding.moves, driver.outcome.ticks)
            return finding._replace(failure=failures.raised(error), moves=moves)
        return None

    def replay(self, recording: Path) -> Failure | None:
        """Play a recording as `tickwork replay` does. Returns what goes wrong."""
        driver = self._build()
        driver.game.resource(Loop).observers.remove(driver.drawing_streams)
        try:
            play(driver.game, recording, draw=True)
        except Exception as error:
            return failures.raised(error)
        return None

    def _roll_out(
        self,
        driver: Driver,
        policy: Policy,
        task: Task,
        chance: random.Random,
        seen: set[Key],
        end: int,
    ) -> int:
        """Play a few gestures. Returns the task's ticks so far."""
        game, outcome = driver.game, driver.outcome
        novelty = Novelty(game, task, outcome.changes)
        moves: Moves = ()
        policy.heard()
        for _ in range(chance.choice((2, 4, 8, 24))):
            room = game.world.name
            names = outcome.controls.get(room, frozenset()) | task.controls.get(room, frozenset())
            moves = policy.act(chance, names, task.pace, moves)
            pressed = {control for move in moves for control, _ in move.held}
            if not task.avoided.isdisjoint(pressed):
                moves, pressed = (Move((), 1),), set()
            drawn = chance.random() < 0.1
            going = all(self._play(driver, move._replace(drawn=drawn)) for move in moves)
            outcome.pressed |= pressed
            outcome.controls[room] = policy.heard().union(outcome.controls.get(room, ()))
            for event in driver.events:
                if isinstance(event, Pressed | Changed):
                    outcome.widgets[f"{room}/{event.name or _UNNAMED}"] = True
            if not going:
                outcome.quits += 1
                break
            idle = not pressed and not any(move.text for move in moves) and length(moves) > 4
            found = dict.fromkeys(novelty.keys(driver.events, idle=idle))
            driver.events.clear()
            if keys := [key for key in found if key not in seen]:
                outcome.reached.append((tuple(self._moves), keys))
                seen.update(keys)
            # What is new may be drawn in a new way.
            unseen = any(single(key.group) for key in keys) and not drawn
            if unseen and not self._play(driver, Move(moves[-1].held, 1, drawn=True)):
                outcome.quits += 1
                break
            if outcome.ticks >= end + TASK_TICKS // 2:
                break
        novelty.close()
        return outcome.ticks

    def _survey_rooms(self, driver: Driver) -> None:
        """Note the rooms and the widgets that there are to reach."""
        rooms, outcome = driver.game.resource(Rooms).all, driver.outcome
        named = (entry.rooms for entry in driver.game.resource(Schedule).entries)
        made = {name for name, room in rooms.items() if name != FIRST or room.table.rows}
        outcome.rooms = dict.fromkeys(made.union(*named), False) | outcome.rooms
        for room in rooms.values():
            for name in _controls(room.table):
                outcome.widgets.setdefault(f"{room.name}/{name or _UNNAMED}", False)

    def _build(self) -> Driver:
        self.watchdog.stop()
        seed, context = self._source.seed, copy_context()
        random.seed(seed)
        np.random.seed(seed % 2**32)
        context.run(fresh_seed.set, seed)
        arguments = {"function": self._source.function, "seed": seed if self._takes_seed else None}
        game = context.run(loading.build, self._module, **arguments)  # type: ignore[arg-type]
        return Driver(game, self.watchdog)

    def _note(self, start: Snapshot | None, short: int) -> None:
        """Play is about to go on from here."""
        self._start, self._short, self._moves = start, short, []
        self._journal.truncate(0)
        self._journal.write(pickle.dumps((start, short)))

    def _play(self, driver: Driver, move: Move) -> bool:
        self._moves.append(move)
        self._journal.write(pickle.dumps(move))
        return driver.play(move)


def _controls(table: Table) -> list[str]:
    kinds = [cls for cls in types_in(table) if issubclass(cls, Control)]
    return [table.fetch(e, cls).name for cls in kinds for e in table.select(cls).ids.tolist()]


def _first(moves: Moves, ticks: int) -> Moves:
    kept = []
    for move in moves:
        if ticks > 0:
            kept.append(move._replace(ticks=min(move.ticks, ticks)))
        ticks -= move.ticks
    return tuple(kept)


def serve() -> None:
    """Answer a host's calls, of which the first is "open"."""
    worker: Worker | None = None

    def answer(method: str, *arguments: Any) -> object:
        nonlocal worker
        try:
            if method == "open":
                for stream in 1, 2:  # the game would print the same lines a thousand times
                    os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
                worker = Worker(*arguments)
                return None
            call: Callable[..., object] = getattr(worker, method)
            return call(*arguments)
        except TickworkError as error:
            for line in loading.users_lines(error)[-1:]:  # a traceback cannot be sent
                error.add_note(line)
            return error
        except (Exception, SystemExit) as error:
            place = "".join(f" ({line})" for line in loading.users_lines(error)[-1:])
            return BadValue(f"the game cannot be built: {type(error).__name__}: {error}{place}")
        finally:
            if worker:
                worker.watchdog.stop()

    with without_player():
        remote.serve(answer)
