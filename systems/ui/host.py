"""What a room's widgets need of their game."""

from typing import NamedTuple

from tickwork.ecs.resources import Resources
from tickwork.plugin.protocols import RoomLike
from tickwork.systems.ui.focus import Focus


class Host(NamedTuple):
    """It is kept in the table's caches, so that a `World` is enough to ask about its widgets."""

    resources: Resources
    room: RoomLike
    focus: Focus
