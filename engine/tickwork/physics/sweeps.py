"""Sweeping a point, a disc or a shape through the space, to find what it meets first."""

from collections.abc import Iterator
from typing import NamedTuple

import pymunk
from pymunk import Vec2d

from tickwork.components.values.shapes import Circle, Shape
from tickwork.physics import outlines
from tickwork.physics.convex import convex_parts


class Meeting(NamedTuple):
    """Where a sweep meets a shape."""

    fraction: float
    point: Vec2d
    normal: Vec2d
    shape: pymunk.Shape


def along(
    space: pymunk.Space, start: Vec2d, end: Vec2d, reach: float, filter_: pymunk.ShapeFilter
) -> list[pymunk.Shape]:
    """The shapes within `reach` of a path's box. pymunk's own sweep forgets its radius there."""
    (left, right), (top, bottom) = sorted((start.x, end.x)), sorted((start.y, end.y))
    return space.bb_query(
        pymunk.BB(left - reach, top - reach, right + reach, bottom + reach), filter_
    )


def sweep_disc(shape: pymunk.Shape, start: Vec2d, end: Vec2d, radius: float) -> Meeting | None:
    """Where a moving disc first meets a shape. One that starts on it meets it unless leaving."""
    near = shape.point_query(start)
    if near.distance <= radius * (1 + 1e-6):  # pymunk misses what a disc starts exactly against
        leaving = near.gradient.dot(end - start) >= -1e-9 and near.distance >= 0
        return None if leaving else Meeting(0, near.point, near.gradient, shape)
    hit = shape.segment_query(start, end, radius) if start != end else None
    if not (hit and hit.shape) or hit.normal.dot(end - start) >= -1e-9:  # it misses, or only skims
        return None
    return Meeting(hit.alpha, hit.point, hit.normal, shape)


def sweep(
    space: pymunk.Space,
    shape: Shape | None,
    angle: float,
    start: Vec2d,
    end: Vec2d,
    filter_: pymunk.ShapeFilter,
) -> Iterator[Meeting]:
    """Every meeting of a shape, or with None a ray, that moves without turning. Degrees."""
    if shape is None or isinstance(shape, Circle):
        radius, shift = (
            (shape.r, Vec2d(*shape.offset).rotated_degrees(angle)) if shape else (0, (0, 0))
        )
        for other in along(space, start + shift, end + shift, radius, filter_):
            if meeting := sweep_disc(other, start + shift, end + shift, radius):
                yield meeting
        return
    corners = tuple(
        (p.x, p.y) for p in (Vec2d(*c).rotated_degrees(angle) for c in outlines.corners(shape))
    )
    reach = max(Vec2d(*corner).length for corner in corners)
    for other in along(space, start, end, reach, filter_):
        for part in convex_parts(corners):
            if meeting := _sweep_convex(other, [Vec2d(*corner) for corner in part], start, end):
                yield meeting


def _sweep_convex(
    other: pymunk.Shape, part: list[Vec2d], start: Vec2d, end: Vec2d
) -> Meeting | None:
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
    meeting = sweep_disc(difference, start, end, other.radius)
    if meeting is None:
        return None
    there = start + (end - start) * meeting.fraction
    normal, across = meeting.normal, meeting.normal.perpendicular()
    # Each leads with a corner or a side, and they touch in the middle of what those share.
    spans = (
        _leading([there + corner for corner in part], -normal, across),
        _leading(theirs, normal, across),
    )
    shared = (max(min(span) for span in spans) + min(max(span) for span in spans)) / 2
    height = max(point.dot(normal) for point in theirs) + other.radius
    return Meeting(meeting.fraction, normal * height + across * shared, normal, other)


def _leading(corners: list[Vec2d], towards: Vec2d, across: Vec2d) -> list[float]:
    """How far across the corners are that reach farthest in a direction."""
    farthest = max(corner.dot(towards) for corner in corners)
    return [corner.dot(across) for corner in corners if corner.dot(towards) >= farthest - 1e-6]
