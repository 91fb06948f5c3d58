"""Finding the largest count at which a game holds its frame rate."""

from collections.abc import Callable
from typing import Literal, TypedDict

from tickwork.core.errors import WorldFull
from tickwork.testing.benchmark.measuring import Result

FIRST, MOST = 100, 2_000_000
"""The counts at which the doubling starts and gives up."""
PRECISION = 0.05
"""Bisecting stops when the answer is known to this share, since timings are no steadier."""


class Trial(TypedDict):
    """One count's measurements."""

    count: int
    holds: bool
    result: Result | None
    """None when the world was full."""


class Sweep(TypedDict):
    """A search and its answer."""

    game: str
    largest: int
    """0 when not even 1 holds."""
    limit: Literal["time", "max_entities"] | None
    """What stopped the next count up; None when even `MOST` holds."""
    trials: list[Trial]
    """By rising count."""


def sweep(game: str, measure: Callable[[int], Result]) -> Sweep:
    """Double the count until the median tick overruns, then bisect."""
    trials: list[Trial] = []
    good, count = 0, FIRST
    bad: Trial | None = None
    while good < MOST and (bad is None or bad["count"] - good > max(1, good * PRECISION)):
        trial = _try(count, measure)
        if trial["result"] and not trial["holds"]:
            trial = _try(count, measure)  # one busy moment must not end the search
        trials.append(trial)
        if trial["holds"]:
            good = count
        else:
            bad = trial
        count = min(2 * good, MOST) if bad is None else (good + bad["count"]) // 2
    return Sweep(
        game=game,
        largest=good,
        limit=None if bad is None else "time" if bad["result"] else "max_entities",
        trials=sorted(trials, key=lambda trial: trial["count"]),
    )


def _try(count: int, measure: Callable[[int], Result]) -> Trial:
    try:
        result = measure(count)
    except WorldFull:
        if count == 1:
            raise  # the count is not what fills it
        return Trial(count=count, holds=False, result=None)
    tick = result["tick"]
    holds = tick is not None and tick["median_ms"] <= 1000 / result["tick_rate"]
    return Trial(count=count, holds=holds, result=result)


def measured(found: Sweep) -> dict[int, Result]:
    """The results by rising count."""
    return {each["count"]: each["result"] for each in found["trials"] if each["result"]}


def verdict(found: Sweep) -> str:
    """The answer, as a sentence."""
    game, largest = found["game"], found["largest"]
    rate = f"{next(iter(measured(found).values()))['tick_rate']:g} ticks a second"
    if not largest:
        return f"{game} does not hold {rate}, even at count=1."
    if found["limit"] is None:
        return f"{game} still holds {rate} at count={largest:,}, the most that is tried."
    if found["limit"] == "max_entities":
        return f"{game} holds {rate} until its world is full, beyond count={largest:,}."
    return f"{game} holds {rate} up to count={largest:,}."
