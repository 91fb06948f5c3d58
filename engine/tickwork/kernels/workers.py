"""Sharing a compiled loop between cores. The loops let go of the GIL."""

import os
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")

WORTH_SHARING = 50_000
"""Rows. With fewer, waking a thread and passing it the memory costs what it saves."""


class Workers:
    """Up to four threads, started when they are first needed."""

    def __init__(self) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self.size = min(cores or 1, 4)
        self._threads: Any = None

    def run(self, jobs: list[Callable[[], T]]) -> list[T]:
        """Do jobs that touch no memory in common, and return their results in order."""
        if len(jobs) == 1:
            return [jobs[0]()]
        if self._threads is None:
            from concurrent.futures import ThreadPoolExecutor  # slow to import

            self._threads = ThreadPoolExecutor(self.size - 1, "tickwork")
        others = [self._threads.submit(job) for job in jobs[1:]]
        try:
            results = [jobs[0]()]
        finally:
            # One that has not started has a core that is busy with something else.
            rest = [
                job() if other.cancel() else other.result()
                for job, other in zip(jobs[1:], others, strict=True)
            ]
        return results + rest

    def split(self, count: int, work: Callable[[slice], T], least: int = WORTH_SHARING) -> list[T]:
        """Call `work` on equal parts of `range(count)`, or on all of it if that is small."""
        if count < least:
            return [work(slice(0, count))]
        cuts = [count * part // self.size for part in range(self.size + 1)]
        return self.run([partial(work, slice(*cuts[i : i + 2])) for i in range(self.size)])
