"""Measurements as tables. rich is imported only when one is shown."""

import sys
from collections.abc import Sequence

from tickwork.testing.benchmark.baseline import Judgement
from tickwork.testing.benchmark.comparing import Comparison
from tickwork.testing.benchmark.growth import Growth
from tickwork.testing.benchmark.machine import Machine
from tickwork.testing.benchmark.profiling import Profile
from tickwork.testing.benchmark.results import Result, Timing
from tickwork.testing.benchmark.sweeping import Sweep, Trial
from tickwork.testing.benchmark.verdicts import Change

_TRIAL = "{:>10}  {:>10}  {:>9}  {:>9}  {}"
_PIPE_WIDTH = 160


def conditions(result: Result) -> str:
    """How a game was run, such as "300 ticks, not drawn"."""
    drawn = f"drawn by the {result.renderer} renderer" if result.renderer else "not drawn"
    return f"1 tick, {drawn}" if result.ticks == 1 else f"{result.ticks:,} ticks, {drawn}"


def show_result(result: Result) -> None:
    """Print one game's times."""
    print(f"{result.game}: {conditions(result)}")
    if result.ticks:
        tick, systems = result.tick, result.systems
        rows = [_cells(_label(each, result), each) for each in systems.values()]
        rest = max(tick.mean_ms - sum(each.mean_ms for each in systems.values()), 0)
        rows.append(["between systems", f"{rest:.3f}", f"{rest / (tick.mean_ms or 1):.0%}"])
        headings = "system", "mean ms", "share", "calls", "ms/call", "worst ms", "worst ticks"
        _table(headings, rows, footer=_cells(tick.name, tick))
        print(
            f"The mean tick takes {tick.mean_ms * result.tick_rate / 1000:.1%} of its time at "
            f"{result.tick_rate:g} Hz (median {tick.median_ms:.3f} ms, p99 {tick.p99_ms:.3f} ms)."
        )
    print(
        f"Entities: {result.entities:,} ({result.sprites:,} with sprites, "
        f"{result.bodies:,} with bodies)."
    )
    print(f"Memory: {_memory(result)}.\n", flush=True)


def _label(timing: Timing, result: Result) -> str:
    ambiguous = " #" in timing.name or f"{timing.name} #2" in result.systems or "<" in timing.name
    return f"{timing.name} ({timing.source})" if ambiguous and timing.source else timing.name


def _cells(label: str, timing: Timing) -> list[str]:
    return [
        *(label, f"{timing.mean_ms:.3f}", f"{timing.share:.0%}"),
        *(f"{timing.calls:,}", f"{timing.per_call_ms:.3f}", f"{timing.worst[0].ms:.3f}"),
        " ".join(str(each.tick) for each in timing.worst),
    ]


def _memory(result: Result) -> str:
    return (
        f"{result.peak_memory_bytes / 1e6:,.0f} MB at its peak, and "
        f"{result.memory_growth_bytes / 1e6:+z,.1f} MB over the timed ticks"
    )


def answer(found: Comparison) -> str:
    """Which of two games is faster, as a sentence."""
    span = f"95% interval {_ratio(found.low)} to {_ratio(found.high)}"
    gain = f": it is {1 / found.ratio:,.1f} times as fast" if found.high < 0.9 else ""
    return f"B takes {_ratio(found.ratio)} of A's time ({span}){gain}."


def show_comparison(found: Comparison) -> None:
    """Print two games side by side."""
    print(f"A: {found.a.game}\nB: {found.b.game}")
    print(f"{found.runs} runs in turns, each of {conditions(found.b)}")
    rows = [_change(each) for each in found.systems.values()]
    rows += [[name, f"{ms:.3f}", *[""] * 5, "only A"] for name, ms in found.only_a.items()]
    rows += [[name, "", f"{ms:.3f}", *[""] * 4, "only B"] for name, ms in found.only_b.items()]
    _table(_change_headings("A", "B"), rows, footer=_change(found.tick))
    print(answer(found))
    print(f"{_outcome([*found.systems.values(), found.tick], 'B has')}.")
    if found.same_state:
        print("They ended in the same state.")
    for note in found.notes:
        print(note)
    print(f"Memory of A: {_memory(found.a)}.\nMemory of B: {_memory(found.b)}.\n", flush=True)


