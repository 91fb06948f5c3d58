"""Per-room resources: the game's own, of which each room has a copy."""

import copy
from collections.abc import Iterable
from typing import Any

from tickwork.core.errors import BadValue, TickworkError
from tickwork.ecs.naming import display_name
from tickwork.state.classes import field_names

Held = dict[type, Any]
"""A room's or a game's resources."""


class RoomResources:
    """The value that each starts with in a new room. Like a system, that is not state."""

    def __init__(self) -> None:
        self.initial: Held = {}

    def add(self, resources: Iterable[object], rooms: Iterable[Held]) -> None:
        """Give these rooms, and every later one, a copy of each, in place of any that they have."""
        added = {type(resource): _copied(resource) for resource in resources}
        self.initial |= added
        for room in rooms:
            room.update({cls: _copied(resource) for cls, resource in added.items()})

    def of(self, room: Held) -> Held:
        """Those among a room's resources."""
        return {cls: room[cls] for cls in self.initial}

    def put(self, room: Held, values: Iterable[Any] = ()) -> None:
        """Give a room these values, and the initial ones for the rest."""
        given = {type(value): value for value in values}
        for cls, initial in self.initial.items():
            room[cls] = in_place(room.get(cls), given[cls] if cls in given else _copied(initial))


def in_place(old: Any, new: Any) -> Any:
    """`old` with the fields of `new`, where it can be changed, so that references to it hold."""
    options = getattr(old, "__dataclass_params__", None)
    if options is None or options.frozen:
        return new
    own = getattr(old, "__dict__", {})
    own.clear()
    own.update(getattr(new, "__dict__", {}))
    for name in field_names(old.__class__) or ():
        object.__setattr__(old, name, getattr(new, name))
    return old


def _copied(resource: Any) -> Any:
    try:
        return copy.deepcopy(resource)
    except (TickworkError, TypeError, ValueError, copy.Error) as error:
        name = display_name(type(resource))
        raise BadValue(f"{name} cannot be copied for each room: {error}") from None
