"""Debug drawing of bodies, hitboxes and joints. It changes no state."""

from collections.abc import Sequence

import numpy as np
import pygame
import pymunk
from pymunk import Vec2d

from tickwork.components.graphics.viewpoint import enclosing, turned
from tickwork.core.checks import Area, Point
from tickwork.physics.joints.constraints import JointConstraints
from tickwork.physics.pieces import CIRCLE, Pieces
from tickwork.physics.solve.simulation import Simulation
from tickwork.physics.solve.solver import Solver

AWAKE, ASLEEP, IMMOVABLE, SENSOR = "#50ff78", "#9696aa", "#50aaff", "#ffe63c"
GROUND, WALL, JOINT, CONTACT = "#ff9632", "#ffffff", "#ff64ff", "#ff3c3c"
HITBOX = "#3cf0e6"
KEY = (
    ("awake", AWAKE),
    ("asleep", ASLEEP),
    ("immovable", IMMOVABLE),
    ("sensor", SENSOR),
    ("hitbox", HITBOX),
    ("ground", GROUND),
    ("wall", WALL),
    ("joint", JOINT),
    ("contact", CONTACT),
)
_LARGEST_CIRCLE = 20_000
"""Screen pixels of radius. pygame walks a whole circle, however little of it is in sight."""


