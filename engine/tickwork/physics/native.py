"""Calls straight to pymunk's C library, where its own wrappers would cost several times as much.

This and `solve/batch.py` are all that use what pymunk keeps private.
"""

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import pymunk
from pymunk._chipmunk_cffi import ffi, lib

_SHALLOW = 0.5
"""Pixels. No disc worth mending is smaller."""
_shape_of = lib.cpShapeGetUserData


class Body(pymunk.Body):
    """pymunk's, but quicker to make."""

    if not TYPE_CHECKING:
        __setattr__ = object.__setattr__  # pymunk's own only passes it on, slowly


def place(body: pymunk.Body, angle: float, x: float, y: float) -> None:
    """Set a body's position and angle, which wakes it."""
    lib.cpBodySetPosition(body._body, (x, y))
    lib.cpBodySetAngle(body._body, angle)


def launch(body: pymunk.Body, x: float, y: float, spin: float) -> None:
    """Set a body's velocity and angular velocity."""
    lib.cpBodySetVelocity(body._body, (x, y))
    lib.cpBodySetAngularVelocity(body._body, spin)


def load(body: pymunk.Body, force: Sequence[float], torque: float) -> None:
    """Set a body's force and torque."""
    lib.cpBodySetForce(body._body, force)
    if torque:  # each step has left it at 0
        lib.cpBodySetTorque(body._body, torque)


def set_surface(
    shape: pymunk.Shape, friction: float, elasticity: float, filter_: pymunk.ShapeFilter
) -> None:
    """Give a new shape its surface and its filter."""
    lib.cpShapeSetFriction(shape._shape, friction)
    lib.cpShapeSetElasticity(shape._shape, elasticity)
    lib.cpShapeSetFilter(shape._shape, filter_)


def step(space: pymunk.Space, dt: float) -> None:
    """`space.step`, for a space whose callbacks add and remove nothing."""
    space._bodies_to_check.clear()
    lib.cpSpaceStep(space._space, dt)
    space._removed_shapes.clear()


def set_last_step(space: pymunk.Space, dt: float) -> None:
    """Tell a space that its last step took `dt` seconds, as unpickling one does."""
    lib.cpSpaceSetCurrentTimeStep(space._space, dt)


def set_collision_type(shape: pymunk.Shape, kind: int) -> None:
    """Without waking its body, as pymunk's own setter would, which would change when it sleeps."""
    ffi.cast("uintptr_t *", shape._shape)[_place_of_type()] = kind


@functools.cache
def _place_of_type() -> int:
    """Which word of a shape is its collision type. The library keeps the layout to itself."""
    probe = pymunk.Circle(pymunk.Body(1, 1), 1)
    probe.collision_type = mark = 0x5EA3_7E57
    words = ffi.cast("uintptr_t *", probe._shape)
    return next(at for at in range(40) if words[at] == mark)


def touch_of(arbiter: pymunk.Arbiter) -> tuple[Any, Any, tuple[float, float]]:
    """An arbiter's two shapes, and the normal from the first to the second."""
    raw = arbiter._arbiter
    a, b = ffi.from_handle(_shape_of(raw.a)), ffi.from_handle(_shape_of(raw.b))
    normal = raw.n
    return (b, a, (-normal.x, -normal.y)) if raw.swapped else (a, b, (normal.x, normal.y))


def conclude(arbiter: pymunk.Arbiter, real: bool) -> None:
    """Have it solved or not, with its shapes in the order that they have without a handler."""
    raw = arbiter._arbiter
    lib.cpArbiterSetProcessCollision(raw, real)
    raw.swapped = 0


def first_point(arbiter: pymunk.Arbiter) -> tuple[float, float]:
    """Its first contact point, on the first shape."""
    point = lib.cpArbiterGetPointA(arbiter._arbiter, 0)
    return point.x, point.y


def is_shallow(arbiter: pymunk.Arbiter) -> bool:
    """Whether it is plain, without looking at the shapes, that `is_to_centre` is False."""
    depth: float = lib.cpArbiterGetDepth(arbiter._arbiter, 0)
    return depth >= -_SHALLOW


def is_to_centre(arbiter: pymunk.Arbiter, disc: pymunk.Circle) -> bool:
    """Whether a disc's touch is as deep as its centre."""
    depth: float = lib.cpArbiterGetDepth(arbiter._arbiter, 0)
    return depth < -_SHALLOW and depth < 1e-6 - lib.cpCircleShapeGetRadius(disc._shape)


def swap(arbiter: pymunk.Arbiter) -> None:
    """Make an arbiter's second shape its first."""
    arbiter._arbiter.swapped ^= 1
