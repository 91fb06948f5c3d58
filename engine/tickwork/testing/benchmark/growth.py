"""How each system's time grows with the count."""

import math
from dataclasses import dataclass

from tickwork.testing.benchmark.results import Result, Timing


@dataclass(frozen=True, kw_only=True)
class Growth:
    """One game at several counts."""

    game: str
    counts: list[int]
    """Rising."""
    results: list[Result]

    @property
    def times(self) -> dict[str, list[float]]:
        """The mean milliseconds at each count: of each system, and then of the whole tick."""
        rows: list[dict[str, Timing]] = [each.systems for each in self.results]
        names = dict.fromkeys(name for row in reversed(rows) for name in row)
        times = {name: [row[name].mean_ms if name in row else 0 for row in rows] for name in names}
        return times | {self.results[0].tick.name: [each.tick.mean_ms for each in self.results]}

    @property
    def exponents(self) -> dict[str, float | None]:
        """The p in `time = count ** p`, or None where there was no time to measure.

        It is the slope between the two largest counts, since at small ones a fixed cost hides it.
        """
        step = math.log(self.counts[-1] / self.counts[-2])
        return {
            name: round(math.log(ms[-1] / ms[-2]) / step, 2) + 0.0 if min(ms[-2:]) > 0 else None
            for name, ms in self.times.items()
        }
