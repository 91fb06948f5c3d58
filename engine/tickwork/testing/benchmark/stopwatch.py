"""Timing each system of one game."""

import functools
import inspect
from array import array
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork import Body, Game, Sprite
from tickwork.app.loop import Loop
from tickwork.ecs.naming import is_engine_module
from tickwork.ecs.schedule import Entry, Schedule
from tickwork.testing.benchmark import clock, machine
from tickwork.testing.benchmark.results import WHOLE_TICK, Result, Spike, Timing

Call = Callable[[], object]
_SLICES, _WORST = 10, 3
_COLUMNS = 4
"""For each system and tick: the seconds and the number of its calls, then of its `when=` tests."""


class Stopwatch:
    """Plays a game, and times its systems until it is closed."""

    def __init__(self, game: Game, *, draw: bool) -> None:
        self._game, self._draw, self._loop = game, draw, game.resource(Loop)
        self.entries = _by_name(game.resource(Schedule).entries)
        self._row = [0.0] * (_COLUMNS * len(self.entries))
        self._originals = {name: (each.call, each.when) for name, each in self.entries.items()}
        game.step(0, draw=draw)  # loads the compiled loops, which is no part of any tick
        for name, (call, when) in self._originals.items():
            self._time(name, call, when)
        self._played, self._ended = 0, False
        self.reset()

    def reset(self) -> None:
        """Take the ticks so far as the warm-up."""
        self._warm_up = self._played
        self._rows, self._ticks, self._references = array("d"), array("d"), array("d")

    def play(self, ticks: int) -> list[float]:
        """Run ticks until the game quits, and return the seconds of each."""
        first, blank = len(self._ticks), [0.0] * len(self._row)
        for _ in range(ticks):
            if self._ended:
                break
            self._row[:] = blank
            start = clock.now()
            self._game.step(draw=self._draw)
            self._ticks.append(clock.now() - start)
            self._rows.extend(self._row)
            self._played, self._ended = self._played + 1, self._loop.quitting
        self._references.append(machine.time_reference())
        return self._ticks[first:].tolist()

    def result(self, name: str, ticks: int, *, memory: int, growth: int) -> Result:
        """The figures of the first `ticks` timed ticks."""
        whole = np.array(self._ticks)[:ticks]
        rows = np.array(self._rows).reshape(len(self._ticks), len(self.entries), _COLUMNS)[:ticks]
        world, none = self._game.world, np.zeros(ticks)
        return Result(
            game=name,
            ticks=ticks,
            warm_up=self._warm_up,
            tick_rate=self._game.tick_rate,
            renderer=self._game.renderer if self._draw else None,
            entities=world.count(),
            sprites=world.count(Sprite),
            bodies=world.count(Body),
            peak_memory_bytes=machine.peak_memory(),
            memory_bytes=memory,
            memory_growth_bytes=growth,
            reference_ms=_ms(np.mean(self._references or [0])),
            systems={
                label: self._timing(label, _source(entry.system), rows[:, index].T, whole)
                for index, (label, entry) in enumerate(self.entries.items())
                if rows[:, index].any()
            },
            tick=self._timing(WHOLE_TICK, "", np.array([whole, none + 1, none, none]), whole),
        )

    def surround(self, name: str, run_call: Callable[[Call], object]) -> None:
        """Have a profiler make the calls to one system."""
        call, when = self._originals[name]
        partial = functools.partial
        self._time(name, partial(run_call, call), when and partial(run_call, when))

    def close(self) -> None:
        """Leave the game as it was."""
        for name, (call, when) in self._originals.items():
            _rewire(self.entries[name], call, when)

    def _time(self, name: str, call: Call, when: Call | None) -> None:
        column = _COLUMNS * list(self.entries).index(name)
        _rewire(
            self.entries[name], self._timed(call, column), when and self._timed(when, column + 2)
        )

    def _timed(self, call: Call, column: int) -> Call:
        row, now = self._row, clock.now

        def timed() -> object:
            start = now()
            answer = call()
            row[column] += now() - start
            row[column + 1] += 1
            return answer

        return timed

    def _timing(self, name: str, source: str, columns: NDArray[Any], whole: NDArray[Any]) -> Timing:
        called, calls, tested, tests = columns
        seconds, ran = called + tested, np.flatnonzero(calls + tests)
        samples = seconds[ran] if len(ran) else np.zeros(1)
        slices = np.array_split(samples, min(_SLICES, len(samples)))
        worst = ran[np.argsort(-seconds[ran], kind="stable")[:_WORST]]
        return Timing(
            name=name,
            source=source,
            mean_ms=_ms(seconds.sum() / max(len(whole), 1)),
            calls=int(calls.sum()),
            per_call_ms=_ms(called.sum() / max(calls.sum(), 1)),
            share=round(float(seconds.sum() / (whole.sum() or 1)), 4),
            median_ms=_ms(np.median(samples)),
            p99_ms=_ms(np.percentile(samples, 99)),
            worst=[Spike(tick=self._warm_up + int(at), ms=_ms(seconds[at])) for at in worst],
            slices_ms=[_ms(np.median(part)) for part in slices],
        )


def _rewire(entry: Entry, call: Call, when: Call | None) -> None:
    """Replace what the schedule calls for a system, so that it needs no timing code of its own."""
    object.__setattr__(entry, "call", call)
    object.__setattr__(entry, "when", when)


def _ms(seconds: Any) -> float:
    return round(float(seconds) * 1000, 6)


def _by_name(entries: list[Entry]) -> dict[str, Entry]:
    seen: Counter[str] = Counter()
    named = {}
    for entry in entries:
        seen[entry.name] += 1
        named[f"{entry.name} #{seen[entry.name]}" if seen[entry.name] > 1 else entry.name] = entry
    return named


def _source(system: Any) -> str:
    while isinstance(system, functools.partial):
        system = system.func
    function = inspect.unwrap(getattr(system, "process", system))
    code = getattr(function, "__code__", None)
    if code is None or is_engine_module(function.__module__ or ""):
        return ""
    return f"{Path(code.co_filename).name}:{code.co_firstlineno}"
