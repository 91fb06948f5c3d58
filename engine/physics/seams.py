"""Ignoring the hidden faces and corners where pieces of ground meet.

A body rests a little way into the ground, so it would catch on the next piece's side. A touch is
real only if the ground as a whole, not just that piece, faces that way there.
"""

from collections.abc import Sequence
from typing import Any

import pymunk
from pymunk import Vec2d

from tickwork.ecs.checks import Point
from tickwork.physics.one_way import ONE_WAY

GROUND = 2
"""The `collision_type` of a solid piece of ground."""

_HAIR = 0.02
_PARALLEL = 0.99999
_ANY = pymunk.ShapeFilter()


class Piece(pymunk.Poly):
    """A convex piece of ground, on a body that is at the origin and never turns."""

    def __init__(self, body: pymunk.Body, points: Sequence[Point], *, bare: Sequence[Point] = ()):
        super().__init__(body, points)
        self.bare = frozenset(bare)
        """The normals of faces that are known to have no neighbour, which need no looking into."""


def watch(space: pymunk.Space) -> None:
    """Have a space check every touch of the ground."""
    space.on_collision(GROUND, None, pre_solve=_decide)


def _decide(arbiter: pymunk.Arbiter, space: pymunk.Space, _: Any) -> None:
    piece, normal = arbiter.shapes[0], arbiter.normal
    real = not isinstance(piece, Piece) or normal in piece.bare
    if not real:
        points = arbiter.contact_point_set.points
        real = any(faces_out(space, piece, point.point_a, normal) for point in points)
        # For a body whose centre is in the ground, any way out is welcome.
        real = real or (points[0].distance < -1 and _solid(space, arbiter.bodies[1].position))
    if not real:
        arbiter.process_collision = False
    elif arbiter.shapes[1].collision_type != ONE_WAY:  # that one has its own say
        arbiter.process_collision = True


def faces_out(space: pymunk.Space, piece: pymunk.Shape, point: Vec2d, normal: Vec2d) -> bool:
    """Whether the ground really faces along `normal` at a point on one of its pieces."""
    if not isinstance(piece, Piece):
        return True
    corners = piece.get_vertices()
    for a, b in zip(corners, [*corners[1:], corners[0]], strict=True):
        along, length = (b - a).normalized_and_length()
        if along.perpendicular().dot(normal) < -_PARALLEL:
            inset = min(_HAIR, length / 2)
            on_face = a + along * min(max((point - a).dot(along), inset), length - inset)
            return not _solid(space, on_face + normal * (_HAIR / 4))
    # At a corner, the ground must fall away on both sides.
    corner, across = min(corners, key=point.get_distance_squared), normal.perpendicular() / 2
    return not any(_solid(space, corner + side + normal * 1e-4) for side in (across, -across))


def _solid(space: pymunk.Space, point: Vec2d) -> bool:
    found = space.point_query(point, 1e-6, _ANY)
    return any(each.shape and each.shape.collision_type == GROUND for each in found)
