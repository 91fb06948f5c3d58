"""`Swept`: overlaps along the whole of a tick's movement."""

from typing import ClassVar

from tickwork.ecs.fields import Entity, Pair
from tickwork.ecs.packed import Checked


class Swept(Checked):
    """Makes `Physics.overlaps` test all the way that a fast `Hitbox` has come in the last tick."""

    origin: Pair = Pair((0, 0))  # where it was as PhysicsSolve began
    owner: Entity = Entity(0)  # whose place that is, so that a copy starts afresh; 0 after a jump
    _internal: ClassVar[tuple[str, ...]] = ("origin", "owner")
