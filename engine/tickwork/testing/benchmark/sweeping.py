"""Finding the largest count at which a game holds its frame rate."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from tickwork.core.errors import WorldFull
from tickwork.testing.benchmark.results import Result

FIRST, MOST = 100, 2_000_000
"""The counts at which the doubling starts and gives up."""
PRECISION = 0.05
"""Bisecting stops when the answer is known to this share, since timings are no steadier."""
_RETRIES = 2

Measure = Callable[[Sequence[int]], list[Result]]
"""Runs a game at some counts, which take turns."""


@dataclass(frozen=True, kw_only=True)
class Trial:
    """One count's measurements."""

    count: int
    holds: bool
    result: Result | None
    """None when the world was full."""


@dataclass(frozen=True, kw_only=True)
class Sweep:
    """A search and its answer."""

    game: str
    largest: int
    """0 when not even 1 holds."""
    limit: Literal["time", "max_entities"] | None
    """What stopped the next count up; None when even `MOST` holds."""
    trials: list[Trial]
    """By rising count."""

    @property
    def results(self) -> dict[int, Result]:
        """By rising count, without those at which the world was full."""
        return {each.count: each.result for each in self.trials if each.result}

    @property
    def verdict(self) -> str:
        """The answer, as a sentence."""
        game, largest = self.game, self.largest
        rate = f"{next(iter(self.results.values())).tick_rate:g} ticks a second"
        if not largest:
            return f"{game} does not hold {rate}, even at count=1."
        if self.limit is None:
            return f"{game} still holds {rate} at count={largest:,}, the most that is tried."
        if self.limit == "max_entities":
            return f"{game} holds {rate} until its world is full, beyond count={largest:,}."
        return f"{game} holds {rate} up to count={largest:,}."


def sweep(game: str, measure: Measure, tried: Callable[[Trial], object]) -> Sweep:
    """Double the count until the mean tick overruns, then bisect."""
    trials: list[Trial] = []
    good, count = 0, FIRST
    bad: Trial | None = None
    while good < MOST and (bad is None or bad.count - good > max(1, good * PRECISION)):
        trials.append(trial := _try(count, good, measure))
        tried(trial)
        if trial.holds:
            good = count
        else:
            bad = trial
        count = min(2 * good, MOST) if bad is None else (good + bad.count) // 2
    return Sweep(
        game=game,
        largest=good,
        limit=None if bad is None else "time" if bad.result else "max_entities",
        trials=sorted(trials, key=lambda trial: trial.count),
    )


def _try(count: int, good: int, measure: Measure) -> Trial:
    """A count that overruns takes turns with one that held: if both fail, the machine is busy."""
    try:
        (result,) = measure([count])
        for _ in range(_RETRIES):
            if _holds(result):
                break
            result, *control = measure([count, good] if good else [count])
            if all(map(_holds, control)):
                break
    except WorldFull:
        if count == 1:
            raise  # the count is not what fills it
        return Trial(count=count, holds=False, result=None)
    return Trial(count=count, holds=_holds(result), result=result)


def _holds(result: Result) -> bool:
    return result.tick.mean_ms <= 1000 / result.tick_rate
