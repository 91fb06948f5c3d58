"""The compiled blitter."""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

from tickwork.kernels.jit import INT, Array, array, kernel
from tickwork.kernels.layout import LANES, QUAD, SLOT


def _blender(lanes: int) -> Any:
    """`blend(target, source, count)` on up to `lanes` pixels at two addresses, as vector code.

    LLVM will not vectorise so short a loop well by itself, and it lowers these vectors to whatever
    the processor has. The sum is SDL's for premultiplied alpha, so both blitters agree.
    """
    byte, short, pixel = ir.IntType(8), ir.IntType(16), ir.IntType(32)
    pixels = ir.VectorType(pixel, lanes)
    narrow, wide = ir.VectorType(byte, 4 * lanes), ir.VectorType(short, 2 * lanes)
    picks = ir.VectorType(pixel, 4 * lanes)

    def generate(context: Any, build: Any, signature: Any, arguments: Any) -> Any:
        target, source = (build.inttoptr(each, pixels.as_pointer()) for each in arguments[:2])
        count = build.insert_element(pixels(None), build.trunc(arguments[2], pixel), pixel(0))
        count = build.shuffle_vector(count, count, pixels(None))
        wanted = build.icmp_signed("<", pixels(list(range(lanes))), count)
        over = build.bitcast(
            build.select(wanted, build.load(source, align=4), pixels(None)), narrow
        )
        under = build.bitcast(build.load(target, align=4), narrow)
        # Odd and even bytes are multiplied apart, where they lie, so that none has to be moved.
        spread = picks([4 * lanes if i % 2 else i | 3 for i in range(4 * lanes)])
        alpha = build.bitcast(build.shuffle_vector(over, narrow(None), spread), wide)
        one, eight, low, high = (wide([each] * 2 * lanes) for each in (1, 8, 255, -256))
        pairs = build.bitcast(under, wide)
        even = build.mul(build.add(build.and_(pairs, low), one), alpha)
        odd = build.mul(build.add(build.lshr(pairs, eight), one), alpha)
        lost = build.or_(build.lshr(even, eight), build.and_(odd, high))
        kept = build.sub(under, build.bitcast(lost, narrow))
        add = numba.core.cgutils.get_or_insert_function(
            build.module, ir.FunctionType(narrow, [narrow, narrow]), f"llvm.uadd.sat.v{4 * lanes}i8"
        )
        build.store(build.bitcast(build.call(add, [over, kept]), pixels), target, align=4)
        return context.get_dummy_value()

    def blend(context: Any, target: Any, source: Any, count: Any) -> Any:
        return numba.void(INT, INT, INT), generate

    return intrinsic(blend)


_blend_many, _blend_one = _blender(LANES), _blender(1)


@kernel(INT, INT, INT, array(QUAD), array(SLOT), array("i4", 2))
def blit(
    framebuffer: int, pitch: int, width: int, quads: Array, slots: Array, boxes: Array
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
            image = slots[np.uintp(quad.slot)]
            stride = 4 * np.int64(image.width)
            source = np.int64(image.address) + (quad.v + top - quad.top) * stride
            source += 4 * (quad.u + left - quad.left)
            target = framebuffer + top * pitch + 4 * left
            count = right - left
            # Spare lanes write back what they read, which is safe only within this row.
            whole = count if left + count + LANES - 1 <= width else count - count % LANES
            if whole == count and count <= LANES:
                for row in range(bottom - top):
                    _blend_many(target + row * pitch, source + row * stride, count)
                continue
            for _ in range(bottom - top):
                for x in range(0, whole, LANES):
                    _blend_many(target + 4 * x, source + 4 * x, whole - x)
                for x in range(whole, count):
                    _blend_one(target + 4 * x, source + 4 * x, 1)
                source += stride
                target += pitch
