"""Bilinear sampling and tinting of `LANES` pixels at once, as vector code.

LLVM will not vectorise a loop that reads from places it cannot tell apart from where it writes.
"""

from functools import reduce
from typing import Any

import numba
from llvmlite import ir
from numba.extending import intrinsic

from tickwork.kernels.jit import FLOAT, INT
from tickwork.kernels.layout import LANES

_SHORT, _WORD, _LONG, _SINGLE = ir.IntType(16), ir.IntType(32), ir.IntType(64), ir.FloatType()
_WORDS, _LONGS, _SINGLES = (ir.VectorType(each, LANES) for each in (_WORD, _LONG, _SINGLE))
_SHORTS = ir.VectorType(_SHORT, 2 * LANES)


class _Lanes:
    """Writes the instructions. A colour is two vectors of shorts: blue and red, green and alpha."""

    def __init__(self, build: Any) -> None:
        self.build = build

    def spread(self, value: Any) -> Any:
        """A number in every lane, in 32 bits."""
        build, real = self.build, isinstance(value.type, ir.DoubleType)
        value = build.fptrunc(value, _SINGLE) if real else build.trunc(value, _WORD)
        first = build.insert_element((_SINGLES if real else _WORDS)(None), value, _WORD(0))
        return build.shuffle_vector(first, first, _WORDS(None))

    def clamp(self, values: Any, high: Any) -> Any:
        """From 0 to `high`, even if they are not numbers."""
        build, low = self.build, _SINGLES(None)
        values = build.select(build.fcmp_ordered(">", values, low), values, low)
        return build.select(build.fcmp_ordered("<", values, high), values, high)

    def weight(self, share: Any) -> Any:
        """From 0 to 256, for each half of a pixel."""
        build = self.build
        scaled = build.fadd(build.fmul(share, _SINGLES([256.0] * LANES)), _SINGLES([0.5] * LANES))
        whole = build.fptosi(scaled, _WORDS)
        return build.bitcast(build.or_(whole, build.shl(whole, _WORDS([16] * LANES))), _SHORTS)

    def apart(self, pixels: Any) -> list[Any]:
        pairs = self.build.bitcast(pixels, _SHORTS)
        return [self.build.and_(pairs, _shorts(255)), self.build.lshr(pairs, _shorts(8))]

    def store(self, colour: list[Any], address: Any) -> None:
        build = self.build
        pixels = build.or_(colour[0], build.shl(colour[1], _shorts(8)))
        build.store(pixels, build.inttoptr(address, _SHORTS.as_pointer()), align=4)

    def weighted(self, *terms: tuple[Any, Any]) -> Any:
        """The sum of some values by their weights, rounded."""
        build = self.build
        total = reduce(build.add, (build.mul(*term) for term in terms), _shorts(128))
        return build.lshr(total, _shorts(8))

    def mix(self, first: list[Any], second: list[Any], share: Any) -> list[Any]:
        weight = self.weight(share)
        rest = self.build.sub(_shorts(256), weight)
        return [self.weighted((a, rest), (b, weight)) for a, b in zip(first, second, strict=True)]

    def pairs(self, address: Any, offsets: Any) -> tuple[list[Any], list[Any]]:
        """The pixel at each offset, and the one after it."""
        build, both = self.build, _LONGS(None)
        start = build.inttoptr(address, _WORD.as_pointer())
        for lane in map(_WORD, range(LANES)):
            at = build.gep(start, [build.zext(build.extract_element(offsets, lane), _LONG)])
            pair = build.load(build.bitcast(at, _LONG.as_pointer()), align=4)
            both = build.insert_element(both, pair, lane)
        after = build.lshr(both, _LONGS([32] * LANES))
        return self.apart(build.trunc(both, _WORDS)), self.apart(build.trunc(after, _WORDS))


def _shorts(value: int) -> Any:
    return _SHORTS([value] * 2 * LANES)


def _sample(context: Any, build: Any, signature: Any, arguments: Any) -> Any:
    lanes, (target, source, x, *axes) = _Lanes(build), arguments
    xs = build.sitofp(build.add(lanes.spread(x), _WORDS(list(range(LANES)))), _SINGLES)
    one, half = _SINGLES([1.0] * LANES), _SINGLES([0.5] * LANES)
    texels, shares, cover = [], [], one
    for axis in axes:
        start, step, reach, density, last = (
            lanes.spread(build.extract_value(axis, i)) for i in range(5)
        )
        along = build.fadd(start, build.fmul(step, xs))
        inside = build.fsub(
            reach,
            build.select(build.fcmp_ordered("<", along, _SINGLES(None)), build.fneg(along), along),
        )
        cover = build.fmul(cover, lanes.clamp(inside, one))
        place = lanes.clamp(build.fadd(build.fmul(along, density), build.fmul(last, half)), last)
        texels.append(build.fptosi(place, _WORDS))
        shares.append(build.fsub(place, build.sitofp(texels[-1], _SINGLES)))
    columns = build.add(build.fptosi(build.extract_value(axes[0], 4), _LONG), _LONG(1))
    offsets = build.add(texels[0], build.mul(texels[1], lanes.spread(columns)))
    # Past the last row and column it reads the image's spare memory, and gives that no weight.
    below = build.add(source, build.shl(columns, _LONG(2)))
    upper, lower = (lanes.mix(*lanes.pairs(row, offsets), shares[0]) for row in (source, below))
    weight = lanes.weight(cover)
    lanes.store([lanes.weighted((h, weight)) for h in lanes.mix(upper, lower, shares[1])], target)
    return context.get_dummy_value()


def _typed_sample(context: Any, target: Any, source: Any, x: Any, across: Any, down: Any) -> Any:
    """Write the pixels from `x` on, with smooth edges.

    Each axis of the source is five numbers: how far along it from the centre the pixel at x = 0 is,
    the step to the next, where the edge has faded out, texels to a pixel, and the last texel.
    """
    axis = numba.types.UniTuple(FLOAT, 5)
    return numba.void(INT, INT, INT, axis, axis), _sample


def _tint(context: Any, build: Any, signature: Any, arguments: Any) -> Any:
    lanes, (address, colour, alpha, filled) = _Lanes(build), arguments
    pixels = build.load(build.inttoptr(address, _WORDS.as_pointer()), align=4)
    white = build.mul(build.lshr(pixels, _WORDS([24] * LANES)), _WORDS([0x01010101] * LANES))
    halves = lanes.apart(build.select(filled, white, pixels))
    alpha = build.bitcast(lanes.spread(alpha), _SHORTS)
    for i, weights in enumerate(lanes.apart(lanes.spread(colour))):
        tinted = build.lshr(build.add(build.mul(halves[i], weights), _shorts(255)), _shorts(8))
        halves[i] = build.lshr(build.add(build.mul(tinted, alpha), alpha), _shorts(8))
    lanes.store(halves, address)
    return context.get_dummy_value()


def _typed_tint(context: Any, address: Any, colour: Any, alpha: Any, filled: Any) -> Any:
    """Multiply by an ARGB, then by alpha in two shorts, as pygame rounds. `filled` whitens."""
    return numba.void(INT, INT, INT, numba.boolean), _tint


sample: Any = intrinsic(_typed_sample)
tint: Any = intrinsic(_typed_tint)
