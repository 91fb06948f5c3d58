"""Choosing workloads, running them, and the exit status."""

import gc
import json
import os
import sys
from collections.abc import Sequence
from unittest import mock

from tickwork import kernels
from tickwork.app.renderers import headless_problem
from tickwork.core import checks
from tickwork.core.errors import NotFound, suggest
from tickwork.testing.benchmark import machine, reporting
from tickwork.testing.benchmark.progress import progress
from tickwork.testing.peers import catalogue
from tickwork.testing.peers.report import Row, Table, scene_of
from tickwork.testing.peers.workload import Figures, Workload


def run(names: Sequence[str], *, as_json: bool, ticks: int | None) -> int:
    """Print the named workloads' figures, or those of all. `ticks` replaces each one's own number.

    Returns 1 if two sides ended in different states. A missed target is reported, and returns 0.
    """
    ticks = None if ticks is None else checks.whole("ticks", ticks, low=1)
    chosen, rows = _choose(names), []
    table = None if as_json else Table(chosen)
    with progress("peers", len(chosen)) as advance:
        for workload in chosen:
            rows.append(_row(workload, ticks))
            if table:
                table.add(rows[-1])
            gc.collect()  # or its scenes would be freed on the next workload's clock
            advance()
    if table is None:
        print(json.dumps({"machine": machine.describe(), "peers": rows}, indent=2))
    else:
        table.finish(rows)
        reporting.show_machine(machine.describe())
    faults = [
        f"{row['name']} did not end in the same state as its peer: {difference}"
        for row in rows
        if row["figures"]
        for difference in row["figures"]["differences"]
    ]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


def _choose(names: Sequence[str]) -> list[Workload]:
    known = {workload.name: workload for workload in catalogue.WORKLOADS}
    for name in names:
        if name not in known:
            hint = suggest(name, known) or f"; there is {', '.join(known)}"
            raise NotFound(f"there is no workload {name!r}{hint}")
    return [known[name] for name in dict.fromkeys(names or known)]


def _measure(workload: Workload, ticks: int | None) -> Figures:
    """An "sdl" workload shows an installation without Numba, in its child processes too."""
    with mock.patch.dict(os.environ, {kernels.SWITCH: "0"} if workload.renderer == "sdl" else {}):
        return workload.measure(ticks)


def _row(workload: Workload, ticks: int | None) -> Row:
    target, needs_numba = workload.target, workload.renderer != "sdl"
    lacking = "Numba" if needs_numba and not kernels.available() else None
    if workload.renderer == "gpu" and not lacking and headless_problem():
        lacking = "OpenGL"
    try:
        figures = None if lacking else _measure(workload, ticks)
    except ModuleNotFoundError as error:
        if error.name != workload.peer:
            raise
        figures, lacking = None, workload.peer
    fair = figures if figures and not figures["differences"] else None
    return Row(
        name=workload.name,
        scene=scene_of(workload),
        peer=workload.peer,
        needs_numba=needs_numba,
        lacking=lacking,
        target=target.bound,
        target_kind=target.kind,
        figures=figures,
        ratio=target.ratio(fair["ours"], fair["theirs"]) if fair else None,
        met=target.met(fair["ours"], fair["theirs"]) if fair else None,
    )
