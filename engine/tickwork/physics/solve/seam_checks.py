"""Checking touches of the ground for seams, and sparing the bodies that are nowhere near one.

A body that rests on a flat face, with no corner or other piece beside it, is exempt for as long as
it keeps to that stretch. No result depends on who is exempt, since a check would change nothing.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pymunk

from tickwork.components import Circle
from tickwork.core.arrays import Floats, any_of
from tickwork.core.checks import Point
from tickwork.physics import native
from tickwork.physics.collision_types import (
    DISC,
    EXEMPT,
    GROUND,
    LONE,
    MENDED,
    ONE_WAY,
    POLYGON,
    UNCHECKED,
)
from tickwork.physics.disc_corners import mend_corner
from tickwork.physics.rigid_body import RigidBody
from tickwork.physics.solve.batch import ANGLE, SPIN, VX, X, Y
from tickwork.physics.solve.bodies import Bodies
from tickwork.physics.static.seams import Piece, is_plain, mend

_SHOVE = 2.0
"""Pixels that the solver may move a body in a substep, beyond what its velocity does."""
_DRIFT = 1.0
"""Pixels that a body may be off its face, and as many that it may move off it in a substep."""
_HASTE = 2.0
"""Pixels a substep that it may gain along the face."""
_TILT = 0.05
"""Radians that it may turn, and as many that it may turn in a substep."""
_RETRY_STEPS = 6
"""Steps before a body that could not be made exempt is tried again."""
_ANY = pymunk.ShapeFilter()
_CHECKED = DISC, POLYGON, MENDED, GROUND, LONE
_REVOKED = {exempt: kind for kind, exempt in EXEMPT.items()}


class SeamChecks:
    """A room's seam checks, and the bodies that are exempt from them."""

    def __init__(
        self, space: pymunk.Space, bodies: Bodies, owner: Callable[[pymunk.Body], int]
    ) -> None:
        self.entities: set[int] = set()
        """Those that are exempt. Some may have gone, or been built again."""
        self._space, self._bodies, self._owner = space, bodies, owner
        self._resting: dict[pymunk.Shape, tuple[Piece, Point]] = {}
        self._tried: set[pymunk.Shape] = set()
        self._steps, self._exposed = 0, False
        for kind in _CHECKED:
            space.on_collision(GROUND, kind, pre_solve=self._check)
        for disc in DISC, EXEMPT[DISC]:
            for polygon in LONE, POLYGON, EXEMPT[POLYGON]:
                space.on_collision(disc, polygon, begin=_begin_touch)
            space.on_collision(disc, MENDED, pre_solve=_keep_mending)
        bodies.on_static = self._revoke_near

    def _check(self, arbiter: pymunk.Arbiter, space: pymunk.Space, _: Any) -> None:
        piece, visitor, normal = native.touch_of(arbiter)
        real = is_plain(arbiter, piece, visitor, normal) or mend(arbiter, space, piece, visitor)
        if real and 0 in normal and visitor not in self._tried and isinstance(piece, Piece):
            # Of two pieces, either may come first; but then the body is by a seam, and stays.
            self._resting[visitor] = piece, normal
        native.conclude(arbiter, real)

    def expose(self) -> None:
        """A game has the space, and may give shapes collision types and handlers of its own."""
        if not self._exposed:
            self._exposed = True
            self.revoke_all()
            self._space.on_collision(GROUND, None, pre_solve=_check_custom_type)

    def exempt_resting(self, dt: float) -> None:
        """After a step: exempt those that were seen on open stretches. `dt` is a substep's."""
        self._steps += 1
        if self._steps % _RETRY_STEPS == 0:
            self._tried.clear()
            self.entities.intersection_update(self._bodies.rigid_bodies)
        if not self._resting:
            return
        resting, self._resting = self._resting, {}
        self._tried.update(resting)
        for shape, (piece, normal) in () if self._exposed else resting.items():
            rigid = shape.body and self._bodies.rigid_bodies.get(entity := self._owner(shape.body))
            fixed = piece.body and piece.body.body_type == pymunk.Body.STATIC
            if rigid and rigid.spec.dynamic and fixed and shape.collision_type in EXEMPT:
                self._exempt(entity, rigid, piece, normal, dt)

    def revoke_leavers(self, motion: Floats) -> None:
        """Before a substep: check again the touches of those that may leave their stretches."""
        state = self._bodies.state
        if any_of(out := abs(motion - state["middle"]) > state["leeway"]):
            for slot in set(out.nonzero()[0].tolist()):
                self._revoke(self._bodies.entities[slot])

    def revoke_all(self) -> None:
        """Check everyone's touches again."""
        for entity in list(self.entities):
            self._revoke(entity)

    def _revoke_near(self, shapes: Sequence[pymunk.Shape]) -> None:
        if not (self.entities and shapes):
            return
        boxes, state = np.array([shape.bb for shape in shapes]), self._bodies.state
        low, high = boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)
        room = state["leeway"][:, X : Y + 1] + state["room"][:, None]
        near = abs(state["middle"][:, X : Y + 1] - (low + high) / 2) < room + (high - low) / 2
        for entity in self.entities.intersection(state["entity"][near.all(axis=1)].tolist()):
            self._revoke(entity)

    def _revoke(self, entity: int) -> None:
        self.entities.discard(entity)
        bodies = self._bodies
        if (rigid := bodies.rigid_bodies.get(entity)) and bodies.slots[entity] < len(bodies.state):
            bodies.state["leeway"][bodies.slots[entity]] = math.inf
            _retype(rigid, _REVOKED)

    def _exempt(
        self, entity: int, rigid: RigidBody, piece: Piece, normal: Point, dt: float
    ) -> None:
        if not (face := next((each for each in piece.faces if each.normal == normal), None)):
            return
        bodies, along = self._bodies, (1 if normal[0] else 0)
        motion, slot, across = bodies.motion_of(entity), bodies.slots[entity], 1 - along
        tilts = rigid.free[ANGLE] and not (
            type(rigid.spec.shape) is Circle and rigid.spec.shape.offset == rigid.origin
        )
        pace, spare = (
            abs(motion[VX + along]) * dt + _HASTE,
            _SHOVE + 2 * _TILT * rigid.reach * tilts,
        )
        pad = [pace + spare] * 2
        pad[across] = 2 * _DRIFT + spare
        boxes = [shape.bb for shape in rigid.shapes]
        low = [min([box[axis] for box in boxes]) - pad[axis] for axis in (0, 1)]
        high = [max([box[axis + 2] for box in boxes]) + pad[axis] for axis in (0, 1)]
        start, end = sorted(
            (face.start[along], face.start[along] + face.along[along] * face.length)
        )
        if isinstance(disc := rigid.spec.shape, Circle):  # which touches only under its centre
            start, end = start - disc.r, end + disc.r
        if not start < low[along] < high[along] < end:
            return
        band = [*low, *high]
        band[along], band[along + 2] = start, end
        for other in self._space.bb_query(pymunk.BB(*band), _ANY):
            if other is not piece and (isinstance(other, Piece) or other.collision_type == GROUND):
                near, far = other.bb[along::2]
                if far < low[along]:
                    start = max(start, far)
                elif near > high[along]:
                    end = min(end, near)
                else:
                    return
        back, forth = start - low[along], end - high[along]
        middle, leeway = [*motion[:VX], 0.0, 0.0, 0.0], [math.inf] * 6
        middle[X + along] += (back + forth) / 2
        leeway[X + along], leeway[VX + along] = (forth - back) / 2, pace / dt
        leeway[X + across], leeway[VX + across] = _DRIFT, _DRIFT / dt
        if tilts:
            leeway[ANGLE], leeway[SPIN] = _TILT, _TILT / dt
        state = bodies.state
        state["middle"][slot], state["leeway"][slot] = middle, leeway
        state["room"][slot] = rigid.reach + max(pad)
        self.entities.add(entity)
        _retype(rigid, EXEMPT)


def _retype(rigid: RigidBody, changes: dict[int, int]) -> None:
    for shape in rigid.shapes:
        if (kind := changes.get(shape.collision_type)) is not None:
            native.set_collision_type(shape, kind)


def _begin_touch(arbiter: pymunk.Arbiter, space: pymunk.Space, _: Any) -> None:
    """Mend a disc that meets a polygon in line with a side, and its touches from then on."""
    if native.is_shallow(arbiter):
        return
    disc, polygon, _ = native.touch_of(arbiter)
    if mend_corner(arbiter, disc, polygon):
        if block := isinstance(polygon, Piece):
            polygon.abutted = polygon.mended = True
        native.set_collision_type(polygon, GROUND if block else MENDED)


def _keep_mending(arbiter: pymunk.Arbiter, space: pymunk.Space, _: Any) -> None:
    mend_corner(arbiter, *native.touch_of(arbiter)[:2])


def _check_custom_type(arbiter: pymunk.Arbiter, space: pymunk.Space, _: Any) -> None:
    piece, visitor = arbiter.shapes
    if visitor.collision_type not in (*_CHECKED, ONE_WAY, UNCHECKED) and not visitor.sensor:
        arbiter.process_collision = mend(arbiter, space, piece, visitor)