def show_judgement(found: Judgement) -> None:
    """Print what has changed since an earlier run."""
    *rows, whole = map(_change, found.changes)
    print(_outcome(found.changes, f"{found.game}:"))
    _table(_change_headings("old", "new"), rows, footer=whole)
    for note in found.notes:
        print(f"Note: {note}")
    print(flush=True)


def _outcome(changes: Sequence[Change], subject: str) -> str:
    if slower := [each.name for each in changes if each.verdict == "slower"]:
        return f"{subject} a regression in {', '.join(slower)}"
    doubts = [
        each.name
        for each in changes
        if each.verdict == "unsure" and each.old_ms * (each.high - 1) > each.margin_ms
    ]
    if doubts:
        return f"{subject} no sure regression, but it cannot be told for {', '.join(doubts)}"
    return f"{subject} no regression"


def _change_headings(old: str, new: str) -> list[str]:
    return ["system", f"{old} ms", f"{new} ms", "ratio", "interval", "calls", "ms/call", "verdict"]


def _change(change: Change) -> list[str]:
    return [
        *(change.name, f"{change.old_ms:.3f}", f"{change.new_ms:.3f}", _ratio(change.ratio)),
        f"{_ratio(change.low)}-{_ratio(change.high)}",
        *(f"{change.calls:,}", f"{change.per_call_ms:.3f}", change.verdict),
    ]


def _ratio(ratio: float) -> str:
    return f"{ratio:.2g}" if not 0.1 <= ratio < 1e6 else f"{ratio:,.{2 if ratio < 100 else 0}f}"


def show_growth(growth: Growth) -> None:
    """Print each system's time at each count, and its exponent."""
    print(f"{growth.game}: mean ms at each count, over {conditions(growth.results[-1])}")
    exponents = growth.exponents
    *rows, whole = (
        [name, *(f"{ms:.3f}" for ms in times), "" if power is None else f"{power:z.1f}"]
        for name, times in growth.times.items()
        for power in [exponents[name]]
    )
    _table(["system", *(f"{count:,}" for count in growth.counts), "exponent"], rows, footer=whole)


def show_trial(trial: Trial, *, first: bool) -> None:
    """Print a count that a sweep has just tried."""
    if first:
        print(_TRIAL.format("count", "entities", "mean ms", "p99 ms", "holds"))
    cells = ["", "", "", "world full"]
    if result := trial.result:
        times = f"{result.tick.mean_ms:.3f}", f"{result.tick.p99_ms:.3f}"
        cells = [f"{result.entities:,}", *times, "yes" if trial.holds else "no"]
    print(_TRIAL.format(f"{trial.count:,}", *cells), flush=True)


def show_sweep(found: Sweep) -> None:
    """Print a sweep's answer."""
    print(f"\nAt each count, {conditions(next(iter(found.results.values())))}.\n{found.verdict}")
    if found.limit == "max_entities":
        print("To go further, raise Game(max_entities=...) with the count.")
    print()


def show_profile(found: Profile) -> None:
    """Print a system's hottest lines and functions."""
    print(f"{found.game}: {found.system}, over {found.ticks:,} ticks")
    for what, spots in ("line", found.lines), ("function, without its callees", found.functions):
        rows = [[s.text, s.source, f"{s.hits:,.10g}", f"{s.share:.0%}"] for s in spots]
        if rows:
            _table([what, "where", "runs a tick", "share"], rows)


def _table(headings: Sequence[str], rows: list[list[str]], footer: Sequence[str] = ()) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.SIMPLE, show_footer=bool(footer), pad_edge=False, collapse_padding=True)
    for at, heading in enumerate(headings):
        table.add_column(
            heading,
            footer[at] if footer else "",
            justify="right" if at else "left",
            overflow="fold",
            no_wrap=bool(at),
        )
    for row in rows:
        table.add_row(*row)
    width = None if sys.stdout.isatty() else _PIPE_WIDTH
    Console(markup=False, highlight=False, emoji=False, width=width).print(table)


def show_machine(machine: Machine) -> None:
    """Print the hardware and the versions."""
    print(f"{machine['cpu']}, {machine['cores']} cores, {machine['system']}")
    versions = machine["versions"].items()
    print(", ".join(f"{name} {version or 'not installed'}" for name, version in versions))
