"""`Time`: the game's clock."""

import math
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from tickwork.core import checks
from tickwork.ecs.resources import provided
from tickwork.ecs.watched import Rule, Validated


@provided()
class Time(Validated):
    """How long a tick is, and how many there have been."""

    scale: float
    """A factor on game time, from 0 (paused) to 100."""

    _rules: ClassVar[dict[str, Rule]] = {"scale": partial(checks.number, low=0, high=100)}

    def __init__(self, tick_rate: float) -> None:
        self.scale = 1
        self._rate = tick_rate
        self._real_dt = 1 / tick_rate
        self._tick = 0
        self._scaled_ticks = 0.0  # not seconds, since six sixtieths add up to under a tenth
        self._fps = 0.0

    @property
    def dt(self) -> float:
        """This tick's length in game seconds: `real_dt` times `scale`."""
        return self._real_dt * self.scale

    @property
    def real_dt(self) -> float:
        """A tick's length in seconds, whatever the scale."""
        return self._real_dt

    @property
    def tick(self) -> int:
        """How many ticks have finished; 0 during the first."""
        return self._tick

    @property
    def elapsed(self) -> float:
        """Game seconds in the ticks that have finished."""
        return self._scaled_ticks / self._rate

    @property
    def play_time(self) -> float:
        """Real seconds of play, whatever the scale. A load carries on from its save's total."""
        return self._tick / self._rate

    @property
    def fps(self) -> float:
        """The window's measured frames a second, or 0. It is not state: show it with `Canvas`."""
        return self._fps


def advance(time: Time) -> None:
    """Count a finished tick."""
    fields = vars(time)  # past the checks on writing
    fields["_tick"] += 1
    fields["_scaled_ticks"] += time.scale


def parts(time: Time) -> int:
    """How many ticks of no more than the usual length this one stands for."""
    return max(math.ceil(time.scale - 1e-9), 1)


def part_dt(time: Time) -> float:
    """The game seconds in each of those."""
    return time.dt / parts(time)


def report_fps(time: Time, fps: float) -> None:
    """Tell the game its frame rate."""
    time._fps = fps


@dataclass(frozen=True)
class SavedTime:
    """The clock as plain data."""

    tick: int
    scaled_ticks: float
    scale: float
    rate: float
    """The ticks in a second, without which the two counts mean nothing."""

    def __post_init__(self) -> None:
        checks.number("the tick rate", self.rate, low=1, high=10_000)
        checks.whole("the tick", self.tick, low=0, high=2**48)
        checks.number("the time", self.scaled_ticks, low=0, high=2**56)
        Time._rules["scale"]("Time.scale", self.scale)

    @staticmethod
    def of(time: Time) -> "SavedTime":
        """A clock's state."""
        return SavedTime(time._tick, time._scaled_ticks, time.scale, time._rate)

    def restore(self, time: Time) -> None:
        """Set a clock to this state, which may have been counted at another rate."""
        factor = time._rate / self.rate
        time._tick = self.tick if factor == 1 else round(self.tick * factor)
        time._scaled_ticks, time.scale = self.scaled_ticks * factor, self.scale


@dataclass(slots=True)
class Step:
    """A resource: the time that the running built-in rule is to cover."""

    dt: float = 0.0
    """Game seconds: the tick's as its stage began, or part of them while a long tick is cut up."""
    part: int = 0
    """Which of the `parts` is running, from 0."""
    parts: int = 1
    """More than 1 only while PhysicsSolve works through a tick of fast time."""
