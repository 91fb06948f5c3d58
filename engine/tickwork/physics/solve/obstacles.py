"""What is solid and immovable, and which bodies could sink deep into it in one substep."""

import math
from collections.abc import Sequence

import numpy as np
import pymunk
from numpy.typing import NDArray

from tickwork.core.arrays import Floats
from tickwork.physics.broad_phase import near
from tickwork.physics.pieces import Pieces
from tickwork.physics.solve.batch import ANGLE, SPIN, VX, VY, Batch, X, Y
from tickwork.physics.solve.plan import Plan
from tickwork.physics.static.seams import Piece

Slots = NDArray[np.intp]
"""Places among a room's rigid bodies."""

CORE = 0.5
"""The share of a body's inner radius that is kept out of what is immovable."""
_CREEP = 0.05
"""The share of that, in a substep, at which pressing outruns the solver's pushing back."""
ALERT = 2
"""Substeps: one for pymunk to find an overlap, and one in which it shoves."""
_DEEP = 1.0
"""Pixels of overlap."""
_FEW = 4
"""Up to this many, looking round each body is quicker than the arrays."""
_NO_PLANES = np.zeros((4, 3))


class Obstacles:
    """Bounds round the static shapes, so that only a body that nears one costs any Python."""

    def __init__(self) -> None:
        self.alert = 0
        """For how many more substeps to look for bodies that are squeezed."""
        self.shoved: set[pymunk.Body] = set()
        """Those deep in an obstacle that has just gone, whose last shove they have yet to take."""
        self.boxes: dict[pymunk.Shape, pymunk.BB] = {}
        self.version = 0
        """Rises when a static shape comes."""
        self._planes: dict[pymunk.Shape, Floats] = {}
        self._shapes: list[pymunk.Shape] = []
        self._array: Floats | None = None

    def note(self, shapes: Sequence[pymunk.Shape], *, present: bool) -> None:
        """Take in static shapes that have come or are going."""
        for shape in shapes:
            if shape.sensor:
                continue
            if present:
                self.boxes[shape] = shape.bb
            else:
                del self.boxes[shape]
                self._planes.pop(shape, None)
        self._array, self._shapes = None, []
        if present:  # it may be on top of a body
            self.alert, self.version = ALERT, self.version + 1

    def part_from(self, obstacle: pymunk.Body) -> None:
        """Call for an immovable body that is about to go, if only to be built somewhere else."""

        def note(arbiter: pymunk.Arbiter) -> None:
            if any(point.distance < -_DEEP for point in arbiter.contact_point_set.points):
                self.shoved.add(arbiter.bodies[1])

        obstacle.each_arbiter(note)

    def threatened(
        self, plan: Plan, motion: Floats, written: bytes, dt: float, usual: float
    ) -> tuple[list[int], float]:
        """The bodies whose cores may meet one, and the greatest speed of any immovable surface.

        `motion` has a row for each body. `written` is empty, or flags those whose velocity the game
        has just set, which no contact has had a say in. `usual` is `dt` at a time scale of 1.
        """
        # One that is steered at a wall sinks a little further at each tick, however short.
        haste, limit = usual / dt / _CREEP, CORE / dt
        if plan.few_swept is None:
            fast, fastest = _fast(plan, motion, written, haste, limit)
        else:
            fast, fastest = _few_fast(plan, plan.few_swept, motion, written, haste, limit)
        if len(fast) <= _FEW:
            return [int(slot) for slot in fast], fastest
        slots = np.asarray(fast)
        own, radii = motion[slots], (plan.cores[slots] * CORE + plan.swings[slots])[:, None]
        i, j = near(_as_pieces(_swept(own, radii, dt)), _as_pieces(self._bounds(plan, motion, dt)))
        if not len(i):
            return [], fastest
        # A slope's box is mostly air, so see whether the path keeps outside one of its faces.
        shapes, which = np.unique(j, return_inverse=True)
        x, y, offset = np.array([*map(self._planes_of, shapes.tolist())])[which].T
        height = x * own[i, X] + y * own[i, Y] - offset
        lowest = height + np.minimum(x * own[i, VX] + y * own[i, VY], 0) * dt
        return slots[np.unique(i[lowest.max(axis=0) <= radii[i, 0]])].tolist(), fastest

    def _bounds(self, plan: Plan, motion: Floats, dt: float) -> Floats:
        """The centre and half sizes of a box round each static shape, and then each lift."""
        if self._array is None:
            corners = np.array(list(self.boxes.values())).reshape(-1, 2, 2)
            self._array = np.hstack([corners.mean(axis=1), np.diff(corners, axis=1)[:, 0] / 2])
            self._shapes = list(self.boxes)
        if not len(plan.lifts):
            return self._array
        moving = motion[plan.lifts]
        angle, halves = moving[:, ANGLE, None], plan.lift_halves
        halves = halves * abs(np.cos(angle)) + halves[:, ::-1] * abs(np.sin(angle))
        halves += (abs(moving[:, SPIN]) * plan.lift_reaches * dt)[:, None]
        return np.concatenate([self._array, _swept(moving, halves, dt)])

    def _planes_of(self, index: int) -> Floats:
        """The normal and distance from the origin of its four longest faces; zeros for none."""
        shape = self._shapes[index] if index < len(self._shapes) else None
        if not isinstance(shape, Piece):
            return _NO_PLANES
        if shape not in self._planes:
            faces = sorted(shape.faces, key=lambda face: -face.length) * 4
            planes = [(*face.normal, face.normal.dot(face.start)) for face in faces[:4]]
            self._planes[shape] = np.array(planes)
        return self._planes[shape]


