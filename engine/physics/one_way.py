"""Shapes that hold up what lands on them, and let everything else through."""

from typing import Any

import pymunk

ONE_WAY = 1
"""The `collision_type` of such a shape."""

_UPWARD = -0.5
"""The y of a normal that still counts as the top: slopes to 60 degrees."""
_GIVE = 2.0
"""Pixels that a body may already be below the top, beyond its last substep's fall."""


class OneWay:
    """Decides afresh at every substep, so that there is nothing to save."""

    def __init__(self, space: pymunk.Space) -> None:
        self.dropping: set[pymunk.Body] = set()
        """Bodies that fall through for now."""
        space.on_collision(ONE_WAY, None, pre_solve=_decide, data=self.dropping)

    def blocks(self, shape: pymunk.Shape, body: pymunk.Body | None, normal_y: float) -> bool:
        """Whether a shape stops a body that arrives from outside, at a surface facing this way."""
        if shape.collision_type != ONE_WAY:
            return True
        return normal_y < _UPWARD and body not in self.dropping


def _decide(arbiter: pymunk.Arbiter, space: pymunk.Space, dropping: Any) -> None:
    platform, visitor = arbiter.bodies
    touch = arbiter.contact_point_set
    sinking = (platform.velocity - visitor.velocity).dot(touch.normal)
    depth = -min(point.distance for point in touch.points)
    arbiter.process_collision = (
        touch.normal.y < _UPWARD
        and depth <= _GIVE + max(sinking, 0) * space.current_time_step
        and visitor not in dropping
    )
