"""Keeping fast bodies from passing through thin ones between two substeps.

A `bullet` is swept against everything, and any other body only against what is immovable.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
import pymunk
from pymunk import Vec2d

from tickwork.physics.rigid_body import RigidBody
from tickwork.physics.solve.batch import VX, VY
from tickwork.physics.solve.bodies import Bodies
from tickwork.physics.solve.obstacles import CORE, crushed
from tickwork.physics.solve.one_way import OneWay
from tickwork.physics.solve.touches import Arbiters
from tickwork.physics.static.seams import faces_out
from tickwork.physics.sweeps import Meeting, along, sweep_disc

_BITE = 0.5
"""Pixels that a bullet is let into what it hits, so that pymunk finds the contact."""
_ANY = pymunk.ShapeFilter()
_SLIDES = 3
"""The most surfaces that a path is turned along in one substep."""


@dataclass
class Sweep:
    """Before one substep, sets bodies back so that it ends at the first thing that each hits."""

    space: pymunk.Space
    one_way: OneWay
    passes: Callable[[int], set[pymunk.Body]]
    """The bodies that an entity's joints let it through."""
    dt: float
    _setbacks: list[tuple[pymunk.Body, Vec2d]] = field(default_factory=list)
    _grazes: dict[tuple[RigidBody, pymunk.Shape], Meeting] = field(default_factory=dict)

    def run(self, bodies: Bodies, usual: float, *, first: bool) -> Arbiters:
        """Returns the touches that pymunk would miss: those of and with sensors.

        `usual` is `dt` at a time scale of 1, and `first` is for the first substep of a step.
        """
        plan, state = bodies.plan, bodies.state
        if not (plan.bullets or (plan.sweeps and (len(plan.lifts) or bodies.obstacles))):
            return None
        motion = state["motion"] if first else bodies.motion()
        if len(written := state["written"].nonzero()[0]):
            state["written"] = False
        slots, fastest = bodies.obstacles.threatened(plan, motion, written, self.dt, usual)
        if plan.crushes and len(sunk := crushed(plan, bodies.batch)):
            slots = np.union1d(slots, sunk)
        if not (plan.bullets or len(slots)):
            return None
        bodies.reindex()
        self._others({e: bodies.rigs[e] for e in sorted(state["entity"][slots].tolist())}, fastest)
        if plan.bullets:
            fastest = np.hypot(*motion[~state["bullet"], VX : VY + 1].T).max(initial=0)
            self._bullets({entity: bodies.rigs[entity] for entity in plan.bullets}, fastest)
        return self._finish()

    def _bullets(self, rigs: dict[int, RigidBody], fastest: float) -> None:
        """`fastest` is the greatest speed of any body that is not a bullet."""
        if len(rigs) > 1:
            fastest = max(fastest, *(rig.body.velocity.length for rig in rigs.values()))
        bodies = {rig.body for rig in rigs.values()}
        for entity, rig in rigs.items():
            start, core = rig.core()
            self._follow(entity, rig, start, max(core - _BITE, core / 2), fastest, bodies)

    def _others(self, rigs: dict[int, RigidBody], fastest: float) -> None:
        """`fastest` is the greatest speed of any immovable body."""
        for entity, rig in rigs.items():
            start, core = rig.core()
            end, reach = start + rig.body.velocity * self.dt, core * CORE + fastest * self.dt
            if not any(map(_is_immovable, along(self.space, start, end, reach, _ANY))):
                continue
            start += self._lift_out(entity, rig, start, core * CORE)
            self._follow(entity, rig, start, core * CORE, fastest, set())

    def _finish(self) -> Arbiters:
        for body, back in self._setbacks:
            body.position -= back
        if not self._grazes:
            return None
        pairs = [(rig.body.id, shape.body.id, 1) for rig, shape in self._grazes if shape.body]
        facts = [(0, 0, *-each.normal, *each.point, 0, 0) for each in self._grazes.values()]
        return np.array(pairs, np.int64), np.array(facts, np.float64)

    def _lift_out(self, entity: int, rig: RigidBody, start: Vec2d, radius: float) -> Vec2d:
        """A heavy load shoves a body into the floor by steps that are no part of its velocity."""
        shifts = []
        for shape, point, distance, normal in self.space.point_query(
            start, radius - 1e-6, rig.shapes[0].filter
        ):
            if (
                distance > 0
                and _is_immovable(shape)
                and shape.body not in self.passes(entity)
                and self._faces(rig, Meeting(0, point, normal, shape))
            ):
                shifts.append(normal * (radius - distance))
        if not shifts:
            return Vec2d.zero()
        shift = max(shifts, key=lambda each: (each.length, each))
        self._setbacks.append((rig.body, -shift))
        return shift

    def _follow(
        self,
        entity: int,
        rig: RigidBody,
        start: Vec2d,
        radius: float,
        fastest: float,
        bullets: set[pymunk.Body],
    ) -> None:
        whole, back, passed = rig.body.velocity * self.dt, Vec2d.zero(), self.passes(entity)
        for _ in range(_SLIDES):
            path = whole - back
            # Something may be coming the other way, from as far off as anything can fly.
            reach = radius + fastest * self.dt
            shapes = along(self.space, start, start + path, reach, rig.shapes[0].filter)
            shapes = [shape for shape in shapes if shape.body not in passed]
            if not (stop := self._first(rig, self._meetings(rig, shapes, start, path, radius))):
                break
            meeting, relative = stop
            if meeting.shape.body in bullets:
                back += path * (1 - meeting.fraction)
                break
            rest, normal = relative * (1 - meeting.fraction), meeting.normal
            if meeting.fraction and (rig.spec.bullet or rest.length > 2 * radius):
                back += rest
                break
            # Only the way into the surface is held back, so that sliding along it costs nothing.
            back += normal * rest.dot(normal)
        else:
            back += rest - normal * rest.dot(normal)  # it is wedged
        if back != (0, 0):
            self._setbacks.append((rig.body, back))

    def _meetings(
        self,
        rig: RigidBody,
        shapes: Sequence[pymunk.Shape],
        start: Vec2d,
        path: Vec2d,
        radius: float,
    ) -> Iterator[tuple[Meeting, Vec2d]]:
        """Each surface in the way, with the path as that surface sees it."""
        for shape in shapes:
            assert shape.body is not None
            solid = _is_immovable(shape)
            if shape.body is rig.body or not (solid or rig.spec.bullet):
                continue
            relative = path - shape.body.velocity * self.dt
            if (rig.spec.sensor or not solid) and relative.length <= radius / 2:
                continue
            meeting = sweep_disc(shape, start, start + relative, radius)
            if (
                meeting
                and meeting.normal.dot(relative) * (1 - meeting.fraction) < -1e-9
                and self._faces(rig, meeting)
            ):
                yield meeting, relative

    def _faces(self, rig: RigidBody, meeting: Meeting) -> bool:
        """Whether a surface is there for this body: neither hidden, nor one-way and open to it."""
        _, point, normal, shape = meeting
        return (
            self.one_way.blocks(shape, rig.body, normal.y)
            and self.one_way.could_hold(shape, rig.shapes)
            and self.one_way.blocks(rig.shapes[0], shape.body, -normal.y)
            and faces_out(self.space, shape, point, normal, rig.shapes[0].filter)
        )

    def _first(
        self, rig: RigidBody, meetings: Iterator[tuple[Meeting, Vec2d]]
    ) -> tuple[Meeting, Vec2d] | None:
        """The first that stops it. Those before it are noted as touches."""
        for meeting, relative in sorted(meetings, key=lambda each: each[0][:3]):
            if rig.spec.dynamic and not (rig.spec.sensor or meeting.shape.sensor):
                return meeting, relative
            self._grazes.setdefault((rig, meeting.shape), meeting)
        return None


def _is_immovable(shape: pymunk.Shape) -> bool:
    """And solid."""
    body = shape.body
    return body is not None and body.body_type != pymunk.Body.DYNAMIC and not shape.sensor
