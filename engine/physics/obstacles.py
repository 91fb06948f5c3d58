"""What is solid and immovable, and which bodies could sink deep into it in one substep."""

from collections.abc import Sequence

import numpy as np
import pymunk
from numpy.typing import NDArray

from tickwork.ecs.arrays import Floats
from tickwork.physics.batch import ANGLE, SPIN, VX, VY, X, Y
from tickwork.physics.grid import near
from tickwork.physics.pieces import Pieces
from tickwork.physics.plan import Plan, turned

CORE = 0.5
"""The share of a body's inner radius that is kept out of what is immovable."""
_CREEP = 0.05
"""The share of that, in a substep, at which pressing outruns the solver's pushing back."""


class Obstacles:
    """Boxes round the static shapes, so that a fast body far from any costs no Python."""

    def __init__(self) -> None:
        self._boxes: dict[pymunk.Shape, pymunk.BB] = {}
        self._array: Floats | None = None

    def __len__(self) -> int:
        return len(self._boxes)

    def note(self, shapes: Sequence[pymunk.Shape], *, present: bool) -> None:
        """Take in static shapes that have come or are going."""
        for shape in shapes:
            if present:
                self._boxes[shape] = shape.bb
            else:
                del self._boxes[shape]
        self._array = None

    def threatened(
        self, plan: Plan, motion: Floats, written: NDArray[np.intp], dt: float, usual: float
    ) -> tuple[NDArray[np.intp], float]:
        """The slots of the bodies to sweep, and the speed of the fastest immovable body.

        `motion` has a row for each rig. `written` are the slots whose velocity the game has just
        set, which no contact has had a say in. `usual` is `dt` at a time scale of 1.
        """
        speed = np.hypot(motion[:, VX], motion[:, VY])
        lifts = plan.lifts
        fastest = float(speed[lifts].max()) if len(lifts) else 0
        # A body that is pressed sinks a little further at each substep, however short they are.
        pressed = plan.light.copy()
        pressed[written] = True
        travel = (speed + fastest) * np.where(pressed, usual / _CREEP, dt)
        slots = (travel > plan.cores * CORE).nonzero()[0]
        if not len(slots):
            return slots, fastest
        own = motion[slots]
        if plan.lopsided:
            own[:, X : Y + 1] += turned(plan.core_offsets[slots], own[:, ANGLE])
        paths = _swept(own, plan.cores[slots, None] * CORE, dt)
        if self._array is None:
            corners = np.array(list(self._boxes.values())).reshape(-1, 2, 2)
            self._array = np.hstack([corners.mean(axis=1), np.diff(corners, axis=1)[:, 0] / 2])
        boxes = self._array
        if len(lifts):
            moving = motion[lifts]
            cos, sin = np.abs([np.cos(moving[:, ANGLE]), np.sin(moving[:, ANGLE])])[:, :, None]
            halves = plan.lift_halves * cos + plan.lift_halves[:, ::-1] * sin
            halves += np.abs(moving[:, SPIN, None]) * dt * halves[:, ::-1]
            boxes = np.concatenate([boxes, _swept(moving, halves, dt)])
        return slots[np.unique(near(_as_pieces(paths), _as_pieces(boxes))[0])], fastest


def _swept(motion: Floats, halves: Floats, dt: float) -> Floats:
    """The centre and half sizes of the box that each of some boxes covers as it moves."""
    half_way = motion[:, VX : VY + 1] * (dt / 2)
    return np.concatenate([motion[:, X : Y + 1] + half_way, halves + np.abs(half_way)], axis=1)


def _as_pieces(boxes: Floats) -> Pieces:
    x, y, half_w, half_h = boxes.T
    unused = np.zeros(0, np.intp)
    return Pieces(unused, x, y, half_w, half_h, x[:0], half_w, half_h, unused, x[:0])
