"""The constraints for a Spring, and how stiff one can be."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pymunk

from tickwork.components import Spring
from tickwork.physics.joints.ends import ConstraintSpec, End, arms, span


def pieces(spring: Spring, a: End, b: End) -> list[ConstraintSpec]:
    """Fill in what the spring leaves open, and say what stands for it."""
    distance = span(spring, a, b)
    if spring.length is None:
        spring.length = distance
    tuning = {"rest_length": spring.length, "stiffness": spring.stiffness}
    return [
        ConstraintSpec(
            pymunk.DampedSpring, arms(spring, a, b) | tuning | {"damping": spring.damping}
        )
    ]


class SpringLimiter:
    """Softens the springs that would swing further with each substep, until they overflowed."""

    def __init__(self, springs: Sequence[tuple[pymunk.DampedSpring, float]]) -> None:
        """Takes each spring with the stiffness that was asked for."""
        self._springs = [spring for spring, _ in springs]
        self._wanted = np.array([stiffness for _, stiffness in springs])
        self._set = np.full(len(springs), np.nan)
        self._dt = 0.0
        # Springs on one body add up, so each gets only its share.
        shared = Counter(body for each in self._springs for body in (each.a, each.b))
        self._inverse_mass = np.array(
            [
                shared[each.a] * _inverse_mass(each.a, each.anchor_a)
                + shared[each.b] * _inverse_mass(each.b, each.anchor_b)
                for each in self._springs
            ]
        )

    def fit(self, dt: float) -> None:
        """Make every spring stable for substeps of `dt` seconds."""
        if dt != self._dt:
            stiffness = np.minimum(self._wanted, 1 / (self._inverse_mass * dt * dt))
            for at in (stiffness != self._set).nonzero()[0].tolist():
                if self._springs[at].stiffness != stiffness[at]:  # a write would wake it
                    self._springs[at].stiffness = stiffness[at]
            self._dt, self._set = dt, stiffness


def _inverse_mass(body: pymunk.Body, arm: pymunk.Vec2d) -> float:
    """The most that a unit of force accelerates an anchor by."""
    if body.body_type != pymunk.Body.DYNAMIC:
        return 0
    return 1 / body.mass + arm.dot(arm) / body.moment
