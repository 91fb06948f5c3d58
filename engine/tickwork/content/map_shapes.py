"""Converting map objects to physics shapes and materials."""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from tickwork.components import Box, Circle, Polygon
from tickwork.components.values.shapes import Shape
from tickwork.content.formats.model import MapObject
from tickwork.core.checks import Point

_SURFACE = ("one_way", "friction", "elasticity")
"""The properties that a tile, a collision shape or a layer may set."""


def outline(thing: MapObject) -> list[Point]:
    """An object's corners, turned and placed. A round one has sixteen."""
    w, h = thing.width, thing.height
    if thing.shape in ("polygon", "polyline"):
        points = list(thing.points)
    else:
        points = [(0, 0), (w, 0), (w, h), (0, h)]
        if thing.shape in ("ellipse", "capsule"):
            rx, ry = (w / 2, h / 2) if thing.shape == "ellipse" else (min(w, h) / 2,) * 2
            ring = [(math.cos(a), math.sin(a)) for a in np.arange(1, 32, 2) * math.pi / 16]
            points = [
                (
                    w / 2 + rx * x + math.copysign(w / 2 - rx, x),
                    h / 2 + ry * y + math.copysign(h / 2 - ry, y),
                )
                for x, y in ring
            ]
        points = [(x - thing.anchor[0] * w, y - thing.anchor[1] * h) for x, y in points]
    return [(thing.x + x, thing.y + y) for x, y in (turned(point, thing.angle) for point in points)]


def turned(point: Point, degrees: float) -> Point:
    """A point turned clockwise about the origin."""
    cos, sin = (round(f(math.radians(degrees)), 15) for f in (math.cos, math.sin))
    return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos


def shapes_of(thing: MapObject, points: list[Point]) -> list[Shape]:
    """The shapes for an object's outline: none if it has no area, and thin ones along a line."""
    if thing.shape == "polyline":
        return [_stroke(a, b) for a, b in pairwise(points) if math.dist(a, b) > 0.01]
    if thing.shape != "polygon" and not (thing.width and thing.height):
        return []
    xs, ys = zip(*points, strict=True)
    w, h, middle = (
        max(xs) - min(xs),
        max(ys) - min(ys),
        ((max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2),
    )
    radii = [math.dist(middle, point) for point in points]
    if thing.shape == "ellipse" and max(radii) - min(radii) < 1e-6:
        return [Circle(radii[0], offset=middle)]
    if len(points) == 4 and thing.shape != "polygon" and thing.angle % 90 == 0:
        return [Box(w, h, offset=middle)]
    return [Polygon(points)]


def _stroke(a: Point, b: Point) -> Polygon:
    length = math.dist(a, b)
    x, y = (a[1] - b[1]) / length / 2, (b[0] - a[0]) / length / 2
    return Polygon(
        [(a[0] - x, a[1] - y), (b[0] - x, b[1] - y), (b[0] + x, b[1] + y), (a[0] + x, a[1] + y)]
    )


def surface_of(properties: Mapping[str, Any]) -> dict[str, Any]:
    """The options of a Tile or a Body that some properties set."""
    return {name: properties[name] for name in _SURFACE if name in properties}
