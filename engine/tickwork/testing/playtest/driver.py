"""Playing moves in one game, with a watch on every tick."""

import faulthandler
import time
from typing import IO

from tickwork.app.game import Game
from tickwork.app.loop import Observer
from tickwork.app.rooms.rooms import Rooms
from tickwork.clock.time import Time
from tickwork.ecs.schedule import Schedule
from tickwork.input.keystrokes import Keystroke
from tickwork.kernels import Kernels
from tickwork.physics.solve.solver import Solver
from tickwork.plugin.hooks import Hooks
from tickwork.state.generators import Generators
from tickwork.testing.playtest.messages import Move, Moves, Outcome, Snapshot
from tickwork.testing.replay.inputs import KINDS, RANDOM, Reload, reload
from tickwork.testing.sandbox import Sandbox


class Watchdog(Observer):
    """Ends the process, with its stack in a file, when a tick takes too long: even a tick in C."""

    def __init__(self, seconds: float, file: IO[str]) -> None:
        self._seconds, self._file, self._due = seconds, file, 0.0

    def before_tick(self) -> None:
        """Wind it up. That starts a thread, so a run of quick ticks shares one."""
        if (now := time.monotonic()) >= self._due:
            self._due = now + self._seconds / 20
            faulthandler.dump_traceback_later(self._seconds * 1.05, file=self._file, exit=True)

    def stop(self) -> None:
        """What follows is no tick."""
        faulthandler.cancel_dump_traceback_later()
        self._due = 0


class Driver(Sandbox):
    """A game, and a note in `outcome` of what its ticks do."""

    def __init__(self, game: Game, watchdog: Watchdog) -> None:
        super().__init__(game)
        self.outcome = Outcome()
        self.events: list[object] = []
        """Some of each type that has been sent since this was emptied."""
        self._rooms, self._schedule = game.resource(Rooms), game.resource(Schedule)
        self._time, self._watchdog = game.resource(Time), watchdog
        self._endings = game.resource(Hooks).this_tick
        self.drawing_streams = KINDS[RANDOM](game)
        """Keeps drawing from using up `random`, as a recorder does."""
        self._loop.observers += [watchdog, self.drawing_streams]
        game.resource(Kernels).warm_up()
        self._save_load.start()

    def play(self, move: Move, *, then_reload: bool = False) -> bool:
        """Play a move, and say whether the game goes on."""
        loop, outcome = self._loop, self.outcome
        with self.holding(dict(move.held)):
            if move.text:
                self._controls.strike(Keystroke("text", move.text))
            for left in reversed(range(move.ticks)):
                if then_reload and not left:
                    self._ask_for_reload()
                room, tick, start = self._rooms.current, self._time.tick, time.perf_counter()
                timings = self._schedule.timings = {}
                self._endings.append(self._note_events)  # leaving a room drops some
                outcome.ticks += 1
                outcome.rooms[room.name] = True
                try:
                    loop.tick(move.drawn)
                except SystemExit:
                    loop.quitting = True
                seconds = time.perf_counter() - start
                if timings:
                    where = room.name, max(timings, key=timings.__getitem__).name
                    outcome.slowest[where] = max(
                        outcome.slowest.get(where, (0, 0)), (seconds, tick)
                    )
                if loop.quitting:
                    return False
        return True

    def play_all(self, moves: Moves, *, then_reload: bool = False) -> None:
        """Play moves, until the game quits. The last is always drawn."""
        for number, move in enumerate(moves, 1):
            last = number == len(moves)
            if not self.play(
                move._replace(drawn=move.drawn or last), then_reload=then_reload and last
            ):
                break
            self.events.clear()

    def snapshot(self) -> Snapshot:
        """This moment, if it saves and loads. The game goes on from the copy."""
        self._watchdog.stop()
        state = reload(self.game)
        snapshot = Snapshot(state, dict(self._saved), Generators.now(), self._controls.device)
        self._settle(snapshot)
        return snapshot

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a moment."""
        self._watchdog.stop()
        self._save_load.apply(self._save_load.prepare(snapshot.state))
        self._settle(snapshot)

    def _settle(self, snapshot: Snapshot) -> None:
        self._put_back(snapshot.saved, snapshot.device)
        snapshot.generators.restore()
        self.events.clear()
        for room in () if self._time.tick else self._rooms.all.values():
            room.resources[Solver].forget_load()  # as a fresh game has had none

    def _note_events(self) -> None:
        for events in self._rooms.current.events.pending.values():
            self.events += events[:4]

    def _ask_for_reload(self) -> None:
        """Through a recorder's own source, if there is one, so that a replay does the same."""
        observers = self._loop.observers
        if not (source := next((each for each in observers if isinstance(each, Reload)), None)):
            observers.append(source := Reload(self.game))
        source.due = True
