"""`Random`: the game's random numbers."""

import random
import secrets
from functools import cached_property

import numpy as np

from tickwork.ecs import checks


class Random(random.Random):
    """Python's `random.Random`, seeded by `Game(seed=...)`, with `.numpy` for arrays."""

    def __init__(self, seed: int | None = 0) -> None:
        if seed is None:
            seed = secrets.randbits(63)
        self._seed = checks.whole("the seed", seed, high=2**64 - 1) % 2**64
        super().__init__(self._seed)

    @cached_property
    def numpy(self) -> "np.random.Generator":
        """A NumPy generator with a stream of its own."""
        return np.random.Generator(np.random.PCG64(self._seed))
