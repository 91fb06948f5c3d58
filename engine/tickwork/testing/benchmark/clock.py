"""The benchmark's clock: real time, less the time that other programs kept this thread waiting.

CPU time would miss a system that sleeps, reads a file or waits for threads. Only Linux says how
long a thread has waited for a core, so elsewhere this is plain real time.
"""

import functools
import os
import threading
from time import perf_counter

_STATISTICS = "/proc/thread-self/schedstat"
_SHORTEST_WAIT = 1e-4
"""Seconds. Asking takes microseconds, so readings that are closer than this do not."""


class _Clock(threading.local):
    def __init__(self) -> None:
        self._last = self._waited = 0.0

    def read(self) -> float:
        real = perf_counter()
        if real - self._last > _SHORTEST_WAIT:
            while (waited := _waited()) != self._waited:
                self._waited, real = waited, perf_counter()  # and ask again: it may have waited now
        self._last = real
        return real - self._waited


def _waited() -> float:
    return int(os.pread(_file(threading.get_native_id()), 80, 0).split()[1]) / 1e9


@functools.cache
def _file(thread: int) -> int:
    return os.open(_STATISTICS, os.O_RDONLY)


now = _Clock().read if os.path.exists(_STATISTICS) else perf_counter
"""Seconds from an arbitrary start."""
