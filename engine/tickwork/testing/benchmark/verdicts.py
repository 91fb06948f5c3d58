"""Deciding whether a time has changed, or the clock has merely wobbled."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from tickwork.testing.benchmark.results import Timing
from tickwork.testing.benchmark.turns import Interval

OWN_SHARE, TICK_SHARE, LEAST_MS = 0.10, 0.01, 0.005
"""A change counts if it is more than all of these: of the old time, of the tick, and outright."""
_KNOCK_ON = 0.10
"""A slow system empties the processor's caches, which costs the others up to this much more."""
_MEMORY_SHARE, _LEAST_BYTES = 0.10, 20e6

Verdict = Literal["slower", "faster", "same", "unsure"]


@dataclass(frozen=True, kw_only=True)
class Change:
    """What became of one system's mean time, or of the whole tick's."""

    name: str
    ratio: float
    """The new time over the old: B's over A's."""
    low: float
    high: float
    """With `low`, the ratio's 95% confidence interval."""
    verdict: Verdict
    old_ms: float
    new_ms: float
    change_ms: float
    margin_ms: float
    """How large a change must be to count."""
    calls: int
    per_call_ms: float
    """With `calls`, of the new version."""


def judge(new: Timing, old_ms: float, found: Interval, ticks_ms: tuple[float, float]) -> Change:
    """A system's verdict. `ticks_ms` is the whole tick, old and new."""
    change, least, most = (old_ms * (ratio - 1) for ratio in found)
    margin = max(OWN_SHARE * old_ms, TICK_SHARE * max(ticks_ms), LEAST_MS)
    if change * (overall := ticks_ms[1] - ticks_ms[0]) > 0:
        margin = max(margin, _KNOCK_ON * abs(overall))
    verdict: Verdict = "unsure"
    if least > margin:
        verdict = "slower"
    elif change < -margin and most < 0:
        verdict = "faster"
    elif abs(change) <= margin and max(most, -least) <= 2 * margin:
        verdict = "same"
    typical_share = (old_ms + change) / new.mean_ms if new.mean_ms else 1  # `new` is of one run
    return Change(
        name=new.name,
        ratio=_rounded(found.ratio),
        low=_rounded(found.low),
        high=_rounded(found.high),
        verdict=verdict,
        old_ms=round(old_ms, 6),
        new_ms=round(old_ms + change, 6),
        change_ms=round(change, 6),
        margin_ms=round(margin, 6),
        calls=new.calls,
        per_call_ms=round(new.per_call_ms * typical_share, 6),
    )


def memory_notes(subject: str, figures: Mapping[str, tuple[int | None, int]]) -> list[str]:
    """A sentence for each figure, old and new, that has changed by enough to matter."""
    return [
        f"{subject} {what} {abs(new - old) / 1e6:,.0f} MB {'more' if new > old else 'less'}: "
        f"{new / 1e6:,.0f} MB against {old / 1e6:,.0f} MB."
        for what, (old, new) in figures.items()
        if old is not None and abs(new - old) > max(_MEMORY_SHARE * old, _LEAST_BYTES)
    ]


def _rounded(ratio: float) -> float:
    return float(f"{ratio:.5g}")
