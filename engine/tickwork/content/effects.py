"""A game's custom effects, as `Assets.add_effect` stores them."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

EffectFunction = Callable[[NDArray[np.uint8], float, float], NDArray[Any]]
"""Takes RGBA pixels of shape (height, width, 4), the amount and the phase; returns pixels."""


class OwnEffect(NamedTuple):
    """The arguments of `Assets.add_effect`."""

    function: EffectFunction
    margin: int
    period: float | None
