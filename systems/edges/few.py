"""`Offscreen` for a few sprites, where NumPy's fixed price would be most of a small game's tick."""

import struct
from typing import Any

from tickwork.components import Offscreen, Position, Sprite, Velocity
from tickwork.content.frame_table import FrameTable
from tickwork.core.checks import Area
from tickwork.ecs.interning import code_of
from tickwork.ecs.selection import Selection
from tickwork.ecs.table import Table

FEW = 12
_PLACE = struct.Struct("4d")
_NOTHING: tuple[object, dict[int, Any]] = None, {}
_KILL, _WRAP, _BOUNCE = map(code_of, ("kill", "wrap", "bounce"))


def hold_few(
    table: Table, few: Selection, view: Area, frames: FrameTable, *, free: bool
) -> list[int]:
    """Returns the rows that may be at an edge, less the upright ones that it bounces or stops.

    It does that only if they are `free`: each has a Velocity, and none an AxisLock.
    """
    columns, left = table.pool.columns, []
    key = frames.generation, few.listed, few.bytes_of(Sprite, Offscreen)
    places = columns[Position]
    known, measures = table.caches.get(Offscreen, _NOTHING)
    if key != known:
        sprites, rules = columns[Sprite].live, columns[Offscreen].live
        measures = {row: _measure(sprites[row], rules[row], frames) for row in few.listed}
        table.caches[Offscreen] = key if all(measures.values()) else None, measures
    for row, measure in measures.items():
        if not measure:
            left.append(row)
            continue
        dx, dy, w, h, reach, area, holds = measure
        x, y, _, angle = _PLACE.unpack_from(places.memory, row * places.size)
        x0, y0, width, height = area or view
        x1, y1 = x0 + width, y0 + height
        if x0 + reach < x < x1 - reach and y0 + reach < y < y1 - reach:
            continue
        if angle:
            left.append(row)
            continue
        if not holds:
            across = x0 < x + (dx + w / 2) and x + (dx - w / 2) < x1
            if not (across and y0 < y + (dy + h / 2) and y + (dy - h / 2) < y1):
                left.append(row)
            continue
        west, east = x + (dx - w / 2) <= x0, x + (dx + w / 2) >= x1
        north, south = y + (dy - h / 2) <= y0, y + (dy + h / 2) >= y1
        if not (west or east or north or south):
            continue
        if not free:
            left.append(row)
            continue
        p, v = places.live[row], columns[Velocity].live[row]
        bounces = columns[Offscreen].live[row]._rule == _BOUNCE
        if (west := west and v.x <= 0) or (east and v.x >= 0):
            p.x = x0 - (dx - w / 2) if west else x1 - (dx + w / 2)
            v.x = 0.0 - v.x if bounces else 0.0
        if (north := north and v.y <= 0) or (south and v.y >= 0):
            p.y = y0 - (dy - h / 2) if north else y1 - (dy + h / 2)
            v.y = 0.0 - v.y if bounces else 0.0
    return left


def _measure(sprite: Any, rule: Any, frames: FrameTable) -> tuple[Any, ...] | None:
    """Its centre, size, how near an edge the rule could act, area, and whether the rule holds it.

    None if its frame is not known, or may have a pivot.
    """
    image, frame, scale = sprite._image, sprite._frame, sprite._scale
    if not 0 <= frame < frames.count.item(image) or frames.pivoted.item(image):
        return None
    number, (across, down) = frames.first.item(image) + frame, sprite._stretch[:]
    w = frames.width.item(number) * (scale * across)
    h = frames.height.item(number) * (scale * down)
    dx, dy = (0.5 - sprite._anchor[0]) * w, (0.5 - sprite._anchor[1]) * h
    holds = rule._rule not in (_KILL, _WRAP)  # those act only on what is wholly outside
    reach = abs(dx) + abs(dy) + (abs(w) + abs(h)) / 2 * holds + 1e-6
    return -dx if sprite.flip_x else dx, -dy if sprite.flip_y else dy, w, h, reach, rule.area, holds
