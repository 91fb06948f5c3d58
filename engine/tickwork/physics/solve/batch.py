"""pymunk's experimental interface to all the bodies, or all the touches, at once."""

from functools import partial
from typing import Any

import numpy as np
import pymunk
from numpy.typing import NDArray
from pymunk import batch
from pymunk._chipmunk_cffi import ffi, lib

from tickwork.core.arrays import Floats

Handles = NDArray[np.int64]

_B, _A = batch.BodyFields, batch.ArbiterFields
_MOTION = _B.ANGLE | _B.POSITION | _B.VELOCITY | _B.ANGULAR_VELOCITY
_BODIES = _MOTION | _B.BODY_ID
_SPEEDS = _B.VELOCITY | _B.ANGULAR_VELOCITY
_LOADS = _B.FORCE | _B.TORQUE
_ARBITERS = (
    _A.BODY_A_ID
    | _A.BODY_B_ID
    | _A.TOTAL_IMPULSE
    | _A.NORMAL
    | _A.CONTACT_COUNT
    | _A.POINT_A_1
    | _A.POINT_A_2
)
_DEPTHS = _A.BODY_A_ID | _A.BODY_B_ID | _A.DISTANCE_1 | _A.DISTANCE_2

_WORD = np.intp().itemsize

ANGLE, X, Y, VX, VY, SPIN = range(6)
"""The columns of a body's motion, in radians and about its centre of mass."""


_FEW = 32
"""Up to this many numbers, Python finds the least sooner than NumPy does."""


class _Reader:
    """One request to pymunk, which is made once, with the arrays that it fills."""

    def __init__(self, space: pymunk.Space, fields: int, each: str, getter: str) -> None:
        self._buffer = batch.Buffer()
        self.floats, self.integers = self._buffer._float_arr, self._buffer._int_arr
        request = ffi.new("pmBatchedData *")
        request.fields, request.floatArray, request.intArray = fields, self.floats, self.integers
        self._request = partial(
            getattr(lib, each), space._space, ffi.addressof(lib, getter), request
        )

    def read(self) -> int:
        """Fill the arrays, and say how many integers there are."""
        self.floats.num = self.integers.num = 0
        self._request()
        count: int = self.integers.num
        return count

    def copies(self) -> tuple[bytes, bytes]:
        """The integers and the floats."""
        integers, floats = self.integers, self.floats
        return (
            ffi.buffer(integers.arr, _WORD * integers.num)[:],
            ffi.buffer(floats.arr, 8 * floats.num)[:],
        )


class Batch:
    """Reads and writes a space's bodies all at once.

    They come awake ones first, then static ones, then sleepers.
    """

    def __init__(self, space: pymunk.Space) -> None:
        self._space, self._write = space, batch.Buffer()
        bodies = "cpSpaceEachBody", "pmSpaceBodyGetIteratorFuncBatched"
        arbiters = "cpSpaceEachCachedArbiter", "pmSpaceArbiterIteratorFuncBatched"
        self._bodies = _Reader(space, _BODIES.value, *bodies)
        self._arbiters = _Reader(space, _ARBITERS.value, *arbiters)
        self._depths = _Reader(space, _DEPTHS.value, *arbiters)
        self._views: tuple[Handles, Floats] = np.zeros(0, np.intp), np.zeros((0, 6))
        self.handle_bytes: Any = b""
        self.motion_bytes: Any = b""
        """The memory of the two arrays that `bodies` last gave."""

    def bodies(self) -> tuple[Handles, Floats]:
        """Each body's handle and motion. The arrays last until the next call."""
        if (count := self._bodies.read()) != len(self._views[0]):  # only then can they move
            self.handle_bytes = ffi.buffer(self._bodies.integers.arr, _WORD * count)
            self.motion_bytes = ffi.buffer(self._bodies.floats.arr, 48 * count)
            motion = np.frombuffer(self.motion_bytes).reshape(-1, 6)
            self._views = np.frombuffer(self.handle_bytes, np.intp), motion
        return self._views

    def set_bodies(self, motion: Floats) -> None:
        """Write motion back in the order that `bodies` just gave.

        No body may be asleep: waking one midway makes pymunk skip others.
        """
        # pymunk checks neither the order nor the length.
        assert motion.shape == (len(self._views[0]), 6)
        self._write.set_float_buf(np.ascontiguousarray(motion).reshape(-1))
        batch.set_space_bodies(self._space, _MOTION, self._write)

    def set_velocities(self, motion: Floats) -> None:
        """As `set_bodies`, where no place or angle has changed."""
        assert motion.shape == (len(self._views[0]), 6)
        self._write.set_float_buf(motion[:, VX:].ravel())
        batch.set_space_bodies(self._space, _SPEEDS, self._write)

    def set_forces(self, loads: Floats) -> None:
        """Write each body's force and torque, on the same terms as `set_bodies`."""
        assert loads.shape == (len(self._views[0]), 3)
        self._write.set_float_buf(loads.reshape(-1))
        batch.set_space_bodies(self._space, _LOADS, self._write)

    def depths(self, least: float) -> tuple[Handles, Floats] | None:
        """Each touch's two bodies and its pixels of overlap, if any has more than `least`."""
        if not (count := self._depths.read()):
            return None
        if count <= _FEW and -min(ffi.unpack(self._depths.floats.arr, count)) <= least:
            return None
        integers, floats = self._depths.copies()
        distances = np.frombuffer(floats)
        if -distances.min() <= least:
            return None
        handles = np.frombuffer(integers, np.intp).reshape(-1, 2)
        return handles, -np.minimum(distances[::2], distances[1::2])

    def arbiters(self) -> tuple[bytes, bytes] | None:
        """For touching shapes: (a, b, points), and (impulse, normal, first and second point)."""
        return self._arbiters.copies() if self._arbiters.read() else None
