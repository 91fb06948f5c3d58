"""Convex decomposition of polygons."""

from tickwork.components.values.shapes import edges, signed_area, turn
from tickwork.core.checks import Point


def convex_parts(points: tuple[Point, ...]) -> list[list[Point]]:
    """Split a simple outline: clip ears, then drop every diagonal that leaves both sides convex."""
    ring = list(points if signed_area(points) > 0 else points[::-1])
    if _convex(ring):
        return [ring]
    parts = []
    while len(ring) > 2:
        at = next((i for i in range(len(ring)) if _is_ear(ring, i)), 0)
        ear = [ring[at - 2], ring[at - 1], ring[at]]
        if turn(*ear) > 0:
            parts.append(ear)
        del ring[at - 1]
    merged: list[list[Point]] = []
    for part in parts:
        for other in list(merged):
            if joined := _join(part, other):
                merged.remove(other)
                part = joined
        merged.append(part)
    return merged


def _convex(ring: list[Point]) -> bool:
    return all(turn(ring[i - 2], ring[i - 1], ring[i]) >= 0 for i in range(len(ring)))


def _is_ear(ring: list[Point], at: int) -> bool:
    ear = [ring[at - 2], ring[at - 1], ring[at]]
    if turn(*ear) <= 0:
        return turn(*ear) == 0
    others = (point for point in ring if point not in ear)
    return not any(all(turn(a, b, point) >= 0 for a, b in edges(ear)) for point in others)


def _join(one: list[Point], two: list[Point]) -> list[Point] | None:
    for i, (a, b) in enumerate(edges(one)):
        if (b, a) in edges(two):
            j = two.index(a)
            joined = (one[i + 1 :] + one[: i + 1])[:-1] + (two[j:] + two[:j])[:-1]
            return joined if _convex(joined) else None
    return None
