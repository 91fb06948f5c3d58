"""Finding the places where this frame differs from the last."""

import numpy as np
from pygame import Rect

from tickwork.display.draw_list import Items, differing, words
from tickwork.kernels.layout import MIX_A, MIX_B

_MOST_CHANGES = 256
_SAMPLE = 512
_CELL = 16


def changes(old: Items, new: Items) -> list[Rect] | None:
    """The boxes of items that are in one list and not the other; None if there are many."""
    if min(len(old), len(new)) > _SAMPLE:
        at = differing(old[:_SAMPLE], new[:_SAMPLE])
        if np.count_nonzero(old["rank"][at] == new["rank"][at]) > _MOST_CHANGES // 2:
            return None
        # Rows may only have shifted. A closer look at the first few tells.
        if len(at) > _MOST_CHANGES // 2 and _unmatched(old[:_SAMPLE], new[:_SAMPLE]) is None:
            return None
    if len(old) == len(new):
        at = differing(old, new)
        before, after = old.take(at), new.take(at)
        if before["rank"].tobytes() == after["rank"].tobytes():
            return _boxes(before) + _boxes(after) if len(at) <= _MOST_CHANGES // 2 else None
    return _unmatched(old, new)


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
