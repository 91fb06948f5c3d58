"""A Sprite record as 64-bit words, which a loop tests in fewer steps than it can the fields."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

from tickwork.components.sprite import Sprite
from tickwork.kernels.jit import BOOL, Array, inlined

_OFFSETS = {name: field[1] for name, field in (Sprite._dtype.fields or {}).items()}
SPRITE_WORDS = np.uintp(Sprite._dtype.itemsize // 8)
_ANCHOR, STRETCH = (np.uintp(_OFFSETS[name] // 8) for name in ("anchor", "stretch"))
_HALF = np.float64(0.5).view(np.int64).item()
UNSTRETCHED = np.ones(2, np.float32).view(np.int64).item()
"""Both factors are one word."""


@inlined
def off_centre(words: Array, at: np.uintp) -> int:
    """0 if the record that starts at a word has its anchor in the middle."""
    return int(words[at + _ANCHOR] ^ _HALF | words[at + _ANCHOR + np.uintp(1)] ^ _HALF)


def _same(context: Any, these: Any, this: Any, those: Any, that: Any) -> Any:
    """Whether `these[this]` and `those[that]` have the same bytes, in one vector comparison."""

    def generate(context: Any, build: Any, signature: Any, arguments: Any) -> Any:
        vector = ir.VectorType(ir.IntType(64), int(SPRITE_WORDS))

        def load(kind: Any, records: Any, row: Any) -> Any:
            data = context.make_array(kind)(context, build, records).data
            return build.load(build.bitcast(build.gep(data, [row]), vector.as_pointer()), align=8)

        unlike = build.icmp_signed("!=", load(these, *arguments[:2]), load(those, *arguments[2:]))
        bits = ir.IntType(vector.count)
        return build.icmp_signed("==", build.bitcast(unlike, bits), bits(0))

    return BOOL(these, this, those, that), generate


same_sprite: Any = intrinsic(_same)
