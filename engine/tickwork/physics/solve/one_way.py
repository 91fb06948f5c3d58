"""Shapes that hold up what lands on them, and let everything else through."""

from collections.abc import Callable
from typing import Any

import pymunk

from tickwork.physics import native
from tickwork.physics.collision_types import GROUND, ONE_WAY
from tickwork.physics.rigid_body import RigidBody
from tickwork.physics.static.seams import is_plain, mend

_UPWARD = -0.5
"""The y of a normal that still counts as the top: slopes to 60 degrees."""
_GIVE = 2.0
"""Pixels that a body may already be below the top, beyond its last substep's fall."""
_RISING = 1.0
"""Pixels a second upwards, above which a body is still on its way through."""


class OneWay:
    """What has landed stays held until it leaves, however deep the landing or a load drives it."""

    def __init__(self, space: pymunk.Space) -> None:
        self.dropping: set[pymunk.Body] = set()
        """Bodies that fall through for now."""
        self.touched: Callable[[pymunk.Body, pymunk.Body], bool] | None = None
        """While a loaded space is primed: whether two bodies were in touch at the save."""
        self._held: set[tuple[pymunk.Shape, pymunk.Shape]] = set()
        self._passing: set[tuple[pymunk.Shape, pymunk.Shape]] = set()
        space.on_collision(ONE_WAY, None, pre_solve=self._decide, separate=self._part)

    def blocks(self, shape: pymunk.Shape, body: pymunk.Body | None, normal_y: float) -> bool:
        """Whether a shape stops a body that arrives from outside, at a surface facing this way."""
        if shape.collision_type != ONE_WAY:
            return True
        return normal_y < _UPWARD and body not in self.dropping

    def meets(self, rigid: RigidBody, shape: pymunk.Shape, normal_y: float) -> bool:
        """As `blocks`, for either being one-way, and False while it is on its way through."""
        return (
            self.blocks(shape, rigid.body, normal_y)
            and all((shape, each) not in self._passing for each in rigid.shapes)
            and self.blocks(rigid.shapes[0], shape.body, -normal_y)
        )

    def _decide(self, arbiter: pymunk.Arbiter, space: pymunk.Space, _: Any) -> None:
        shape, other, normal = native.touch_of(arbiter)
        pair, plain = (shape, other), is_plain(arbiter, shape, other, normal)
        if plain and pair in self._held and normal[1] < _UPWARD and not self.dropping:
            return
        platform, visitor = arbiter.bodies
        real = plain or mend(arbiter, space, shape, other)
        if real and other.collision_type == GROUND:
            native.swap(arbiter)
            real = mend(arbiter, space, other, shape)
            native.swap(arbiter)
        touch = arbiter.contact_point_set
        holds = real and touch.normal.y < _UPWARD and visitor not in self.dropping
        if holds and pair not in self._held:
            sinking = (platform.velocity - visitor.velocity).dot(touch.normal)
            depth = -min(point.distance for point in touch.points)
            holds = (
                self.touched(platform, visitor)
                if self.touched
                else sinking > -_RISING and depth <= _GIVE + sinking * space.current_time_step
            )
        (self._held.add if holds else self._held.discard)(pair)
        (self._passing.discard if holds or not real else self._passing.add)(pair)
        arbiter.process_collision = holds

    def _part(self, arbiter: pymunk.Arbiter, space: pymunk.Space, _: Any) -> None:
        self._held.discard(arbiter.shapes)
        self._passing.discard(arbiter.shapes)
