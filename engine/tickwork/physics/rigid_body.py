"""The pymunk body and shapes for one entity's `Body`."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import pymunk

from tickwork.components import AxisLock, Body
from tickwork.components.values.shapes import Shape
from tickwork.core.checks import Point
from tickwork.physics import native, outlines
from tickwork.physics.collision_types import ONE_WAY, POLYGON, UNCHECKED
from tickwork.physics.layers import Layers
from tickwork.physics.static.seams import Block

_RAIL = 1e7
"""Half the length of the groove that a locked body runs in, in pixels."""


class BodySpec(NamedTuple):
    """Everything that a `RigidBody` is built from. It is rebuilt when this changes."""

    row: int
    shape: Shape
    mass: float
    friction: float
    elasticity: float
    sensor: bool
    layer: str
    hits: tuple[str, ...] | None
    moves: bool
    locks: tuple[bool, bool, bool]
    tuning: tuple[float, float, float, float]
    """Damping, spin damping, stop speed and gravity scale."""
    bullet: bool
    one_way: bool
    group: int = 0
    """Bodies with the same one, other than 0, pass through each other."""

    @staticmethod
    def of(row: int, body: Body, lock: AxisLock | None, *, moves: bool) -> "BodySpec":
        """The spec for an entity's components."""
        assert body.shape is not None
        locks = (lock.x, lock.y, lock.rotation) if lock else (False, False, False)
        hits = None if body.hits is None else tuple(body.hits)
        surface = body.friction, body.elasticity, body.sensor
        tuning = body.damping, body.spin_damping, body.stop_speed, body.gravity_scale
        return BodySpec(
            row,
            body.shape,
            body.mass,
            *surface,
            body.layer,
            hits,
            moves,
            locks,
            tuning,
            body.bullet,
            body.one_way,
        )

    @property
    def dynamic(self) -> bool:
        """Whether forces move it."""
        return self.mass > 0 and not all(self.locks)

    @property
    def static(self) -> bool:
        """pymunk never tests two static shapes, so a sensor must not be one."""
        return not (self.moves or self.sensor)

    @property
    def free(self) -> tuple[bool, ...]:
        """For each number of its motion, whether anything but the game may change it."""
        x, y, turn = (not locked for locked in self.locks)
        return turn, x, y, x and self.moves, y and self.moves, turn and self.moves

    @property
    def origin(self) -> Point:
        """Pixels from `Position` to the point that it turns about."""
        free = self.dynamic and not any(self.locks)
        return outlines.centre_of_mass(self.shape) if free else (0, 0)

    @property
    def moment(self) -> float:
        """The moment of inertia about `origin`."""
        return outlines.moment(self.shape, self.mass, self.origin) if self.mass else 0


class RigidBody:
    """A body, its shapes, and the joint that locks its axes."""

    def __init__(
        self, space: pymunk.Space, layers: Layers, spec: BodySpec, motion: Sequence[float]
    ) -> None:
        self.spec, self.hits = spec, spec.hits
        filter_ = layers.filter(spec.layer, spec.hits, spec.group)
        if spec.dynamic:
            self.body: pymunk.Body = native.Body(
                spec.mass, math.inf if spec.locks[2] else spec.moment
            )
        else:
            kind = pymunk.Body.STATIC if spec.static else pymunk.Body.KINEMATIC
            self.body = native.Body(body_type=kind)
        self.free = spec.free
        self.origin, self.static, self.dynamic = spec.origin, spec.static, spec.dynamic
        self.reach = outlines.reach(spec.shape, self.origin)
        self.locked = any(spec.locks)
        self.halves = outlines.halves(spec.shape, self.origin)
        self.set(motion)
        polygon = pymunk.Poly if spec.dynamic or spec.sensor else Block
        self.shapes = outlines.build(spec.shape, self.body, self.origin, polygon)
        for shape in self.shapes:
            native.set_surface(shape, spec.friction, spec.elasticity, filter_)
            if spec.sensor:
                shape.sensor = True
            if spec.one_way:
                shape.collision_type = ONE_WAY
            elif spec.sensor:  # which nothing can snag
                shape.collision_type = UNCHECKED
            elif type(shape) is pymunk.Poly:
                native.set_collision_type(shape, POLYGON)
        self._locks = self._lock(space.static_body) if spec.dynamic else []
        space.add(self.body, *self.shapes, *self._locks)

    def set(self, motion: Sequence[float]) -> None:
        """Place and launch the body, which wakes it."""
        angle, x, y, vx, vy, spin = motion
        native.place(self.body, angle, x, y)
        if not self.static:
            native.launch(self.body, vx, vy, spin)

    @cached_property
    def own_cores(self) -> list[tuple[Point, float]]:
        """`outlines.cores`, from the point that it turns about."""
        left, top = self.origin
        return [((x - left, y - top), radius) for (x, y), radius in outlines.cores(self.spec.shape)]

    def cores(self, dt: float = 0) -> list[tuple[pymunk.Vec2d, float]]:
        """Its cores in the world, as they will be after `dt` seconds of free flight."""
        body, local = self.body, self.own_cores
        if not dt:
            return [(body.local_to_world(centre), radius) for centre, radius in local]
        place, angle = body.position + body.velocity * dt, body.angle + body.angular_velocity * dt
        return [(place + pymunk.Vec2d(*centre).rotated(angle), radius) for centre, radius in local]

    def dismantle(self, space: pymunk.Space) -> None:
        """Leave the space. The body must go last, or pymunk hangs."""
        space.remove(*self._locks, *self.shapes, self.body)

    def _lock(self, ground: pymunk.Body) -> list[pymunk.Constraint]:
        lock_x, lock_y, _ = self.spec.locks
        at = self.body.position
        if lock_x and lock_y:
            return [pymunk.PivotJoint(ground, self.body, at, (0, 0))]
        if lock_x or lock_y:
            along = (0, _RAIL) if lock_x else (_RAIL, 0)
            return [pymunk.GrooveJoint(ground, self.body, at - along, at + along, (0, 0))]
        return []
