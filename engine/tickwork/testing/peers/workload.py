"""What a row of the table is made from, and what it reports."""

from dataclasses import dataclass
from typing import Literal, Protocol, TypedDict

Renderer = Literal["sdl", "compiled", "gpu"]
"""With "sdl", the simulation's compiled loops are off too."""


@dataclass(frozen=True)
class Target:
    """The bound on a row's ratio."""

    bound: float | None
    kind: Literal["faster", "cost", "amount"]
    """At least the peer's figure over ours; at most ours over the peer's; or at most ours."""

    def ratio(self, ours: float, theirs: float) -> float:
        """The ratio, the way up that the target is stated."""
        over, under = (theirs, ours) if self.kind == "faster" else (ours, theirs)
        return over / max(under, 1e-9)  # a tiny scene may take no measurable memory

    def met(self, ours: float, theirs: float) -> bool | None:
        """Whether the bound holds, if there is one."""
        if self.bound is None:
            return None
        figure = ours if self.kind == "amount" else self.ratio(ours, theirs)
        return figure >= self.bound if self.kind == "faster" else figure <= self.bound


class Figures(TypedDict):
    """One workload's measurements."""

    unit: Literal["ms", "bytes"]
    ticks: int
    ours: float
    """For a time, the mean."""
    theirs: float
    p99_over_median: float | None
    """Of our ticks. None when there are too few to have a 99th percentile."""
    compared: list[str]
    """The parts of the final state that were checked."""
    differences: list[str]
    """How the two sides ended differently. Any makes the figures worthless."""


class Workload(Protocol):
    """One row of the table."""

    @property
    def name(self) -> str:
        """Its name on the command line."""

    @property
    def scene(self) -> str:
        """What is measured, in a line. `{count}` stands for the count."""

    @property
    def peer(self) -> str:
        """What it is measured against."""

    @property
    def count(self) -> int:
        """The size of the scene."""

    @property
    def renderer(self) -> Renderer:
        """All but "sdl" need Numba."""

    @property
    def target(self) -> Target:
        """What it should reach."""

    def measure(self, ticks: int | None) -> Figures:
        """Run it, for its own number of ticks unless one is given."""
