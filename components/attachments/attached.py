"""A child's link to its parent."""

import math
from dataclasses import KW_ONLY

from tickwork.components.attachments.group import Group
from tickwork.components.axis_lock import AxisLock
from tickwork.components.position import Position
from tickwork.components.sprite import Sprite
from tickwork.components.values.xy import XY
from tickwork.ecs.bundles import Bundle, Find, Parts
from tickwork.ecs.fields import Entity, Number
from tickwork.ecs.packed import Checked

_ANCESTORS = 16
"""How many are asked for flips and scale at a spawn, so that a long chain is quick to build."""


class Attached(Checked):
    """Follows a parent's position, angle and flip, and dies with it.

    The engine overwrites the child's `Position.x`, `y` and `angle` in every tick. To move or turn
    a child, change these fields instead.
    """

    parent: Entity = Entity()
    """The entity to follow."""
    x: Number = Number(0)
    """Pixels to the right of the parent, before it turns or flips."""
    y: Number = Number(0)
    """Pixels below the parent, before it turns or flips."""
    _: KW_ONLY
    angle: Number = Number(0)
    """Degrees added to the parent's angle."""
    inherit_angle: bool = True
    """If false, the parent's angle turns neither the child nor its offset, as for a health bar."""

    xy = XY()
    """`x` and `y` together, as for `Position`."""

    def _companions(self) -> Bundle:
        return (Position(),)

    def _arrive(self, parts: Parts, find: Find) -> None:
        """Start at the parent, as `hierarchy` would have it, without the cost of every family."""
        if Position not in parts or not (above := find(self.parent, Position)):
            return
        across, down, scale, ancestor = 1, 1, 1.0, self.parent
        for _ in range(_ANCESTORS):
            if sprite := find(ancestor, Sprite):
                across *= -1 if sprite.flip_x else 1
                down *= -1 if sprite.flip_y else 1
            if group := find(ancestor, Group):
                scale *= group.scale
            if not (link := find(ancestor, Attached)):
                break
            ancestor = link.parent
        angle = above.angle if self.inherit_angle else 0
        turn = math.radians(angle)
        if not math.isfinite(turn):  # PhysicsSolve names it
            return
        x, y = self.x * scale * across, self.y * scale * down
        cos, sin = math.cos(turn), math.sin(turn)
        own, lock = parts[Position], parts.get(AxisLock)
        parts[Position] = Position(
            own.x if lock and lock.x else above.x + x * cos - y * sin,
            own.y if lock and lock.y else above.y + x * sin + y * cos,
            z=own.z,
            angle=own.angle if lock and lock.rotation else angle + self.angle * across * down,
        )
