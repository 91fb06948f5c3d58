"""Sizes and places for a tree of nodes, in whole pixels. Only stale nodes are worked out again.

Widths are settled first, going down, since the height of text depends on them.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from tickwork.components.ui import Grid, Row
from tickwork.components.ui.widget import ANCHORS
from tickwork.core.checks import Area, Point
from tickwork.systems.ui.node import Node

_SHARES = {"fill": 0.0, "start": 0.0, "centre": 0.5, "end": 1.0, "between": 0.0}


class _Flow(NamedTuple):
    """Some children, laid out."""

    areas: list[Area]
    width: float
    height: float
    least: float
    """The height to which it could shrink, by scrolling."""


def wanted(node: Node, width: float | None = None) -> tuple[float, float, float]:
    """The width, height and least height that a node needs, or needs at some width."""
    if node.width is not None:
        width = round(node.width)
    elif width is not None and width >= (natural := wanted(node))[0]:
        return width, natural[1], natural[2]
    if (known := node.wanted.get(width)) is not None:
        return known
    rim, pad = 2 * node.inset, 2 * node.padding
    w, h = node.measure(None if width is None else max(width - rim, 0))
    w, h = max(w + rim, node.content[0]), max(h + rim, node.content[1])
    least = h
    if children := [each for each in node.children if not each.hidden and _flows(node, each)]:
        across = bool(node.scroll and node.scroll.horizontal)
        beside, under = pad + node.bar * (not across), pad + node.bar * across + _head(node)
        inner = None if width is None or across else max(width - beside, 0)
        flow = _flow(node, children, inner, None)
        give = min(flow.height, 2 * node.style.height) if node.scroll and not across else flow.least
        w, h = max(w, flow.width + beside), max(h, flow.height + under)
        least = max(least, give + under)
    if node.height is not None:
        h = least = round(node.height)
    node.wanted[width] = result = w if width is None else width, h, least
    return result


def arrange(node: Node, size: Point) -> None:
    """Give a node its size, and its children their places."""
    if not node.stale and size == node.size:
        return
    if size != node.size:
        node.size, node.painted = size, None
    left, top, width, height = node.inner
    top, height = top + _head(node), max(height - _head(node), 0)
    if node.tabs:
        page = node.children[node.tabs.value : node.tabs.value + 1]
        showing = [each for each in page if not each.hidden]
    else:
        showing = [each for each in node.children if not each.hidden]
    node.flow = [each for each in showing if each.anchor is None]
    node.floating = [each for each in showing if each.anchor is not None]
    node.across = isinstance(node.layout, Row) or bool(node.scroll and node.scroll.horizontal)
    areas = _scrolling(node, width, height) if node.scroll else None
    if areas is None:
        areas = _flow(node, node.flow, width, height).areas if node.flow else []
    areas += [anchored(each, (width, height), each.anchor) for each in node.floating]
    for child, (x, y, w, h) in zip(node.flow + node.floating, areas, strict=True):
        child.x, child.y = left + x + round(child.offset[0]), top + y + round(child.offset[1])
        arrange(child, (w, h))
    ends = (each.x + each.size[0] if node.across else each.y + each.size[1] for each in node.flow)
    node.ends, node.stale = list(accumulate(ends, max)), False
    node.layouts += 1


def anchored(node: Node, room: Point, anchor: str | Point | None) -> Area:
    """Where a node lies in some room. It shrinks to fit if it can."""
    if anchor == "fill":
        w, h = room[0] if node.width is None else wanted(node)[0], room[1]
        h, share = h if node.height is None else round(node.height), (0.5, 0.5)
    else:
        w, h, least = wanted(node, min(wanted(node)[0], room[0]))
        h = max(min(h, room[1]), least)
        share = ANCHORS[anchor] if isinstance(anchor, str) else anchor or (0, 0)
    return round((room[0] - w) * share[0]), round((room[1] - h) * share[1]), w, h


def _flows(node: Node, child: Node) -> bool:
    """Whether a child counts towards its parent's size."""
    return child.anchor is None or node.layout is None


def _head(node: Node) -> int:
    return node.style.height + 2 * node.style.gap if node.tabs else 0


def _scrolling(node: Node, width: float, height: float) -> list[Area] | None:
    """The areas of a scroll's children, or None if they fit. This sets how far it travels."""
    travel, areas = 0.0, None
    if node.across:
        if node.flow and _flow(node, node.flow, None, None).width > width:
            flow = _flow(node, node.flow, None, max(height - node.bar, 0))
            travel, areas = flow.width - width, flow.areas
    elif node.flow and _flow(node, node.flow, width, None).height > height:
        flow = _flow(node, node.flow, max(width - node.bar, 0), None)
        travel, areas = max(flow.height - height, 0), flow.areas
    if travel != node.travel:
        node.travel, node.painted = travel, None
    return areas


def _flow(node: Node, children: Sequence[Node], width: float | None, height: float | None) -> _Flow:
    """Lay children out in a space. Where a side is None, they take what they need."""
    layout = node.layout
    if layout is None or node.tabs:
        return _stack(node, children, width, height)
    gap = node.style.gap if layout.gap is None else round(layout.gap)
    if isinstance(layout, Grid):
        return _grid(children, layout, gap, width)
    if isinstance(layout, Row) or (node.scroll and node.scroll.horizontal):
        return _row(children, layout.align, layout.justify, gap, width, height)
    return _column(children, layout.align, layout.justify, gap, width, height)


