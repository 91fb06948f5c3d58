"""`Random`: the game's random numbers."""

import random
import secrets
from functools import cached_property
from typing import Any

import numpy as np

from tickwork.ecs import checks


class Random(random.Random):
    """Python's `random.Random`, seeded by `Game(seed=...)`, with `.numpy` for arrays."""

    def __init__(self, seed: int | None = 0) -> None:
        super().__init__(seed)

    def seed(self, a: Any = None, version: int = 2) -> None:
        """Start both streams again from a whole number; None draws a fresh one."""
        a = secrets.randbits(63) if a is None else a
        self._seed = checks.whole("the seed", a, high=2**64 - 1) % 2**64
        super().seed(self._seed, version)
        vars(self).pop("numpy", None)

    @cached_property
    def numpy(self) -> "np.random.Generator":
        """A NumPy generator with a stream of its own."""
        return np.random.Generator(np.random.PCG64(self._seed))
