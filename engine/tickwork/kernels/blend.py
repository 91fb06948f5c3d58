"""Blending a row of premultiplied pixels into another, in each blend mode."""

from typing import Any

import numba
from llvmlite import ir
from numba.extending import intrinsic

from tickwork.components.sprite import ADD, MULTIPLY, NORMAL
from tickwork.kernels.jit import INT, inlined
from tickwork.kernels.layout import LANES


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


def _copy(context: Any, target: Any, source: Any) -> Any:
    """Copy `LANES` pixels."""

    def generate(context: Any, build: Any, signature: Any, arguments: Any) -> Any:
        pixels = ir.VectorType(ir.IntType(32), LANES).as_pointer()
        target, source = (build.inttoptr(each, pixels) for each in arguments)
        build.store(build.load(source, align=4), target, align=4)
        return context.get_dummy_value()

    return numba.void(INT, INT), generate


copy_many: Any = intrinsic(_copy)
cover_many, _cover_one = _blender(LANES, NORMAL), _blender(1, NORMAL)
_add_many, _add_one = _blender(LANES, ADD), _blender(1, ADD)
_multiply_many, _multiply_one = _blender(LANES, MULTIPLY), _blender(1, MULTIPLY)


@inlined
def blend_row(target: int, source: int, count: int, room: int, mode: int) -> None:
    """Blend some pixels, where the framebuffer's row has `room` for that many or more."""
    # Spare lanes write back what they read, which is safe only within this row.
    whole = count if count + LANES - 1 <= room else count - count % LANES
    for x in range(0, whole, LANES):
        if mode == NORMAL:
            cover_many(target + 4 * x, source + 4 * x, whole - x)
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
