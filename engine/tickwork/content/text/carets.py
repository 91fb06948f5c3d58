"""Places in a laid-out text, for editing it. An index is between two grapheme clusters."""

from bisect import bisect_right
from itertools import pairwise

from tickwork.content.text.model import Cluster, Layout, Line
from tickwork.content.text.segments import graphemes
from tickwork.core.checks import Area


def caret(layout: Layout, index: int) -> tuple[float, float, float]:
    """The x, top and height of a caret before the character at an index, or after the last."""
    line = layout.lines[_line_of(layout, index)]
    stops = _stops(layout, line)
    return (
        stops[max((at for at in stops if at <= index), default=line.start)],
        line.top,
        line.height,
    )


def index_at(layout: Layout, x: float, y: float) -> int:
    """The index whose caret is nearest to a point."""
    line = layout.lines[max(bisect_right(layout.lines, y, key=lambda each: each.top) - 1, 0)]
    stops = _stops(layout, line)
    return min(stops, key=lambda at: abs(stops[at] - x))


def beside(layout: Layout, index: int, step: int) -> int:
    """The index whose caret is next to the left (-1) or the right (1), going on to other lines."""
    number = _line_of(layout, index)
    line = layout.lines[number]
    order = _in_order(layout, line)
    here = order.index(max((at for at in order if at <= index), default=line.start))
    if 0 <= here + step < len(order):
        return order[here + step]
    onward = -step if line.rtl else step
    if not 0 <= number + onward < len(layout.lines):
        return order[here]
    other = layout.lines[number + onward]
    return _in_order(layout, other)[-1 if (onward > 0) == other.rtl else 0]


def selection(layout: Layout, start: int, end: int) -> list[Area]:
    """The rectangles that cover some characters. Mixed directions give a line several."""
    start, end = sorted((start, end))
    areas: list[Area] = []
    for line in layout.lines[_line_of(layout, start) : _line_of(layout, end) + 1]:
        reaches: list[list[float]] = []
        for cell in _cells(layout, line):
            if not start <= cell.start < end:
                continue
            if reaches and abs(reaches[-1][1] - cell.left) < 1e-6:
                reaches[-1][1] = cell.right
            else:
                reaches.append([cell.left, cell.right])
        areas += [(line.left + a, line.top, b - a, line.height) for a, b in reaches]
    return areas


def _line_of(layout: Layout, index: int) -> int:
    return max(bisect_right(layout.lines, index, key=lambda line: line.start) - 1, 0)


def _cells(layout: Layout, line: Line) -> list[Cluster]:
    """A line's graphemes from left to right. Those of a ligature share its width."""
    bounds = [line.start + at for at in graphemes(layout.text[line.start : line.end])]
    cells: list[Cluster] = []
    for start, end, left, right, rtl in line.clusters:
        inner = bounds[bisect_right(bounds, start) - 1 : bisect_right(bounds, end - 1) + 1]
        pieces, share = list(pairwise(inner)), (right - left) / (len(inner) - 1)
        for n, (first, last) in enumerate(pieces[::-1] if rtl else pieces):
            cell = Cluster(first, last, left + n * share, left + (n + 1) * share, rtl)
            if cells and cells[-1].start == first:  # one grapheme, shaped in parts
                cell = cell._replace(left=cells.pop().left)
            cells.append(cell)
    return cells


def _stops(layout: Layout, line: Line) -> dict[int, float]:
    """The x of each index on a line. That of a wrapped line's end is on the next."""
    stops = {line.start: 0.0}
    stops |= {cell.start: cell.right if cell.rtl else cell.left for cell in _cells(layout, line)}
    if layout.lines[_line_of(layout, line.end)] is line and line.clusters:
        last = max(line.clusters)
        stops[line.end] = last.left if last.rtl else last.right
    return {at: line.left + x for at, x in stops.items()}


def _in_order(layout: Layout, line: Line) -> list[int]:
    stops = _stops(layout, line)
    return sorted(stops, key=lambda at: (stops[at], -at if line.rtl else at))
