"""Where one system's time goes: by function from cProfile, and by line from line_profiler."""

import cProfile
import gc
import linecache
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

from tickwork.core.errors import NotFound, Refused, suggest
from tickwork.devtools import loading
from tickwork.testing.benchmark import measuring
from tickwork.testing.benchmark.stopwatch import Call
from tickwork.testing.benchmark.subjects import Local

_SHOWN = 12


@dataclass(frozen=True, kw_only=True)
class Spot:
    """A function or a line."""

    source: str
    """Such as "game.py:12". Empty for a function that is written in C."""
    text: str
    hits: float
    """The times that it ran, in each tick."""
    share: float
    """Of the system's time. A line's includes what it calls; a function's does not."""


@dataclass(frozen=True, kw_only=True)
class Profile:
    """One system's hot spots, hottest first."""

    game: str
    system: str
    ticks: int
    functions: list[Spot]
    lines: list[Spot]
    """Of the game's own code."""


def profile(subject: Local, system: str, ticks: int | None) -> Profile:
    """Play a game once under each profiler, since either would distort the other."""
    from line_profiler import LineProfiler

    by_function = cProfile.Profile()
    played = _run(subject, system, ticks, by_function.runcall)
    entries = [each for each in by_function.getstats() if "_lsprof" not in str(each.code)]
    total = sum(each.inlinetime for each in entries) or 1
    entries.sort(key=lambda each: each.inlinetime, reverse=True)
    functions = [
        Spot(
            source="" if isinstance(code, str) else _source(code.co_filename, code.co_firstlineno),
            text=code.strip("<>") if isinstance(code, str) else code.co_qualname,
            hits=round(each.callcount / played, 2),
            share=round(each.inlinetime / total, 4),
        )
        for each in entries[:_SHOWN]
        for code in [each.code]
    ]
    called = {each.code for each in entries if isinstance(each.code, CodeType)}
    own = {(each.co_filename, each.co_qualname) for each in called}
    by_line: Any = LineProfiler()

    def watch() -> None:
        # The profiler wants functions, where cProfile knows only their code.
        for each in gc.get_objects():
            if (
                type(each) is FunctionType
                and (each.__code__.co_filename, each.__code__.co_qualname) in own
                and loading.is_users(each.__code__, each.__globals__)
            ):
                by_line.add_function(each)

    _run(subject, system, ticks, by_line.runcall, watch)
    timings = by_line.get_stats().timings
    # The system's own function has the most time, since that includes all that it calls.
    whole = max((sum(time for _, _, time in rows) for rows in timings.values()), default=0) or 1
    lines = [
        Spot(
            source=_source(file, number),
            text=linecache.getline(file, number).strip(),
            hits=round(hits / played, 2),
            share=round(time / whole, 4),
        )
        for (file, _, _), rows in timings.items()
        for number, hits, time in rows
    ]
    lines.sort(key=lambda each: each.share, reverse=True)
    return Profile(
        game=subject.name, system=system, ticks=played, functions=functions, lines=lines[:_SHOWN]
    )


def _run(
    subject: Local,
    system: str,
    ticks: int | None,
    run_call: Callable[[Call], object],
    prepare: Callable[[], None] = lambda: None,
) -> int:
    result = measuring.run([_Profiled(subject, system, run_call, prepare)], ticks).results[0]
    if system not in result.systems or not result.systems[system].calls:
        raise Refused(f"--profile: {system} was not called in {result.ticks:,} ticks")
    return result.ticks


class _Profiled:
    """A subject with one system under a profiler, once it has warmed up."""

    def __init__(
        self,
        subject: Local,
        system: str,
        run_call: Callable[[Call], object],
        prepare: Callable[[], None],
    ) -> None:
        self._subject, self._system = subject, system
        self._run_call, self._prepare = run_call, prepare
        self.name, self.play = subject.name, subject.play
        self.ending, self.finish = subject.ending, subject.finish

    def start(self) -> int | None:
        length = self._subject.start()
        if self._system not in (known := self._subject.stopwatch.entries):
            hint = suggest(self._system, known)
            raise NotFound(f"--profile: {self.name} has no system {self._system!r}{hint}")
        return length

    def warmed_up(self) -> None:
        self._subject.warmed_up()
        self._prepare()
        self._subject.stopwatch.surround(self._system, self._run_call)


def _source(file: str, line: int) -> str:
    return f"{Path(file).name}:{line}"
