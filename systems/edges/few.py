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
_ROW = _PLACE.size
_NOTHING: tuple[object, dict[int, Any]] = None, {}
_KILL, _WRAP, _BOUNCE = map(code_of, ("kill", "wrap", "bounce"))


def hold_few(
    table: Table, few: Selection, view: Area, frames: FrameTable, *, free: bool
) -> tuple[list[int], list[int]]:
    """Bounce and stop the upright ones. Returns rows to look at further, or else rows to kill.

    It settles only those that are `free`: each has a Velocity, and none an AxisLock.
    """
    columns, left, gone = table.pool.columns, list[int](), list[int]()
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
        to_west, to_north, to_east, to_south, reach, area, rule = measure
        x, y, _, angle = _PLACE.unpack_from(places.memory, row * _ROW)
        x0, y0, width, height = area or view
        x1, y1 = x0 + width, y0 + height
        if angle:
            if not (x0 + reach < x < x1 - reach and y0 + reach < y < y1 - reach):
                left.append(row)
            continue
        if x0 < x + to_west and x + to_east < x1 and y0 < y + to_north and y + to_south < y1:
            continue
        if not free or rule == _WRAP:
            left.append(row)
            continue
        p, v, bounces = places.live[row], columns[Velocity].live[row], rule == _BOUNCE
        if rule == _KILL:
            across = (x + to_west < x0 and v.x <= 0) or (x + to_east > x1 and v.x >= 0)
            down = (y + to_north < y0 and v.y <= 0) or (y + to_south > y1 and v.y >= 0)
            (gone if across or down else left).append(row)
            continue
        if (west := x + to_west <= x0 and v.x <= 0) or (x + to_east >= x1 and v.x >= 0):
            p.x = x0 - to_west if west else x1 - to_east
            v.x = 0.0 - v.x if bounces else 0.0
        if (north := y + to_north <= y0 and v.y <= 0) or (y + to_south >= y1 and v.y >= 0):
            p.y = y0 - to_north if north else y1 - to_south
            v.y = 0.0 - v.y if bounces else 0.0
    return (sorted(left + gone), []) if left else (left, gone)


def _measure(sprite: Any, rule: Any, frames: FrameTable) -> tuple[Any, ...] | None:
    """Where the rule may act: four offsets if it is upright, and a reach if it is turned.

    Its area and its rule follow. None if its frame is not known.
    """
    image, frame, scale = sprite._image, sprite._frame, sprite._scale
    if not 0 <= frame < frames.count.item(image):
        return None
    number, (across, down) = frames.first.item(image) + frame, sprite._stretch[:]
    w = frames.width.item(number) * (scale * across)
    h = frames.height.item(number) * (scale * down)
    x, y = sprite._anchor[:]
    if x == y == 0.5 and frames.pivoted.item(image):
        x, y = (pivot := frames.pivots.item(number)).real, pivot.imag
    dx, dy = (0.5 - x) * w, (0.5 - y) * h
    holds = rule._rule not in (_KILL, _WRAP)  # those act only on what is wholly outside
    reach = abs(dx) + abs(dy) + (abs(w) + abs(h)) / 2 * holds + 1e-6
    dx, dy = -dx if sprite.flip_x else dx, -dy if sprite.flip_y else dy
    low, high = (dx - w / 2, dy - h / 2), (dx + w / 2, dy + h / 2)
    return *(low + high if holds else high + low), reach, rule.area, rule._rule
