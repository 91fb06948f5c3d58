"""A child's link to its parent."""

from dataclasses import KW_ONLY

from tickwork.components.position import Position
from tickwork.ecs.bundles import Bundle
from tickwork.ecs.fields import Entity, Number
from tickwork.ecs.packed import Checked


class Attached(Checked):
    """Follows a parent's position, angle and flip, and dies with it."""

    parent: Entity = Entity()
    """The entity to follow."""
    x: Number = Number(0)
    """Pixels to the right of the parent, before it turns or flips."""
    y: Number = Number(0)
    """Pixels below the parent, before it turns or flips."""
    _: KW_ONLY
    angle: Number = Number(0)
    """Degrees added to the parent's angle."""

    def _companions(self) -> Bundle:
        return (Position(),)
