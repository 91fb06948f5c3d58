"""One run of one game, or of several that take turns."""

import gc
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from tickwork import Game
from tickwork.core import checks
from tickwork.core.errors import BadType, Refused
from tickwork.ecs.wiring import name_of
from tickwork.testing.benchmark import machine
from tickwork.testing.benchmark.progress import Advance, progress
from tickwork.testing.benchmark.results import Result
from tickwork.testing.benchmark.stopwatch import Stopwatch
from tickwork.testing.benchmark.subjects import WARM_UP, Ending, Local, Subject
from tickwork.testing.benchmark.turns import take_turns

TICKS = 300


def bench(build: Callable[[], Game], *, ticks: int = TICKS, draw: bool = True) -> Result:
    """Build a game, run 30 ticks to warm up, and time each system over `ticks` more.

    The result has `.tick` and `.systems[name]`, each with `mean_ms`, `calls`, `per_call_ms`,
    `share`, `p99_ms` and `worst`; and `.memory_bytes` and `.memory_growth_bytes`.
    """
    return run([subject_of(build, draw)], checks.whole("ticks", ticks, low=1)).results[0]


def subject_of(build: Callable[[], Game], draw: bool) -> Local:
    """A caller's function, ready to measure."""
    if not callable(build):
        raise BadType(f"give the function that builds the game, without calling it, not {build!r}")
    name = name_of(build)
    if isinstance(build, partial):
        name = " ".join([name, *(f"{key}={value!r:.30}" for key, value in build.keywords.items())])
    return Local(build, name, draw=checks.flag("draw", draw))


class Run(NamedTuple):
    """What each subject did."""

    results: list[Result]
    endings: list[Ending]
    """Empty unless they were asked for."""


def run(
    subjects: Sequence[Subject], ticks: int | None, *, label: str = "", endings: bool = False
) -> Run:
    """Build some games and time them in turns: by default, for all of a recording or 300 ticks."""
    gc.collect()  # or the last run's games would be freed on this one's account
    lengths = [length - WARM_UP for each in subjects if (length := each.start())]
    ticks = min([*lengths, ticks]) if ticks else min(lengths, default=TICKS)
    sides = [each.play for each in subjects]
    with progress(label or subjects[0].name, WARM_UP + ticks) as advance:
        take_turns(sides, WARM_UP, advance=advance)
        for each in subjects:
            each.warmed_up()
        played = len(take_turns(sides, ticks, advance=advance)[0])
    if not played:
        names = " or ".join(each.name for each in subjects)
        raise Refused(f"{names} quit during the {WARM_UP} ticks of warm-up, so nothing was timed")
    ends = [each.ending() for each in subjects] if endings else []
    return Run([each.finish(played) for each in subjects], ends)


def time_game(game: Game, name: str, ticks: int, advance: Advance) -> Result:
    """Play a game that is already built, drawn and with no warm-up, and time it on the way."""
    with closing(Stopwatch(game, draw=True)) as stopwatch:
        before = machine.resident_memory()
        played = len(take_turns([stopwatch.play], ticks, advance=advance)[0])
        growth = machine.resident_memory() - before
        return stopwatch.result(name, played, memory=growth, growth=growth)
