"""Ignoring the hidden faces and corners where pieces of ground, or immovable bodies, meet.

A body rests a little way into the ground, so it would catch on the next piece's side. A touch is
real only if the ground as a whole, not just that piece, faces that way there. Any other is turned
into a touch of one of the piece's open faces, or dropped.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pymunk
from pymunk import ContactPoint, ContactPointSet, ShapeFilter, Vec2d

from tickwork.core.checks import Point
from tickwork.physics import native
from tickwork.physics.collision_types import GROUND, LONE, ONE_WAY
from tickwork.physics.disc_corners import mend_corner

_HAIR = 0.02
_SKIN = 2.0
"""Pixels at the top of a one-way piece that hide what is beside them, as solid ground would.
They hide no ceiling, which must stop what comes up through the piece."""
_CLEAR = 1.0
"""Pixels from a corner, beyond which a touch cannot be a snag."""
_PARALLEL = 1 - 1e-9
_MANY = 32
_ANY = ShapeFilter()


class _Face(NamedTuple):
    start: Vec2d
    along: Vec2d
    length: float
    normal: Vec2d


class Piece(pymunk.Poly):
    """A convex piece of ground, on a body that is at the origin and never turns."""

    if not TYPE_CHECKING:
        __setattr__ = object.__setattr__  # pymunk's own only passes it on, slowly

    bare: Collection[Point] = ()
    """The normals of faces that are known to have no neighbour, which need no looking into."""
    covered: Mapping[Point, list[Point]] = MappingProxyType({})
    """For a rectangle, by normal: from where to where its own map lies against that face."""
    abutted = False
    """Whether a `Block` or another map has been beside it, which those know nothing of."""
    mended = False
    """Whether a disc has met it in line with a face, after which it counts as abutted."""
    _faces: Sequence[_Face] = ()

    @property
    def faces(self) -> Sequence[_Face]:
        """Its sides, with their outward normals."""
        self._faces = self._faces or _faces(self.get_vertices())
        return self._faces


class Block(Piece):
    """A convex piece of a solid immovable Body. With no neighbour, resting on it is free."""

    def __init__(self, body: pymunk.Body, points: Sequence[Point]):
        super().__init__(body, points)
        self.collision_type = LONE
        self._fixed = body.body_type == pymunk.Body.STATIC
        self._pose: tuple[Vec2d, float] | None = None

    @property
    def faces(self) -> Sequence[_Face]:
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
    pieces = [shape for shape in shapes if isinstance(shape, Piece)]
    if len(pieces) > _MANY and isinstance(pieces[0], Block):
        # The parts of one polygon all have neighbours, and their boxes overlap many times over.
        boxes = np.array([piece.bb for piece in pieces]) + np.repeat([-_HAIR, _HAIR], 2)
        whole = pymunk.BB(*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0))
        for other in {*space.bb_query(whole, _ANY)}.difference(pieces):
            meet = (boxes[:, :2] <= other.bb[2:]) & (boxes[:, 2:] >= other.bb[:2])
            if isinstance(other, Piece) and meet.all(axis=1).any():
                pieces.append(other)
        for piece in pieces:
            _set_abutted(piece, True)
        return
    for piece in pieces:
        left, top, right, bottom = piece.bb
        around = pymunk.BB(left - _HAIR, top - _HAIR, right + _HAIR, bottom + _HAIR)
        others = [
            other
            for other in space.bb_query(around, _ANY)
            if isinstance(other, Piece)
            and other is not piece
            and (isinstance(piece, Block) or other.body is not piece.body)
        ]
        for each in (piece, *others):
            _set_abutted(each, bool(others) or each.mended)


def _set_abutted(piece: Piece, abutted: bool) -> None:
    if isinstance(piece, Block) and piece.collision_type != ONE_WAY:
        piece.collision_type = GROUND if abutted else LONE
    piece.abutted = abutted


def is_plain(
    arbiter: pymunk.Arbiter, piece: pymunk.Shape, visitor: pymunk.Shape, normal: Point
) -> bool:
    """Whether a touch is on a part of a rectangle that its map leaves open, and needs no `mend`."""
    if type(piece) is not Piece or piece.abutted or not (covered := piece.covered):
        return False
    if (disc := type(visitor) is pymunk.Circle) and native.is_to_centre(arbiter, visitor):
        return False
    x, y = normal
    if normal in covered:
        if not covered[normal]:
            return True
        faces = [normal]
    elif disc and abs(x * y) > 1e-3:  # at a corner
        faces = [(math.copysign(1, x), 0.0), (0.0, math.copysign(1, y))]
    else:
        return False
    point = native.first_point(arbiter)
    for face in faces:
        at = point[1 if face[0] else 0]
        for start, end in covered[face]:
            if start - _CLEAR < at < end + _CLEAR:
                return False
    return True


def mend(
    arbiter: pymunk.Arbiter, space: pymunk.Space, piece: pymunk.Shape, visitor: pymunk.Shape
) -> bool:
    """Correct a touch whose first shape may be ground. False if there is nothing to touch."""
    mend_corner(arbiter, piece, visitor)
    if isinstance(piece, Block) and (
        not piece.abutted or isinstance(visitor, Block) or _clear_of_corners(piece, visitor)
    ):
        return True
    if not isinstance(piece, Piece) or visitor.sensor:  # nothing can snag a sensor
        return True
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
    nx, ny = normal
    for face in piece.faces:
        if face.normal[0] * nx + face.normal[1] * ny > _PARALLEL:
            return _open(space, face, point, meets)
    # At a corner, the ground must fall away on both sides.
    corner = min((face.start for face in piece.faces), key=point.get_distance_squared)
    across = normal.perpendicular() / 2
    return not any(
        _solid(space, corner + side + normal * 1e-4, meets, skins=ny < 0.5)
        for side in (across, -across)
    )


def _clear_of_corners(piece: Piece, visitor: pymunk.Shape) -> bool:
    """Only a corner can snag."""
    left, top, right, bottom = visitor.bb
    for (x, y), _, _, _ in piece.faces:
        if left - _CLEAR < x < right + _CLEAR and top - _CLEAR < y < bottom + _CLEAR:
            return False
    return True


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
    (x, y), (dx, dy), length, (nx, ny) = face
    inset = min(_HAIR, length / 2)
    distance = min(max((point[0] - x) * dx + (point[1] - y) * dy, inset), length - inset)
    outside = x + dx * distance + nx * (_HAIR / 4), y + dy * distance + ny * (_HAIR / 4)
    return not _solid(space, outside, meets, skins=abs(ny) < 0.5)


def _solid(space: pymunk.Space, point: Point, meets: ShapeFilter, *, skins: bool = True) -> bool:
    for found in space.point_query(point, 1e-6, meets):
        shape = found.shape
        if shape.collision_type == GROUND or (
            isinstance(shape, Block) and shape.collision_type != ONE_WAY
        ):
            return True
        above = point[0], point[1] - _SKIN
        if skins and isinstance(shape, Piece) and shape.point_query(above).distance > 0:
            return True
    return False
