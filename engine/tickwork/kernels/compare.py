"""The compiled twin of `changes` in render/software/damage.py, for a few rows changed in place."""

import numpy as np

from tickwork.kernels.jit import Array, array, kernel
from tickwork.kernels.layout import ITEM

_WORDS = ITEM.itemsize // 8


@kernel(array(ITEM), array(ITEM), array("i4", 2))
def changed_boxes(old: Array, new: Array, boxes: Array) -> int:
    """Write the old and the new left, top, width and height of each row that differs.

    Returns how many boxes that was, or -1 if they do not fit.
    """
    before, after, count = old.view(np.int64), new.view(np.int64), 0
    for i in range(len(new)):
        unlike = 0
        for k in range(_WORDS):
            unlike |= before[np.uintp(i * _WORDS + k)] ^ after[np.uintp(i * _WORDS + k)]
        if not unlike:
            continue
        if count == len(boxes):
            return -1
        for item in old[i], new[i]:
            boxes[count, 0], boxes[count, 1] = item.left, item.top
            boxes[count, 2], boxes[count, 3] = item.right - item.left, item.bottom - item.top
            count += 1
    return count
