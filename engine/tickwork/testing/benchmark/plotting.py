"""Measurements as pictures. Matplotlib is slow to import, so only `--plot` imports this."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter

from tickwork.core.errors import Refused
from tickwork.testing.benchmark import machine, reporting
from tickwork.testing.benchmark.comparing import Comparison
from tickwork.testing.benchmark.growth import Growth
from tickwork.testing.benchmark.results import WHOLE_TICK, Result
from tickwork.testing.benchmark.sweeping import Sweep

_COLOURS = ("#3b7dd8", "#f2a03d", "#35a887", "#9468c9", "#e377a8", "#5cc3e0", "#a9b83f", "#b07d56")
_OTHERS, _GREY, _INK, _ALARM = "the rest", "#b4bac6", "#1d2433", "#d92d20"
_CURVES = 5
"""The systems of each game that a plot of growth has room for."""
_STYLE: Any = {
    "text.parse_math": False,  # a name may have dollar signs
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e4e7ec",
    "legend.frameon": False,
}


def plot_result(result: Result, path: Path) -> None:
    """Each system's share of a tick."""
    title = f"{result.game} takes {result.tick.mean_ms:.2f} ms a tick."
    with _figure(path, title, result, (8.2, 5)) as figure:
        _shares(figure.subplots(), result, _colours(_means(result)))


def plot_sweep(found: Sweep, path: Path) -> None:
    """Time against count, and the shares at the largest count that holds."""
    results = found.results
    count = found.largest or min(results)
    colours = _colours(_means(results[count]))
    with _figure(path, found.verdict, results[count], (12, 6.4)) as figure:
        graph, bars = figure.subplots(1, 2, width_ratios=(5, 2))
        layers = zip(*(_parts(each, colours).values() for each in results.values()), strict=True)
        graph.stackplot(list(results), *layers, colors=[*colours.values(), _GREY])
        graph.plot(list(results), [each.tick.mean_ms for each in results.values()], ".-", c=_INK)
        if found.largest:
            graph.axvline(found.largest, color=_INK, linewidth=1)
        _budget(graph, results[count])
        graph.set(xlabel="count", ylabel="ms a tick")
        graph.xaxis.set_major_formatter("{x:,.10g}")
        graph.grid(axis="y")
        graph.legend(loc="upper left")
        bars.set_title(f"At {count:,}")
        _shares(bars, results[count], colours)


def plot_comparison(found: Comparison, path: Path) -> None:
    """Two games' systems, side by side."""
    a = {name: each.old_ms for name, each in found.systems.items()} | found.only_a
    b = {name: each.new_ms for name, each in found.systems.items()} | found.only_b
    names = list(_colours({name: max(a.get(name, 0), b.get(name, 0)) for name in a | b}))
    a[WHOLE_TICK], b[WHOLE_TICK] = found.tick.old_ms, found.tick.new_ms
    names.insert(0, WHOLE_TICK)
    with _figure(path, reporting.answer(found), found.b, (9, 6)) as figure:
        axes = figure.subplots()
        sides = (f"A: {found.a.game}", a, -0.2), (f"B: {found.b.game}", b, 0.2)
        for (label, times, shift), colour in zip(sides, _COLOURS, strict=False):
            rows = [row + shift for row, name in enumerate(names) if name in times]
            widths = [times[name] for name in names if name in times]
            bars = axes.barh(rows, widths, 0.4, color=colour, label=label)
            axes.bar_label(bars, fmt="{:.3f}", padding=3)
        axes.set_yticks(range(len(names)), names)
        axes.invert_yaxis()
        axes.margins(x=0.1)
        axes.set_xlabel("ms a tick")
        axes.legend(loc="lower right")


def plot_growth(growths: Sequence[Growth], path: Path) -> None:
    """Each system's time against the count on log axes, with a panel for each game."""
    title = "How each system grows. Its slope is its exponent."
    dearest = [{name: ms[-1] for name, ms in each.times.items()} for each in growths]
    shown = [list(_colours(times))[: 1 + _CURVES] for times in dearest]
    names = dict.fromkeys(name for each in shown for name in each if name != WHOLE_TICK)
    colours = dict(zip(names, (*_COLOURS, _GREY, _GREY), strict=False)) | {WHOLE_TICK: _INK}
    with _figure(path, title, growths[0].results[-1], (4 + 4.5 * len(growths), 6.4)) as figure:
        panels = figure.subplots(1, len(growths), sharey=True, squeeze=False)[0]
        for axes, growth, chosen in zip(panels, growths, shown, strict=True):
            labels, times, exponents = [], growth.times, growth.exponents
            axes.set(xscale="log", xlabel="count", title=growth.game)
            for name in chosen:
                style = "--" if name == WHOLE_TICK else "o-"
                # A microsecond stands for less, since a log axis has no zero.
                ms = [max(each, 1e-3) for each in times[name]]
                axes.plot(growth.counts, ms, style, color=colours[name], zorder=3 - (style != "--"))
                labels.append(
                    name if exponents[name] is None else f"{name}: {exponents[name]:z.1f}"
                )
            labels.append(_budget(axes, growth.results[0]))
            axes.set_yscale("log")
            axes.set_xticks(growth.counts, [f"{count:,}" for count in growth.counts])
            axes.yaxis.set_major_formatter("{x:,.10g}")
            for axis in axes.xaxis, axes.yaxis:
                axis.set_minor_formatter(NullFormatter())
            axes.grid()
            axes.legend(
                axes.lines, labels, loc="upper center", bbox_to_anchor=(0.5, -0.12), ncols=3
            )
        panels[0].set_ylabel("ms a tick")


@contextmanager
def _figure(path: Path, title: str, result: Result, size: tuple[float, float]) -> Iterator[Figure]:
    about = machine.describe()
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a letter that the font lacks is drawn as a box
        figure = Figure(size, dpi=100, layout="constrained")
        figure.suptitle(title, fontsize=14, wrap=True)
        detail = f"Means of {reporting.conditions(result)}. {about['cpu']}, {about['cores']} cores."
        figure.supxlabel(detail, fontsize=9, color="#667085")
        yield figure
        try:
            figure.savefig(path, format="png", dpi=100)
        except OSError as error:
            raise Refused(f"{path} could not be written: {error}") from None


def _means(result: Result) -> dict[str, float]:
    return {name: each.mean_ms for name, each in result.systems.items()}


def _colours(times: Mapping[str, float]) -> dict[str, str]:
    """The systems to show, dearest first."""
    return dict(zip(sorted(times, key=times.__getitem__, reverse=True), _COLOURS, strict=False))


def _parts(result: Result, colours: Mapping[str, str]) -> dict[str, float]:
    means = _means(result)
    parts = {name: means.get(name, 0) for name in colours}
    return parts | {_OTHERS: max(result.tick.mean_ms - sum(parts.values()), 0)}


def _shares(axes: Axes, result: Result, colours: Mapping[str, str]) -> None:
    parts, whole = _parts(result, colours), result.tick.mean_ms or 1
    bars = axes.barh(list(parts), list(parts.values()), color=[*colours.values(), _GREY])
    axes.bar_label(bars, [f"{ms / whole:.0%}" for ms in parts.values()], padding=3)
    axes.invert_yaxis()
    axes.margins(x=0.15)
    axes.set_xlabel("ms a tick")


def _budget(axes: Axes, result: Result) -> str:
    label = f"{result.tick_rate:g} ticks a second"
    axes.axhline(1000 / result.tick_rate, color=_ALARM, linestyle=":", label=label)
    return label
