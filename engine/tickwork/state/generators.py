"""The state of Python's and NumPy's global random generators, for recordings."""

import random
import struct
from typing import Any, NamedTuple

import numpy as np

from tickwork.state.schema import SaveError, encode, unpack

_WORDS = struct.Struct("<625I")
"""A Mersenne Twister's 624 words, and its place among them."""
_Stream = tuple[bytes, float | None]
"""Those, and the spare number from a pair of Gaussians."""


class Generators(NamedTuple):
    """Where Python's `random` and `numpy.random` stand."""

    python: _Stream
    numpy: _Stream

    @staticmethod
    def now() -> "Generators":
        """Read them."""
        _, words, gauss = random.getstate()
        state: Any = np.random.get_state(legacy=False)
        if (kind := state["bit_generator"]) != "MT19937":
            raise SaveError(f"a recording cannot follow numpy.random once it is set to {kind}")
        key, place = state["state"]["key"], state["state"]["pos"]
        packed = key.astype("<u4").tobytes() + place.to_bytes(4, "little")
        spare = state["gauss"] if state["has_gauss"] else None
        return Generators((_WORDS.pack(*words), gauss), (packed, spare))

    def restore(self) -> None:
        """Set them."""
        random.setstate((3, _WORDS.unpack(self.python[0]), self.python[1]))
        (*key, place), spare = _WORDS.unpack(self.numpy[0]), self.numpy[1]
        state: Any = "MT19937", key, place, spare is not None, spare or 0.0
        np.random.set_state(state)

    def encoded(self) -> bytes:
        """As a recording holds them."""
        return encode(self)

    @staticmethod
    def decode(data: bytes) -> "Generators":
        """What `encoded` was given."""
        found: Generators = unpack(data, Generators)
        if any(len(words) != _WORDS.size or _WORDS.unpack(words)[-1] > 624 for words, _ in found):
            raise SaveError("these are not the states of random number generators")
        return found
