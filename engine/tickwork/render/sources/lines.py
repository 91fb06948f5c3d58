"""What strokes and trails share: taking their place in the order from their entities."""

import numpy as np

from tickwork.components import ClipRect
from tickwork.components.graphics.groups import clips
from tickwork.core.arrays import Floats
from tickwork.core.errors import BadValue
from tickwork.ecs.pool import Ids, Records, Rows
from tickwork.ecs.table import Table
from tickwork.kernels.layout import RANK_BITS, sorting_y
from tickwork.render.lines import LINE, Lines
from tickwork.render.scene import Layer

_OVER_THE_SPRITE = 1 << RANK_BITS - 2
EVERYWHERE = np.array([[-1e5], [-1e5], [1e5], [1e5]])


def line_records(ids: Ids, places: Records, looks: Records, *, y_sort: bool) -> Records:
    """`LINE` records for entities at some positions, in the `colour` and `blend` of their looks."""
    for name in ("x", "y", "z", "angle"):
        if len(wrong := (~np.isfinite(places[name])).nonzero()[0]):
            cause = f"Position.{name} is {places[name][wrong[0]]}"
            raise BadValue(f"entity {ids[wrong[0]]} cannot be drawn: {cause}")
    lines = np.zeros(len(ids), LINE)
    lines["z"], lines["rank"] = places["z"], (ids << RANK_BITS) + _OVER_THE_SPRITE
    lines["colour"], lines["blend"] = looks["colour"][:, :3], np.minimum(looks["blend"], 2)
    lines["entity"] = ids
    if y_sort:
        lines["y"] = sorting_y(places["y"])
    return lines


def grouped(layer: Layer, lines: Lines, rows: Rows) -> Lines:
    """Lines with all that they inherit from groups, but for the scale of their points."""
    if layer.grouping is None:
        return lines
    nodes = np.where(rows < 0, -1, layer.grouping.groups.nodes(rows))
    return layer.grouping.restyle_lines(lines, nodes) if nodes.max() >= 0 else lines


def opacity(looks: Records) -> Floats:
    """The alpha of each look, with its colour's own. One that cannot be seen has none."""
    shown = (looks["visible"] != 0) & (looks["width"] > 0)
    alpha: Floats = looks["alpha"].clip(0, 1) * looks["colour"][:, 3] / 255 * shown
    return alpha


def line_clips(table: Table, rows: Rows) -> Floats | None:
    """`Lines.clip`, for rows of which any may lack a `ClipRect`, or be -1."""
    if not table.present((ClipRect,)):
        return None
    clipped = table.within(table.select(ClipRect), rows)
    return np.where(clipped, clips(table, rows), EVERYWHERE) if clipped.any() else None
