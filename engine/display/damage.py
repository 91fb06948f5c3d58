"""Finding the places where this frame differs from the last."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from pygame import Rect

from tickwork.display.draw_list import Items, words
from tickwork.kernels.layout import MIX_A, MIX_B

_MOST_CHANGES = 256
_SAMPLE = 1024
_CELL = 16


def changes(old: Items, new: Items) -> list[Rect] | None:
    """The boxes of items that are in one list and not the other; None if there are many."""
    if len(old) == len(new):
        differs = (words(old)[:_SAMPLE] != words(new)[:_SAMPLE]).any(axis=1)
        if len(new) > _SAMPLE and np.count_nonzero(differs) <= _MOST_CHANGES // 2:
            differs = _rows_differ(words(old), words(new))
        at = differs.nonzero()[0]
        if len(at) <= _MOST_CHANGES // 2 and (old["rank"][at] == new["rank"][at]).all():
            return _boxes(old.take(at)) + _boxes(new.take(at))
    # Rows have shifted, or many have changed. A look at the first few tells which.
    if len(new) > _SAMPLE and _unmatched(old[:_SAMPLE], new[:_SAMPLE]) is None:
        return None
    return _unmatched(old, new)


def _rows_differ(old: NDArray[Any], new: NDArray[Any]) -> NDArray[np.bool_]:
    differs = np.zeros(len(new), np.bool_)
    differs[(old != new).reshape(-1).nonzero()[0] // old.shape[1]] = True
    return differs


def _unmatched(old: Items, new: Items) -> list[Rect] | None:
    if abs(len(old) - len(new)) > _MOST_CHANGES:
        return None
    both = np.concatenate([words(old), words(new)])
    marks = np.zeros(len(both), np.int64)
    for column in both.T:
        marks = (marks ^ column ^ marks >> 29) * MIX_A + MIX_B
    order = marks.argsort()
    marks = marks.take(order)
    lone = np.ones(len(both) + 1, np.bool_)
    lone[1:-1] = marks[1:] != marks[:-1]
    at = order[lone[1:] & lone[:-1]]
    if len(at) > _MOST_CHANGES:
        return None
    return _boxes(both.take(at, axis=0).reshape(-1).view(old.dtype))


def _boxes(items: Items) -> list[Rect]:
    sides = items.view(np.int16).reshape(-1, items.itemsize // 2)[:, :4].tolist()
    return [Rect(left, top, right - left, bottom - top) for left, top, right, bottom in sides]


def merge(boxes: list[Rect], page: Rect) -> list[Rect] | None:
    """Rectangles that cover the boxes and do not overlap; None if redrawing all is as cheap."""
    if len(boxes) > 2 * _MOST_CHANGES:
        return None
    apart: list[Rect] = []
    for box in boxes:
        while (other := box.collidelist(apart)) >= 0:
            box = box.union(apart.pop(other))
        apart.append(box)
    return apart if 2 * sum([box.w * box.h for box in apart]) < page.w * page.h else None


def touching(items: Items, boxes: list[Rect], page: Rect) -> Items:
    """The items that may touch any of the boxes. A summed-area table makes each test O(1)."""
    if len(items) <= 200:
        return items
    cells = np.zeros((page.h // _CELL + 2, page.w // _CELL + 2), np.int32)
    for box in boxes:
        rows = slice(box.top // _CELL + 1, (box.bottom - 1) // _CELL + 2)
        cells[rows, box.left // _CELL + 1 : (box.right - 1) // _CELL + 2] = 1
    sums = cells.cumsum(0).cumsum(1).reshape(-1)
    left, right = items["left"] // _CELL, (items["right"] + (_CELL - 1)) // _CELL
    top = (items["top"] // _CELL).astype(np.intp) * cells.shape[1]
    bottom = ((items["bottom"] + (_CELL - 1)) // _CELL).astype(np.intp) * cells.shape[1]
    inside = sums.take(bottom + right) + sums.take(top + left)
    return items.compress(inside > sums.take(top + right) + sums.take(bottom + left))
