"""What pymunk marks as experimental or private, and so is used only here."""

import numpy as np
import pymunk
from numpy.typing import NDArray
from pymunk import batch
from pymunk._chipmunk_cffi import lib

from tickwork.core.arrays import Floats

Handles = NDArray[np.int64]

_B, _A = batch.BodyFields, batch.ArbiterFields
_MOTION = _B.ANGLE | _B.POSITION | _B.VELOCITY | _B.ANGULAR_VELOCITY
_BODIES = _MOTION | _B.BODY_ID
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

ANGLE, X, Y, VX, VY, SPIN = range(6)
"""The columns of a body's motion, in radians and about its centre of mass."""


def set_last_step(space: pymunk.Space, dt: float) -> None:
    """Tell a space that its last step took `dt` seconds, as unpickling one does."""
    lib.cpSpaceSetCurrentTimeStep(space._space, dt)


class Batch:
    """Reads and writes a space's bodies all at once.

    They come awake ones first, then static ones, then sleepers.
    """

    def __init__(self, space: pymunk.Space) -> None:
        self._space = space
        self._read, self._write = batch.Buffer(), batch.Buffer()

    def bodies(self) -> tuple[Handles, Floats]:
        """Each body's handle and motion. The arrays last until the next call."""
        self._read.clear()
        batch.get_space_bodies(self._space, _BODIES, self._read)
        handles = np.frombuffer(self._read.int_buf(), np.intp)
        return handles, np.frombuffer(self._read.float_buf()).reshape(-1, 6)

    def set_bodies(self, motion: Floats) -> None:
        """Write motion back in the order that `bodies` just gave.

        No body may be asleep: waking one midway makes pymunk skip others.
        """
        # pymunk checks neither the order nor the length.
        assert motion.shape == (len(self._read.int_buf()) // np.intp().itemsize, 6)
        self._write.set_float_buf(np.ascontiguousarray(motion).reshape(-1))
        batch.set_space_bodies(self._space, _MOTION, self._write)

    def set_forces(self, loads: Floats) -> None:
        """Write each body's force and torque, on the same terms as `set_bodies`."""
        assert loads.shape == (len(self._read.int_buf()) // np.intp().itemsize, 3)
        self._write.set_float_buf(loads.reshape(-1))
        batch.set_space_bodies(self._space, _LOADS, self._write)

    def depths(self) -> tuple[Handles, Floats]:
        """The two bodies of each touch, and how many pixels they overlap."""
        self._read.clear()
        batch.get_space_arbiters(self._space, _DEPTHS, self._read)
        distances = np.frombuffer(self._read.float_buf()).reshape(-1, 2)
        handles = np.frombuffer(self._read.int_buf()[:], np.intp).reshape(-1, 2)
        return handles, -np.minimum(distances[:, 0], distances[:, 1])

    def arbiters(self) -> tuple[Handles, Floats] | None:
        """(a, b, points) and (impulse, normal, first point, second point) for touching shapes."""
        self._read.clear()
        batch.get_space_arbiters(self._space, _ARBITERS, self._read)
        integers = self._read.int_buf()
        if not len(integers):
            return None
        floats = np.frombuffer(self._read.float_buf()[:])
        return np.frombuffer(integers[:], np.intp).reshape(-1, 3), floats.reshape(-1, 8)
