"""Showing that a long run is under way, on standard error."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from typing import Protocol

_REDRAW, _LOG = 0.25, 10
"""Seconds between updates of a terminal's bar, and between lines in a log."""


class Advance(Protocol):
    """Says that some steps are done."""

    def __call__(self, steps: int = 1, /) -> None: ...


@contextlib.contextmanager
def progress(label: str, total: int) -> Iterator[Advance]:
    """A bar on a terminal; in a pipe or a log, a line now and then."""
    if not sys.stderr.isatty():
        yield _every(_LOG, lambda done: print(f"{label}: {done / total:.0%}", file=sys.stderr))
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    # Redrawn between steps, since rich's own thread would take the GIL in the middle of one.
    console = Console(stderr=True, emoji=False)
    with Progress(
        console=console, transient=True, auto_refresh=False, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        task = bar.add_task(escape(label), total=total)
        yield _every(_REDRAW, lambda done: bar.update(task, completed=done, refresh=True))


@contextlib.contextmanager
def status() -> Iterator[Callable[[str], None]]:
    """For work of no known length: one line that changes, or in a log a line now and then."""
    latest = ""

    def say(line: str) -> None:
        nonlocal latest
        latest = line
        advance()

    if not sys.stderr.isatty():
        advance = _every(_LOG, lambda _: print(latest, file=sys.stderr))
        yield say
        return
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    advance = _every(_LOG, lambda _: None)
    with Live(console=Console(stderr=True), transient=True, get_renderable=lambda: Text(latest)):
        yield say


def _every(seconds: float, show: Callable[[int], object]) -> Advance:
    done, due = 0, 0.0

    def advance(steps: int = 1) -> None:
        nonlocal done, due
        done += steps
        if (now := time.monotonic()) >= due:
            if due:
                show(done)
            due = now + seconds

    return advance
