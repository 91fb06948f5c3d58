"""The decorator that compiles a loop."""

import functools
import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic
from numpy.typing import NDArray

from tickwork.kernels.cache import LoopCache

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])


def array(dtype: Any, dimensions: int = 1) -> Any:
    """The Numba type of a contiguous array."""
    return numba.types.Array(numba.from_dtype(np.dtype(dtype)), dimensions, "C")


INT, FLOAT, BOOL = numba.int64, numba.float64, numba.boolean
INTS, LONGS, FLOATS, ROWS = array("i4"), array("i8"), array("f8"), array(np.intp)


def inlined(function: Function) -> Function:
    """A part of a loop, which is compiled within each loop that calls it."""
    part: Function = numba.njit(error_model="numpy", forceinline=True)(function)
    return part


def kernel(*arguments: Any) -> Callable[[Function], Function]:
    """Compile now, for exactly these argument types, so that no later call can start a compile."""

    def build(function: Function) -> Function:
        loop = numba.njit(nogil=True, error_model="numpy")(function)
        if not numba.config.DISABLE_JIT:
            loop._cache = LoopCache(function)
            loop.compile(arguments)
            loop.disable_compile()
            if loop.stats.cache_misses:
                _explain_the_wait()
        return cast(Function, loop)

    return build


@functools.cache
def _explain_the_wait() -> None:
    if sys.stderr and sys.stderr.isatty():
        print("Tickwork is compiling its loops. This takes up to a minute, once.", file=sys.stderr)


def _prefetch(context: Any, records: Any, row: Any) -> Any:
    """Ask for the memory some way past a row, which need not exist.

    A loop with much to do for each row is too slow for the processor to read ahead by itself.
    """

    def generate(context: Any, build: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(records)(context, build, arguments[0]).data
        ahead = build.gep(data, [build.add(arguments[1], arguments[1].type(_AHEAD))])
        word, pointer = ir.IntType(32), ir.IntType(8).as_pointer()
        kind = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
        call = numba.core.cgutils.get_or_insert_function(build.module, kind, "llvm.prefetch.p0")
        build.call(call, [build.bitcast(ahead, pointer), word(0), word(3), word(1)])
        return context.get_dummy_value()

    return numba.void(records, row), generate


_AHEAD = 64
prefetch: Any = intrinsic(_prefetch)


def _bytes_at(context: Any, address: Any) -> Any:
    """A pointer to the bytes at an address."""
    kind = numba.types.CPointer(numba.uint8)

    def generate(context: Any, build: Any, signature: Any, arguments: Any) -> Any:
        return build.inttoptr(arguments[0], context.get_value_type(kind))

    return kind(INT), generate


bytes_at: Any = intrinsic(_bytes_at)
