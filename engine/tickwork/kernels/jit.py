"""The decorator that compiles a loop."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])


def array(dtype: Any, dimensions: int = 1) -> Any:
    """The Numba type of a contiguous array."""
    return numba.types.Array(numba.from_dtype(np.dtype(dtype)), dimensions, "C")


INT, FLOAT, BOOL = numba.int64, numba.float64, numba.boolean
INTS, LONGS, FLOATS, ROWS = array("i4"), array("i8"), array("f8"), array(np.intp)


def kernel(*arguments: Any) -> Callable[[Function], Function]:
    """Compile now, for exactly these argument types, so that no later call can start a compile."""

    def build(function: Function) -> Function:
        options = {"nogil": True, "error_model": "numpy"}
        try:
            compiled: Function = numba.njit(arguments, cache=True, **options)(function)
        except RuntimeError:  # nowhere to write the cache
            compiled = numba.njit(arguments, **options)(function)
        return compiled

    return build
