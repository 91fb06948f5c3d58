"""Two games that take turns, and which is faster."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from tickwork import Game
from tickwork.core import checks
from tickwork.state import digest
from tickwork.testing.benchmark import measuring
from tickwork.testing.benchmark.results import Result, Timing
from tickwork.testing.benchmark.subjects import Ending, Subject
from tickwork.testing.benchmark.turns import FEWEST_RUNS, MOST_RUNS, interval, typical
from tickwork.testing.benchmark.verdicts import Change, judge, memory_notes


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """B against A."""

    ratio: float
    """B's mean tick over A's: below 1, B is faster."""
    low: float
    high: float
    """With `low`, the ratio's 95% confidence interval."""
    regressed: bool
    """Whether the tick, or any system, is surely slower in B."""
    same_state: bool | None
    """Whether they ended in the same state. None if one has a state that cannot be saved."""
    notes: list[str]
    """How the states differ, and any change in memory."""
    runs: int
    tick: Change = field(repr=False)
    systems: dict[str, Change] = field(repr=False)
    """Those that both have, by name."""
    only_a: dict[str, float] = field(repr=False)
    only_b: dict[str, float] = field(repr=False)
    """With `only_a`, the mean milliseconds of each system that only one has."""
    a: Result = field(repr=False)
    b: Result = field(repr=False)
    """With `a`, the first run."""


def compare(
    a: Callable[[], Game], b: Callable[[], Game], *, ticks: int = 300, draw: bool = True
) -> Comparison:
    """Build two games and play them in turns, three to eight times over, until the answer is clear.

    The result has `.ratio`, B's mean tick over A's, with its 95% interval from `.low` to `.high`;
    `.systems[name]`, with the same three and a `verdict`; `.regressed`; and `.same_state`.
    """
    subjects = measuring.subject_of(a, draw), measuring.subject_of(b, draw)
    return compare_subjects(*subjects, checks.whole("ticks", ticks, low=1))


def compare_subjects(a: Subject, b: Subject, ticks: int | None) -> Comparison:
    """Repeat the pair until no verdict is unsure, or there have been enough runs."""
    first = measuring.run([a, b], ticks, label="run 1", endings=True)
    runs, changes = [first.results], list[Change]()
    while len(runs) < FEWEST_RUNS or (
        len(runs) < MOST_RUNS and any(each.verdict == "unsure" for each in changes)
    ):
        step = -1 if len(runs) % 2 else 1  # neither is always the first to be built
        again = measuring.run([a, b][::step], ticks, label=f"run {len(runs) + 1}")
        runs.append(again.results[::step])
        changes = _changes(runs) if len(runs) >= FEWEST_RUNS else []
    (old, new), (*systems, tick) = first.results, changes
    same_state, notes = _states(*first.endings)
    if ticks and old.ticks < ticks:
        notes.append(f"Only {old.ticks:,} ticks were timed: a game quit, or its recording ended.")
    memory = {
        "holds": (old.memory_bytes, new.memory_bytes),
        "peaks at": (old.peak_memory_bytes, new.peak_memory_bytes),
    }
    return Comparison(
        ratio=tick.ratio,
        low=tick.low,
        high=tick.high,
        regressed=any(each.verdict == "slower" for each in changes),
        same_state=same_state,
        notes=notes + memory_notes("B", memory)[:1],
        runs=len(runs),
        tick=tick,
        systems={each.name: each for each in systems},
        only_a={name: t.mean_ms for name, t in old.systems.items() if name not in new.systems},
        only_b={name: t.mean_ms for name, t in new.systems.items() if name not in old.systems},
        a=old,
        b=new,
    )


def _changes(runs: list[list[Result]]) -> list[Change]:
    """For each system that both have, and then for the whole tick."""
    olds, news = zip(*runs, strict=True)
    before, after = ([each.tick.mean_ms for each in side] for side in (olds, news))
    ticks_ms = typical(before), typical(after)

    def change(timing: Timing, old: list[float], new: list[float]) -> Change:
        return judge(timing, typical(old), interval(old, new), ticks_ms)

    def means(side: tuple[Result, ...], name: str) -> list[float]:
        return [each.systems[name].mean_ms if name in each.systems else 0 for each in side]

    return [
        *(
            change(timing, means(olds, name), means(news, name))
            for name, timing in news[0].systems.items()
            if name in olds[0].systems
        ),
        change(news[0].tick, before, after),
    ]


def _states(a: Ending, b: Ending) -> tuple[bool | None, list[str]]:
    if isinstance(a.digests, str) or isinstance(b.digests, str):
        reason = a.digests if isinstance(a.digests, str) else b.digests
        return None, [f"Their states cannot be compared: {reason}."]
    if not (labels := digest.differences(a.digests, b.digests)):
        return True, []
    notes = [f"They ended in different states: {', '.join(labels)}."]
    if a.positions.shape == b.positions.shape and a.positions.size:
        gap = np.abs(a.positions - b.positions).max()
        notes.append(f"Positions differ by at most {gap:.2g} px." if gap else "Positions agree.")
    return False, notes
