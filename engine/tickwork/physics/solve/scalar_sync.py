"""Keeping a few plain bodies in step with their columns, without NumPy's fixed price."""

import math
import struct
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from tickwork.core.arrays import Floats
from tickwork.physics import native
from tickwork.physics.rigid_body import RigidBody
from tickwork.physics.solve.batch import ANGLE, SPIN, VX, VY, X, Y
from tickwork.physics.solve.plan import FEW, Plan
from tickwork.physics.solve.records import LARGEST, SAG, STATE

_SEEN, _WRITTEN = (STATE.fields[name][1] for name in ("seen", "written"))  # type: ignore[index]
_SIZE = STATE.itemsize
_SEEN_AND_MOTION, _MOTION = struct.Struct("12d"), struct.Struct("6d")
_POSITION, _VELOCITY, _STILL = struct.Struct("4d"), struct.Struct("3d"), (0.0, 0.0, 0.0)
_DEGREES = 180 / math.pi


class ScalarSync:
    """Works on the very containers of a `Bodies`."""

    def __init__(
        self,
        columns: tuple[Floats, Floats],
        rigid_bodies: dict[int, RigidBody],
        slots: dict[int, int],
        entities: list[int],
        displaced: set[int],
    ) -> None:
        self.memory = memoryview(b"")
        """The bytes of the rigid bodies' records."""
        self._places, self._speeds = (column.reshape(-1).data for column in columns)
        self._rigid_bodies, self._slots, self._entities, self._displaced = (
            rigid_bodies,
            slots,
            entities,
            displaced,
        )

    def push(self, plan: Plan, new: tuple[bytes, bytes], old: tuple[bytes, bytes]) -> bool:
        """`Bodies.push` for a few plain writes. False, with nothing done, for any others."""
        slots: Collection[int]
        if new[0] == old[0] and plan.few_speeds:
            slots = [slot for slot, at in plan.few_speeds if new[1][at] != old[1][at]]
        else:
            slots = set()
            for width, one, other in (4, new[0], old[0]), (3, new[1], old[1]):
                if one != other:
                    if len(at := _differences(one, other)) > 2 * width * FEW:
                        return False
                    slots.update([each // width for each in at.tolist()])
            if slot_at := plan.slot_at:
                slots = {slot_at[at] for at in slots} - {-1}
            if len(slots) > FEW:
                return False
        memory, writes = self.memory, []
        for slot in slots:
            rigid = self._rigid_bodies[entity := self._entities[slot]]
            x, y, _, angle = _POSITION.unpack_from(self._places, 32 * (row := rigid.spec.row))
            vx, vy, spin = (
                _VELOCITY.unpack_from(self._speeds, 24 * row) if rigid.spec.moves else _STILL
            )
            both = _SEEN_AND_MOTION.unpack_from(memory, slot * _SIZE + _SEEN)
            now, seen, motion = (angle, x, y, vx, vy, spin), both[:6], list(both[6:])
            if now == seen:
                continue
            if not math.hypot(*now) < LARGEST:
                return False
            if moved := now[:3] != seen[:3]:
                held = [not rigid.free[i] and now[i] != seen[i] for i in (ANGLE, X, Y)]
                if rigid.static or any(rigid.origin) or any(held):
                    return False
                motion[:3] = motion[ANGLE] if angle == seen[ANGLE] else angle / _DEGREES, x, y
            if launched := vx != seen[VX]:
                motion[VX] = vx * rigid.free[VX]
            if vy != seen[VY]:
                motion[VY], launched = vy * rigid.free[VY], True
            if spin != seen[SPIN]:
                motion[SPIN] = spin / _DEGREES * rigid.free[SPIN]
            writes.append((entity, slot, now, motion, moved, launched))
        for entity, slot, now, motion, moved, launched in sorted(writes):
            _SEEN_AND_MOTION.pack_into(memory, slot * _SIZE + _SEEN, *now, *motion)
            memory[slot * _SIZE + _WRITTEN] |= launched
            if moved:
                self._rigid_bodies[entity].set(motion)
                self._displaced.add(entity)
            else:
                native.launch(self._rigid_bodies[entity].body, *motion[VX:])
        return True

    def pull(self, plan: Plan, motions: memoryview) -> bool:
        """`Bodies.pull` for plain bodies. False if one sags. Repeating the rest is harmless."""
        memory, places, speeds = self.memory, self._places, self._speeds
        for slot, row, source in plan.few_sources:
            at = slot * _SIZE + _SEEN
            a, x, y, vx, vy, w = _MOTION.unpack_from(motions, 48 * source)
            old = _SEEN_AND_MOTION.unpack_from(memory, at)
            # What pymunk left alone keeps the very number that the game wrote.
            angle, left, top, across, down, spin, a0, x0, y0, vx0, vy0, w0 = old
            if a != a0:
                angle = a * _DEGREES
            if x != x0:
                left = x
            if y != y0:
                top = y
            if vx != vx0:
                across = vx
            if vy != vy0:
                down = vy
            if w != w0:
                spin = w * _DEGREES
            if plan.locked:
                turns, free_x, free_y = self._rigid_bodies[self._entities[slot]].free[:3]
                sag = 0.0
                if not turns:
                    sag, angle, spin = abs(angle - old[0]), old[0], 0.0
                if not free_x:
                    sag, left, across = max(sag, abs(left - old[1])), old[1], 0.0
                if not free_y:
                    sag, top, down = max(sag, abs(top - old[2])), old[2], 0.0
                if sag > SAG:
                    return False
            _SEEN_AND_MOTION.pack_into(
                memory, at, angle, left, top, across, down, spin, a, x, y, vx, vy, w
            )
            at = 4 * row
            places[at], places[at + 1], places[at + 3] = left, top, angle
            _VELOCITY.pack_into(speeds, 24 * row, across, down, spin)
        return True

    def motion_of(self, entity: int) -> tuple[float, ...]:
        """One rigid body's motion, as of the last push or pull; zeros if there is none."""
        if (slot := self._slots.get(entity)) is None:
            return (0.0,) * 6
        return _MOTION.unpack_from(self.memory, slot * _SIZE + _SEEN + 48)


def _differences(one: bytes, other: bytes) -> NDArray[np.intp]:
    """Which floats differ."""
    differs: NDArray[np.bool_] = np.frombuffer(one, np.int64) != np.frombuffer(other, np.int64)
    return differs.nonzero()[0]
