"""The compiled twins of `changes` and `touching` in render/software/damage.py."""

import numpy as np

from tickwork.kernels.jit import INT, Array, array, inlined, kernel
from tickwork.kernels.layout import ITEM

_WORDS = ITEM.itemsize // 8


@inlined
def _put(boxes: Array, at: int, left: int, top: int, right: int, bottom: int) -> None:
    boxes[at, 0], boxes[at, 1], boxes[at, 2], boxes[at, 3] = left, top, right - left, bottom - top


@kernel(array(ITEM), array(ITEM), array("i4", 2))
def changed_boxes(old: Array, new: Array, boxes: Array) -> int:
    """Write the old and the new left, top, width and height of each row that differs.

    Two that overlap are written as one. Returns how many there are, or -1 if they do not fit.
    """
    before, after, count = old.view(np.int64), new.view(np.int64), 0
    for i in range(len(new)):
        unlike = 0
        for k in range(_WORDS):
            unlike |= before[np.uintp(i * _WORDS + k)] ^ after[np.uintp(i * _WORDS + k)]
        if not unlike:
            continue
        if count + 2 > len(boxes):
            return -1
        a, b = old[i], new[i]
        left, top, right, bottom = b.left, b.top, b.right, b.bottom
        if a.left < right and left < a.right and a.top < bottom and top < a.bottom:
            left, top = min(left, a.left), min(top, a.top)
            right, bottom = max(right, a.right), max(bottom, a.bottom)
        else:
            _put(boxes, count, a.left, a.top, a.right, a.bottom)
            count += 1
        _put(boxes, count, left, top, right, bottom)
        count += 1
    return count


@kernel(array(ITEM), array("i4", 2), INT, array(ITEM))
def touching(items: Array, boxes: Array, longest: int, kept: Array) -> int:
    """Write the items that meet any (left, top, width, height), and return how many.

    No side of an item is beyond `longest`.
    """
    met = np.zeros(len(items), np.bool_)
    # By axis and pixel, a bit for each of 64 boxes: whether it starts before, or ends after.
    started, unended = np.empty((2, longest + 1), np.int64), np.empty((2, longest + 1), np.int64)
    for first in range(0, len(boxes), 64):
        started[:], unended[:] = 0, 0
        for axis in range(2):
            for b in range(first, min(first + 64, len(boxes))):
                start, stop = boxes[b, axis], boxes[b, axis] + boxes[b, axis + 2]
                started[axis, min(max(start + 1, 0), longest)] |= 1 << b - first
                unended[axis, min(max(stop - 1, 0), longest)] |= 1 << b - first
            for at in range(longest):
                started[axis, at + 1] |= started[axis, at]
                unended[axis, longest - at - 1] |= unended[axis, longest - at]
        for i in range(len(items)):
            item = items[i]
            across = started[0, np.uintp(item.right)] & unended[0, np.uintp(item.left)]
            down = started[1, np.uintp(item.bottom)] & unended[1, np.uintp(item.top)]
            met[i] |= across & down != 0
    count = 0
    for i in range(len(items)):
        if met[i]:
            kept[count] = items[i]
            count += 1
    return count
