"""Operations that let one rule run on plain numbers for one entity, or on arrays for a crowd.

On a few elements NumPy's fixed price is many times the work. A rule that keeps to arithmetic,
comparisons, `&`, `|` and these gives the same bits either way. It must not use `~`, `not`, `if` on
a value, or an in-place operator.
"""

import math
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np


class Operations(NamedTuple):
    """As NumPy's functions of the same names. `no` is `logical_not`."""

    where: Callable[[Any, Any, Any], Any]
    no: Callable[[Any], Any]
    any: Callable[[Any], Any]
    minimum: Callable[[Any, Any], Any]
    clip: Callable[[Any, Any, Any], Any]
    sqrt: Callable[[Any], Any]


ON_NUMBERS = Operations(
    lambda test, yes, otherwise: yes if test else otherwise,
    operator.not_,
    bool,
    min,
    lambda value, low, high: low if value < low else high if value > high else value,
    math.sqrt,
)
ON_ARRAYS = Operations(
    np.where,
    np.logical_not,
    np.count_nonzero,
    np.minimum,
    lambda value, low, high: np.minimum(np.maximum(value, low), high),
    np.sqrt,
)
