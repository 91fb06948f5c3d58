"""`Game.add_resource`: a resource is game-wide, persistent or per-room, and only one of them."""

from tickwork.app.loop import Loop
from tickwork.app.rooms.rooms import Rooms
from tickwork.app.saving.persistence import Persistence
from tickwork.app.saving.save_load import SaveLoad
from tickwork.core.errors import BadValue, Refused
from tickwork.ecs.naming import display_name
from tickwork.ecs.resources import Resources


def add_to_game(resources: Resources, added: tuple[object, ...], *, persist: bool) -> None:
    """Add resources that every room shares."""
    for cls in map(type, added):
        if cls in resources[Rooms].per_room.initial:
            raise BadValue(
                f"each room has its own {display_name(cls)}: change the fields of one, or replace "
                "them all with per_room=True"
            )
    if persist:
        resources[Persistence].keep(added)
    resources.add(*added)


def add_to_rooms(resources: Resources, added: tuple[object, ...], *, persist: bool) -> None:
    """Add resources of which each room has a copy."""
    for cls in map(type, added):
        if persist or cls in resources[SaveLoad].persistent:
            raise BadValue(
                f"{display_name(cls)} cannot have both persist and per_room: a room's resources "
                "go back with a load, and persistent ones do not"
            )
    if resources[Loop].ticking:
        raise Refused("add a per_room resource in build(): no save holds what new rooms start with")
    rooms: Rooms = resources[Rooms]
    rooms.per_room.add(added, [room.resources for room in rooms.all.values()])
    resources.update(rooms.per_room.of(rooms.current.resources))
