"""Each system's timings over the last few seconds."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tickwork.ecs.schedule import Entry, Schedule

SAMPLES = 160


class Timeline:
    """A sample for each frame that ran a tick: the milliseconds of one tick, and its picture."""

    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule
        self._samples: dict[Entry, NDArray[np.float64]] = {}
        self.count = 0
        """How many of the samples have been taken."""

    @property
    def entries(self) -> Sequence[Entry]:
        """The systems in running order."""
        return self._schedule.entries

    def start(self) -> None:
        """Begin timing, from nothing."""
        self._schedule.timings, self._samples, self.count = {}, {}, 0

    def stop(self) -> None:
        """Let the systems run untimed."""
        self._schedule.timings = None

    def note(self, ticks: int) -> None:
        """A frame is over, having run this many ticks and drawn once."""
        seconds, self._schedule.timings = self._schedule.timings or {}, {}
        if not ticks:
            return
        once, old = set(self._schedule.picture), self._samples
        self._samples = {e: old[e] if e in old else np.zeros(SAMPLES) for e in self.entries}
        for entry, samples in self._samples.items():
            samples[:-1] = samples[1:]
            samples[-1] = 1000 * seconds.get(entry, 0.0) / (1 if entry in once else ticks)
        self.count = min(self.count + 1, SAMPLES)

    def table(self) -> NDArray[np.float64]:
        """A row of samples for each of `entries`, the newest last."""
        rows = [self._samples.get(entry, np.zeros(SAMPLES)) for entry in self.entries]
        return np.array(rows).reshape(-1, SAMPLES)
