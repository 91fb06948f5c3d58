"""The outlines of bodies. Each is centred on `Position`, plus its `offset`."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import islice
from typing import Any, ClassVar

import numpy as np

from tickwork.core import checks
from tickwork.core.checks import Point
from tickwork.core.errors import BadType, BadValue

_SMALLEST, _LARGEST = 1e-3, 1e7
MOST_CORNERS = 2048
_BLOCK = 128
"""Sides that are tried against all the others at once."""


def _length(what: str, value: Any) -> float:
    if type(value) in (float, int) and _SMALLEST <= value <= _LARGEST:
        return float(value)
    checks.positive(what, value)
    return checks.number(what, value, low=_SMALLEST, high=_LARGEST)


def _place(what: str, value: Any) -> Point:
    x, y = checks.point(what, value)
    for each in (x, y) if abs(x) + abs(y) > _LARGEST else ():
        checks.number(what, each, low=-_LARGEST, high=_LARGEST)
    return x, y


def _settle(shape: Any, **fields: Any) -> None:
    fields["offset"] = _place(f"{type(shape).__name__}.offset", shape.offset)
    for name, value in fields.items():
        object.__setattr__(shape, name, value)


@dataclass(frozen=True)
class Box:
    """A rectangle."""

    w: float
    """Width in pixels."""
    h: float
    """Height in pixels."""
    _: KW_ONLY
    offset: Point = (0, 0)
    """Pixels from `Position` to the centre."""

    _immutable: ClassVar = True

    def __post_init__(self) -> None:
        _settle(self, w=_length("Box.w", self.w), h=_length("Box.h", self.h))


@dataclass(frozen=True)
class Circle:
    """A disc."""

    r: float
    """Radius in pixels."""
    _: KW_ONLY
    offset: Point = (0, 0)
    """Pixels from `Position` to the centre."""

    _immutable: ClassVar = True

    def __post_init__(self) -> None:
        _settle(self, r=_length("Circle.r", self.r))


@dataclass(frozen=True)
class Polygon:
    """Any outline that does not cross itself. A concave one is split into convex parts."""

    points: Sequence[Point]
    """3 to 2,048 corners in order, either way round, in pixels from `Position`."""
    _: KW_ONLY
    offset: Point = (0, 0)
    """Pixels added to every corner."""

    _immutable: ClassVar = True

    def __post_init__(self) -> None:
        if not isinstance(self.points, Iterable):
            raise BadType(f"Polygon.points must be a list of (x, y), not {self.points!r}")
        given = [_place("a corner of a Polygon", p) for p in islice(self.points, MOST_CORNERS + 1)]
        if len(given) > MOST_CORNERS:
            raise BadValue(f"a Polygon takes at most {MOST_CORNERS:,} corners; split it in two")
        points = tuple(point for i, point in enumerate(given) if point != given[i - 1])
        if len(points) < 3:
            raise BadValue(f"a Polygon needs three different corners, and has {given}")
        if crossing := _crossing(points):
            (a, b), (c, d) = crossing
            raise BadValue(f"a Polygon must not cross itself, as {a}-{b} and {c}-{d} do")
        if abs(signed_area(points)) < _SMALLEST**2:
            raise BadValue(f"a Polygon needs an area, and the corners {given} are in a line")
        _settle(self, points=points)


Shape = Box | Circle | Polygon


def shape(what: str, value: Any) -> Shape:
    """A Box, a Circle or a Polygon."""
    if not isinstance(value, Shape):
        raise BadType(f"{what} must be a Box(w, h), Circle(r) or Polygon(points), not {value!r}")
    return value


def edges(points: Sequence[Point]) -> list[tuple[Point, Point]]:
    """Each corner with the next."""
    return list(zip(points, [*points[1:], points[0]], strict=True))


def contains(points: Sequence[Point], x: float, y: float) -> bool:
    """Whether a point is inside a polygon: an odd number of its edges are to the right."""
    crossings = sum(
        (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)
        for (x0, y0), (x1, y1) in edges(points)
    )
    return bool(crossings % 2)


def turn(a: Any, b: Any, c: Any) -> Any:
    """Above 0 where a, b, c turn clockwise on screen; 0 in a line. x and y may be arrays."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def signed_area(points: Sequence[Point]) -> float:
    """The area in square pixels, positive for a clockwise outline."""
    return float(sum(turn(points[0], a, b) for a, b in edges(points)) / 2)


def _crossing(points: Sequence[Point]) -> list[tuple[Point, Point]] | None:
    """The first two sides that meet and are not neighbours."""
    if (count := len(points)) < 4:
        return None
    starts, sides = np.array(points).T, edges(points)
    ends = np.concatenate([starts[:, 1:], starts[:, :1]], axis=1)
    low, high = np.minimum(starts, ends), np.maximum(starts, ends)
    for first in range(0, count, _BLOCK):
        part = slice(first, first + _BLOCK)
        near = (low[:, part, None] <= high[:, None]) & (high[:, part, None] >= low[:, None])
        i, j = (near[0] & near[1]).nonzero()
        apart = (j - (i := i + first) > 1) & (j - i < count - 1)
        i, j = i[apart], j[apart]
        a, b, c, d = starts[:, i], ends[:, i], starts[:, j], ends[:, j]
        meet = np.logical_and(
            turn(a, b, c) * turn(a, b, d) <= 0, turn(c, d, a) * turn(c, d, b) <= 0
        )
        if len(at := meet.nonzero()[0]):
            return [sides[i[at[0]]], sides[j[at[0]]]]
    return None
