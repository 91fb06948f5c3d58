"""`Offscreen` for a few sprites, where NumPy's fixed price would be most of a small game's tick."""

from tickwork.components import Offscreen, Position, Sprite, Velocity
from tickwork.content.frame_table import FrameTable
from tickwork.core.checks import Area
from tickwork.ecs.interning import code_of
from tickwork.ecs.table import Table

FEW = 12
_KILL, _WRAP, _BOUNCE = map(code_of, ("kill", "wrap", "bounce"))


def hold_few(
    table: Table, rows: list[int], view: Area, frames: FrameTable, *, free: bool
) -> list[int]:
    """Returns the rows that may be at an edge, less the upright ones that it bounces or stops.

    It does that only if they are `free`: each has a Velocity, and none an AxisLock.
    """
    column, left = table.pool.column, []
    places, sprites, rules = column(Position).live, column(Sprite).live, column(Offscreen).live
    for row in rows:
        p, sprite, rule = places[row], sprites[row], rules[row]
        image, frame = sprite._image, sprite._frame
        if not 0 <= frame < frames.count.item(image):
            left.append(row)
            continue
        number, scale = frames.first.item(image) + frame, sprite._scale
        (across, down), (anchor_x, anchor_y) = sprite._stretch[:], sprite._anchor[:]
        w = frames.width.item(number) * (scale * across)
        h = frames.height.item(number) * (scale * down)
        dx, dy = (0.5 - anchor_x) * w, (0.5 - anchor_y) * h
        x0, y0, width, height = view if (area := rule._area[:])[2] < 0 else area
        x, y, x1, y1 = p.x, p.y, x0 + width, y0 + height
        holds = rule._rule not in (_KILL, _WRAP)
        if p.angle or not holds:  # the others act only on what is wholly outside
            reach = abs(dx) + abs(dy) + (abs(w) + abs(h)) / 2 * holds + 1e-6
            if not (x0 + reach < x < x1 - reach and y0 + reach < y < y1 - reach):
                left.append(row)
            continue
        dx, dy = -dx if sprite.flip_x else dx, -dy if sprite.flip_y else dy
        west, east = x + (dx - w / 2) <= x0, x + (dx + w / 2) >= x1
        north, south = y + (dy - h / 2) <= y0, y + (dy + h / 2) >= y1
        if not (west or east or north or south):
            continue
        if not free:
            left.append(row)
            continue
        v, bounces = column(Velocity).live[row], rule._rule == _BOUNCE
        if (west := west and v.x <= 0) or (east and v.x >= 0):
            p.x = x0 - (dx - w / 2) if west else x1 - (dx + w / 2)
            v.x = 0.0 - v.x if bounces else 0.0
        if (north := north and v.y <= 0) or (south and v.y >= 0):
            p.y = y0 - (dy - h / 2) if north else y1 - (dy + h / 2)
            v.y = 0.0 - v.y if bounces else 0.0
    return left
