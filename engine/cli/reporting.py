"""Measurements as tables, and progress as a bar. rich is imported only when one is shown."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

from tickwork.cli.machine import Machine
from tickwork.cli.measuring import Result


def show_result(result: Result) -> None:
    """Print one game's times."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    renderer, tick = result["renderer"], result["tick"]
    drawn = f"drawn by the {renderer} blitter" if renderer else "not drawn"
    ticks = "1 tick" if result["ticks"] == 1 else f"{result['ticks']:,} ticks"
    print(f"{result['game']}: {ticks}, {drawn}")
    if tick:
        table = Table(box=box.SIMPLE, show_footer=True)
        table.add_column("system", footer=tick["name"], overflow="fold")
        table.add_column("median ms", footer=f"{tick['median_ms']:.3f}", justify="right")
        table.add_column("p99 ms", footer=f"{tick['p99_ms']:.3f}", justify="right")
        for each in result["systems"]:
            table.add_row(each["name"], f"{each['median_ms']:.3f}", f"{each['p99_ms']:.3f}")
        Console(markup=False, highlight=False).print(table)
        share = tick["median_ms"] * result["tick_rate"] / 1000
        print(f"The median tick takes {share:.1%} of its time at {result['tick_rate']:g} Hz.")
    print(
        f"Entities: {result['entities']:,} ({result['sprites']:,} with sprites, "
        f"{result['bodies']:,} with bodies). "
        f"Peak memory: {result['peak_memory_bytes'] / 1e6:,.0f} MB.\n"
    )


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
