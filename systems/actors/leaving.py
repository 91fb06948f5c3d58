"""What an actor leaves behind when it, or the game, goes to another room."""

from collections.abc import Collection

from tickwork.components import Actor, Clicked, Hovered, Walk
from tickwork.plugin.hooks import Move
from tickwork.plugin.protocols import RoomLike, RoomsLike


def end_walk(move: Move) -> None:
    """Drop a walk whose goal is in the room that it leaves."""
    table = move.source.table
    if (walk := table.find(move.entity, Walk)) and walk.planned:
        table.remove(move.entity, (Walk,))


def forget_pointer(rooms: RoomsLike, room: RoomLike, of: Collection[int] | None = None) -> None:
    """Drop unread clicks and hovers that would be stale: all, or those `of` some entities."""
    for cls in Clicked, Hovered:
        for event in room.events.pending.pop(cls, ()):
            if of is not None and event.entity not in of:
                room.events.emit(event)
            elif cls is Hovered and (home := rooms.holding(event.entity)):  # noqa: SIM102
                if actor := home.table.find(event.entity, Actor):
                    actor.hovered = False  # so that it is told again if still pointed at
