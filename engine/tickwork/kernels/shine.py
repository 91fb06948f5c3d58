"""The compiled light map. Its twin is SDL's multiplying blit."""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

from tickwork.kernels.jit import INT, LONGS, Array, array, bytes_at, inlined, kernel
from tickwork.kernels.layout import LANES

_BAND = 12
"""Rows lit at a time: few enough that their darkness stays in the processor's nearest cache."""


def _multiplier(lanes: int, *, negative: bool) -> Any:
    """`multiply(target, source, skip)` on `lanes` pixels at two addresses, but the first `skip`."""
    pixel = ir.IntType(32)
    pixels, wide = ir.VectorType(pixel, lanes), ir.VectorType(ir.IntType(16), 2 * lanes)

    def generate(context: Any, build: Any, signature: Any, arguments: Any) -> Any:
        target, source = (build.inttoptr(each, pixels.as_pointer()) for each in arguments[:2])
        skip = build.insert_element(pixels(None), build.trunc(arguments[2], pixel), pixel(0))
        skip = build.shuffle_vector(skip, skip, pixels(None))
        wanted = build.icmp_signed(">=", pixels(list(range(lanes))), skip)
        white, factor = pixels([-1] * lanes), build.load(source, align=4)
        factor = build.select(wanted, build.xor(factor, white) if negative else factor, white)
        a, b = build.bitcast(factor, wide), build.bitcast(build.load(target, align=4), wide)
        eight, low, high = (wide([each] * 2 * lanes) for each in (8, 255, -256))
        even = build.add(build.mul(build.and_(a, low), build.and_(b, low)), low)
        odd = build.add(build.mul(build.lshr(a, eight), build.lshr(b, eight)), low)
        product = build.or_(build.lshr(even, eight), build.and_(odd, high))
        build.store(build.bitcast(product, pixels), target, align=4)
        return context.get_dummy_value()

    def multiply(context: Any, target: Any, source: Any, skip: Any) -> Any:
        return numba.void(INT, INT, INT), generate

    return intrinsic(multiply)


def _row(*, negative: bool) -> Any:
    """`row(target, source, count)`, which touches no memory beyond `count` pixels."""
    many, one = _multiplier(LANES, negative=negative), _multiplier(1, negative=negative)

    def row(target: int, source: int, count: int) -> None:
        if count < LANES:
            for x in range(count):
                one(target + 4 * x, source + 4 * x, 0)
            return
        last = count - LANES
        for x in range(0, last, LANES):
            many(target + 4 * x, source + 4 * x, 0)
        many(target + 4 * last, source + 4 * last, -count % LANES)

    return numba.njit(inline="always")(row)


_darken, _light = _row(negative=False), _row(negative=True)


@inlined
def _spread(address: int, greys: Array) -> None:
    mask = bytes_at(address)
    for x in range(len(greys)):
        greys[x] = np.uint32(mask[x]) * np.uint32(0x010101)


@inlined
def _invert(pixels: Array) -> None:
    for x in range(len(pixels)):
        pixels[x] = ~pixels[x]


@kernel(INT, INT, LONGS, INT, LONGS, LONGS, LONGS, array("i8", 2), LONGS)
def shine(
    framebuffer: int,
    pitch: int,
    box: Array,
    darkness: int,
    addresses: Array,
    widths: Array,
    heights: Array,
    corners: Array,
    masks: Array,
) -> None:
    """Light a (left, top, width, height) of the screen, given the negatives of the lights.

    `masks` is empty, or has 0 or an address for each: a byte a pixel, in rows of even length.
    """
    box_left, box_top, width = box[0], box[1], box[2]
    band = np.empty(_BAND * width, np.uint32)
    levels = np.empty(width, np.uint32)
    spare = np.int64(levels.ctypes.data)
    for start in range(box_top, box_top + box[3], _BAND):
        stop, base = min(start + _BAND, box_top + box[3]), np.int64(band.ctypes.data)
        band[:] = darkness
        for i in range(len(addresses)):
            x, y = corners[0, i], corners[1, i]
            left, right = max(x, box_left), min(x + widths[i], box_left + width)
            for row in range(max(y, start), min(y + heights[i], stop)):
                source = addresses[i] + 4 * ((row - y) * widths[i] + left - x)
                if len(masks) and masks[i]:
                    mask = masks[i] + (row - y) * (widths[i] + 1 & ~1) + left - x
                    _spread(mask, levels[: max(right - left, 0)])
                    _light(spare, source, right - left)
                    _invert(levels[: max(right - left, 0)])
                    source = spare
                _darken(base + 4 * ((row - start) * width + left - box_left), source, right - left)
        for row in range(start, stop):
            source = base + 4 * (row - start) * width
            _light(framebuffer + row * pitch + 4 * box_left, source, width)
    band[0] = levels[0] = 0  # Numba frees an array after its last use by name
