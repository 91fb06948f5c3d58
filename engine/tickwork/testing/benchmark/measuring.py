"""Timing a game, as plain data that is ready for JSON."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TypedDict

import numpy as np

from tickwork import Body, Game, Sprite
from tickwork.app.loop import Loop
from tickwork.ecs.schedule import Entry, Schedule
from tickwork.testing.benchmark.machine import peak_memory

SLICES = 10
"""The parts that a run is cut into, whose disagreement shows its noise."""


class Timing(TypedDict):
    """The time that something took, over the ticks in which it ran."""

    name: str
    median_ms: float
    p99_ms: float
    slices_ms: list[float]
    """The median of each tenth of the run, or of each tick if there were fewer than ten."""


class Result(TypedDict):
    """One game's measurements. The counts are from after the last tick."""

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
    """The whole process's."""
    systems: list[Timing]
    tick: Timing | None
    """None when no tick was timed."""


def measure(
    game: Game,
    name: str,
    *,
    ticks: int,
    warm_up: int = 0,
    draw: bool = True,
    advance: Callable[[], object] = lambda: None,
) -> Result:
    """Run `warm_up` ticks and then time `ticks` more, or as many as pass before the game quits."""
    schedule, loop = game.resource(Schedule), game.resource(Loop)
    game.step(0, draw=draw)  # loads the compiled loops, which is no part of any tick
    whole: list[float] = []
    parts: defaultdict[Entry, list[float]] = defaultdict(list)
    try:
        for tick in range(warm_up + ticks):
            timings: dict[Entry, float] = {}
            schedule.timings = timings
            start = time.perf_counter()
            game.step(draw=draw)
            if tick >= warm_up:
                whole.append(time.perf_counter() - start)
                for entry, seconds in timings.items():
                    parts[entry].append(seconds)
            advance()
            if loop.quitting:
                break
    finally:
        schedule.timings = None
    order = dict.fromkeys([*schedule.entries, *parts])  # those since removed come last
    return Result(
        game=name,
        ticks=len(whole),
        warm_up=warm_up,
        tick_rate=game.tick_rate,
        renderer=game.renderer if draw else None,
        entities=game.world.count(),
        sprites=game.world.count(Sprite),
        bodies=game.world.count(Body),
        peak_memory_bytes=peak_memory(),
        systems=[timing(entry.name, parts[entry]) for entry in order if entry in parts],
        tick=timing("whole tick", whole) if whole else None,
    )


def timing(name: str, seconds: Sequence[float]) -> Timing:
    """The median and the 99th percentile of some times."""
    median, p99 = (np.percentile(seconds, (50, 99)) * 1000).round(4).tolist()
    parts = np.array_split(np.array(seconds) * 1000, min(SLICES, len(seconds)))
    slices = [round(float(np.median(part)), 4) for part in parts]
    return Timing(name=name, median_ms=median, p99_ms=p99, slices_ms=slices)
