"""Measurements as pictures: time against count, and each system's share."""

from collections import defaultdict

import pygame

from tickwork.core.checks import Point
from tickwork.testing.benchmark.chart import FAINT, INK, PAPER, RULE, Chart, marks
from tickwork.testing.benchmark.machine import Machine
from tickwork.testing.benchmark.measuring import Result
from tickwork.testing.benchmark.reporting import conditions
from tickwork.testing.benchmark.sweeping import Sweep, measured, verdict

_COLOURS = ("#3b7dd8", "#f2a03d", "#35a887", "#9468c9", "#e377a8", "#5cc3e0", "#a9b83f", "#b07d56")
_OTHERS, _GREY, _ALARM = "the others", "#b4bac6", "#d92d20"
_MARGIN, _TOP, _ROW = 40, 150, 46
_LEFT, _RIGHT, _BOTTOM = 76, 780, 570
"""The edges of the graph."""


def plot_result(result: Result, machine: Machine) -> pygame.Surface:
    """Each system's share of a tick."""
    colours = _colours(result)
    chart = Chart(820, _TOP + _ROW * len(colours) + 20)
    title = f"{result['game']} takes {_median(result):.2f} ms a tick."
    _heading(chart, title, result, machine, 820)
    _bars(chart, "Each system's share", result, colours, _MARGIN, 820 - _MARGIN)
    return chart.finished()


def plot_sweep(found: Sweep, machine: Machine) -> pygame.Surface:
    """Time against count, and the shares at the largest count that holds."""
    results = measured(found)
    count = found["largest"] or min(results)
    chart, colours = Chart(1200, 640), _colours(results[count])
    _heading(chart, verdict(found), results[count], machine, 1200)
    _graph(chart, results, found["largest"], colours)
    _bars(chart, f"Each system's share at {count:,}", results[count], colours, 840, 1200 - _MARGIN)
    return chart.finished()


def _median(result: Result) -> float:
    return result["tick"]["median_ms"] if result["tick"] else 0


def _shares(result: Result, colours: dict[str, str] | None = None) -> defaultdict[str, float]:
    """Fractions of the systems' summed medians. Those without a colour are put together."""
    total = sum(system["median_ms"] for system in result["systems"]) or 1
    shares: defaultdict[str, float] = defaultdict(float)
    for system in result["systems"]:
        named = colours is None or system["name"] in colours
        shares[system["name"] if named else _OTHERS] += system["median_ms"] / total
    return shares


def _colours(result: Result) -> dict[str, str]:
    """The systems to show, dearest first."""
    shares = _shares(result)
    names = sorted(shares, key=shares.__getitem__, reverse=True)
    colours = dict(zip(names, _COLOURS, strict=False))
    return colours | {_OTHERS: _GREY} if len(names) > len(colours) else colours


def _heading(chart: Chart, title: str, result: Result, machine: Machine, width: int) -> None:
    room = width - 2 * _MARGIN
    chart.text(title, (_MARGIN, 44), INK, size=24, room=room)
    detail = f"Medians of {conditions(result)}. {machine['cpu']}, {machine['cores']} cores."
    chart.text(detail, (_MARGIN, 76), FAINT, size=13, room=room)


def _bars(
    chart: Chart, title: str, result: Result, colours: dict[str, str], left: int, right: int
) -> None:
    chart.text(title, (left, _TOP - 28), INK, size=16)
    shares, width = _shares(result, colours), right - left
    total = sum(system["median_ms"] for system in result["systems"])
    for row, (name, colour) in enumerate(colours.items()):
        y, share = _TOP + 8 + row * _ROW, shares[name]
        chart.text(name, (left, y), INK, room=width - 140)
        chart.text(f"{share * total:.3f} ms", (right - 56, y), FAINT, size=13, align=1)
        chart.text(f"{share:.0%}", (right, y), INK, align=1)
        chart.bar((left, y + 12, width, 12), RULE)
        chart.bar((left, y + 12, max(width * share, 4), 12), colour)


def _graph(chart: Chart, results: dict[int, Result], largest: int, colours: dict[str, str]) -> None:
    rate = results[min(results)]["tick_rate"]
    across = marks(max(*results, 7))
    up = marks(max(1100 / rate, *map(_median, results.values())))

    def place(count: float, ms: float) -> Point:
        x = _LEFT + (_RIGHT - _LEFT) * count / across[-1]
        return x, _BOTTOM + (_TOP - _BOTTOM) * ms / up[-1]

    chart.text("Milliseconds a tick", (_MARGIN, _TOP - 28), INK, size=16)
    chart.text("count", ((_LEFT + _RIGHT) / 2, _BOTTOM + 44), INK, align=0.5)
    for ms in up:
        chart.line([place(0, ms), place(across[-1], ms)], RULE)
        chart.text(f"{ms:g}", (_LEFT - 10, place(0, ms)[1]), FAINT, size=13, align=1)
    for mark in across:
        chart.text(f"{mark:,.0f}", (place(mark, 0)[0], _BOTTOM + 18), FAINT, size=13, align=0.5)
    heights, edge = dict.fromkeys(results, 0.0), [place(count, 0) for count in results]
    for name, colour in (colours | {_OTHERS: _GREY}).items():
        for count, result in results.items():
            heights[count] += _shares(result, colours)[name] * _median(result)
        below, edge = edge, [place(*each) for each in heights.items()]
        if len(edge) > 1 and edge != below:
            chart.polygon([*edge, *reversed(below)], colour)
    chart.line([edge[0], *edge], INK, width=2)
    budget = place(0, 1000 / rate)[1]
    for dash in range(_LEFT, _RIGHT - 8, 14):
        chart.line([(dash, budget), (dash + 8, budget)], _ALARM, width=2)
    chart.text(
        f"{1000 / rate:.3g} ms: {rate:g} a second", (_LEFT + 4, budget - 13), _ALARM, size=13
    )
    for point in edge:
        chart.dot(point, 3.5, INK)
    if largest:
        x, y = place(largest, _median(results[largest]))
        chart.line([(x, y), (x, _BOTTOM)], INK)
        chart.dot((x, y), 7, INK)
        chart.dot((x, y), 4, PAPER)
        chart.bar((x - 42, _BOTTOM - 32, 84, 22), INK)
        chart.text(f"{largest:,}", (x, _BOTTOM - 21), PAPER, align=0.5)
