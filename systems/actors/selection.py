"""Keeping to one selected actor in the whole game, and to the room that it is in."""

from tickwork.components import Selected
from tickwork.ecs.table import Table
from tickwork.plugin.protocols import RoomsLike
from tickwork.state.parts import Part


class Selection:
    """Remembers which entity had `Selected` when that was last settled, so any other is newer."""

    def __init__(self, rooms: RoomsLike) -> None:
        self._rooms, self._entity = rooms, 0

    def part(self) -> Part:
        """That entity, as saved state."""

        def restore(entity: int) -> None:
            self._entity = entity
            if entity:  # it may have gone just before the save
                self._rooms.current.table.pool.first_use.note([Selected])

        return Part(int, lambda: self._entity, restore)

    def settle(self) -> None:
        """Let a newly selected entity take over from the others."""
        rooms, before, self._entity = self._rooms, self._entity, 0
        chosen = [
            (entity != before, entity, room)
            for room in rooms.all.values()
            if (selection := room.table.select(Selected)).count
            for entity in selection.ids.tolist()
        ]
        if not chosen:
            return
        *others, (_, entity, home) = sorted(chosen, key=lambda each: each[:2])
        self._entity, track = entity, home.table.fetch(entity, Selected).track
        for _, other, room in others:
            if room.table.find(other, Selected):  # an earlier one's hook may have taken it
                room.table.remove(other, (Selected,))
            # A game on its title screen, or in a menu, stays there.
            if track and room is not home and rooms.planned == [room.name]:
                rooms.plan_enter(home.name)()


def leads(table: Table, entity: int) -> bool:
    """Whether the game follows this entity from room to room."""
    selected = table.find(entity, Selected)
    return bool(selected and selected.track)
