"""Timers and lifetimes."""

from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from tickwork.ecs.fields import Index, Number
from tickwork.ecs.packed import Checked

SLACK = 1e-7
"""Seconds within which two moments are the same, so that six sixtieths make a tenth."""


class Timer(Checked):
    """Is `ready` on the tick that its time is up.

    For several on one entity, give each a subclass: `class Reload(Timer): ...`.
    """

    seconds: Number = Number(low=0)
    """The wait, in seconds; 0 fires on every tick."""
    _: KW_ONLY
    elapsed: Number = Number(0)
    """Seconds since it started or last fired."""
    repeat: bool = True
    """Whether it starts again after firing. Otherwise it stops."""
    running: bool = True
    """While False, it waits where it is."""
    real_time: bool = False
    """Whether it ignores `time.scale` and `time.freeze`."""
    ready: Index = Index(0)
    """How many times it fired in this tick: usually 0 or 1, so `if timer.ready:` works."""

    _outputs: ClassVar[tuple[str, ...]] = ("ready",)
    _if_twice: ClassVar[str] = "give each a type of its own, as in `class Reload(Timer): ...`"

    @property
    def remaining(self) -> float:
        """Seconds left to run; 0 for one that does not repeat and has fired or is not started."""
        if not (self.running or self.repeat or self.elapsed):
            return 0.0
        return max(self.seconds - self.elapsed, 0.0)

    def stop(self) -> None:
        """Pause it."""
        self.running = False

    def restart(self) -> None:
        """Run it from 0."""
        self.elapsed = 0
        self.running = True


class Lifetime(Checked):
    """Kills its entity when its time is up."""

    seconds: Number = Number(low=0)
    """Seconds left; it counts down."""
    _: KW_ONLY
    real_time: bool = False
    """Whether it ignores `time.scale` and `time.freeze`."""


@dataclass
class Expired:
    """The engine's tag for one whose time ran out within a tick of fast time.

    A `Swept` one that `Offscreen` kills has it too.

    It has stopped and meets nothing more, and is killed once your systems have seen what it hit.
    """


class KillAtRest(Checked):
    """Kills its entity once its `Velocity` has stayed low for a while."""

    speed: Number = Number(1, low=0)
    """Pixels a second, at or below which it counts as at rest."""
    _: KW_ONLY
    seconds: Number = Number(0.05, low=0)
    """How long it must rest, so that the top of a jump does not count."""

    rested: Number = Number(0, low=0)  # seconds so far
    _internal: ClassVar[tuple[str, ...]] = ("rested",)
