"""What tilemaps and terrain share: each is one entity, drawn as the cells of a grid in view."""

import math
from dataclasses import replace

import numpy as np

from tickwork.components import ClipRect, Parallax
from tickwork.core.errors import BadValue
from tickwork.ecs.pool import Ids, Records, Rows
from tickwork.kernels.layout import BEHIND, RANK_BITS
from tickwork.render.backend import Pass
from tickwork.render.batch import Batch, Box, edges
from tickwork.render.scene import Layer


def origin(layer: Layer, entity: int, row: int) -> tuple[float, float, float]:
    """Where an entity's top left is drawn, after any Parallax, and its z."""
    x, y, z, _ = layer.positions[row].tolist()
    if not math.isfinite(x + y + z):
        raise BadValue("its Position is not finite")
    if rule := layer.table.find(entity, Parallax):
        x, y = x + layer.travel[0] * (1 - rule.x), y + layer.travel[1] * (1 - rule.y)
    return x, y, z


def unscaled(layer: Layer, row: int, at: tuple[float, float, float]) -> Layer | None:
    """The layer as it looks to a grid that its groups scale about `at`; None if they hide it."""
    if layer.grouping is None or (styles := layer.styles(np.array([row]))) is None:
        return layer
    scale, view = float(styles["scale"][0]), layer.view
    if not (styles["visible"][0] and 1e-9 < scale < math.inf):
        return None
    x, y = at[0] + (view.x - at[0]) / scale, at[1] + (view.y - at[1]) / scale
    return replace(layer, view=view._replace(x=x, y=y, zoom=view.zoom * scale))


def add_grid(layer: Layer, row: int, batch: Batch, out: Pass) -> None:
    """Add one entity's cells, if it has any, with what they inherit from groups."""
    if count := len(batch.rows):
        inside = layer.grouping and layer.grouping.groups.nodes(np.array([row]))[0] >= 0
        out.batches.append(layer.grouped(batch, np.full(count, row)) if inside else batch)


def pieces(entity: int, positions: Records, sprites: Records, serials: Ids, rows: Rows) -> Batch:
    """A batch of one entity's cells, in order of serial, behind the sprites of their z."""
    ranks = serials + ((entity << RANK_BITS) + 1)
    owners = np.full(len(serials), entity)
    return Batch(positions, sprites, owners, rows, ranks=ranks, sort_y=BEHIND, tiled=True)


def clip_of(layer: Layer, entity: int) -> Box | None:
    """An entity's `ClipRect`, if it has one."""
    clip = layer.table.find(entity, ClipRect)
    return edges((clip.x, clip.y, clip.width, clip.height)) if clip else None


def rounded_out(cells: slice, chunk: int) -> slice:
    """A run of cells, grown to start and stop at multiples of `chunk`."""
    return slice(cells.start // chunk * chunk, -(-cells.stop // chunk) * chunk)


def seen(centre: float, length: float, cell: float, beyond: float = 0) -> slice:
    """The cells along one axis that a view may show, with one to spare at each end."""
    first, last = (centre - length / 2) // cell - 1, (centre + length / 2 + beyond) // cell + 2
    return slice(*(int(min(max(end, 0), 2**31)) for end in (first, last)))
