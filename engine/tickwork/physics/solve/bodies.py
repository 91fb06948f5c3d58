"""Keeps pymunk's bodies and the Position and Velocity columns in step, in batches."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pymunk
from numpy.typing import NDArray

from tickwork.components import Position, Velocity
from tickwork.core.arrays import Floats, grown
from tickwork.core.errors import BadValue
from tickwork.ecs.pool import Ids
from tickwork.ecs.table import Table
from tickwork.physics import outlines
from tickwork.physics.layers import Layers
from tickwork.physics.rigid_body import BodySpec, RigidBody
from tickwork.physics.solve.batch import ANGLE, VX, VY, Batch, X, Y
from tickwork.physics.solve.obstacles import Obstacles
from tickwork.physics.solve.plan import Plan, turned
from tickwork.physics.solve.saved import EXACT
from tickwork.physics.static import seams

_STATE = np.dtype(
    [
        ("entity", "i8"),
        ("row", np.intp),
        ("handle", "i8"),
        ("mass", "f8"),  # 0 unless forces move it
        ("moment", "f8"),
        ("reach", "f8"),  # from the centre of mass to the farthest point
        ("core", "f8", 3),  # the centre, from there, and the radius of a disc inside it
        ("swing", "f8"),  # from there to the farthest centre of a convex part
        ("halves", "f8", 2),  # of a box round it, about the same point
        ("damping", "f8", 2),
        ("stop_speed", "f8"),
        ("gravity_scale", "f8"),
        ("origin", "f8", 2),
        ("seen", "f8", 6),  # the columns as they last were, in the order of `motion`
        ("motion", "f8", 6),  # pymunk's own numbers, which degrees would not give back exactly
        ("free", "f8", 6),  # 0 for what is locked, or is the velocity of something without one
        ("moves", "?"),
        ("static", "?"),
        ("sensor", "?"),
        ("bullet", "?"),
        ("written", "?"),  # whether the game has set its velocity since the last substep
    ],
    align=True,
)
_SAG = 0.05
"""Pixels that a locked body may give before it is put back, which would stop it sleeping."""
_LARGEST = 1e12


class Bodies:
    """The rigs of one room."""

    def __init__(self, table: Table, space: pymunk.Space, layers: Layers) -> None:
        self.rigs: dict[int, RigidBody] = {}
        self.batch = Batch(space)
        self.sleepers: Ids = np.zeros(0, np.int64)
        self.displaced: set[int] = set()
        """Entities that were moved since the last step, which pymunk's index does not know yet."""
        self.obstacles = Obstacles()
        self.earlier = np.zeros(0, EXACT)
        """Of rigs that are about to be built again, after a change or a load."""
        self._space, self._layers = space, layers
        self._positions = table.pool.column(Position).floats
        self._velocities = table.pool.column(Velocity).floats
        self._store = np.zeros(16, _STATE)
        self._slots: dict[int, int] = {}
        self._ground = space.static_body.id
        self._plan: Plan | None = None
        self._snapshot = b""

    @property
    def state(self) -> NDArray[Any]:
        """A record for each rig."""
        return self._store[: len(self._slots)]

    @property
    def plan(self) -> Plan:
        """The lookups for the present set of rigs."""
        if self._plan is None:
            self._plan = Plan(self.state)
        return self._plan

    def add(self, specs: dict[int, BodySpec]) -> None:
        """Build rigs from their entities' columns, or if one cannot be built, none."""
        records = np.array([_record(entity, spec) for entity, spec in specs.items()], _STATE)
        records["seen"] = self._columns(records)
        records["motion"] = _motion(records, records["seen"])
        self._carry_on(records)
        start = len(self._slots)
        for (entity, spec), motion in zip(specs.items(), records["motion"].tolist(), strict=True):
            rig = self.rigs[entity] = RigidBody(self._space, self._layers, spec, motion)
            self._slots[entity] = len(self._slots)
            if spec.static:
                self.note_static(rig.shapes, present=True)
            elif not (spec.dynamic or spec.sensor):
                seams.survey(self._space, rig.shapes)
        records["handle"] = [self.rigs[entity].body.id for entity in specs]
        self._store = grown(self._store, len(self._slots))
        self._store[start : len(self._slots)] = records
        self._plan, self._snapshot = None, b""

    def exact(self) -> NDArray[Any]:
        """An `EXACT` record for each moving body, in id order."""
        state = self.state
        moving = state[state["moves"]]
        exact = np.empty(len(moving), EXACT)
        for name in ("entity", "origin", "seen", "motion"):
            exact[name] = moving[name]
        return exact.take(exact["entity"].argsort())

    def _carry_on(self, records: NDArray[Any]) -> None:
        """Give new rigs the very numbers of those they replace, where the columns still agree."""
        if not len(self.earlier):
            return
        old = self.earlier.take(self.earlier["entity"].searchsorted(records["entity"]), mode="clip")
        same = (old["entity"] == records["entity"]) & (old["origin"] == records["origin"]).all(
            axis=1
        )
        same &= records["moves"] & records["free"][:, X : Y + 1].all(
            axis=1
        )  # a groove starts afresh
        differs = _spread(records["seen"] != old["seen"]) | ~same[:, None]
        records["motion"] = np.where(differs, records["motion"], old["motion"])
        records["motion"][:, VX:] *= records["free"][:, 3:]

    def remove(self, entity: int) -> None:
        """Take a rig down. What rested on it wakes."""
        rig = self.rigs.pop(entity)
        if rig.spec.static:
            self.note_static(rig.shapes, present=False)
        if not (rig.spec.dynamic or rig.spec.sensor):
            self.obstacles.part_from(rig.body)
        rig.dismantle(self._space)
        slot = self._slots.pop(entity)
        if slot < len(self._slots):
            self._store[slot] = self._store[len(self._slots)]
            self._slots[int(self._store["entity"][slot])] = slot
        self._plan, self._snapshot = None, b""

    def note_static(self, shapes: Sequence[pymunk.Shape], *, present: bool) -> None:
        """Call for static shapes that have come or are about to go. The sleepers near them wake."""
        self.obstacles.note(shapes, present=present)
        if present:
            seams.survey(self._space, shapes)
        for shape in shapes if len(self.sleepers) else ():
            for other in self._space.bb_query(shape.bb, pymunk.ShapeFilter()):
                if other.body and other.body.is_sleeping:
                    other.body.activate()

    def wake_all(self) -> None:
        """Wake every sleeper."""
        for entity in self.sleepers.tolist():
            if rig := self.rigs.get(entity):
                rig.body.activate()

    def push(self) -> list[int]:
        """Give pymunk what the game wrote. Returns the entities that need a new rig instead."""
        if (snapshot := self._bytes()) == self._snapshot:
            return []
        state = self.state
        now = self._columns(state)
        differs = now != state["seen"]
        at = differs.any(axis=1).nonzero()[0]
        if not len(at):
            self._snapshot = snapshot
            return []
        changed, now, differs = state[at], now[at], differs[at]
        # A moved wall must be indexed again, and a moved lock needs a new groove.
        fixed = (changed["free"][:, :3] == 0) | changed["static"][:, None]
        anew = (differs[:, :3] & fixed).any(axis=1)
        self._snapshot = b""
        state["seen"][at] = now
        state["written"][at] |= differs[:, VX : VY + 1].any(axis=1)
        state["motion"][at] = np.where(_spread(differs), _motion(changed, now), changed["motion"])
        self.send(at[~anew])
        self.displaced.update(changed["entity"][differs[:, :3].any(axis=1)].tolist())
        return sorted(changed["entity"][anew].tolist())

    def reindex(self) -> None:
        """Let queries find the bodies that the game has moved since the last step."""
        for entity in sorted(self.displaced & self.rigs.keys()):
            self._space.reindex_shapes_for_body(self.rigs[entity].body)
        self.displaced.clear()

    def is_many(self, slots: NDArray[np.intp]) -> bool:
        """Whether writing to these bodies one by one would cost more than waking them all."""
        return len(slots) > 16 + len(self._slots) // 8

    def send(self, slots: NDArray[np.intp]) -> None:
        """Write some bodies' `motion` to pymunk."""
        state = self.state
        if self.is_many(slots):
            self.wake_all()
            handles, motion = self.batch.bodies()
            ours, which = self.plan.find(handles)
            written = np.zeros(len(state), np.bool_)
            written[slots] = True
            wanted = written[which]
            motion[ours[wanted]] = state["motion"][which[wanted]]
            self.batch.set_bodies(motion)
            return
        for entity, motion in sorted(
            zip(state["entity"][slots].tolist(), state["motion"][slots].tolist(), strict=True)
        ):
            self.rigs[entity].set(motion)

    def motion(self) -> Floats:
        """Each rig's motion as pymunk now has it."""
        motion = self._read()
        return motion.take(self.plan.places, axis=0)

    def still_asleep(self) -> Ids:
        """`sleepers`, without those that the game has woken since the last step."""
        if len(self.sleepers):
            self._read()
            self.sleepers = self.plan.sleepers
        return self.sleepers

    def _read(self) -> Floats:
        handles, motion = self.batch.bodies()
        if self.plan.order != (order := handles.tobytes()):
            self.plan.learn(order, handles, self._ground)
        return motion

    def pull(self) -> None:
        """Write the step's results to the columns."""
        plan, state = self.plan, self.state
        self.displaced.clear()
        motion = self._read()
        self.sleepers = plan.sleepers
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
            sagging = (held & (np.abs(now - seen) > _SAG))[:, :3].any(axis=1)
            np.copyto(now, np.where(_IS_PLACE, seen, 0), where=held)
            if sagging.any():
                back = np.arange(len(state))[at][sagging]
                state["motion"][back] = _motion(state[back], now[sagging])
                self.send(back)
        state["seen"][at] = now
        self._positions[plan.mover_rows, :2] = now[:, X : Y + 1]
        self._positions[plan.mover_rows, 3] = now[:, ANGLE]
        self._velocities[plan.mover_rows] = now[:, VX:]
        self._snapshot = self._bytes()
        if plan.stoppable:
            # Only on slowing down, or gravity could never start it falling.
            speed, before = (np.hypot(each[:, VX], each[:, VY]) for each in (now, seen))
            stops = (speed < state["stop_speed"][at]) & (speed <= before)
            # Nor at the top of a throw, where gravity is having its way.
            pull = np.outer(state["gravity_scale"][at], self._space.gravity)
            falling = ((now - seen)[:, VX : VY + 1] * pull).sum(axis=1)
            stops &= falling <= (pull**2).sum(axis=1) * self._space.current_time_step / 2
            self._velocities[plan.rows[at][stops], :2] = 0

    def _bytes(self) -> bytes:
        rows = self.plan.rows
        return self._positions.take(rows, 0).tobytes() + self._velocities.take(rows, 0).tobytes()

    def _columns(self, state: NDArray[Any]) -> Floats:
        rows = state["row"]
        now = np.empty((len(state), 6))
        now[:, :3] = self._positions.take(rows, 0)[:, _PLACE]
        now[:, 3:] = np.where(state["moves"][:, None], self._velocities.take(rows, 0), 0)
        if not np.abs(now).max(initial=0) < _LARGEST:
            slot, column = (each[0] for each in (~(np.abs(now) < _LARGEST)).nonzero())
            raise BadValue(
                f"entity {state['entity'][slot]}: {_NAMES[column]} is {now[slot, column]}, "
                f"and a Body needs it within ±{_LARGEST:g}"
            )
        return now


