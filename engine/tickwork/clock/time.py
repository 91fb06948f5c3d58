"""`Time`: the game's clock."""

import math
from collections.abc import Callable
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

    def __init__(self, tick_rate: float, ticking: Callable[[], bool] = bool) -> None:
        self.scale = 1
        self._rate = tick_rate
        self._real_dt = 1 / tick_rate
        self._tick = 0
        self._scaled_ticks = 0.0  # not seconds, since six sixtieths add up to under a tenth
        self._fps = 0.0
        self._ticking = ticking
        self._frozen = False
        self._freeze_left = self._freeze_length = 0  # ticks

    def freeze(self, seconds: float) -> None:
        """Hit-stop: from the next tick, game time stands still for so much real time.

        Systems, input and sounds carry on, and `scale` is left as it is. A shorter freeze does
        not cut a longer one short.
        """
        seconds = checks.number("the seconds to freeze", seconds, low=0, high=3600)
        ticks, within = math.ceil(seconds * self._rate - 1e-6), self._ticking()
        if within and self._frozen:
            if ticks <= self._freeze_length:
                return  # or a system that sees the same hit on each frozen tick would never end it
            self._freeze_left, self._freeze_length = ticks + 1, ticks
        elif ticks > self._freeze_left:
            self._freeze_left = self._freeze_length = ticks
            self._frozen = not within

    @property
    def frozen(self) -> bool:
        """Whether this tick is part of a `freeze`."""
        return self._frozen

    @property
    def dt(self) -> float:
        """This tick's length in game seconds: `real_dt` times `scale`, or 0 in a freeze."""
        return 0.0 if self._frozen else self._real_dt * self.scale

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
    if time._frozen:
        fields["_freeze_left"] -= 1
    else:
        fields["_scaled_ticks"] += time.scale
    fields["_frozen"] = time._freeze_left > 0


def sound_dt(time: Time) -> float:
    """This tick's length for sounds, which play on through a freeze: it is when a hit is heard."""
    return time._real_dt * time.scale


def parts(time: Time) -> int:
    """How many ticks of no more than the usual length this one stands for."""
    return 1 if time._frozen else max(math.ceil(time.scale - 1e-9), 1)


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
    freeze_left: int = 0
    freeze_length: int = 0

    def __post_init__(self) -> None:
        checks.number("the tick rate", self.rate, low=1, high=10_000)
        checks.whole("the tick", self.tick, low=0, high=2**48)
        checks.number("the time", self.scaled_ticks, low=0, high=2**56)
        for ticks in self.freeze_left, self.freeze_length:
            checks.whole("the ticks of a freeze", ticks, low=0, high=2**48)
        Time._rules["scale"]("Time.scale", self.scale)

    @staticmethod
    def of(time: Time) -> "SavedTime":
        """A clock's state."""
        freeze = time._freeze_left, time._freeze_length if time._freeze_left else 0
        return SavedTime(time._tick, time._scaled_ticks, time.scale, time._rate, *freeze)

    def restore(self, time: Time) -> None:
        """Set a clock to this state, which may have been counted at another rate."""
        factor = time._rate / self.rate
        time._tick = self.tick and max(round(self.tick * factor), 1)  # 0 would start the game again
        time._scaled_ticks, time.scale = self.scaled_ticks * factor, self.scale
        time._freeze_left = round(self.freeze_left * factor)
        time._freeze_length = round(self.freeze_length * factor)
        time._frozen = time._freeze_left > 0


class FastForward:
    """For `rules.on_first`: it counts as used from the first tick that is longer than usual."""


@dataclass(slots=True)
class Step:
    """A resource: the time that the running built-in rule is to cover."""

    dt: float = 0.0
    """Game seconds: the tick's as its stage began, or part of them while a long tick is cut up."""
    part: int = 0
    """Which of the `parts` is running, from 0."""
    parts: int = 1
    """More than 1 only while PhysicsSolve works through a tick of fast time."""
