"""The compiled blitter."""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

from tickwork.components.sprite import ADD, MULTIPLY, NORMAL
from tickwork.kernels.jit import INT, Array, array, inlined, kernel
from tickwork.kernels.layout import LANES, QUAD, SLOT


def _blender(lanes: int, mode: int) -> Any:
    """`blend(target, source, count)` on up to `lanes` pixels at two addresses, as vector code.

    LLVM will not vectorise so short a loop well by itself, and it lowers these vectors to whatever
    the processor has. The sums are SDL's, so both blitters agree.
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
        add = numba.core.cgutils.get_or_insert_function(
            build.module, ir.FunctionType(narrow, [narrow, narrow]), f"llvm.uadd.sat.v{4 * lanes}i8"
        )
        # Odd and even bytes are multiplied apart, where they lie, so that none has to be moved.
        one, eight, low, high = (wide([each] * 2 * lanes) for each in (1, 8, 255, -256))

        def apart(values: Any) -> tuple[Any, Any]:
            pairs = build.bitcast(values, wide)
            return build.and_(pairs, low), build.lshr(pairs, eight)

        def together(even: Any, odd: Any) -> Any:
            return build.bitcast(build.or_(build.lshr(even, eight), build.and_(odd, high)), narrow)

        if mode == NORMAL:
            spread = picks([4 * lanes if i % 2 else i | 3 for i in range(4 * lanes)])
            alpha = build.bitcast(build.shuffle_vector(over, narrow(None), spread), wide)
            lost = together(*(build.mul(build.add(half, one), alpha) for half in apart(under)))
            result = build.call(add, [over, build.sub(under, lost)])
        elif mode == ADD:
            result = build.call(add, [over, under])
        else:
            alpha = build.shuffle_vector(over, over, picks([i | 3 for i in range(4 * lanes)]))
            factors = apart(build.call(add, [over, build.not_(alpha)]))
            products = map(build.mul, apart(under), factors)
            result = together(*(build.add(each, low) for each in products))
        build.store(build.bitcast(result, pixels), target, align=4)
        return context.get_dummy_value()

    def blend(context: Any, target: Any, source: Any, count: Any) -> Any:
        return numba.void(INT, INT, INT), generate

    return intrinsic(blend)


_cover_many, _cover_one = _blender(LANES, NORMAL), _blender(1, NORMAL)
_add_many, _add_one = _blender(LANES, ADD), _blender(1, ADD)
_multiply_many, _multiply_one = _blender(LANES, MULTIPLY), _blender(1, MULTIPLY)


@inlined
def _blend_row(target: int, source: int, count: int, room: int, mode: int) -> None:
    """Blend some pixels, where the framebuffer's row has `room` for that many or more."""
    # Spare lanes write back what they read, which is safe only within this row.
    whole = count if count + LANES - 1 <= room else count - count % LANES
    for x in range(0, whole, LANES):
        if mode == NORMAL:
            _cover_many(target + 4 * x, source + 4 * x, whole - x)
        elif mode == ADD:
            _add_many(target + 4 * x, source + 4 * x, whole - x)
        else:
            _multiply_many(target + 4 * x, source + 4 * x, whole - x)
    for x in range(whole, count):
        if mode == NORMAL:
            _cover_one(target + 4 * x, source + 4 * x, 1)
        elif mode == ADD:
            _add_one(target + 4 * x, source + 4 * x, 1)
        else:
            _multiply_one(target + 4 * x, source + 4 * x, 1)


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
            count, room, mode = right - left, width - left, image.blend
            if count <= LANES <= room and mode == NORMAL:
                for row in range(bottom - top):
                    _cover_many(target + row * pitch, source + row * stride, count)
                continue
            for row in range(bottom - top):
                _blend_row(target + row * pitch, source + row * stride, count, room, mode)
