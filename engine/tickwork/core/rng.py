"""`Random`: the game's random numbers."""

import random
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from tickwork.core import checks
from tickwork.core.errors import BadValue

fresh_seed = ContextVar[int | None]("fresh_seed", default=None)
"""Stands in for the system's, where a game with no seed must be built the same way twice."""


class Random(random.Random):
    """Python's `random.Random`, seeded by `Game(seed=...)`, with `.numpy` for arrays."""

    def __init__(self, seed: int | None = 0) -> None:
        super().__init__(seed)

    def seed(self, a: Any = None, version: int = 2) -> None:
        """Start both streams again from a whole number; None draws a fresh one."""
        a = fresh_seed.get() if a is None else a
        a = random.SystemRandom().getrandbits(63) if a is None else a
        self._seed = checks.whole("the seed", a, high=2**64 - 1) % 2**64
        super().seed(self._seed, version)
        if "numpy" in vars(self):  # in place, since a game may have kept the generator
            self.numpy.bit_generator.state = np.random.PCG64(self._seed).state

    @cached_property
    def numpy(self) -> "np.random.Generator":
        """A NumPy generator with a stream of its own."""
        return np.random.Generator(np.random.PCG64(self._seed))


@contextmanager
def seeded_by_tick(source: Random, tick: int) -> Iterator[None]:
    """Give numbers that depend only on the tick, and then go on as if none had been taken."""
    bits = source.numpy.bit_generator
    seed, state, pcg = source._seed, source.getstate(), bits.state
    random.Random.seed(source, tick)
    stream = {"state": source.getrandbits(128), "inc": 1}
    bits.state = {**pcg, "state": stream, "has_uint32": 0}
    try:
        yield
    finally:
        source._seed, bits.state = seed, pcg
        source.setstate(state)


_WORDS = struct.Struct("<625I")


@dataclass(frozen=True)
class SavedRandom:
    """Both streams as plain data."""

    words: bytes
    gauss: float | None
    pcg: bytes
    """PCG64's state and increment, then its spare 32 bits and whether it has them."""

    def __post_init__(self) -> None:
        if (
            len(self.words) != _WORDS.size
            or len(self.pcg) != 37
            or _WORDS.unpack(self.words)[-1] > 624
        ):
            raise BadValue("these are not the states of random number generators")

    @staticmethod
    def of(source: Random) -> "SavedRandom":
        """The streams' state."""
        _, words, gauss = source.getstate()
        pcg = source.numpy.bit_generator.state
        numbers = *pcg["state"].values(), pcg["uinteger"], pcg["has_uint32"]
        packed = b"".join(
            n.to_bytes(size, "little") for n, size in zip(numbers, (16, 16, 4, 1), strict=True)
        )
        return SavedRandom(_WORDS.pack(*words), gauss, packed)

    def restore(self, source: Random) -> None:
        """Set the streams to this state."""
        source.setstate((3, _WORDS.unpack(self.words), self.gauss))
        state, step, spare, has = (
            int.from_bytes(self.pcg[a:b], "little") for a, b in pairwise((0, 16, 32, 36, 37))
        )
        source.numpy.bit_generator.state = {
            "bit_generator": "PCG64",
            "state": {"state": state, "inc": step},
            "has_uint32": has,
            "uinteger": spare,
        }
