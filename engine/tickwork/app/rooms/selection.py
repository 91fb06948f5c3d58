"""Keeping to one selected actor in the whole game, and to the room that it is in."""

from tickwork.app.rooms.rooms import Rooms
from tickwork.components import Selected


def settle_selection(rooms: Rooms) -> None:
    """Between ticks, let a newly selected entity take over from the others."""
    before, rooms.selected = rooms.selected, 0
    if Selected not in rooms.current.table.pool.columns:
        return
    chosen = [
        (entity != before, entity, room)
        for room in rooms.all.values()
        if (selection := room.table.select(Selected)).count
        for entity in selection.ids.tolist()
    ]
    if not chosen:
        return
    *others, (_, entity, home) = sorted(chosen, key=lambda each: each[:2])
    rooms.selected, track = entity, home.table.fetch(entity, Selected).track
    for _, other, room in others:
        if room.table.find(other, Selected):  # an earlier one's hook may have taken it
            room.table.remove(other, (Selected,))
        # A game on its title screen, or in a menu, stays there.
        if track and room is not home and rooms.planned == [room.name]:
            rooms.plan_enter(home.name)()
