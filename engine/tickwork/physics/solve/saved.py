"""A room's physics as plain data."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from tickwork.core.errors import BadValue
from tickwork.physics.solve.touches import TOUCH, Pairs, Touches

EXACT = np.dtype(
    [("entity", "<i8"), ("origin", "<f8", 2), ("seen", "<f8", 6), ("motion", "<f8", 6)]
)
"""pymunk's own numbers for a body, with the columns' values that they stand for."""

_STORED = TOUCH.newbyteorder("<")


@dataclass(frozen=True)
class SavedTouches:
    """The last tick's pairs, as `TOUCH` records."""

    began: bytes = b""
    touching: bytes = b""
    parted: bytes = b""

    def __post_init__(self) -> None:
        self.unpacked()

    @staticmethod
    def of(touches: Touches) -> "SavedTouches":
        """Pack a tick's touches."""
        groups: tuple[Pairs, ...] = touches.began, touches.touching, touches.parted
        return SavedTouches(*(pairs.astype(_STORED, copy=False).tobytes() for pairs in groups))

    def unpacked(self) -> Touches:
        """The touches again."""
        unpack = partial(np.frombuffer, dtype=_STORED)
        return Touches.known(unpack(self.began), unpack(self.touching), unpack(self.parted))


@dataclass(frozen=True)
class SavedBodies:
    """`EXACT` records. Degrees and centres of mass do not convert back to the last bit."""

    records: bytes = b""
    sleepers: bytes = b""
    """The ids of those that are asleep, as little-endian int64."""

    def __post_init__(self) -> None:
        np.frombuffer(self.sleepers, "<i8")
        motion = np.frombuffer(self.records, EXACT)["motion"]
        if not (np.abs(motion) < 1e13).all():
            raise BadValue("a body's motion is not finite")
