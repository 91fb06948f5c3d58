"""Keeping every `Global` entity in the current room."""

from tickwork.components import Global, Killed
from tickwork.core.errors import BadValue
from tickwork.ecs.selection import Archetype
from tickwork.ecs.table import Table
from tickwork.plugin.protocols import RoomLike, RoomsLike


class Gatherer:
    """One game's."""

    def __init__(self, rooms: RoomsLike) -> None:
        self._rooms, self._pool = rooms, rooms.current.table.pool
        self._homes: list[tuple[RoomLike, Archetype]] = []
        """Where one can be, so that no other room is searched on each tick."""
        self._listed: object = None
        """How many archetypes there had been when those were listed, and which rooms."""

    def gather(self) -> None:
        """Bring them from the other rooms, with what belongs to them."""
        if self._listed != (terms := (self._pool.kinds_made, *self._rooms.all.values())):
            self._listed = terms
            self._homes = [
                (room, archetype)
                for _, room in sorted(self._rooms.all.items())
                for archetype in room.table.archetypes.values()
                if Global in archetype.types and Killed not in archetype.types
            ]
        for room, archetype in self._homes:
            if archetype.count and room is not self._rooms.current:
                self._rooms.bring(room, room.table.select(Global).ids.tolist())

    def check_move(self, table: Table, entity: int, room: str) -> None:
        """Refuse to take one where the game is not going."""
        if Global in table.archetype_of(entity).types and room != self._rooms.planned[-1]:
            raise BadValue(f"entity {entity} is Global, so it stays in the current room")
