"""Running things in alternating short rounds, and the ratio of their times."""

import gc
import math
import statistics
from collections.abc import Callable, Sequence
from typing import NamedTuple

TURN = 10
"""Ticks in a row: few, so that a busy spell of the machine falls on every side."""
FEWEST_RUNS, MOST_RUNS = 3, 8
_STUDENT = {2: 4.303, 3: 3.182, 4: 2.776, 5: 2.571, 6: 2.447, 7: 2.365}
"""Student's t for a 95% interval, by degrees of freedom."""
_INSTANT = 1e-9
"""Stands for no time at all, which has no logarithm."""

Play = Callable[[int], list[float]]
"""Runs some ticks and returns the time of each. It returns fewer once it has ended."""


def take_turns(
    sides: Sequence[Play],
    ticks: int,
    *,
    turn: int = TURN,
    advance: Callable[[int], object] = lambda ticks: None,
) -> list[list[float]]:
    """Each side's times for `ticks` ticks, or for as many as all of them lasted."""
    times: list[list[float]] = [[] for _ in sides]
    order = list(zip(sides, times, strict=True))
    # As `game.run` does; and no side's collections should walk another's objects.
    gc.freeze()
    try:
        for done in range(0, ticks, turn):
            length = min(turn, ticks - done)
            for play, own in order:
                own += play(length)
            advance(length)
            if min(map(len, times)) < done + length:
                break
            order.reverse()  # so that a steady drift favours no side
    finally:
        gc.unfreeze()
    shortest = min(map(len, times))
    return [own[:shortest] for own in times]


class Interval(NamedTuple):
    """A ratio, and its 95% confidence interval."""

    ratio: float
    low: float
    high: float


def interval(a: Sequence[float], b: Sequence[float]) -> Interval:
    """B's time over A's, from three to eight runs in each of which the two took turns.

    Whole runs are the samples, not ticks: the ticks of a game differ by design, so work that is
    done on one tick in a hundred could not be told from noise.
    """
    logs = [_log(after) - _log(before) for before, after in zip(a, b, strict=True)]
    middle = statistics.fmean(logs)
    reach = _STUDENT[len(logs) - 1] * statistics.stdev(logs) / math.sqrt(len(logs))
    return Interval(*(math.exp(each) for each in (middle, middle - reach, middle + reach)))


def typical(times: Sequence[float]) -> float:
    """The geometric mean of several runs, so that two of these divide to give their ratio."""
    return math.exp(statistics.fmean(map(_log, times)))


def _log(time: float) -> float:
    return math.log(max(time, _INSTANT))
