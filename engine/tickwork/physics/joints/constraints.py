"""The pymunk constraints for one joint."""

import pymunk

from tickwork.physics.joints.ends import ConstraintSpec, End
from tickwork.physics.settings import BIAS


class JointConstraints:
    """One joint's constraints. They are changed in place, so they keep the load that they know."""

    def __init__(self, space: pymunk.Space, a: End, b: End, entities: list[int]) -> None:
        self.bodies = b.body, a.body
        self.entities = entities
        """Those of its ends that are not fixed points."""
        self.pieces: list[ConstraintSpec] = []
        self.constraints: list[pymunk.Constraint] = []
        self.collide = True
        self._space = space
        self._waker: list[pymunk.Body | pymunk.Constraint] = []

    def fit(self, pieces: list[ConstraintSpec], *, collide: bool) -> None:
        """Have exactly these constraints, and wake the bodies."""
        if [piece.kind for piece in pieces] != [piece.kind for piece in self.pieces]:
            self._space.remove(*self.constraints)
            self.constraints = [each.kind(*self.bodies, *each.fields.values()) for each in pieces]
            self._space.add(*self.constraints)
        self.pieces, self.collide = pieces, collide
        for constraint, piece in zip(self.constraints, pieces, strict=True):
            for name, value in piece.fields.items():
                setattr(constraint, name, value)
            constraint.max_force, constraint.error_bias = piece.max_force, BIAS
            constraint.collide_bodies = collide
        self._keep_awake(any(piece.fields.get("rate") and piece.max_force for piece in pieces))

    def dismantle(self) -> None:
        """Leave the space. It must happen before either body does."""
        self.fit([], collide=True)

    def _keep_awake(self, wanted: bool) -> None:
        """A slow motor would be taken for rest, but nothing tied to a kinematic body sleeps."""
        if wanted and not self._waker:
            post = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
            body = next(each for each in self.bodies if each.body_type == pymunk.Body.DYNAMIC)
            thread = pymunk.PivotJoint(post, body, (0, 0), (0, 0))
            thread.max_force = 0
            self._waker = [post, thread]
            self._space.add(*self._waker)
        elif self._waker and not wanted:
            self._space.remove(*reversed(self._waker))
            self._waker = []
