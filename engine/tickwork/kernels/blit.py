"""The compiled blitter."""

from typing import Any

import numpy as np

from tickwork.components.sprite import NORMAL
from tickwork.kernels.blend import blend_row, copy_many, cover_many
from tickwork.kernels.jit import INT, Array, array, bytes_at, inlined, kernel
from tickwork.kernels.layout import DIRECT, LANES, QUAD, SLOT, TRANSFORM
from tickwork.kernels.transform import paint_direct


@inlined
def _copy(target: int, pitch: int, source: Any, stride: Any, count: int, rows: int) -> None:
    """Copy some rows of `count` pixels."""
    last = 4 * (count - LANES)
    for row in range(rows):
        to, start = target + row * pitch, source + row * stride
        if last < 0:
            for x in range(4 * count):
                bytes_at(to)[x] = bytes_at(start)[x]
            continue
        for x in range(0, last, 4 * LANES):
            copy_many(to + x, start + x)
        copy_many(to + last, start + last)


@kernel(*[INT] * 8)
def _restore(
    framebuffer: int,
    pitch: int,
    backdrop: int,
    stride: int,
    left: int,
    top: int,
    right: int,
    bottom: int,
) -> None:
    target, source = framebuffer + top * pitch + 4 * left, backdrop + top * stride + 4 * left
    _copy(target, pitch, source, stride, right - left, bottom - top)


@kernel(*[INT] * 5, array(QUAD), array(SLOT), array(TRANSFORM), array("i4", 2))
def blit(
    framebuffer: int,
    pitch: int,
    width: int,
    backdrop: int,
    backdrop_pitch: int,
    quads: Array,
    slots: Array,
    transforms: Array,
    boxes: Array,
) -> None:
    """Paint quads in order on the pixels at an address, inside each (left, top, right, bottom).

    Unless its address is 0, a backdrop is put under them. Each row of it is copied just before it
    is first painted on, so that it is still in the processor's cache, and not at all if opaque
    tiles cover it from left to right.
    """
    under = framebuffer, pitch, backdrop, backdrop_pitch
    for b in range(len(boxes)):
        box_left, box_top, box_right, box_bottom = (
            boxes[b, 0],
            boxes[b, 1],
            boxes[b, 2],
            boxes[b, 3],
        )
        # Rows from `bare` on lack the backdrop, but tiles cover them to `run_right`, `run_bottom`.
        bare = run_bottom = box_top if backdrop else box_bottom
        run_right = box_left
        for i in range(len(quads)):
            quad = quads[i]
            top, bottom = max(quad.top, box_top), min(quad.bottom, box_bottom)
            left, right = max(quad.left, box_left), min(quad.right, box_right)
            if top >= bottom or left >= right:
                continue
            if bottom > bare:
                joins = top <= bare and left == run_right and run_bottom in (bare, bottom)
                if joins and quad.slot < DIRECT and slots[np.uintp(quad.slot)].opaque:
                    run_right, run_bottom = right, bottom
                    if right == box_right:
                        bare, run_right = bottom, box_left
                else:
                    _restore(*under, run_right, bare, box_right, run_bottom)
                    _restore(*under, box_left, run_bottom, box_right, bottom)
                    bare = run_bottom = max(run_bottom, bottom)
                    run_right = box_left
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
                _copy(target, pitch, source, stride, count, bottom - top)
                continue
            if count == LANES and mode == NORMAL:  # as a constant, it needs no mask
                for row in range(bottom - top):
                    cover_many(target + row * pitch, source + row * stride, LANES)
                continue
            if count <= LANES <= room and mode == NORMAL:
                for row in range(bottom - top):
                    cover_many(target + row * pitch, source + row * stride, count)
                continue
            for row in range(bottom - top):
                blend_row(target + row * pitch, source + row * stride, count, room, mode)
        _restore(*under, run_right, bare, box_right, run_bottom)
        _restore(*under, box_left, run_bottom, box_right, box_bottom)
