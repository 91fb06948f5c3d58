"""The table of workloads, as data and as text."""

from collections.abc import Sequence
from typing import TypedDict

from tickwork.testing.peers.workload import Figures, Workload

_HEADINGS = "workload", "peer", "ours", "peer's", "p99", "ratio", "target", "met"
_KEY = """\
Times are means, in ms. p99 is our 99th-percentile tick over our median.
A ratio is how many times faster we are, or with "cost", ours over the peer's.
* needs Numba, from the `fast` extra. The other rows run without it."""


class Row(TypedDict):
    """One workload and how it did."""

    name: str
    scene: str
    peer: str
    needs_numba: bool
    lacking: str | None
    """The package or driver for want of which it was skipped."""
    target: float | None
    target_kind: str
    figures: Figures | None
    """None when it was skipped."""
    ratio: float | None
    """None when it was skipped, or the two sides ended differently."""
    met: bool | None
    """None when there is no ratio or no target."""


class Table:
    """Prints each row as it comes. Columns are never cut to fit."""

    def __init__(self, workloads: Sequence[Workload]) -> None:
        scenes: dict[str, list[str]] = {}
        for each in workloads:
            scenes.setdefault(scene_of(each), []).append(each.name)
        for scene, names in scenes.items():
            print(f"{', '.join(names)}: {scene}")
        print()
        names = ["workload", *(f"{each.name}*" for each in workloads)]
        peers = ["peer", *(each.peer for each in workloads)]
        self._widths = max(map(len, names)), max(map(len, peers)), 8, 8, 4, 10, 9, 0
        self._print(_HEADINGS)

    def add(self, row: Row) -> None:
        """Print one workload's figures."""
        self._print(_cells(row))

    def finish(self, rows: Sequence[Row]) -> None:
        """Print the key."""
        print(f"\n{_KEY}")
        for row in rows:
            if row["lacking"] == row["peer"]:
                print(f"{row['name']} was skipped: it needs {row['peer']}, from the `dev` extra.")
            elif row["lacking"] == "OpenGL":
                print(f"{row['name']} was skipped: it needs OpenGL 3.3 without a window.")
        print()

    def _print(self, line: Sequence[str]) -> None:
        cells = zip(line, "<<>>>>><", self._widths, strict=True)
        text = "  ".join(f"{cell:{align}{width or ''}}" for cell, align, width in cells)
        print(text.rstrip(), flush=True)


def scene_of(workload: Workload) -> str:
    """What a workload measures, in a line."""
    return workload.scene.format(count=f"{workload.count:,}")


def _cells(row: Row) -> tuple[str, ...]:
    name, figures, kind = row["name"] + "*" * row["needs_numba"], row["figures"], row["target_kind"]
    form = {"faster": ">= {:g}", "cost": "<= {:g}", "amount": "<= {:g} B"}[kind]
    target = "" if row["target"] is None else form.format(row["target"])
    if figures is None:
        return name, row["peer"], "", "", "", "", target, "skipped"
    form = "{:.3f}" if figures["unit"] == "ms" else "{:.0f} B"
    both = form.format(figures["ours"]), form.format(figures["theirs"])
    p99 = "" if figures["p99_over_median"] is None else f"{figures['p99_over_median']:.1f}"
    if row["ratio"] is None:
        return name, row["peer"], *both, p99, "", target, "DIFFERS"
    ratio = f"{'' if kind == 'faster' else 'cost '}{row['ratio']:.2f}"
    met = {True: "yes", False: "NO", None: ""}[row["met"]]
    return name, row["peer"], *both, p99, ratio, target, met
