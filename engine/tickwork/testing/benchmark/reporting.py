"""Measurements as tables, and progress as a bar. rich is imported only when one is shown."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

from tickwork.testing.benchmark.comparing import Comparison
from tickwork.testing.benchmark.machine import Machine
from tickwork.testing.benchmark.measuring import Result
from tickwork.testing.benchmark.sweeping import Sweep, measured, verdict


def conditions(result: Result) -> str:
    """How a game was run, such as "300 ticks, not drawn"."""
    drawn = f"drawn by the {result['renderer']} blitter" if result["renderer"] else "not drawn"
    return f"1 tick, {drawn}" if result["ticks"] == 1 else f"{result['ticks']:,} ticks, {drawn}"


def show_result(result: Result) -> None:
    """Print one game's times."""
    print(f"{result['game']}: {conditions(result)}")
    if tick := result["tick"]:
        *rows, whole = (
            [each["name"], f"{each['median_ms']:.3f}", f"{each['p99_ms']:.3f}"]
            for each in (*result["systems"], tick)
        )
        _show_table(["system", "median ms", "p99 ms"], rows, named=True, footer=whole)
        share = tick["median_ms"] * result["tick_rate"] / 1000
        print(f"The median tick takes {share:.1%} of its time at {result['tick_rate']:g} Hz.")
    print(
        f"Entities: {result['entities']:,} ({result['sprites']:,} with sprites, "
        f"{result['bodies']:,} with bodies). "
        f"Peak memory: {result['peak_memory_bytes'] / 1e6:,.0f} MB.\n"
    )


def show_sweep(found: Sweep) -> None:
    """Print the counts that were tried, and the answer."""
    rows = []
    for trial in found["trials"]:
        count, result = f"{trial['count']:,}", trial["result"]
        if result and (tick := result["tick"]):
            figures = f"{result['entities']:,}", f"{tick['median_ms']:.3f}", f"{tick['p99_ms']:.3f}"
            rows.append([count, *figures, "yes" if trial["holds"] else "no"])
        else:
            rows.append([count, "", "", "", "world full"])
    print(f"{found['game']}: at each count, {conditions(next(iter(measured(found).values())))}")
    _show_table(["count", "entities", "median ms", "p99 ms", "holds"], rows, named=False)
    print(verdict(found))
    if found["limit"] == "max_entities":
        print("To go further, raise Game(max_entities=...) with the count.")
    print()


def show_comparison(comparison: Comparison) -> None:
    """Print what has changed since an earlier run."""
    changes = comparison["changes"]
    rows = [
        [
            *(each["name"], f"{each['old_ms']:.3f}", f"{each['new_ms']:.3f}"),
            *(f"{each['change_ms']:+.3f}", f"{each['margin_ms']:.3f}", each["verdict"]),
        ]
        for each in changes
    ]
    slower = ", ".join(each["name"] for each in changes if each["verdict"] == "slower")
    print(f"{comparison['game']}: " + (f"a regression in {slower}" if slower else "no regression"))
    _show_table(["system", "old ms", "new ms", "change", "margin", "verdict"], rows, named=True)
    for note in comparison["notes"]:
        print(f"Note: {note}")


def _show_table(
    headings: list[str], rows: list[list[str]], *, named: bool, footer: list[str] | None = None
) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.SIMPLE, show_footer=bool(footer))
    for at, heading in enumerate(headings):
        table.add_column(
            heading,
            footer[at] if footer else "",
            justify="left" if named and not at else "right",
            overflow="fold",
        )
    for row in rows:
        table.add_row(*row)
    Console(markup=False, highlight=False).print(table)


def show_machine(machine: Machine) -> None:
    """Print the hardware and the versions."""
    print(f"{machine['cpu']}, {machine['cores']} cores, {machine['system']}")
    versions = machine["versions"].items()
    print(", ".join(f"{name} {version or 'not installed'}" for name, version in versions))


@contextlib.contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[], None]]:
    """A function to call after each of `total` steps. The bar shows only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    # Redrawn between steps, since rich's own thread would take the GIL in the middle of one.
    console = Console(stderr=True)
    with Progress(
        console=console, transient=True, auto_refresh=False, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        task, done, due = bar.add_task(escape(label), total=total), 0, 0.0

        def advance() -> None:
            nonlocal done, due
            done += 1
            if (now := time.monotonic()) >= due:
                due = now + 0.25
                bar.update(task, completed=done, refresh=True)

        yield advance
