"""The selected entity. It is held by id, so it survives loads and reloads."""

from collections.abc import Sequence
from functools import partial

from tickwork.app.rooms.room import Room
from tickwork.app.rooms.rooms import Rooms
from tickwork.components import Position
from tickwork.devtools.inspector.formatting import describe
from tickwork.devtools.inspector.painter import ACCENT, FAINT, INK, LINE, RULE, WARNING, Painter
from tickwork.ecs.naming import display_name, is_built_in
from tickwork.ecs.packed import Packed

_NAMES = 112
"""The width of the fields' names, in points."""


class EntitySelection:
    """One of a list of entities: those under a click, or those with some component."""

    def __init__(self) -> None:
        self._among: Sequence[int] = ()
        self._at = 0
        self._seen: list[tuple[str, list[tuple[str, str]]]] = []
        """Its components when it was last alive."""
        self._folded: set[str] = set()

    @property
    def entity(self) -> int | None:
        """Its id, if one is chosen."""
        return self._among[self._at] if self._among else None

    def choose(self, among: Sequence[int]) -> None:
        """Take the first of some entities; or the next, if they are the same ones again."""
        if among and among == self._among:
            self._turn(1)
        else:
            self._among, self._at, self._seen = among, 0, []

    def home(self, rooms: Rooms) -> Room | None:
        """The room that it is in now, unless it is gone."""
        return next((room for room in rooms.all.values() if self.entity in room.table.rows), None)

    def rows(self, painter: Painter, rooms: Rooms, x: float, y: float, width: float) -> float:
        """Its components, field by field. Gives their bottom."""
        if (entity := self.entity) is None:
            painter.text("Click something in the game, or a component", x, y, FAINT)
            painter.text("under Entities.", x, y + LINE, FAINT)
            return y + 2 * LINE
        if room := self.home(rooms):
            self._seen = _components(room, entity)
        end, right = painter.text(f"Entity {entity}", x, y + 1), x + width
        if len(self._among) > 1:
            painter.button((right - 52, y, 24, LINE + 2), "", "<", partial(self._turn, -1))
            painter.button((right - 24, y, 24, LINE + 2), "", ">", partial(self._turn, 1))
            place = f"{self._at + 1:,} of {len(self._among):,}"
            painter.text(place, right - 58, y + 1, FAINT, align=1)
            right -= 58 + painter.type.width(place)
        where, colour = (f"in {room.name}", FAINT) if room else ("is gone", WARNING)
        painter.text(where, end + 5, y + 1, colour, room=right - end - 10)
        y += LINE + 2
        for name, fields in self._seen:
            painter.fill((x, y + 4, width, 1), RULE)
            y += 7
            folded = name in self._folded
            painter.text(name, x, y, ACCENT if room else FAINT, room=width - 30)
            painter.text(
                ("+" if folded else "-") if fields else "tag", x + width, y, FAINT, align=1
            )
            painter.target((x, y, width, LINE), partial(self._fold, name))
            y += LINE
            for field, value in () if folded else fields:
                indent = _NAMES if field else 8
                painter.text(field, x + 8, y, FAINT, room=_NAMES - 12)
                for line in painter.type.wrap(value, width - indent, 4):
                    painter.text(line, x + indent, y, INK if room else FAINT, room=width - indent)
                    y += LINE - 2
        return y

    def _turn(self, by: int) -> None:
        self._at, self._seen = (self._at + by) % len(self._among), []

    def _fold(self, name: str) -> None:
        self._folded ^= {name}


def _components(room: Room, entity: int) -> list[tuple[str, list[tuple[str, str]]]]:
    """The game's own first. Unlike `Table.fetch`, this leaves no object behind in the table."""
    table, found = room.table, []
    for cls in sorted(table.archetype_of(entity).types, key=_order):
        if issubclass(cls, Packed):
            component = table.pool.column(cls).live[table.rows[entity]]
        else:
            component = table.records.get(entity, {}).get(cls)  # a tag may have no object
        found.append((display_name(cls), [] if component is None else describe(component)))
    return found


def _order(cls: type) -> tuple[bool, bool, str]:
    return is_built_in(cls), cls is not Position, display_name(cls)
