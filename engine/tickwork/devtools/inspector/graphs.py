"""Graphs of system timings: stacked, and a row for each system."""

import math

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.devtools.inspector.painter import FAINT, INK, LINE, RAISED, WARNING, Box, Painter
from tickwork.devtools.inspector.timeline import Timeline
from tickwork.ecs.schedule import Stage

_COLOURS = (
    *("#5cc8ff", "#ffb454", "#7ee081", "#ff7a90", "#b79cff", "#ffe066"),
    *("#4fd6c4", "#ff9ee8", "#a3b8d8", "#d9a077", "#6d8dff", "#c4e86b"),
)


def stack(
    painter: Painter, timeline: Timeline, budget: float, x: float, y: float, width: float
) -> float:
    """Every system's time, one upon another, against a tick's `budget` in ms. Gives its bottom."""
    table = timeline.table()
    totals = table.sum(axis=0)[-max(timeline.count, 1) :]
    end = painter.text(f"{totals.mean():.2f} ms", x, y, WARNING if totals.mean() > budget else INK)
    painter.text(f"of a tick's {budget:.3g}", end + 5, y, FAINT)
    painter.text(f"worst {totals.max():.2f}", x + width, y, FAINT, align=1)
    top, height = _round_up(1.2 * float(np.percentile(totals, 95))), 64
    y += LINE + 2
    colours = [_colour(index) for index in range(len(table))]
    _bars(painter, (x, y, width, height), table / top, colours)
    if budget < top:
        painter.fill((x, y + height * (1 - budget / top), width, 1), INK)
    label = f"{top:g} ms"
    painter.fill((x, y, painter.type.width(label) + 8, LINE), RAISED)
    painter.text(label, x + 4, y, FAINT)
    return y + height


def rows(painter: Painter, timeline: Timeline, x: float, y: float, width: float) -> float:
    """Each system in running order, with a graph to its own scale. Gives their bottom."""
    right = x + width
    painter.text("In running order", x, y, FAINT)
    painter.text("mean", right - 46, y, FAINT, align=1)
    painter.text("worst", right, y, FAINT, align=1)
    for index, (entry, samples) in enumerate(zip(timeline.entries, timeline.table(), strict=True)):
        if not painter.shows(y := y + LINE):
            continue
        taken, colour = samples[-max(timeline.count, 1) :], _colour(index)
        ink = INK if taken.any() else FAINT
        indent = 0 if isinstance(entry.system, Stage) else 10
        painter.fill((x + indent, y + 4, 8, 8), colour, radius=2)
        painter.text(entry.name, x + indent + 13, y, ink, room=width - indent - 191)
        peaks = samples.reshape(1, -1, 2).max(axis=2)
        _bars(painter, (right - 172, y + 2, 80, LINE - 4), peaks / max(peaks.max(), 0.05), [colour])
        painter.text(f"{taken.mean():.2f}", right - 46, y, ink, align=1)
        painter.text(f"{taken.max():.2f}", right, y, FAINT, align=1)
    return y + LINE


def _bars(painter: Painter, box: Box, shares: NDArray[np.float64], colours: list[str]) -> None:
    """A column for each sample, with each row's share of the height laid on the one before."""
    place = painter.pixels(box)
    levels = (np.arange(place.h, 0, -1) - 0.5) / place.h
    layer = (shares.cumsum(axis=0)[:, :, None] < levels).sum(axis=0)
    palette = np.array([pygame.Color(colour)[:3] for colour in (*colours, RAISED)], np.uint8)
    picture = pygame.surfarray.make_surface(palette[layer])
    painter.surface.blit(pygame.transform.scale(picture, place.size), place)


def _colour(index: int) -> str:
    return _COLOURS[index % len(_COLOURS)]


def _round_up(ms: float) -> float:
    """To 1, 2, 3 or 5 times a power of ten, so that the scale seldom moves."""
    power = 10.0 ** math.floor(math.log10(ms := max(ms, 0.1)))
    return next(step * power for step in (1, 2, 3, 5, 10) if step * power >= ms)
