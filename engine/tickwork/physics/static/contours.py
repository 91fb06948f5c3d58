"""From a field of samples to convex pieces that cover where it is positive."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from tickwork.components.values.shapes import edges, turn
from tickwork.core.arrays import Floats
from tickwork.core.checks import Point

_Node = tuple[int, int]
_Crossing = tuple[_Node, _Node]
"""A sample inside, and its neighbour outside."""

_TOLERANCE = 0.35
"""Pixels that an outline may stray, to have fewer corners."""
_STEP, _GENTLE = 0.95, 1 / 40
"""A long line may stray nearly a pixel, by this share of its length, to turn steps into a ramp."""
_GRAIN = 8
"""Corners are rounded to this many a pixel, so that no piece is a mere sliver."""


def rings(field: Floats, xs: list[float], ys: list[float]) -> Iterator[list[Point]]:
    """The closed outlines, holes among them, of a field sampled at `xs` by `ys`.

    Where one meets the field's border it is exact, so the next field's carries on from there.
    """
    inside = np.pad(field > 0, 1)
    values = np.pad(field, 1, constant_values=-1).tolist()
    xs, ys = [xs[0], *xs, xs[-1]], [ys[0], *ys, ys[-1]]
    count = inside[:-1, :-1].astype(np.int8) + inside[1:, :-1] + inside[1:, 1:] + inside[:-1, 1:]
    following: dict[_Crossing, _Crossing] = {}
    for i, j in np.argwhere(count % 4).tolist():
        nodes = (i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)
        solid = [values[x][y] > 0 for x, y in nodes]
        for k in range(4):
            if solid[k - 1] and not solid[k]:
                back = next(n % 4 for n in range(k, k + 4) if solid[n % 4])
                following[nodes[k - 1], nodes[k]] = nodes[back], nodes[back - 1]
    while following:
        at, ring = next(iter(following)), []
        while at in following:
            (i, j), (m, n) = at
            share = values[i][j] / (values[i][j] - values[m][n])
            x, y = xs[i] + (xs[m] - xs[i]) * share, ys[j] + (ys[n] - ys[j]) * share
            ring.append((round(x * _GRAIN) / _GRAIN, round(y * _GRAIN) / _GRAIN))
            at = following.pop(at)
        yield _simplified(ring, (xs[0], xs[-1]), (ys[0], ys[-1]))


def convex_pieces(outlines: list[list[Point]]) -> list[list[Point]]:
    """Slice the inside at every corner's x, and join neighbouring slices that stay convex."""
    lines = [(min(a, b), max(a, b)) for ring in outlines for a, b in edges(ring) if a[0] != b[0]]
    pieces: list[tuple[list[Point], list[Point]]] = []
    open_: dict[tuple[Point, Point], tuple[list[Point], list[Point]]] = {}
    for left, right in pairwise(sorted({x for line in lines for x, _ in line})):
        across = [
            [(x, a[1] + (b[1] - a[1]) * ((x - a[0]) / (b[0] - a[0]))) for x in (left, right)]
            for a, b in lines
            if a[0] <= left and right <= b[0]
        ]
        across.sort(key=lambda line: line[0][1] + line[1][1])
        before, open_ = open_, {}
        for top, bottom in zip(across[::2], across[1::2], strict=True):
            if top == bottom:
                continue
            piece = before.get((top[0], bottom[0]))
            if piece and turn(piece[0][-2], *top) > -1e-9 and turn(piece[1][-2], *bottom) < 1e-9:
                for side, (_, end) in zip(piece, (top, bottom), strict=True):
                    if abs(turn(side[-2], side[-1], end)) < 1e-9:
                        side.pop()
                    side.append(end)
            else:
                pieces.append(piece := (top, bottom))
            open_[top[-1], bottom[-1]] = piece
    return [list(dict.fromkeys(top + bottom[::-1])) for top, bottom in pieces]


def _simplified(ring: list[Point], sides: Point, ends: Point) -> list[Point]:
    ring = [point for i, point in enumerate(ring) if point != ring[i - 1]] or ring[:1]
    borders = [(x in sides, y in ends) for x, y in ring]
    pins = [
        i
        for i, on in enumerate(borders)
        if (not borders[i - 1] == on == borders[(i + 1) % len(ring)] if any(on) else _edge(ring, i))
    ] or sorted({ring.index(min(ring)), ring.index(max(ring))})
    twice = ring * 2
    spans = pairwise([*pins, pins[0] + len(ring)])
    return [point for start, stop in spans for point in _straightened(twice[start : stop + 1])]


def _edge(ring: list[Point], at: int) -> bool:
    """Whether a level or upright stretch ends here in a real corner, and so must stay true."""
    for axis, way in ((0, 1), (0, -1), (1, 1), (1, -1)):
        here = ring[at][axis]
        if ring[(at - way) % len(ring)][axis] == here != ring[(at + way) % len(ring)][axis]:
            behind, ahead = (ring[(at + steps * way) % len(ring)][axis] for steps in (-3, 5))
            if behind == here and abs(ahead - here) > 1.5:
                return True
    return False


def _straightened(path: list[Point]) -> list[Point]:
    """The points that a path needs, without its last: Douglas and Peucker's method."""
    a, b = path[0], path[-1]
    dx, dy = b[0] - a[0], b[1] - a[1]
    square = dx * dx + dy * dy or 1
    strays = []
    for x, y in path:
        along = min(max(((x - a[0]) * dx + (y - a[1]) * dy) / square, 0), 1)
        strays.append((x - a[0] - along * dx) ** 2 + (y - a[1] - along * dy) ** 2)
    if max(strays) <= min(max(square * _GENTLE**2, _TOLERANCE**2), _STEP**2):
        return [a]
    farthest = strays.index(max(strays))
    return _straightened(path[: farthest + 1]) + _straightened(path[farthest:])
