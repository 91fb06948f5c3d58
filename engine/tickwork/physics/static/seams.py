"""Ignoring the hidden faces and corners where pieces of ground, or immovable bodies, meet.

A body rests a little way into the ground, so it would catch on the next piece's side. A touch is
real only if the ground as a whole, not just that piece, faces that way there. Any other is turned
into a touch of one of the piece's open faces, or dropped.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import pymunk
from pymunk import ContactPoint, ContactPointSet, ShapeFilter, Vec2d

from tickwork.core.checks import Point

ONE_WAY = 1
"""The `collision_type` of a shape that only holds up what lands on it."""
GROUND = 2
"""The `collision_type` of a solid piece of ground, and of a `Block` that has a neighbour."""

_HAIR = 0.02
_SKIN = 2.0
"""Pixels at the top of a one-way piece that hide what is beside them, as solid ground would."""
_CLEAR = 1.0
"""Pixels from a corner, beyond which a touch cannot be a snag."""
_PARALLEL = 1 - 1e-9


class _Face(NamedTuple):
    start: Vec2d
    along: Vec2d
    length: float
    normal: Vec2d


class Piece(pymunk.Poly):
    """A convex piece of ground, on a body that is at the origin and never turns."""

    def __init__(self, body: pymunk.Body, points: Sequence[Point], *, bare: Sequence[Point] = ()):
        super().__init__(body, points)
        self.bare = frozenset(bare)
        """The normals of faces that are known to have no neighbour, which need no looking into."""
        self.abutted = False
        """Whether a `Block` or another map has been beside it, which `bare` knows nothing of."""
        self._faces: list[_Face] = []

    @property
    def faces(self) -> list[_Face]:
        """Its sides, with their outward normals."""
        self._faces = self._faces or _faces(self.get_vertices())
        return self._faces


class Block(Piece):
    """A convex piece of a solid immovable Body. While it has no neighbour, it costs no callback."""

    def __init__(self, body: pymunk.Body, points: Sequence[Point]):
        super().__init__(body, points)
        self._fixed = body.body_type == pymunk.Body.STATIC
        self._pose: tuple[Vec2d, float] | None = None

    @property
    def faces(self) -> list[_Face]:
        """Its sides, where they now are."""
        if self._faces and self._fixed:
            return self._faces
        body = self.body
        assert body is not None
        if (pose := (body.position, body.angle)) != self._pose:
            self._pose = pose
            self._faces = _faces(list(map(body.local_to_world, self.get_vertices())))
        return self._faces


def _faces(corners: list[Vec2d]) -> list[_Face]:
    faces = []
    for a, b in zip(corners, [*corners[1:], corners[0]], strict=True):
        along, length = (b - a).normalized_and_length()
        faces.append(_Face(a, along, length, -along.perpendicular()))
    return faces


def survey(space: pymunk.Space, shapes: Sequence[pymunk.Shape]) -> None:
    """Have touches checked wherever one of these shapes meets a `Block` or another map."""
    for shape in shapes:
        if not isinstance(shape, Piece):
            continue
        left, top, right, bottom = shape.bb
        around = pymunk.BB(left - _HAIR, top - _HAIR, right + _HAIR, bottom + _HAIR)
        others = [
            other
            for other in space.bb_query(around, ShapeFilter())
            if isinstance(other, Piece)
            and other is not shape
            and (isinstance(shape, Block) or other.body is not shape.body)
        ]
        for each in (shape, *others):
            each.abutted = bool(others)
            if isinstance(each, Block) and each.collision_type != ONE_WAY:
                each.collision_type = GROUND if others else 0


def watch(space: pymunk.Space) -> None:
    """Have a space check every touch of the ground."""
    space.on_collision(GROUND, None, pre_solve=_decide)


def _decide(arbiter: pymunk.Arbiter, space: pymunk.Space, _: Any) -> None:
    piece, visitor = arbiter.shapes
    if not mend(arbiter, space, piece, visitor):
        arbiter.process_collision = False
    elif (
        not arbiter.process_collision and visitor.collision_type != ONE_WAY
    ):  # that one has its own say
        arbiter.process_collision = True


def mend(
    arbiter: pymunk.Arbiter, space: pymunk.Space, piece: pymunk.Shape, visitor: pymunk.Shape
) -> bool:
    """Correct a touch whose first shape may be ground. False if there is nothing to touch."""
    if isinstance(piece, Block) and (
        not piece.abutted or isinstance(visitor, Block) or _clear_of_corners(piece, visitor)
    ):
        return True
    if not isinstance(piece, Piece) or visitor.sensor:  # nothing can snag a sensor
        return True
    if isinstance(visitor, pymunk.Circle):
        _mend_disc(arbiter, piece, visitor)
    normal = arbiter.normal
    if normal in piece.bare and (not piece.abutted or _clear_of_corners(piece, visitor)):
        return True
    points, meets = arbiter.contact_point_set.points, visitor.filter
    if any(faces_out(space, piece, point.point_a, normal, meets) for point in points):
        return True
    centre = arbiter.bodies[1].position
    if isinstance(visitor, pymunk.Poly) and (touch := _on_open_face(space, piece, visitor, centre)):
        # pymunk wants as many points as it found.
        arbiter.contact_point_set = ContactPointSet(touch[0], (*touch[1] * 2,)[: len(points)])
        return True
    # For a body whose centre is in the ground, any way out is welcome.
    return points[0].distance < -1 and _solid(space, centre, meets, skins=False)


def faces_out(
    space: pymunk.Space, piece: pymunk.Shape, point: Vec2d, normal: Vec2d, meets: ShapeFilter
) -> bool:
    """Whether the ground on some layers really faces along `normal` at a point on a piece."""
    if not isinstance(piece, Piece) or (isinstance(piece, Block) and not piece.abutted):
        return True
    for face in piece.faces:
        if face.normal.dot(normal) > _PARALLEL:
            return _open(space, face, point, meets)
    # At a corner, the ground must fall away on both sides.
    corner = min((face.start for face in piece.faces), key=point.get_distance_squared)
    across = normal.perpendicular() / 2
    return not any(
        _solid(space, corner + side + normal * 1e-4, meets) for side in (across, -across)
    )


def _clear_of_corners(piece: Piece, visitor: pymunk.Shape) -> bool:
    """Only a corner can snag."""
    left, top, right, bottom = visitor.bb
    for (x, y), _, _, _ in piece.faces:
        if left - _CLEAR < x < right + _CLEAR and top - _CLEAR < y < bottom + _CLEAR:
            return False
    return True


def _mend_disc(arbiter: pymunk.Arbiter, piece: Piece, disc: pymunk.Circle) -> None:
    """pymunk takes a centre that is exactly in line with a face to be on that face."""
    if arbiter.contact_point_set.points[0].distance < 1e-6 - disc.radius:
        centre = arbiter.bodies[1].local_to_world(disc.offset)
        nearest = piece.point_query(centre)
        if nearest.distance > 1e-6:
            normal = (centre - nearest.point).normalized()
            depth = nearest.distance - disc.radius
            point = ContactPoint(nearest.point, centre - normal * disc.radius, depth)
            arbiter.contact_point_set = ContactPointSet(normal, (point,))


def _on_open_face(
    space: pymunk.Space, piece: Piece, visitor: pymunk.Poly, centre: Vec2d
) -> tuple[Vec2d, list[ContactPoint]] | None:
    """The normal and deepest points where a polygon is least far through an open face."""
    assert visitor.body is not None
    corners = list(map(visitor.body.local_to_world, visitor.get_vertices()))
    best: tuple[Vec2d, list[ContactPoint]] | None = None
    for face in piece.faces:
        if (centre - face.start).dot(face.normal) <= 0:
            continue
        points = []
        for height, distance in _sunk(face, corners):
            point = face.start + face.along * distance
            if _open(space, face, point, visitor.filter):
                points.append(ContactPoint(point, point + face.normal * height, height))
        if points and (best is None or points[0].distance > best[1][0].distance):
            best = face.normal, points
    return best


def _sunk(face: _Face, corners: list[Vec2d]) -> list[tuple[float, float]]:
    """The two deepest points of an outline straight behind a face, as (height, distance along)."""
    (x, y), (dx, dy), length, _ = face
    local = [((u - x) * dy - (v - y) * dx, (u - x) * dx + (v - y) * dy) for u, v in corners]
    found = [point for point in local if 0 <= point[1] <= length]
    for (h0, d0), (h1, d1) in zip(local, [*local[1:], local[0]], strict=True):
        for end in (0, length):
            if (d0 - end) * (d1 - end) < 0:
                found.append((h0 + (h1 - h0) * (end - d0) / (d1 - d0), end))
    return sorted(point for point in found if point[0] < 0)[:2]


def _open(space: pymunk.Space, face: _Face, point: Vec2d, meets: ShapeFilter) -> bool:
    inset = min(_HAIR, face.length / 2)
    distance = min(max((point - face.start).dot(face.along), inset), face.length - inset)
    outside = face.start + face.along * distance + face.normal * (_HAIR / 4)
    return not _solid(space, outside, meets, skins=face.normal.y > -0.5)


def _solid(space: pymunk.Space, point: Vec2d, meets: ShapeFilter, *, skins: bool = True) -> bool:
    for found in space.point_query(point, 1e-6, meets):
        shape = found.shape
        if shape.collision_type == GROUND or (
            isinstance(shape, Block) and shape.collision_type != ONE_WAY
        ):
            return True
        above = point.x, point.y - _SKIN
        if skins and isinstance(shape, Piece) and shape.point_query(above).distance > 0:
            return True
    return False
