"""Convex decomposition of polygons."""

import functools

import numpy as np

from tickwork.components.values.shapes import edges, signed_area, turn
from tickwork.core.checks import Point

_FEW = 32
"""Corners up to which ears are clipped in order, which the recordings of such bodies depend on."""


@functools.lru_cache(maxsize=256)
def convex_parts(points: tuple[Point, ...]) -> list[list[Point]]:
    """Split a simple outline into triangles, then drop every diagonal that is not needed."""
    ring = list(points if signed_area(points) > 0 else points[::-1])
    if all(turn(ring[i - 2], ring[i - 1], ring[i]) >= 0 for i in range(len(ring))):
        return [ring]
    triangles = _ears(ring) if len(ring) <= _FEW else _earcut(ring)
    parts: dict[int, list[Point]] = {}
    owners: dict[tuple[Point, Point], int] = {}
    joined_to: dict[int, int] = {}

    def now_in(number: int) -> int:
        last = number
        while last in joined_to:
            last = joined_to[last]
        if last != number:
            joined_to[number] = last
        return last

    for number, part in enumerate(triangles):
        sides = edges(part)
        for other, (a, b) in sorted(
            (now_in(owners[b, a]), (a, b)) for a, b in sides if (b, a) in owners
        ):
            if other in parts and (joined := _join(part, parts[other], a, b)):
                part, joined_to[other] = joined, number
                del parts[other]
        parts[number] = part
        owners.update(dict.fromkeys(sides, number))
    return list(parts.values())


def _earcut(ring: list[Point]) -> list[list[Point]]:
    from mapbox_earcut import triangulate_float64

    corners = triangulate_float64(np.array(ring, np.float64), np.array([len(ring)], np.uint32))
    triangles = [[ring[at] for at in three] for three in corners.reshape(-1, 3).tolist()]
    return [each if turn(*each) > 0 else each[::-1] for each in triangles if turn(*each)]


def _ears(ring: list[Point]) -> list[list[Point]]:
    ears = []
    while len(ring) > 2:
        at = next((i for i in range(len(ring)) if _is_ear(ring, i)), 0)
        ear = [ring[at - 2], ring[at - 1], ring[at]]
        if turn(*ear) > 0:
            ears.append(ear)
        del ring[at - 1]
    return ears


def _is_ear(ring: list[Point], at: int) -> bool:
    ear = [ring[at - 2], ring[at - 1], ring[at]]
    if turn(*ear) <= 0:
        return not turn(*ear)
    others = (point for point in ring if point not in ear)
    return not any(all(turn(a, b, point) >= 0 for a, b in edges(ear)) for point in others)


def _join(one: list[Point], two: list[Point], a: Point, b: Point) -> list[Point] | None:
    """Two convex parts as one, if that is convex. The first has the side from a to b."""
    i, j = one.index(a), two.index(a)
    joined = (one[i + 1 :] + one[: i + 1])[:-1] + (two[j:] + two[:j])[:-1]
    seams = 0, len(one) - 1
    convex = all(turn(joined[at - 1], joined[at], joined[at + 1]) >= 0 for at in seams)
    return joined if convex else None
