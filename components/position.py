"""`Position`: an entity's place, depth and angle."""

from dataclasses import KW_ONLY

from tickwork.components.values.xy import XY
from tickwork.core import checks
from tickwork.ecs.packed import Packed
from tickwork.ecs.pool import mark_fresh


class Position(Packed):
    """A place in the world. Entities are drawn in order of z, then y, then id.

    The x, y and angle of an `Attached` child are overwritten in every tick: change its `Attached`.
    """

    x: float = 0
    """Pixels to the right."""
    y: float = 0
    """Pixels down."""
    _: KW_ONLY
    z: float = 0
    """Depth, without a unit: higher is in front."""
    angle: float = 0
    """Degrees, clockwise on screen. It is never wrapped to 360."""

    xy = XY()
    """`x` and `y` as a read-only `pygame.Vector2`. Assign any pair: `position.xy += step`."""

    def teleport(self, x: float, y: float) -> None:
        """Go to (x, y) without a window showing the way there."""
        self.x, self.y = checks.point("teleport's place", (x, y))
        mark_fresh(self)
