"""From the engine's shapes to pymunk's, with their centre of mass and moment."""

import functools
import math
from collections.abc import Callable, Sequence

import pymunk

from tickwork.components.values.shapes import Box, Circle, Shape, edges, signed_area, turn
from tickwork.core.checks import Point


@functools.lru_cache(maxsize=256)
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


def corners(shape: Shape, origin: Point = (0, 0)) -> list[Point]:
    """A box's or a polygon's corners, measured from `origin`."""
    assert not isinstance(shape, Circle)
    points: Sequence[Point]
    if isinstance(shape, Box):
        w, h = shape.w / 2, shape.h / 2
        points = (-w, -h), (w, -h), (w, h), (-w, h)
    else:
        points = shape.points
    dx, dy = shape.offset[0] - origin[0], shape.offset[1] - origin[1]
    return [(x + dx, y + dy) for x, y in points]


@functools.lru_cache(maxsize=256)
def centre_of_mass(shape: Shape) -> Point:
    """Pixels from `Position` to the middle of the shape's area."""
    if isinstance(shape, Box | Circle):
        return shape.offset
    return _centroid(corners(shape))


def _centroid(points: list[Point]) -> Point:
    sixfold = 6 * signed_area(points)
    weighted = [(turn((0, 0), a, b), a, b) for a, b in edges(points)]
    x, y = (sum(w * (a[i] + b[i]) for w, a, b in weighted) / sixfold for i in (0, 1))
    return x, y


@functools.lru_cache(maxsize=256)
def reach(shape: Shape, origin: Point = (0, 0)) -> float:
    """Pixels from `origin` to the shape's farthest point."""
    if isinstance(shape, Circle):
        return math.dist(shape.offset, origin) + shape.r
    return max(math.hypot(*corner) for corner in corners(shape, origin))


@functools.lru_cache(maxsize=256)
def halves(shape: Shape, origin: Point) -> Point:
    """Pixels from `origin` to the shape's farthest point across, and up or down."""
    if isinstance(shape, Circle):
        x, y = _from(origin, shape.offset)
        return abs(x) + shape.r, abs(y) + shape.r
    points = corners(shape, origin)
    return max(abs(x) for x, _ in points), max(abs(y) for _, y in points)


def area(shape: Shape) -> float:
    """Square pixels."""
    return math.pi * shape.r**2 if isinstance(shape, Circle) else abs(signed_area(corners(shape)))


@functools.lru_cache(maxsize=256)
def core(shape: Shape) -> tuple[Point, float]:
    """The centre and radius of a disc inside the shape: in a concave one, in its largest part."""
    if isinstance(shape, Circle):
        return shape.offset, shape.r
    part = max(convex_parts(tuple(corners(shape, shape.offset))), key=signed_area)
    x, y = _centroid(part)
    radius = min(turn(a, b, (x, y)) / math.dist(a, b) for a, b in edges(part))
    return (x + shape.offset[0], y + shape.offset[1]), radius


@functools.lru_cache(maxsize=256)
def moment(shape: Shape, mass: float, origin: Point) -> float:
    """The moment of inertia about `origin`."""
    if isinstance(shape, Circle):
        return pymunk.moment_for_circle(mass, 0, shape.r, _from(origin, shape.offset))
    return abs(pymunk.moment_for_poly(mass, corners(shape, origin)))


def build(
    shape: Shape,
    body: pymunk.Body,
    origin: Point = (0, 0),
    polygon: Callable[[pymunk.Body, list[Point]], pymunk.Poly] = pymunk.Poly,
) -> list[pymunk.Shape]:
    """pymunk's shapes for a body whose own origin is `origin` from `Position`."""
    if isinstance(shape, Circle):
        return [pymunk.Circle(body, shape.r, _from(origin, shape.offset))]
    points = corners(shape, origin)
    parts = [points] if isinstance(shape, Box) else convex_parts(tuple(points))
    return [polygon(body, part) for part in parts]


def _from(origin: Point, point: Point) -> Point:
    return point[0] - origin[0], point[1] - origin[1]
