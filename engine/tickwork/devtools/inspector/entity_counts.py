"""How many entities there are, by room and by component."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from tickwork.app.rooms.room import Room
from tickwork.app.rooms.rooms import Rooms
from tickwork.devtools.inspector.painter import ACCENT, FAINT, INK, LINE, RAISED, Painter
from tickwork.ecs.naming import display_name
from tickwork.render.particles import Particles


def count(rooms: Iterable[Room]) -> Counter[type]:
    """How many entities have each type of component. It is a sum over archetypes."""
    counts = Counter[type]()
    for room in rooms:
        for archetype in room.table.archetypes.values():
            if archetype.count:
                counts.update(dict.fromkeys(archetype.types, archetype.count))
    return counts


def rows(
    painter: Painter, rooms: Rooms, browse: Callable[[type], None], x: float, y: float, width: float
) -> float:
    """The counts, where a click on a type browses its entities. Gives their bottom."""
    right, middle = x + width, x + width - 70
    painter.text("Room", x, y, FAINT)
    painter.text("entities", middle, y, FAINT, align=1)
    painter.text("particles", right, y, FAINT, align=1)
    for name, room in rooms.all.items():
        y += LINE
        end = painter.text(name, x, y, ACCENT if room is rooms.current else INK, room=width - 200)
        if room in rooms.shown:
            painter.text("current" if room is rooms.current else "beneath", end + 6, y, FAINT)
        painter.text(f"{len(room.table.rows):,}", middle, y, align=1)
        painter.text(f"{room.resources[Particles].count:,}", right, y, FAINT, align=1)
    y += LINE + 8
    painter.text("Component (click to browse)", x, y, FAINT)
    painter.text("here", middle, y, FAINT, align=1)
    painter.text("all rooms", right, y, FAINT, align=1)
    here, everywhere = count([rooms.current]), count(rooms.all.values())
    for cls in sorted(everywhere, key=display_name):  # by count, they would jump about
        y += LINE
        if here[cls]:
            share = here[cls] / len(rooms.current.table.rows)
            painter.fill((x - 3, y + 1, max(2, share * (width + 6)), LINE - 2), RAISED, radius=2)
        ink = INK if here[cls] else FAINT
        painter.text(display_name(cls), x, y, ink, room=width - 135)
        painter.text(f"{here[cls]:,}", middle, y, ink, align=1)
        painter.text(f"{everywhere[cls]:,}", right, y, FAINT, align=1)
        painter.target((x, y, width, LINE), partial(browse, cls))
    return y + LINE