def _fast(
    plan: Plan, motion: Floats, written: bytes, haste: float, limit: float
) -> tuple[Slots | list[int], float]:
    """The bodies that move over `limit` of their cores a second, and the fastest lift's speed."""
    speed = np.hypot(motion[:, VX], motion[:, VY])
    fastest = 0.0
    if len(lifts := plan.lifts):
        fastest = float((speed[lifts] + abs(motion[lifts, SPIN]) * plan.lift_reaches).max())
        speed += fastest
    if plan.lopsided:
        speed += np.abs(motion[:, SPIN]) * plan.swings
    if 1 in written:
        speed[np.frombuffer(written, np.bool_)] *= haste
    return (speed > plan.cores * limit).nonzero()[0], fastest


def _few_fast(
    plan: Plan,
    swept: list[tuple[int, float, float]],
    motion: Floats,
    written: bytes,
    haste: float,
    limit: float,
) -> tuple[Slots | list[int], float]:
    item, fast, fastest = motion.item, [], 0.0
    for at, slot in enumerate(plan.lifts.tolist()):
        speed = math.hypot(item(slot, VX), item(slot, VY))
        if spin := item(slot, SPIN):
            speed += abs(spin) * plan.lift_reaches.item(at)
        if speed > fastest:
            fastest = speed
    for slot, core, swing in swept:
        speed = math.hypot(item(slot, VX), item(slot, VY)) + fastest
        if swing:
            speed += abs(item(slot, SPIN)) * swing
        if (speed * haste if written and written[slot] else speed) > core * limit:
            fast.append(slot)
    return fast, fastest


def crushed(plan: Plan, batch: Batch) -> list[int]:
    """The bodies that a load has pressed some way into something immovable."""
    if not (found_deep := batch.depths(least := plan.least_core * CORE / 2)):
        return []
    handles, depths = found_deep
    deep = (depths > least).nonzero()[0]
    slots = np.full(2 * len(deep), -1)
    ours, found = plan.find(handles[deep].ravel())
    slots[ours] = np.where(plan.movable[found], found, -1)
    fixed, movable = np.sort(slots.reshape(-1, 2)).T
    sunk = (fixed < 0) & (movable >= 0) & (depths[deep] > plan.cores[movable] * CORE / 2)
    if not np.count_nonzero(sunk):
        return []
    # One that was only spawned there has nothing sunk into it, and is left to ease out.
    laden = {*fixed[fixed >= 0].tolist(), *movable[fixed >= 0].tolist()}
    return sorted(laden.intersection(movable[sunk].tolist()))


def squeezed(plan: Plan, batch: Batch, threatened: list[int]) -> list[int]:
    """The bodies that are deep in something, and touch or are about to meet what is immovable."""
    if not (found_deep := batch.depths(plan.least_inner * CORE / 2)):
        return []
    handles, depths = found_deep
    slots = np.full(handles.size, -1)
    ours, found = plan.find(handles.ravel())
    slots[ours] = np.where(plan.movable[found], found, -1)
    pairs = slots.reshape(-1, 2)
    deep = pairs[(pairs >= 0) & (depths[:, None] > plan.inner[pairs] * CORE / 2)]
    cornered = pairs[pairs[:, ::-1] < 0]
    return sorted({*cornered.tolist(), *threatened}.intersection(deep.tolist()))


def _swept(motion: Floats, halves: Floats, dt: float) -> Floats:
    """The centre and half sizes of the box that each of some boxes covers as it moves."""
    half_way = motion[:, VX : VY + 1] * (dt / 2)
    return np.concatenate([motion[:, X : Y + 1] + half_way, halves + np.abs(half_way)], axis=1)


def _as_pieces(boxes: Floats) -> Pieces:
    x, y, half_w, half_h = boxes.T
    unused = np.zeros(0, np.intp)
    return Pieces(unused, x, y, half_w, half_h, x[:0], half_w, half_h, unused, x[:0])
