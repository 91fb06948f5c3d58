"""Keeping a body on its own side of what is immovable, whatever moved it.

A sweep goes by a body's velocity. Its spin, and the solver's shoves out of an overlap, move it too.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass

import pymunk
from pymunk import Vec2d

from tickwork.physics.rigid_body import RigidBody
from tickwork.physics.solve.obstacles import CORE
from tickwork.physics.solve.one_way import OneWay
from tickwork.physics.sweeps import SweepHit, along, sweep_disc

SLIDES = 3
"""The most surfaces that a path is turned along in one substep."""
_HELD = 0.9 * CORE
"""The share of an inner radius that is kept out: less than a sweep's, so as not to undo one."""


@dataclass
class Barrier:
    """The immovable surfaces round one body, from where it is at the start of a substep."""

    space: pymunk.Space
    rigid: RigidBody
    passed: Container[pymunk.Body | None]
    one_way: OneWay

    def __post_init__(self) -> None:
        self._starts = self.rigid.cores()

    def foresee(self, dt: float) -> None:
        """Before the substep: set the body back, so that its spin swings no part through."""
        shift, _ = self._shift(self.rigid.cores(dt), dt, done=False)
        if shift != (0, 0):
            self.rigid.body.position += shift

    def enforce(self, dt: float) -> None:
        """After the substep: put it back on the surface that it was shoved through."""
        shift, stop = self._shift(self.rigid.cores(), dt, done=True)
        if stop is None:
            return
        body, surface = self.rigid.body, stop.shape.body
        assert surface is not None
        closing = (body.velocity - surface.velocity_at_world_point(stop.point)).dot(stop.normal)
        body.position += shift
        body.velocity -= stop.normal * min(closing, 0)
        self.space.reindex_shapes_for_body(body)

    def _shift(
        self, ends: list[tuple[Vec2d, float]], dt: float, *, done: bool
    ) -> tuple[Vec2d, SweepHit | None]:
        """The move that keeps every core out, and the last surface that had a say in it."""
        shift, last = Vec2d.zero(), None
        # What comes last wins: a floor over a press, and the largest part over the others.
        for moving in (True, False):
            for (start, core), (end, _) in zip(self._starts[::-1], ends[::-1], strict=True):
                radius = core * _HELD
                near = along(self.space, start, end + shift, radius, self.rigid.shapes[0].filter)
                shapes = [each for each in near if self._counts(each, moving=moving)]
                # Out of what its centre is already in, any way is welcome.
                within = [each.body for each in shapes if each.point_query(start).distance <= 0]
                shapes = [each for each in shapes if each.body not in within]
                place, stop = self._slide(shapes, start, end + shift, radius, dt, done=done)
                if stop:
                    shift, last = place - end, stop
        return shift, last

    def _counts(self, shape: pymunk.Shape, *, moving: bool) -> bool:
        body = shape.body
        if body is None or not is_immovable(shape) or body in self.passed:
            return False
        return moving == (body.velocity != (0, 0) or body.angular_velocity != 0)

    def _slide(
        self,
        shapes: Sequence[pymunk.Shape],
        start: Vec2d,
        end: Vec2d,
        radius: float,
        dt: float,
        *,
        done: bool,
    ) -> tuple[Vec2d, SweepHit | None]:
        """Where a disc ends up if it slides along what it meets, and the last thing that it met."""
        last = None
        for _ in range(SLIDES + 1):
            stops = []
            for shape in shapes:
                assert shape.body is not None
                # The path as the shape sees it, from where the shape now is.
                carry, turn = shape.body.velocity * dt, shape.body.angular_velocity * dt
                if done:
                    a, b = turned_about(shape.body, start + carry, turn), end
                else:
                    a, b = start, turned_about(shape.body, end - carry, -turn)
                if (hit := sweep_disc(shape, a, b, radius)) and self._stops(hit, a, b):
                    stops.append((hit, (b - a) * (1 - hit.fraction), 0 if done else turn))
            if not stops:
                return end, last
            last, rest, turn = min(stops, key=lambda each: each[0][:3])
            end -= (last.normal * rest.dot(last.normal)).rotated(turn)
        return start, last  # it is wedged

    def _stops(self, hit: SweepHit, start: Vec2d, end: Vec2d) -> bool:
        """Even a hidden face does: a press hides the floor that it comes down on."""
        fraction, _, normal, shape = hit
        return (
            normal.dot(end - start) * (1 - fraction) < -1e-9
            and shape.point_query(start).distance > 0
            and self.one_way.meets(self.rigid, shape, normal.y)
        )


def turned_about(body: pymunk.Body, point: Vec2d, radians: float) -> Vec2d:
    """A point of the world, turned about a body's pivot."""
    return body.position + (point - body.position).rotated(radians) if radians else point


def is_immovable(shape: pymunk.Shape) -> bool:
    """And solid."""
    body = shape.body
    return body is not None and body.body_type != pymunk.Body.DYNAMIC and not shape.sensor
