"""A joint's two ends, and descriptions of the constraints between them."""

import math
from typing import Any, NamedTuple

import pymunk
from pymunk import Vec2d

from tickwork.components.joints.joint import Joint
from tickwork.core.checks import Point


class End(NamedTuple):
    """A body or a fixed point, where it now is."""

    body: pymunk.Body
    place: Point
    angle: float
    """In degrees."""
    origin: Point
    """From `place` to where pymunk measures anchors from, before turning."""
    mass: float = 0
    """0 if no force moves it."""
    moment: float = 0
    """0 if no force turns it."""

    def to_world(self, anchor: Point) -> Vec2d:
        """Where an anchor is."""
        return Vec2d(*anchor).rotated_degrees(self.angle) + self.place

    def to_anchor(self, point: Point) -> Point:
        """The anchor that is at a point of the world."""
        x, y = (Vec2d(*point) - self.place).rotated_degrees(-self.angle)
        return x, y

    def arm(self, anchor: Point | None) -> Vec2d:
        """An anchor as pymunk takes it."""
        return Vec2d(*(anchor or (0, 0))) - self.origin


class ConstraintSpec(NamedTuple):
    """One of pymunk's constraints, from end `b` to end `a`, as plain data."""

    kind: type[Any]
    fields: dict[str, Any]
    """Its attributes, in the order that its constructor takes them."""
    max_force: float = math.inf


def arms(joint: Joint, a: End, b: End) -> dict[str, Any]:
    """The anchors for a `ConstraintSpec`, whose first body is `b`."""
    return {"anchor_a": b.arm(joint.anchor_b), "anchor_b": a.arm(joint.anchor_a)}


def span(joint: Joint, a: End, b: End) -> float:
    """Put missing anchors at each Position, and return the distance between the two."""
    joint.anchor_a, joint.anchor_b = joint.anchor_a or (0, 0), joint.anchor_b or (0, 0)
    return math.dist(a.to_world(joint.anchor_a), b.to_world(joint.anchor_b))


def meet(joint: Joint, a: End, b: End) -> None:
    """Put a missing anchor where the other is; with neither, both at the Position of `a`."""
    if joint.anchor_a is None:
        joint.anchor_a = a.to_anchor(b.to_world(joint.anchor_b)) if joint.anchor_b else (0, 0)
    if joint.anchor_b is None:
        joint.anchor_b = b.to_anchor(a.to_world(joint.anchor_a))
