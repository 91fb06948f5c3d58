"""How far along its way a fade is at a given time: its runs and its ease."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.components.gameplay.timing import SLACK
from tickwork.core.arrays import Floats, all_of, any_of
from tickwork.ecs.interning import text_of

_PULL = 1.70158
"""What makes "back" overshoot by a tenth. The last three curves are Robert Penner's."""


def _back(t: Floats) -> Floats:
    left = t - 1
    return 1 + left * left * ((_PULL + 1) * left + _PULL)


def _bounce(t: Floats) -> Floats:
    """A fall and three bounces, each a quarter as high as the last."""
    t = t * 2.75
    arc = np.searchsorted((1, 2, 2.5), t, side="right")
    from_top: Floats = t - np.array((0, 1.5, 2.25, 2.625))[arc]
    tops: Floats = np.array((0, 3 / 4, 15 / 16, 63 / 64))[arc]
    return from_top * from_top + tops


def _elastic(t: Floats) -> Floats:
    return np.where(t < 1, 1 - np.exp2(-10 * t) * np.cos(t * (20 * np.pi / 3)), 1)


_CURVES: dict[str, Callable[[Floats], Floats]] = {
    "linear": lambda t: t,
    "smooth": lambda t: t * t * (3 - 2 * t),
    "in": lambda t: t * t,
    "out": lambda t: t * (2 - t),
    "back": _back,
    "bounce": _bounce,
    "elastic": _elastic,
}


class Timing:
    """The pace of some fades, from the records `fades[rows]`."""

    def __init__(self, fades: Any, rows: Any, seconds: Floats | None = None) -> None:
        self.seconds: Floats = fades["seconds"][rows] if seconds is None else seconds
        self._runs = np.where(fades["loop"][rows], np.inf, np.maximum(fades["times"][rows], 1))
        self._ease = fades["ease"][rows]
        self._span = np.maximum(self.seconds, SLACK)
        self.repeats = any_of(self._runs > 1)
        self.yoyo: NDArray[np.bool_] = fades["yoyo"][rows]

    def over(self, elapsed: Floats) -> NDArray[np.bool_]:
        """Which have made their last run."""
        total = self.seconds
        if self.repeats:
            total = np.where(self._runs < np.inf, total, 1) * self._runs
        return elapsed >= total - SLACK

    def ends_at_start(self) -> NDArray[np.bool_]:
        """Which make their last run backwards."""
        even: NDArray[np.bool_] = np.where(self._runs < np.inf, self._runs, 1) % 2 == 0
        return self.yoyo & even

    def run(self, elapsed: Floats) -> Floats:
        """The run that each is in, from 0. The moment between two belongs to the first."""
        run: Floats = np.clip(np.ceil((elapsed - SLACK) / self._span) - 1, 0, self._runs - 1)
        return run

    def share(self, elapsed: Floats) -> Floats:
        """The share of the way from `start` to `to`, which an ease may take past 1."""
        if self.repeats:
            run = self.run(elapsed)
            t = np.clip((elapsed - run * self._span) / self._span, 0, 1)
            t = np.where(self.yoyo & (run % 2 == 1), 1 - t, t)
        else:
            t = np.minimum(elapsed / self._span, 1)
        if all_of(self._ease == self._ease[0]):
            return _CURVES[text_of(self._ease[0])](t)
        for code in np.unique(self._ease).tolist():
            theirs = self._ease == code
            t[theirs] = _CURVES[text_of(code)](t[theirs])
        return t