def _stack(
    node: Node, children: Sequence[Node], width: float | None, height: float | None
) -> _Flow:
    width = max(wanted(each)[0] for each in children) if width is None else width
    needs = [wanted(each, width) for each in children]
    height = max(need[1] for need in needs) if height is None else height
    anchor = "centre" if node.control and not node.tabs else "fill"
    areas = [anchored(each, (width, height), anchor) for each in children]
    return _Flow(areas, width, height, max(need[2] for need in needs))


def _column(
    children: Sequence[Node],
    align: str,
    justify: str,
    gap: int,
    width: float | None,
    height: float | None,
) -> _Flow:
    width = max(wanted(each)[0] for each in children) if width is None else width
    needs = [
        wanted(each, width if align == "fill" else min(wanted(each)[0], width)) for each in children
    ]
    heights, gaps = [need[1] for need in needs], gap * (len(children) - 1)
    least = sum(need[2] for need in needs) + gaps
    if height is not None:
        spare, slack = height - gaps - sum(heights), [need[1] - need[2] for need in needs]
        if spare < 0:
            heights = _shared(heights, max(spare, -sum(slack)), slack)
        else:
            heights = _shared(heights, spare, [each.grow for each in children])
    tops, share = _starts(heights, gap, height, justify), _SHARES[align]
    areas: list[Area] = [
        (round((width - need[0]) * share), top, need[0], h)
        for need, top, h in zip(needs, tops, heights, strict=True)
    ]
    return _Flow(areas, width, sum(heights) + gaps, least)


def _row(
    children: Sequence[Node],
    align: str,
    justify: str,
    gap: int,
    width: float | None,
    height: float | None,
) -> _Flow:
    widths, gaps = [wanted(each)[0] for each in children], gap * (len(children) - 1)
    if width is not None:
        free = [each.width is None for each in children]
        widths = _fitted(widths, width - gaps, free, [each.grow for each in children])
    needs = [wanted(each, w) for each, w in zip(children, widths, strict=True)]
    height = max(need[1] for need in needs) if height is None else height
    areas: list[Area] = []
    for child, need, left in zip(
        children, needs, _starts(widths, gap, width, justify), strict=True
    ):
        fills = align == "fill" and child.height is None
        h = max(height if fills else min(need[1], height), need[2])
        share = 0.5 if align == "fill" else _SHARES[align]
        areas.append((left, round((height - h) * share), need[0], h))
    return _Flow(areas, sum(widths) + gaps, height, max(need[2] for need in needs))


def _grid(children: Sequence[Node], grid: Grid, gap: int, width: float | None) -> _Flow:
    count, fill = min(grid.columns, len(children)), grid.align == "fill"
    columns = [children[n :: grid.columns] for n in range(count)]
    widths, gaps = [max(wanted(each)[0] for each in cells) for cells in columns], gap * (count - 1)
    if width is not None:
        free = [all(each.width is None for each in cells) for cells in columns]
        spreads = fill and count == grid.columns  # or a short row would not match a full one
        widths = _fitted(widths, width - gaps, free, [float(spreads and each) for each in free])
    lefts, share = _starts(widths, gap, width, grid.justify), _SHARES[grid.align]
    areas, top = list[Area](), 0.0
    for first in range(0, len(children), count):
        cells = list(zip(children[first : first + count], lefts, widths, strict=False))
        needs = [wanted(each, w if fill else min(wanted(each)[0], w)) for each, _, w in cells]
        tall = max(need[1] for need in needs)
        for (each, left, w), need in zip(cells, needs, strict=True):
            h = tall if fill and each.height is None else need[1]
            x, y = left + round((w - need[0]) * share), top + round((tall - h) * share)
            areas.append((x, y, need[0], h))
        top += tall + gap
    return _Flow(areas, sum(widths) + gaps, top - gap, top - gap)


def _fitted(widths: list[float], room: float, free: list[bool], grow: list[float]) -> list[float]:
    """Widths that grow to fill some room, or of which the widest free ones shrink to fit it."""
    if (spare := room - sum(widths)) >= 0:
        return _shared(widths, spare, [g * f for g, f in zip(grow, free, strict=True)])
    loose = sorted(w for w, f in zip(widths, free, strict=True) if f)
    left, cap = spare + sum(loose), 0.0
    for done, narrowest in enumerate(loose):
        if (cap := left // (len(loose) - done)) < narrowest:
            break
        left -= narrowest
    return [min(w, max(cap, 0)) if f else w for w, f in zip(widths, free, strict=True)]


def _shared(lengths: list[float], amount: float, weights: list[float]) -> list[float]:
    """Lengths with an amount shared out between them, in whole pixels that add up to it."""
    if not amount or not (total := sum(weights)):
        return lengths
    given = [0, *(round(amount * each / total) for each in accumulate(weights))]
    return [length + given[n + 1] - given[n] for n, length in enumerate(lengths)]


def _starts(lengths: list[float], gap: int, room: float | None, justify: str) -> list[float]:
    """Where each of some lengths begins along a line."""
    spare = 0 if room is None else max(room - sum(lengths) - gap * (len(lengths) - 1), 0)
    steps = [length + gap for length in lengths[:-1]]
    if justify == "between":
        steps = _shared(steps, spare, [1.0] * len(steps))
    return list(accumulate(steps, initial=round(spare * _SHARES[justify])))
