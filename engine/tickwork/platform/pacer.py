"""Frame pacing for a fixed time step."""

import math
import time
from collections.abc import Callable

from tickwork.core import checks

MAX_CATCH_UP = 5
"""Ticks in one frame. Past this, a slow game slows down instead of falling ever further behind."""

_SMOOTHING = 0.5  # seconds over which `fps` is averaged
_ROUNDING = 1e-6  # of a frame or tick
_QUEUED = 3  # frames that a driver with vsync may take before it starts to wait
_DRIFT = 0.01  # of a frame: how far the grid may move in each, to stay with the display's clock


class Pacer:
    """Call `due()` and then `wait()` once a frame. Both rates are per second.

    Frames sit on a fixed grid of times, and ticks are counted from a frame's place on the grid
    rather than from the moment the sleep ended, so the timer's jitter never reaches them.

    A driver may promise `vsync` and not wait, or stop waiting while the window is hidden. So with
    it the game may run a few frames ahead of the grid, and is put to sleep only beyond that.
    """

    def __init__(
        self,
        tick_rate: float,
        frame_rate: float,
        *,
        now: Callable[[], float] = time.perf_counter,
        sleep: Callable[[float], object] = time.sleep,
    ) -> None:
        self._frame_rate = checks.positive("frame_rate", frame_rate)
        self._ticks_per_frame = checks.positive("tick_rate", tick_rate) / self._frame_rate
        # A tick rate far above the frame rate needs more than the cap in every ordinary frame.
        self._most = max(MAX_CATCH_UP, math.ceil(self._ticks_per_frame))
        self._now, self._sleep = now, sleep
        self._start = self._last = now()
        self._frame = 0
        self._ticks = 0
        self.vsync = False
        """Whether showing a frame may wait for the display."""
        self._shown = self._start
        self.fps = self._frame_rate
        """Frames per second, measured over about the last half second."""

    def wait(self) -> None:
        """Sleep until the next frame is due; return at once if it is late."""
        now = self._now()
        self._frame = max(self._frame + 1, self._frame_at(now))
        delay = self._start + self._frame / self._frame_rate - now
        if self.vsync:
            period, interval, self._shown = 1 / self._frame_rate, now - self._shown, now
            if delay < (_QUEUED - 1) * period and abs(interval - period) < period / 10:
                self._start -= min(max(delay, -_DRIFT * period), _DRIFT * period)
            delay -= _QUEUED * period
        if delay > 0:
            self._sleep(delay)

    def due(self) -> tuple[int, float]:
        """The ticks that this frame runs, and how far to draw from the last but one to the last.

        The blend is 0 to 1. It is always 1 when the two rates are equal, which adds no lag.
        """
        now = self._now()
        if self._ticks == 0:  # time spent loading is not owed to the game
            self._start, self._frame = now, 0
        elif (interval := now - self._last) > 0:
            self.fps += (1 / interval - self.fps) * -math.expm1(-interval / _SMOOTHING)
        self._last = now
        self._frame = max(self._frame, self._frame_at(now))
        exact = 1 + self._frame * self._ticks_per_frame
        total = math.ceil(exact - _ROUNDING)
        ticks, self._ticks = total - self._ticks, total
        return min(ticks, self._most), min(1.0, 1 + exact - total)

    def _frame_at(self, now: float) -> int:
        return math.floor((now - self._start) * self._frame_rate + _ROUNDING)
