"""Trimming away the rows of sprites that opaque pixels in front of them will hide."""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

from tickwork.kernels.jit import INT, Array, array, kernel
from tickwork.kernels.layout import DIRECT, LANES, QUAD, SLOT


def _generate(context: Any, build: Any, signature: Any, arguments: Any) -> Any:
    short = ir.IntType(16)
    shorts = ir.VectorType(short, LANES)
    pointers = [build.inttoptr(each, shorts.as_pointer()) for each in arguments[:4]]
    start, stop, solid_start, solid_stop = (build.load(each, align=2) for each in pointers)

    def spread(value: Any) -> Any:
        first = build.insert_element(shorts(None), build.trunc(value, short), ir.IntType(32)(0))
        return build.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))

    def holds(a: Any, relation: str, b: Any) -> Any:
        return build.icmp_signed(relation, a, b)

    def pick(a: Any, relation: str, b: Any) -> Any:
        return build.select(holds(a, relation, b), a, b)

    count, origin, top, bottom = map(spread, arguments[4:])
    wanted = holds(shorts(list(range(LANES))), "<", count)
    needed = build.select(holds(stop, ">=", bottom), pick(start, "<", bottom), bottom)
    new_start = pick(build.add(solid_start, origin), ">", top)
    new_stop = pick(build.add(solid_stop, origin), "<", bottom)
    covers = build.and_(wanted, holds(new_start, "<", new_stop))
    joins = build.and_(holds(new_start, "<=", stop), holds(new_stop, ">=", start))
    new_start = build.select(joins, pick(new_start, "<", start), new_start)
    new_stop = build.select(joins, pick(new_stop, ">", stop), new_stop)
    build.store(build.select(covers, new_start, start), pointers[0], align=2)
    build.store(build.select(covers, new_stop, stop), pointers[1], align=2)
    most = numba.core.cgutils.get_or_insert_function(
        build.module, ir.FunctionType(short, [shorts]), f"llvm.vector.reduce.smax.v{LANES}i16"
    )
    return build.sext(build.call(most, [build.select(wanted, needed, top)]), ir.IntType(64))


def _typed(
    context: Any,
    starts: Any,
    stops: Any,
    solid_starts: Any,
    solid_stops: Any,
    count: Any,
    origin: Any,
    top: Any,
    bottom: Any,
) -> Any:
    """On up to `LANES` columns: the row from which the covered runs hide a sprite to its bottom.

    Then the sprite's own solid runs, which count from `origin`, join the runs or replace them.
    """
    return INT(*[INT] * 8), _generate


_cover: Any = intrinsic(_typed)


@kernel(array(QUAD), array(SLOT), INT, INT, INT, array(QUAD))
def occlude(quads: Array, slots: Array, width: int, top: int, bottom: int, kept: Array) -> int:
    """Fill the end of `kept` with what may show in a band of the screen; return where that starts.

    It goes from front to back, and knows for each column one run of rows that is covered.
    """
    runs = np.zeros((2, width + LANES), np.int16)
    starts = np.int64(runs.ctypes.data)
    stops = starts + 2 * (width + LANES)
    first = len(kept)
    for i in range(len(quads) - 1, -1, -1):
        quad = quads[np.uintp(i)]
        high, low = max(quad.top, top), min(quad.bottom, bottom)
        if high >= low:
            continue
        if quad.slot >= DIRECT:  # what it hides is not known
            first -= 1
            kept[np.uintp(first)] = quad
            continue
        image = slots[np.uintp(quad.slot)]
        solid = np.int64(image.address) + 4 * np.int64(image.width) * image.height + 2 * quad.u
        count, needed = quad.right - quad.left, high
        for x in range(0, count, LANES):
            at, own = 2 * (quad.left + x), solid + 2 * x
            hidden = _cover(
                starts + at, stops + at, own, own + 2 * image.width,
                min(count - x, LANES), quad.top - quad.v, high, low,
            )  # fmt: skip
            needed = max(needed, hidden)
        kept[np.uintp(first - 1)] = quad
        kept[np.uintp(first - 1)].bottom = needed
        first -= needed > high
    runs[0, 0] = 0  # the loop holds only its address, so this keeps it alive
    return first