class DebugView:
    """Draws on a surface of any size, the whole of which shows `view` of the world, turned."""

    def __init__(self, picture: pygame.Surface, view: Area, angle: float = 0) -> None:
        self._picture, self._angle, self._zoom = picture, angle, picture.get_width() / view[2]
        self._half, reach = Vec2d(*view[2:]) / 2, Vec2d(*enclosing(*view[2:], angle)) / 2
        self._centre = self._half + view[:2]
        self._view = *(self._centre - reach), *(2 * reach)

    def everything(self, solver: Solver) -> None:
        """Shapes, joints and contacts as of the last step."""
        left, top, width, height = self._view
        if simulation := solver.built:
            seen = pymunk.BB(left - 1, top - 1, left + width + 1, top + height + 1)
            for shape in simulation.space.bb_query(seen, pymunk.ShapeFilter()):
                self._shape(shape, _colour(shape, simulation))
            for joint in simulation.joints.constraints.values():
                self._joint(joint)
        touching = solver.touches.touching
        for point, normal in zip(
            touching["point"].tolist(), touching["normal"].tolist(), strict=True
        ):
            if self._dot(at := self._screen(point), CONTACT, 2):  # a sensor's NaN is never seen
                along = Vec2d(*turned(normal[0], normal[1], -self._angle)) * 5
                self._line(at - along, at + along, CONTACT)

    def hitboxes(self, pieces: Pieces) -> None:
        """Those that are in sight."""
        left, top, width, height = self._view
        seen = np.abs(pieces.x - left - width / 2) <= width / 2 + pieces.reach_x
        seen &= np.abs(pieces.y - top - height / 2) <= height / 2 + pieces.reach_y
        for at in (seen & (pieces.quad == CIRCLE)).nonzero()[0]:
            self._ring(self._screen((pieces.x[at], pieces.y[at])), pieces.half_w[at], HITBOX)
        quads = (seen & (pieces.quad != CIRCLE)).nonzero()[0]
        x, y = pieces.corners(quads)
        for corners in np.array([x + pieces.x[quads], y + pieces.y[quads]]).T.tolist():
            self._outline(corners, HITBOX)

    def body(self, solver: Solver, entity: int, colour: str) -> None:
        """The shapes of one entity, if it has any."""
        if solver.built and (rigid := solver.built.bodies.rigid_bodies.get(entity)):
            for shape in rigid.shapes:
                self._shape(shape, colour)

    def _shape(self, shape: pymunk.Shape, colour: str) -> None:
        assert shape.body is not None
        place = shape.body.local_to_world
        if isinstance(shape, pymunk.Circle):
            self._ring(centre := self._screen(place(shape.offset)), shape.radius, colour)
            self._line(centre, self._screen(place(shape.offset + Vec2d(shape.radius, 0))), colour)
        elif isinstance(shape, pymunk.Segment):
            self._line(self._screen(place(shape.a)), self._screen(place(shape.b)), colour)
        elif isinstance(shape, pymunk.Poly):
            self._outline([place(corner) for corner in shape.get_vertices()], colour)

    def _ring(self, centre: Vec2d, radius: float, colour: str) -> None:
        if radius * self._zoom < _LARGEST_CIRCLE and abs(centre) < 2 * _LARGEST_CIRCLE:
            pygame.draw.circle(self._picture, colour, centre, max(1, radius * self._zoom), 1)

    def _outline(self, points: Sequence[Sequence[float]], colour: str) -> None:
        corners = list(map(self._screen, points))
        for at, corner in enumerate(corners):
            self._line(corners[at - 1], corner, colour)

    def _joint(self, joint: JointConstraints) -> None:
        if not joint.pieces:
            return
        (kind, fields, _), (b, a) = joint.pieces[0], joint.bodies
        stop = self._screen(a.local_to_world(fields["anchor_b"]))
        if kind is pymunk.GrooveJoint:
            ends = [self._screen(b.local_to_world(fields[n])) for n in ("groove_a", "groove_b")]
            self._line(ends[0], ends[1], JOINT)
        else:
            start = self._screen(b.local_to_world(fields["anchor_a"]))
            self._dot(start, JOINT, 2)
            if kind is pymunk.DampedSpring:
                self._coil(start, stop)
            else:
                self._line(start, stop, JOINT)
        self._dot(stop, JOINT, 2)

    def _coil(self, start: Vec2d, stop: Vec2d) -> None:
        aside, last = (stop - start).perpendicular_normal() * 4, start
        for turn in range(1, 13):
            bend = start.interpolate_to(stop, turn / 13) + aside * (-1) ** turn
            self._line(last, bend, JOINT)
            last = bend
        self._line(last, stop, JOINT)

    def _screen(self, point: Sequence[float]) -> Vec2d:
        x, y = Vec2d(*point) - self._centre
        return (self._half + turned(x, y, -self._angle)) * self._zoom

    def _dot(self, at: Point, colour: str, radius: int) -> bool:
        """Draw it if it is in sight, and say whether it was."""
        width, height = self._picture.get_size()
        if seen := 0 <= at[0] <= width and 0 <= at[1] <= height:
            pygame.draw.circle(self._picture, colour, at, radius)
        return seen

    def _line(self, start: Point, stop: Point, colour: str) -> None:
        """Cut to the picture first: pygame's own clipping overflows on a long rail or wall."""
        enter, leave, size = 0.0, 1.0, self._picture.get_size()
        for one, other, side in zip(start, stop, size, strict=True):
            if one != other:
                low, high = sorted((edge - one) / (other - one) for edge in (-0.5, side + 0.5))
                enter, leave = max(enter, low), min(leave, high)
            elif not -0.5 <= one <= side + 0.5:
                return
        if enter <= leave:
            # A wall on the far edge of the picture is brought onto its last pixel.
            first, last = (
                [
                    min(max(round(one + (other - one) * share), 0), side - 1)
                    for one, other, side in zip(start, stop, size, strict=True)
                ]
                for share in (enter, leave)
            )
            pygame.draw.line(self._picture, colour, first, last)


def _colour(shape: pymunk.Shape, simulation: Simulation) -> str:
    body = shape.body
    assert body is not None
    if shape.sensor:
        return SENSOR
    if owner := simulation.scenery.get(body.id):
        return WALL if owner < 0 else GROUND
    if body.body_type != pymunk.Body.DYNAMIC:
        return IMMOVABLE
    return ASLEEP if body.is_sleeping else AWAKE
