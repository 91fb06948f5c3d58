"""Choosing among entities by direction, for dragging with the arrow keys or a pad."""

import numpy as np

from tickwork.components.attachments.hierarchy import hierarchy
from tickwork.components.graphics.groups import styles
from tickwork.components.graphics.viewpoint import Viewpoint
from tickwork.core.checks import Point
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table
from tickwork.input.bindings import as_built
from tickwork.input.input import Input

_WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def take_direction(keys: Input) -> Point | None:
    """The direction that was pressed in this tick, which is then consumed."""
    for name, way in _WAYS.items():
        if take(keys, *as_built(name, f"pad_{name}", f"pad_stick_{name}")):
            return way
    return None


def take(keys: Input, *names: str) -> bool:
    """Whether any of some controls was pressed. Those that were are consumed."""
    if pressed := [name for name in names if keys.pressed(name)]:
        keys.consume(*pressed)
    return bool(pressed)


def shown(table: Table, rows: Rows) -> Rows:
    """Those that no group hides."""
    return rows.compress(styles(table, rows)["visible"])


def on_screen(table: Table, camera: Viewpoint, rows: Rows) -> list[Point]:
    """Where the camera shows each one's `Position`."""
    places, overlay = hierarchy(table).positions(rows), styles(table, rows)["overlay"]
    each = zip(places["x"].tolist(), places["y"].tolist(), overlay.tolist(), strict=True)
    return [(x, y) if above else camera.to_screen(x, y) for x, y, above in each]


def choose(
    table: Table, camera: Viewpoint, rows: Rows, start: int | None, way: Point | None
) -> int | None:
    """The nearest of some rows to an entity, in any given direction. With none, the leftmost."""
    if not len(rows):
        return None
    gaps = np.array(on_screen(table, camera, rows))
    if start is None:
        return int(table.pool.entity[rows[np.lexsort(gaps.T[::-1])[0]]])
    gaps -= on_screen(table, camera, table.rows_of([start]))
    cost = np.hypot(*gaps.T)
    if way:
        ahead, aside = gaps @ way, np.abs(gaps @ way[::-1])
        cost = np.where(ahead > 0.5, ahead + 2 * aside, np.inf)
    best = cost.argmin()
    return int(table.pool.entity[rows[best]]) if np.isfinite(cost[best]) else None
