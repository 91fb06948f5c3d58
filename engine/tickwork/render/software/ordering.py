"""Putting the draw list in painting order: layer, z, y, then rank."""

from bisect import bisect_right
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.core.arrays import words
from tickwork.kernels import Kernels
from tickwork.kernels.layout import QUAD, RANKS_OUT_OF_ORDER, SORTED
from tickwork.render.software.draw_list import Items
from tickwork.render.sorting import back_to_front

_FOR_INSERTION, _FEW = 128, 400
_UNRANKED = np.zeros(0, np.intp)


def in_order(items: Items, kernels: Kernels) -> Items:
    """The items as `QUAD` records, back to front."""
    quads = np.empty(len(items), QUAD)
    if kernels.compiled and len(items) <= _FOR_INSERTION:
        kernels.compiled.sort_few(items, quads)
        return quads
    if len(items) <= _FEW:
        _gather(items, np.lexsort((items["rank"], items["y"], items["z"], items["layer"])), quads)
        return quads
    start, layers = 0, items["layer"]
    while start < len(items):
        stop = bisect_right(layers, layers[start], start)  # searchsorted would copy the column
        part, out = items[start:stop], quads[start:stop]
        if not (kernels.compiled and _counting_sort(kernels.compiled, part, out)):
            _gather(part, _order(part), out)
        start = stop
    return quads


def _gather(items: Items, order: NDArray[Any], quads: Items) -> None:
    # As one 16-byte number each, which NumPy moves several times faster than a record.
    heads = np.ndarray(len(items), np.complex128, items, 0, (items.itemsize,))
    np.frombuffer(quads, np.complex128)[:] = heads[order]


def _counting_sort(compiled: Any, items: Items, quads: Items) -> bool:
    rows = words(items)
    views = rows, rows.view(np.float64), rows.view(np.int32)
    outcome = compiled.sort_quads(*views, _UNRANKED, words(quads))
    if outcome == RANKS_OUT_OF_ORDER:
        outcome = compiled.sort_quads(*views, items["rank"].argsort(kind="stable"), words(quads))
    return bool(outcome == SORTED)


def _order(items: Items) -> NDArray[Any]:
    rank = items["rank"]
    by_rank = rank.argsort(kind="stable") if (rank[1:] < rank[:-1]).any() else None
    return back_to_front(items["z"], items["y"], by_rank)
