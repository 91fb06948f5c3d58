"""What a benchmark finds."""

from dataclasses import asdict, dataclass, field
from typing import Any

WHOLE_TICK = "whole tick"


@dataclass(frozen=True, kw_only=True)
class Spike:
    """One slow tick."""

    tick: int
    """Counted from 0 at the start of the run, with the warm-up."""
    ms: float


@dataclass(frozen=True, kw_only=True)
class Timing:
    """The time that a system took, with its `when=` test; or that of the whole tick."""

    name: str
    """A second system of the same name is "name #2"."""
    source: str
    """Where it is written, such as "game.py:12". Empty for a built-in system."""
    mean_ms: float
    """Its total time over the number of ticks, whether or not it was called in each."""
    calls: int
    per_call_ms: float
    """The mean time of a call, without the `when=` test."""
    share: float
    """Its part of the whole tick, from 0 to 1."""
    median_ms: float
    """Like `p99_ms`, over the ticks in which it or its `when=` test ran."""
    p99_ms: float
    worst: list[Spike]
    """Its three slowest ticks, slowest first."""
    slices_ms: list[float] = field(repr=False)
    """The median of each tenth of the run."""


@dataclass(frozen=True, kw_only=True)
class Result:
    """One run of a game. The counts are from after the last tick."""

    game: str
    ticks: int
    warm_up: int
    tick_rate: float
    renderer: str | None
    """None when nothing was drawn."""
    entities: int
    sprites: int
    bodies: int
    peak_memory_bytes: int
    """The most that the whole process has held."""
    memory_bytes: int
    """What building and playing the game added to the process."""
    memory_growth_bytes: int
    """The part of that which came during the timed ticks."""
    reference_ms: float
    """The time of a fixed loop that is run between ticks, which shows how busy the machine was."""
    systems: dict[str, Timing] = field(repr=False)
    """By name, in running order."""
    tick: Timing


def as_json(result: Result) -> dict[str, Any]:
    """A result as `--json` has it, where the systems are a list."""
    data = asdict(result)
    return data | {"systems": list(data["systems"].values())}
