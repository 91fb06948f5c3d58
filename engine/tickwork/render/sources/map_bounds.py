"""Leaving out, in bulk, the tile maps that are nowhere near a view."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tickwork.components import Position, Tilemap
from tickwork.core.arrays import Floats
from tickwork.core.errors import TickworkError
from tickwork.ecs.pool import Rows
from tickwork.render.scene import Layer

Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom of all that a map may show, in pixels from its `Position`."""

_FEW = 4
_EVERYWHERE = -math.inf, -math.inf, math.inf, math.inf


class _Measured(NamedTuple):
    terms: object
    bounds: Floats
    """Of all of a room's maps, by rising row: shape (4, n)."""


def maps_in_view(
    layer: Layer, rows: Rows, measure: Callable[[Tilemap], Bounds], revision: int
) -> Rows:
    """Those of some rows that may show. `revision` changes when `measure`'s answers may."""
    if len(rows) <= _FEW:
        return rows
    table, view = layer.table, layer.view
    everyone = table.select(Tilemap, Position)
    terms, kept = (everyone.version, Tilemap._reshapes[0], revision), table.caches.get(_Measured)
    if kept is None or kept.terms != terms:
        maps = [table.fetch(e, Tilemap) for e in table.pool.entity.take(everyone.rows).tolist()]
        kept = _Measured(terms, np.array([_safely(measure, each) for each in maps]).T)
        table.caches[_Measured] = kept
    bounds: Floats = kept.bounds.take(everyone.rows.searchsorted(rows), axis=1)
    places, away = layer.places(rows), np.zeros(len(rows), np.bool_)
    for axis, (name, centre, length) in enumerate(zip("xy", view[:2], view[3:5], strict=True)):
        gap, reach = centre - places[name], (length / 2 + 2) / view.zoom
        away |= ((gap < bounds[axis] - reach) | (gap > bounds[axis + 2] + reach)) & np.isfinite(gap)
    if layer.grouping:
        away &= layer.scales(rows) == 1
    return rows[~away]


def _safely(measure: Callable[[Tilemap], Bounds], tilemap: Tilemap) -> Bounds:
    try:
        return measure(tilemap)
    except TickworkError:
        return _EVERYWHERE  # to be raised again, with its entity, if it is drawn
