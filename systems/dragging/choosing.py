"""Choosing among entities by direction, for dragging with the arrow keys or a pad."""

import math

from tickwork.components.graphics.groups import styles
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table
from tickwork.input.input import Input
from tickwork.render.camera import Camera
from tickwork.systems.actors.picking import Picker
from tickwork.systems.dragging import widgets
from tickwork.systems.ui.directions import Way, middle, next_along
from tickwork.systems.ui.host import Host
from tickwork.systems.ui.keys import DOWN, LEFT, RIGHT, UP

_WAYS = {UP: (0, -1), DOWN: (0, 1), LEFT: (-1, 0), RIGHT: (1, 0)}


def take_direction(table: Table, keys: Input, *, repeat: bool = True) -> Way | None:
    """The direction that was pressed in this tick, which is then consumed, or one that repeats.

    Only a consumed key repeats, and not while it may be a widget that took it.
    """
    way = next((way for names, way in _WAYS.items() if take(keys, *names)), None)
    if way or not repeat or table.caches[Host].focus.entity:
        return way
    raw = keys.raw
    due = (names for names in _WAYS if raw.repeated(*names) and not raw.pressed(*names))
    return next((_WAYS[names] for names in due if not keys.held(*names)), None)


def take(keys: Input, *names: str) -> bool:
    """Whether any of some controls was pressed. Those that were are consumed."""
    if pressed := [name for name in names if keys.pressed(name)]:
        keys.consume(*pressed)
    return bool(pressed)


def shown(table: Table, rows: Rows) -> Rows:
    """Those that no group hides, less the widgets that cannot be used."""
    return widgets.in_use(table, rows.compress(styles(table, rows)["visible"]))


def choose(
    picker: Picker, table: Table, camera: Camera, rows: Rows, start: int | None, way: Way | None
) -> int | None:
    """Of some rows, the next one way from an entity; or the nearest to it; or else the leftmost."""
    if not len(rows):
        return None
    entities: list[int] = table.pool.entity[rows].tolist()
    areas = dict(zip(entities, picker.areas(table, camera, camera, rows), strict=True))
    if start is None:
        return min(areas, key=lambda each: middle(areas[each]))
    origin = areas.get(start) or picker.areas(table, camera, camera, table.rows_of([start]))[0]
    if way:
        return next_along(origin, way, (each for each in areas.items() if each[0] != start))
    return min(areas, key=lambda each: math.dist(middle(areas[each]), middle(origin)))
