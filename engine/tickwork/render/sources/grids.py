"""What tilemaps and terrain share: each is one entity, drawn as the cells of a grid in view."""

import math

from tickwork.components import ClipRect, Parallax
from tickwork.core.errors import BadValue
from tickwork.kernels.layout import RANK_BITS
from tickwork.render.draw_list import DrawList, edges
from tickwork.render.scene import Layer

BEHIND = -2_100_000_000
"""A y that sorts before every sprite's."""


def origin(layer: Layer, entity: int, row: int) -> tuple[float, float, float]:
    """Where an entity's top left is drawn, after any Parallax, and its z."""
    x, y, z, _ = layer.positions[row].tolist()
    if not math.isfinite(x + y + z):
        raise BadValue("its Position is not finite")
    if rule := layer.table.find(entity, Parallax):
        view = layer.view
        x, y = (
            x + (view.x - view.width / 2) * (1 - rule.x),
            y + (view.y - view.height / 2) * (1 - rule.y),
        )
    return x, y, z


def claim(layer: Layer, entity: int, out: DrawList, start: int, *, y_sort: bool) -> None:
    """Make rows that were placed with serial numbers for ids into pieces of one entity."""
    items = out.items[start:]
    items["rank"] = (items["rank"] >> RANK_BITS) + (entity << RANK_BITS) + 1
    if not y_sort:
        items["y"] = BEHIND
    if clip := layer.table.find(entity, ClipRect):
        out.clip(start, *edges((clip.x, clip.y, clip.width, clip.height)))


def seen(centre: float, length: float, cell: float, beyond: float = 0) -> slice:
    """The cells along one axis that a view may show, with one to spare at each end."""
    first, last = (centre - length / 2) // cell - 1, (centre + length / 2 + beyond) // cell + 2
    return slice(*(int(min(max(end, 0), 2**31)) for end in (first, last)))