_PLACE = np.array([3, 0, 1])
_IS_PLACE = np.arange(6) < VX
_TO_DEGREES = np.array([180 / np.pi, 1, 1, 1, 1, 180 / np.pi])
_NAMES = ["Position.angle", "Position.x", "Position.y", "Velocity.x", "Velocity.y", "Velocity.spin"]


def _record(entity: int, spec: BodySpec) -> tuple[Any, ...]:
    """A `_STATE` record, but for its handle and motion."""
    x, y, turn = (not locked for locked in spec.locks)
    free = turn, x, y, x and spec.moves, y and spec.moves, turn and spec.moves
    inertia = (spec.mass, spec.moment) if spec.dynamic else (0, 0)
    tuning = spec.tuning[:2], *spec.tuning[2:]
    flags = spec.moves, spec.static, spec.sensor, spec.bullet and spec.moves
    cores = outlines.cores(spec.shape) if spec.dynamic else [((0, 0), 0)]
    (core_x, core_y), core = cores[0]
    swing = max(math.dist(centre, spec.origin) for centre, _ in cores) if spec.dynamic else 0
    return (
        entity,
        spec.row,
        0,
        *inertia,
        outlines.reach(spec.shape, spec.origin),
        (core_x - spec.origin[0], core_y - spec.origin[1], core),
        swing if swing > 1e-6 else 0,
        outlines.halves(spec.shape, spec.origin),
        *tuning,
        spec.origin,
        (0,) * 6,
        (0,) * 6,
        free,
        *flags,
        True,
    )


def _spread(differs: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Any change of place or angle moves the centre of mass on both axes."""
    differs[:, X] = differs[:, Y] = differs[:, :3].any(axis=1)
    return differs


def _motion(state: NDArray[Any], columns: Floats) -> Floats:
    motion: Floats = columns / _TO_DEGREES
    motion[:, VX:] *= state["free"][:, 3:]
    if state["origin"].any():
        motion[:, X : Y + 1] += turned(state["origin"], motion[:, ANGLE])
    return motion
