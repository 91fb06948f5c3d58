"""Sweeping a point, a disc or a shape through the space, to find what it meets first."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import pymunk
from pymunk import Vec2d

from tickwork.components.values.shapes import Circle, Shape
from tickwork.core.checks import Point
from tickwork.physics import outlines
from tickwork.physics.convex import convex_parts


class SweepHit(NamedTuple):
    """Where a sweep meets a shape."""

    fraction: float
    point: Vec2d
    normal: Vec2d
    shape: pymunk.Shape


def along(
    space: pymunk.Space, start: Point, end: Point, reach: float, filter_: pymunk.ShapeFilter
) -> list[pymunk.Shape]:
    """The shapes within `reach` of a path's box. pymunk's own sweep forgets its radius there."""
    (left, top), (right, bottom) = start, end
    if right < left:
        left, right = right, left
    if bottom < top:
        top, bottom = bottom, top
    box: Any = left - reach, top - reach, right + reach, bottom + reach
    return space.bb_query(box, filter_)


def sweep_disc(shape: pymunk.Shape, start: Vec2d, end: Vec2d, radius: float) -> SweepHit | None:
    """Where a moving disc first meets a shape. One that starts on it meets it unless leaving."""
    near = shape.point_query(start)
    if near.distance <= radius * (1 + 1e-6):  # pymunk misses what a disc starts exactly against
        leaving = near.gradient.dot(end - start) >= -1e-9 and near.distance >= 0
        return None if leaving else SweepHit(0, near.point, near.gradient, shape)
    info = shape.segment_query(start, end, radius) if start != end else None
    if not (info and info.shape) or info.normal.dot(end - start) >= -1e-9:
        return None  # it misses, or only skims
    return SweepHit(info.alpha, info.point, info.normal, shape)


def sweep(
    space: pymunk.Space,
    shape: Shape | None,
    angle: float,
    start: Vec2d,
    end: Vec2d,
    filter_: pymunk.ShapeFilter,
    leg: tuple[Vec2d, Vec2d] | None = None,
) -> Iterator[SweepHit]:
    """Every hit of a shape, or with None a ray, that moves without turning. Degrees.

    Given a `leg` of the way, it looks only at what is near that.
    """
    first, last = leg or (start, end)
    if isinstance(shape, Circle):
        reach, shift = shape.r, Vec2d(*shape.offset).rotated_degrees(angle)
    else:
        reach, shift = outlines.reach(shape) if shape else 0, Vec2d(0, 0)
    near = along(space, first + shift, last + shift, reach, filter_)
    return sweep_among(_beside(near, start + shift, end + shift, reach), shape, angle, start, end)


def sweep_among(
    others: list[pymunk.Shape], shape: Shape | None, angle: float, start: Vec2d, end: Vec2d
) -> Iterator[SweepHit]:
    """The same, against some shapes that need be in no space."""
    if shape is None:
        hits = (sweep_disc(other, start, end, 0) for other in others)
    elif isinstance(shape, Circle):
        shift = Vec2d(*shape.offset).rotated_degrees(angle)
        hits = (sweep_disc(other, start + shift, end + shift, shape.r) for other in others)
    else:
        corners = (Vec2d(*corner).rotated_degrees(angle) for corner in outlines.corners(shape))
        parts = convex_parts(tuple((x, y) for x, y in corners))
        hits = (
            _sweep_convex(other, [Vec2d(*corner) for corner in part], start, end)
            for other in others
            for part in parts
        )
    return filter(None, hits)


def _beside(
    shapes: list[pymunk.Shape], start: Vec2d, end: Vec2d, reach: float
) -> list[pymunk.Shape]:
    """Those whose boxes come within `reach` of a line. Most of a diagonal's box is far from it."""
    (x, y), (dx, dy), kept = start, end - start, []
    room = 2 * (reach + 1e-3) * math.hypot(dx, dy)
    for shape in shapes:
        left, top, right, bottom = shape.bb
        aside = (left + right - 2 * x) * dy - (top + bottom - 2 * y) * dx
        if abs(aside) <= room + (right - left) * abs(dy) + (bottom - top) * abs(dx):
            kept.append(shape)
    return kept


def _sweep_convex(
    other: pymunk.Shape, part: list[Vec2d], start: Vec2d, end: Vec2d
) -> SweepHit | None:
    """Two convex shapes meet when a ray meets their Minkowski difference."""
    assert isinstance(other, pymunk.Circle | pymunk.Poly | pymunk.Segment) and other.body
    if isinstance(other, pymunk.Poly):
        local = other.get_vertices()
    else:
        local = [other.offset] if isinstance(other, pymunk.Circle) else [other.a, other.b]
    theirs = [other.body.local_to_world(point) for point in local]
    holder = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
    difference = pymunk.Poly(holder, [a - b for a in theirs for b in part])
    difference.cache_bb()
    hit = sweep_disc(difference, start, end, other.radius)
    if hit is None:
        return None
    there = start + (end - start) * hit.fraction
    normal, across = hit.normal, hit.normal.perpendicular()
    # Each leads with a corner or a side, and they touch in the middle of what those share.
    spans = (
        _leading([there + corner for corner in part], -normal, across),
        _leading(theirs, normal, across),
    )
    shared = (max(min(span) for span in spans) + min(max(span) for span in spans)) / 2
    height = max(point.dot(normal) for point in theirs) + other.radius
    return SweepHit(hit.fraction, normal * height + across * shared, normal, other)


def _leading(corners: list[Vec2d], towards: Vec2d, across: Vec2d) -> list[float]:
    """How far across the corners are that reach farthest in a direction."""
    farthest = max(corner.dot(towards) for corner in corners)
    return [corner.dot(across) for corner in corners if corner.dot(towards) >= farthest - 1e-6]
