"""From the engine's shapes to pymunk's, with their centre of mass and moment."""

import functools
import math
from collections.abc import Callable, Sequence

import pymunk

from tickwork.components.values.shapes import Box, Circle, Shape, edges, signed_area, turn
from tickwork.core.checks import Point
from tickwork.physics.convex import convex_parts

_SLIVER = 0.5
"""Pixels. A part with a smaller core than this would sink to it merely by resting on a floor."""


@functools.lru_cache(maxsize=256)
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
def cores(shape: Shape) -> list[tuple[Point, float]]:
    """The centre and radius of a disc inside each convex part, the largest part first."""
    if isinstance(shape, Circle):
        return [(shape.offset, shape.r)]
    parts, found = convex_parts(tuple(corners(shape, shape.offset))), list[tuple[Point, float]]()
    for part in sorted(parts, key=signed_area, reverse=True):
        x, y = _centroid(part)
        radius = min(turn(a, b, (x, y)) / math.dist(a, b) for a, b in edges(part))
        if radius >= _SLIVER or not found:
            found.append(((x + shape.offset[0], y + shape.offset[1]), radius))
    return found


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
