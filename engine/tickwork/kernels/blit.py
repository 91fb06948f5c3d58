"""The compiled blitter."""

import numpy as np

from tickwork.components.sprite import NORMAL
from tickwork.kernels.blend import blend_row, copy_many, cover_many
from tickwork.kernels.jit import INT, Array, array, kernel
from tickwork.kernels.layout import DIRECT, LANES, QUAD, SLOT, TRANSFORM
from tickwork.kernels.transform import paint_direct


@kernel(INT, INT, INT, array(QUAD), array(SLOT), array(TRANSFORM), array("i4", 2))
def blit(
    framebuffer: int,
    pitch: int,
    width: int,
    quads: Array,
    slots: Array,
    transforms: Array,
    boxes: Array,
) -> None:
    """Paint quads in order on the pixels at an address, inside each (left, top, right, bottom)."""
    for b in range(len(boxes)):
        box_left, box_top, box_right, box_bottom = (
            boxes[b, 0],
            boxes[b, 1],
            boxes[b, 2],
            boxes[b, 3],
        )
        for i in range(len(quads)):
            quad = quads[i]
            top, bottom = max(quad.top, box_top), min(quad.bottom, box_bottom)
            left, right = max(quad.left, box_left), min(quad.right, box_right)
            if top >= bottom or left >= right:
                continue
            target = framebuffer + top * pitch + 4 * left
            if quad.slot >= DIRECT:
                index, u, v = quad.slot - DIRECT, quad.u + left - quad.left, quad.v + top - quad.top
                mode = transforms[index].paint >> 59 & 3
                paint_direct(
                    transforms,
                    index,
                    u,
                    v,
                    right - left,
                    bottom - top,
                    target,
                    pitch,
                    width - left,
                    mode,
                )
                continue
            image = slots[np.uintp(quad.slot)]
            stride = 4 * np.int64(image.width)
            source = np.int64(image.address) + (quad.v + top - quad.top) * stride
            source += 4 * (quad.u + left - quad.left)
            count, room, mode = right - left, width - left, image.blend
            if image.opaque and count >= LANES:
                last = 4 * (count - LANES)
                for row in range(bottom - top):
                    to, start = target + row * pitch, source + row * stride
                    for x in range(0, last, 4 * LANES):
                        copy_many(to + x, start + x)
                    copy_many(to + last, start + last)
                continue
            if count <= LANES <= room and mode == NORMAL:
                for row in range(bottom - top):
                    cover_many(target + row * pitch, source + row * stride, count)
                continue
            for row in range(bottom - top):
                blend_row(target + row * pitch, source + row * stride, count, room, mode)
