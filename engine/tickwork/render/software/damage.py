"""Finding the places where this frame differs from the last."""

from typing import Any

import numpy as np
from pygame import Rect

from tickwork.core.arrays import words
from tickwork.kernels.layout import MIX_A, MIX_B
from tickwork.render.software.draw_list import Items, differing, sides_of

_MOST_CHANGES = 256
_FEW = 8
_SAMPLE = 512
_CELL = 4
_LARGE = 128


def changes(old: Items, new: Items, compiled: Any) -> list[Rect] | None:
    """The boxes of items that are in one list and not the other; None if there are many."""
    if compiled and len(old) == len(new):
        boxes = np.empty((_MOST_CHANGES // 2, 4), np.int32)
        if (count := compiled.changed_boxes(old, new, boxes)) >= 0:
            return list(map(Rect, boxes[:count].tolist()))
    if len(old) == len(new):
        at = differing(old, new, most=_MOST_CHANGES // 2)
        if len(at) <= _FEW:
            return [_box(items.item(i)) for i in at.tolist() for items in (old, new)]
        before, after = old.take(at[:_SAMPLE]), new.take(at[:_SAMPLE])
        if before["rank"].tobytes() == after["rank"].tobytes():
            return _boxes(before) + _boxes(after) if len(at) <= _MOST_CHANGES // 2 else None
    # Rows have shifted, and many may have changed too. A look at the first few tells.
    if len(new) > _SAMPLE and _moved(old[:_SAMPLE], new[:_SAMPLE]) > _MOST_CHANGES:
        return None
    return _unmatched(old, new)


def _moved(old: Items, new: Items) -> int:
    """At least this many boxes are in one list and not the other."""
    boxes = np.concatenate([words(old)[:, 0], words(new)[:, 0]])
    boxes.sort()
    return len(boxes) - 2 * int(np.count_nonzero(boxes[1:] == boxes[:-1]))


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


def _box(item: tuple[int, ...]) -> Rect:
    return Rect(item[0], item[1], item[2] - item[0], item[3] - item[1])


def _boxes(items: Items) -> list[Rect]:
    sides = items.view(np.int16).reshape(-1, items.itemsize // 2)[:, :4].tolist()
    return [Rect(left, top, right - left, bottom - top) for left, top, right, bottom in sides]


def merge(boxes: list[Rect], screen: Rect) -> list[Rect] | None:
    """Rectangles that cover the boxes and do not overlap; None if redrawing all is as cheap."""
    if len(boxes) > 2 * _MOST_CHANGES:
        return None
    apart: list[Rect] = []
    for box in boxes:
        while (other := box.collidelist(apart)) >= 0:
            box = box.union(apart.pop(other))
        apart.append(box)
    return apart if 2 * sum([box.w * box.h for box in apart]) < screen.w * screen.h else None


def touching(items: Items, boxes: list[Rect], screen: Rect, compiled: Any) -> Items:
    """The items that may touch any of the boxes: all the large, and the small that start near."""
    if compiled:
        kept, areas = np.empty_like(items), np.array(list(map(tuple, boxes)), np.int32)
        return kept[: compiled.touching(items, areas, max(screen.size), kept)]
    left, top, right, bottom = sides_of(items)
    sides = np.maximum(right - left, bottom - top)
    large = sides > _LARGE
    reach = int((sides * ~large).max())
    near = np.zeros((screen.h // _CELL + 1, screen.w // _CELL + 1), np.bool_)
    for x, y, w, h in boxes:
        rows = slice(max(y - reach, 0) // _CELL, (y + h - 1) // _CELL + 1)
        near[rows, max(x - reach, 0) // _CELL : (x + w - 1) // _CELL + 1] = True
    cells = (top // _CELL).astype(np.int32) * near.shape[1] + left // _CELL
    touched: Items = items.take((near.take(cells) | large).nonzero()[0])
    return touched
