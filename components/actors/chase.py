"""`Chase`: going after an entity."""

from dataclasses import KW_ONLY

from tickwork.components.actors.facing import Facing
from tickwork.components.position import Position
from tickwork.ecs.bundles import Bundle
from tickwork.ecs.fields import Number, OptionalEntity
from tickwork.ecs.packed import Checked


class Chase(Checked):
    """Goes after an entity, round what is solid, keeping apart from other chasers."""

    target: OptionalEntity = OptionalEntity()
    """Whom it is after. It stands still while that is None, dead or in another room."""
    _: KW_ONLY
    speed: Number = Number(80, low=0, high=1e6)
    """Pixels a second."""
    spacing: Number = Number(16, low=0, high=4096)
    """Pixels that it tries to keep from other chasers, or a `Body`'s width if more. 0 is off."""

    def _companions(self) -> Bundle:
        return Position(), Facing()
