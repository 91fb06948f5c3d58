"""Keeps pymunk's bodies and the Position and Velocity columns in step, in batches."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pymunk
from numpy.typing import NDArray

from tickwork.components import Position, Velocity
from tickwork.core.arrays import Floats, grown
from tickwork.core.errors import BadValue
from tickwork.ecs.pool import Ids
from tickwork.ecs.table import Table
from tickwork.physics.layers import Layers
from tickwork.physics.rigid_body import BodySpec, RigidBody
from tickwork.physics.solve.batch import ANGLE, VX, VY, Batch, X, Y
from tickwork.physics.solve.obstacles import Obstacles
from tickwork.physics.solve.plan import FEW, Plan, turned
from tickwork.physics.solve.records import LARGEST, SAG, STATE, records_of
from tickwork.physics.solve.saved import EXACT
from tickwork.physics.solve.scalar_sync import ScalarSync
from tickwork.physics.static import seams


class Bodies:
    """The rigid bodies of one room."""

    def __init__(self, table: Table, space: pymunk.Space, layers: Layers) -> None:
        self.rigid_bodies: dict[int, RigidBody] = {}
        self.batch = Batch(space)
        self.sleepers: Ids = np.zeros(0, np.int64)
        self.displaced: set[int] = set()
        """Entities that were moved since the last step, which pymunk's index does not know yet."""
        self.obstacles = Obstacles()
        self.earlier = np.zeros(0, EXACT)
        """Of rigid bodies that are about to be built again, after a change or a load."""
        self._space, self._layers = space, layers
        self._pool = table.pool
        self._positions = table.pool.column(Position).floats
        self._velocities = table.pool.column(Velocity).floats
        self._store = np.zeros(16, STATE)
        self.slots: dict[int, int] = {}
        """Each entity's place in `state`."""
        self.entities: list[int] = []
        """By slot."""
        self.by_handle: dict[int, int] = {}
        """The entity of each pymunk body."""
        columns = self._positions, self._velocities
        self._few = ScalarSync(
            columns, self.rigid_bodies, self.slots, self.entities, self.displaced
        )
        self.motion_of = self._few.motion_of
        self.state = self._store[:0]
        """A record for each rigid body."""
        self._ground = space.static_body.id
        self._snapshot: tuple[bytes, bytes] | None = None
        """The rigid bodies' rows of the two columns, when `seen` last agreed with them."""
        self._written = False
        """Whether any record may be marked as `written`."""
        self.on_static: Callable[[Sequence[pymunk.Shape]], None] = lambda shapes: None
        """Told of static shapes that have come."""

    @cached_property
    def plan(self) -> Plan:
        """The lookups for the present set of rigid bodies."""
        return Plan(self.state, self._pool)

    def _recount(self) -> None:
        self.state, self._snapshot = self._store[: len(self.slots)], None
        self._written = True
        vars(self).pop("plan", None)

    def add(self, specs: dict[int, BodySpec]) -> None:
        """Build rigid bodies from their entities' columns, or if one cannot be built, none."""
        records = records_of(specs)
        records["seen"] = self._columns(records)
        records["motion"] = _motion(records, records["seen"], turn=True)
        self._carry_on(records)
        start = len(self.slots)
        for (entity, spec), motion in zip(specs.items(), records["motion"].tolist(), strict=True):
            rigid = self.rigid_bodies[entity] = RigidBody(self._space, self._layers, spec, motion)
            self.slots[entity] = len(self.slots)
            self.entities.append(entity)
            if spec.static:
                self.note_static(rigid.shapes, present=True)
            elif not (spec.dynamic or spec.sensor):
                seams.survey(self._space, rigid.shapes)
        records["handle"] = handles = [self.rigid_bodies[entity].body.id for entity in specs]
        self.by_handle.update(zip(handles, specs, strict=True))
        self._store = grown(self._store, len(self.slots))
        self._few.memory = self._store.view(np.uint8).data
        self._store[start : len(self.slots)] = records
        self._recount()

    def exact(self) -> NDArray[Any]:
        """An `EXACT` record for each moving body, in id order."""
        start = STATE.fields["entity"][1]  # type: ignore[index]
        records = self._store.view(np.uint8).reshape(-1, STATE.itemsize)
        chosen = records[:, start : start + EXACT.itemsize][self.plan.movers_by_id]
        return chosen.view(EXACT.newbyteorder("=")).reshape(-1)

    def _carry_on(self, records: NDArray[Any]) -> None:
        """Give new bodies the very numbers of those they replace, where the columns still agree."""
        if not len(self.earlier):
            return
        old = self.earlier.take(self.earlier["entity"].searchsorted(records["entity"]), mode="clip")
        same = (old["entity"] == records["entity"]) & records["moves"]
        same &= (old["origin"] == records["origin"]).all(axis=1)
        same &= records["free"][:, X : Y + 1].all(axis=1)  # a groove starts afresh
        differs = _spread(records["seen"] != old["seen"]) | ~same[:, None]
        records["motion"] = np.where(differs, records["motion"], old["motion"])
        records["motion"][:, VX:] *= records["free"][:, 3:]

    def remove(self, entity: int) -> None:
        """Remove a rigid body. What rested on it wakes."""
        rigid = self.rigid_bodies.pop(entity)
        if rigid.spec.static:
            self.note_static(rigid.shapes, present=False)
        if not (rigid.spec.dynamic or rigid.spec.sensor):
            self.obstacles.part_from(rigid.body)
        del self.by_handle[rigid.body.id]
        rigid.dismantle(self._space)
        slot, last = self.slots.pop(entity), self.entities.pop()
        if last != entity:
            self._store[slot] = self._store[len(self.slots)]
            self.slots[last], self.entities[slot] = slot, last
        self._recount()

    def note_static(self, shapes: Sequence[pymunk.Shape], *, present: bool) -> None:
        """Call for static shapes that have come or are about to go. The sleepers near them wake."""
        self.obstacles.note(shapes, present=present)
        if present:
            seams.survey(self._space, shapes)
            self.on_static(shapes)
        for shape in shapes if len(self.sleepers) else ():
            for other in self._space.bb_query(shape.bb, pymunk.ShapeFilter()):
                if other.body and other.body.is_sleeping:
                    other.body.activate()

    def wake_all(self) -> None:
        """Wake every sleeper."""
        for entity in self.sleepers.tolist():
            if rigid := self.rigid_bodies.get(entity):
                rigid.body.activate()

    def push(self) -> list[int]:
        """Give pymunk what the game wrote. Returns the entities that must be rebuilt instead."""
        plan = self.plan
        if (snapshot := (plan.read_places(), plan.read_speeds())) == self._snapshot:
            return []
        done = self._snapshot and self._few.push(plan, snapshot, self._snapshot)
        anew = [] if done else self._push()
        self._snapshot, self._written = snapshot, True
        return anew

    def take_written(self) -> bytes:
        """By slot, whether the game has set a velocity since the last call. Empty for none."""
        if not self._written:
            return b""
        flags, self._written = self.state["written"], False
        written = flags.tobytes()
        flags.fill(False)
        return written

    def _push(self) -> list[int]:
        state = self.state
        now, seen = self._columns(state), state["seen"]
        differs = now != seen
        angle, x, y, vx, vy, spin = differs.T
        moved, launched = angle | x | y, vx | vy
        at = (moved | launched | spin).nonzero()[0]
        if not len(at):
            return []
        anew: list[int] = []
        sent = at
        if placed := bool(np.count_nonzero(moved)):
            # A moved wall must be indexed again, and a moved lock needs a new groove.
            fixed = (state["free"][:, :3] == 0) | state["static"][:, None]
            rebuilt = (differs[:, :3] & fixed).any(axis=1)
            anew, sent = sorted(state["entity"][rebuilt].tolist()), at[~rebuilt[at]]
            self.displaced.update(state["entity"][moved].tolist())
            _spread(differs)
        seen[at] = now[at]
        state["written"] |= launched
        np.copyto(state["motion"], _motion(state, now, turn=self.plan.offset), where=differs)
        self.send(sent, placed=placed)
        return anew

    def reindex(self) -> None:
        """Let queries find the bodies that the game has moved since the last step."""
        for entity in sorted(self.displaced & self.rigid_bodies.keys()):
            self._space.reindex_shapes_for_body(self.rigid_bodies[entity].body)
        self.displaced.clear()

    def is_many(self, slots: NDArray[np.intp]) -> bool:
        """Whether writing to these bodies one by one would cost more than waking them all."""
        return len(slots) > 16 + len(self.slots) // 8

    def send(self, slots: NDArray[np.intp], *, placed: bool = True) -> None:
        """Write some bodies' `motion` to pymunk. Unless `placed`, only velocities are new."""
        state = self.state
        if self.is_many(slots):
            self.wake_all()
            motion = self._read()
            motion[self.plan.places[slots]] = state["motion"][slots]
            (self.batch.set_bodies if placed else self.batch.set_velocities)(motion)
            return
        for entity, motion in sorted(
            zip(state["entity"][slots].tolist(), state["motion"][slots].tolist(), strict=True)
        ):
            self.rigid_bodies[entity].set(motion)

    def set_forces(self, loads: Floats) -> None:
        """Write every rigid body's force and torque, while none is asleep."""
        everyone = np.zeros((len(self._read()), 3))
        everyone[self.plan.places] = loads
        self.batch.set_forces(everyone)

    def motion(self) -> Floats:
        """Each rigid body's motion as pymunk now has it."""
        motion = self._read()
        return motion.take(self.plan.places, axis=0)

    def still_asleep(self) -> Ids:
        """`sleepers`, without those that the game has woken since the last step."""
        if len(self.sleepers):
            self._read()
            self.sleepers = self.plan.sleepers
        return self.sleepers

    def _read(self) -> Floats:
        (handles, motion), plan = self.batch.bodies(), self.plan
        if plan.order != (order := self.batch.handle_bytes[:]):
            plan.learn(order, handles, self._ground)
        return motion

    def pull(self) -> None:
        """Write the step's results to the columns."""
        plan, state = self.plan, self.state
        self.displaced.clear()
        motion = self._read()
        self.sleepers = plan.sleepers
        plain = len(plan.sources) <= FEW and not (plan.stoppable or plan.offset)
        if plain and self._few.pull(plan, self.batch.motion_bytes):
            self._snapshot = plan.read_places(), plan.read_speeds()
            return
        at, motion = plan.movers, motion.take(plan.sources, axis=0)
        if not len(motion):
            return
        now = motion * _TO_DEGREES
        if plan.offset:
            now[:, X : Y + 1] -= turned(state["origin"][at], motion[:, ANGLE])
        # What pymunk left alone keeps the very number that the game wrote.
        still = motion == state["motion"][at]
        if plan.offset:
            still[:, X] = still[:, Y] = still[:, :3].all(axis=1)
        seen = np.array(state["seen"][at])
        np.copyto(now, seen, where=still)
        state["motion"][at] = motion
        if plan.locked:
            held = state["free"][at] == 0
            sagging = (held & (np.abs(now - seen) > SAG))[:, :3].any(axis=1)
            np.copyto(now, np.where(_IS_PLACE, seen, 0), where=held)
            if sagging.any():
                back = np.arange(len(state))[at][sagging]
                state["motion"][back] = _motion(state[back], now[sagging], turn=plan.offset)
                self.send(back)
        state["seen"][at] = now
        self._positions[plan.mover_rows, :2] = now[:, X : Y + 1]
        self._positions[plan.mover_rows, 3] = now[:, ANGLE]
        self._velocities[plan.mover_rows] = now[:, VX:]
        self._snapshot = plan.read_places(), plan.read_speeds()
        if plan.stoppable:
            # Only on slowing down, or gravity could never start it falling.
            speed, before = (np.hypot(each[:, VX], each[:, VY]) for each in (now, seen))
            stops = (speed < state["stop_speed"][at]) & (speed <= before)
            # Nor at the top of a throw, where gravity is having its way.
            pull = np.outer(state["gravity_scale"][at], self._space.gravity)
            falling = ((now - seen)[:, VX : VY + 1] * pull).sum(axis=1)
            stops &= falling <= (pull**2).sum(axis=1) * self._space.current_time_step / 2
            self._velocities[plan.rows[at][stops], :2] = 0

    def _columns(self, state: NDArray[Any]) -> Floats:
        rows = state["row"]
        now = np.empty((len(state), 6))
        now[:, :3] = self._positions.take(rows, 0)[:, _PLACE]
        now[:, 3:] = np.where(state["moves"][:, None], self._velocities.take(rows, 0), 0)
        if not np.abs(now).max(initial=0) < LARGEST:
            slot, column = (each[0] for each in (~(np.abs(now) < LARGEST)).nonzero())
            raise BadValue(
                f"entity {state['entity'][slot]}: {_NAMES[column]} is {now[slot, column]}, "
                f"and a Body needs it within ±{LARGEST:g}"
            )
        return now


_PLACE = np.array([3, 0, 1])
_IS_PLACE = np.arange(6) < VX
_TO_DEGREES = np.array([180 / np.pi, 1, 1, 1, 1, 180 / np.pi])
_NAMES = ["Position.angle", "Position.x", "Position.y", "Velocity.x", "Velocity.y", "Velocity.spin"]


def _spread(differs: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Any change of place or angle moves the centre of mass on both axes."""
    differs[:, X] = differs[:, Y] = differs[:, :3].any(axis=1)
    return differs


def _motion(state: NDArray[Any], columns: Floats, *, turn: bool) -> Floats:
    """pymunk's numbers for the columns' values. Without `turn`, every origin is known to be 0."""
    motion: Floats = columns / _TO_DEGREES
    motion[:, VX:] *= state["free"][:, 3:]
    if turn and np.count_nonzero(state["origin"]):
        motion[:, X : Y + 1] += turned(state["origin"], motion[:, ANGLE])
    return motion
