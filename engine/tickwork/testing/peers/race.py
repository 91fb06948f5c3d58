"""Timing two sides in turn, and checking that they did the same work."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import KW_ONLY, dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.testing.benchmark import clock
from tickwork.testing.benchmark.turns import TURN, take_turns
from tickwork.testing.peers.workload import Figures, Renderer, Target

State = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Side:
    """One version of a scene, built and ready to run."""

    tick: Callable[[], object]
    state: Callable[[], State]
    _: KW_ONLY
    prepare: Callable[[], object] = lambda: None
    """Called before each tick, off the clock."""
    close: Callable[[], object] = lambda: None

    def play(self, ticks: int) -> list[float]:
        """Run some ticks, and return the milliseconds of each."""
        milliseconds = []
        for _ in range(ticks):
            self.prepare()
            start = clock.now()
            self.tick()
            milliseconds.append((clock.now() - start) * 1000)
        return milliseconds

    def take_turn(self, ticks: int) -> list[float]:
        """The same, after one tick that refills the processor's caches from the other's turn."""
        return self.play(1 + ticks)[1:]


def in_a_folder(build: Callable[[Path], Side]) -> Side:
    """A side with a temporary folder, which lasts until it is closed."""
    with ExitStack() as stack:
        side = build(Path(stack.enter_context(TemporaryDirectory())))
        return replace(side, close=stack.pop_all().close)


@dataclass(frozen=True, kw_only=True)
class Race:
    """A workload in which both sides run the same number of ticks."""

    name: str
    scene: str
    peer: str
    count: int
    renderer: Renderer
    target: Target
    ours: Callable[[int, Renderer], Side]
    theirs: Callable[[int], Side]
    ticks: int = 100
    turn: int = TURN
    warm_up: int = 3
    tolerances: Mapping[str, float] = field(default_factory=dict)
    """How far any number in a part of the state may be off. Other parts must be equal."""

    def measure(self, ticks: int | None) -> Figures:
        """Run both sides in alternate rounds."""
        ticks = ticks or self.ticks
        with ExitStack() as stack:
            ours = self.ours(self.count, self.renderer)
            stack.callback(ours.close)
            theirs = self.theirs(self.count)
            stack.callback(theirs.close)
            for side in (ours, theirs):
                side.play(self.warm_up)
            sides = ours.take_turn, theirs.take_turn
            our_times, their_times = take_turns(sides, ticks, turn=self.turn)
            our_state, their_state = ours.state(), theirs.state()
        median, p99 = np.percentile(our_times, (50, 99)).tolist()
        return Figures(
            unit="ms",
            ticks=ticks,
            ours=float(np.mean(our_times)),
            theirs=float(np.mean(their_times)),
            p99_over_median=p99 / median if ticks >= 100 else None,
            compared=list(our_state),
            differences=differences(our_state, their_state, self.tolerances),
        )


def differences(ours: State, theirs: State, tolerances: Mapping[str, float]) -> list[str]:
    """A line for each part of two states that is not the same."""
    found = [f"{part}: only one side has it" for part in sorted(ours.keys() ^ theirs.keys())]
    for part in sorted(ours.keys() & theirs.keys()):
        a, b = ours[part], theirs[part]
        if a.shape != b.shape:
            found.append(f"{part}: our shape is {a.shape}, and the peer's is {b.shape}")
            continue
        gaps = np.abs(a.astype(np.float64) - b)
        if wrong := np.count_nonzero(~(gaps <= tolerances.get(part, 0))):  # NaN is wrong too
            found.append(f"{part}: {wrong:,} of {a.size:,} numbers differ, by up to {gaps.max():g}")
    return found
