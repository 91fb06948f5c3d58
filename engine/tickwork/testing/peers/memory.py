"""The memory that one moving sprite takes, each side in a process of its own."""

import subprocess
import sys
from dataclasses import dataclass

from tickwork.testing.benchmark.machine import peak_memory
from tickwork.testing.peers.sprites import our_swarm, their_swarm
from tickwork.testing.peers.workload import Figures, Renderer, Target

_TICKS = 3


@dataclass(frozen=True, kw_only=True)
class Memory:
    """How far the swarm raises a process's peak memory, with what drawing it needs on the way."""

    name: str
    count: int
    renderer: Renderer
    scene: str = "peak bytes for each sprite in a swarm of {count}"
    peer: str = "pygame"
    target: Target = Target(1000, "amount")

    def measure(self, ticks: int | None) -> Figures:
        """`ticks` is passed over: the peak comes in the first few."""
        our_swarm(1, self.renderer).tick()  # fills Numba's disk cache, since compiling has a peak
        return Figures(
            unit="bytes",
            ticks=_TICKS,
            ours=self._apart(self.renderer),
            theirs=self._apart(None),
            p99_over_median=None,
            compared=[],
            differences=[],
        )

    def _apart(self, renderer: Renderer | None) -> float:
        source = f"from {__name__} import rise; print(rise({self.count}, {renderer!r}))"
        said = subprocess.check_output([sys.executable, "-P", "-c", source], encoding="utf-8")
        return int(said.split()[-1]) / self.count


def rise(count: int, renderer: Renderer | None) -> int:
    """Bytes by which a swarm's peak exceeds that of one sprite. Without a renderer, the peer's."""
    peaks = []
    for size in (1, count):
        side = our_swarm(size, renderer) if renderer else their_swarm(size)
        for _ in range(_TICKS):
            side.tick()
        peaks.append(peak_memory())
    return peaks[1] - peaks[0]


WORKLOADS = (
    Memory(name="memory", count=200_000, renderer="compiled"),
    Memory(name="memory-sdl", count=200_000, renderer="sdl"),
)
