"""Keeping fast bodies from passing through thin ones between two substeps.

A `bullet` is swept against everything, and any other body only against what is immovable.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
import pymunk
from pymunk import Vec2d

from tickwork.core.arrays import Floats
from tickwork.physics.rigid_body import RigidBody
from tickwork.physics.solve.barrier import SLIDES, Barrier, is_immovable, turned_about
from tickwork.physics.solve.batch import VX, VY
from tickwork.physics.solve.bodies import Bodies
from tickwork.physics.solve.obstacles import ALERT, CORE, crushed, squeezed
from tickwork.physics.solve.one_way import OneWay
from tickwork.physics.solve.touches import Arbiters
from tickwork.physics.static.seams import faces_out
from tickwork.physics.sweeps import SweepHit, along, sweep_disc

_BITE = 0.5
"""Pixels that a bullet is let into what it hits, so that pymunk finds the contact."""


def wants_sweeping(bodies: Bodies) -> bool:
    """Whether any body could pass through anything."""
    plan = bodies.plan
    return bool(plan.bullets or (plan.sweeps and (plan.lift_entities or bodies.obstacles.boxes)))


@dataclass
class Sweep:
    """Before one substep, sets bodies back so that it ends at the first thing that each hits."""

    space: pymunk.Space
    one_way: OneWay
    passes: Callable[[int], set[pymunk.Body]]
    """The bodies that an entity's joints let it through."""
    dt: float
    _setbacks: list[tuple[pymunk.Body, Vec2d]] = field(default_factory=list)
    _grazes: dict[tuple[RigidBody, pymunk.Shape], SweepHit] = field(default_factory=dict)
    _barriers: dict[int, Barrier] = field(default_factory=dict)

    def run(self, bodies: Bodies, motion: Floats, usual: float, *, first: bool) -> Arbiters:
        """Returns the touches that pymunk would miss: those of and with sensors.

        `usual` is `dt` at a time scale of 1, and `first` is for the first substep of a step.
        """
        plan, state, obstacles = bodies.plan, bodies.state, bodies.obstacles
        written = bodies.take_written() if first else b""
        slots, fastest = obstacles.threatened(plan, motion, written, self.dt, usual)
        if plan.crushes and (sunk := crushed(plan, bodies.batch)):
            slots = sorted({*slots, *sunk})
        swinging = self._raise_barriers(bodies, slots)
        if not (plan.bullets or slots or self._barriers):
            return None
        if bodies.displaced:
            bodies.reindex()
        for entity in sorted([bodies.entities[slot] for slot in slots]):
            self._keep_out(entity, bodies.rigid_bodies[entity], fastest)
        if plan.bullets:
            fastest = np.hypot(*motion[~state["bullet"], VX : VY + 1].T).max(initial=fastest)
            self._bullets({entity: bodies.rigid_bodies[entity] for entity in plan.bullets}, fastest)
        for body, back in self._setbacks:
            body.position -= back
        for entity in swinging:
            self._barriers[entity].foresee(self.dt)
        return self._touches()

    def finish(self) -> None:
        """After the substep, put back what was shoved through something immovable."""
        for barrier in self._barriers.values():
            barrier.enforce(self.dt)

    def _raise_barriers(self, bodies: Bodies, threatened: list[int]) -> list[int]:
        """Guard the bodies that more than their velocity may move. Returns those that swing."""
        plan, obstacles, entities = bodies.plan, bodies.obstacles, bodies.entities
        swinging: list[int] = []
        pressed: list[int] = []
        if plan.lopsided:
            fast = {*threatened, *(bodies.slots[entity] for entity in plan.bullets)}
            swinging = sorted(entities[slot] for slot in fast if plan.swings[slot])
        if obstacles.alert or plan.lift_entities:
            pressed = squeezed(plan, bodies.batch, threatened)
        if obstacles.shoved:
            _, slots = plan.find(np.array([body.id for body in obstacles.shoved]))
            pressed += slots[plan.inner[slots] < np.inf].tolist()
            obstacles.shoved.clear()
        if swinging or pressed:
            obstacles.alert = ALERT
            for entity in sorted({*swinging, *(entities[slot] for slot in pressed)}):
                self._guard(entity, bodies.rigid_bodies[entity])
        elif obstacles.alert:
            obstacles.alert -= 1
        return swinging

    def _guard(self, entity: int, rigid: RigidBody) -> None:
        if entity not in self._barriers:
            self._barriers[entity] = Barrier(self.space, rigid, self.passes(entity), self.one_way)

    def _bullets(self, rigid_bodies: dict[int, RigidBody], fastest: float) -> None:
        """`fastest` is the greatest speed of any body that is not a bullet."""
        if len(rigid_bodies) > 1:
            fastest = max(fastest, *(rigid.body.velocity.length for rigid in rigid_bodies.values()))
        bodies = {rigid.body for rigid in rigid_bodies.values()}
        for entity, rigid in rigid_bodies.items():
            start, core = rigid.cores()[0]
            self._follow(entity, rigid, start, max(core - _BITE, core / 2), fastest, bodies)

    def _keep_out(self, entity: int, rigid: RigidBody, fastest: float) -> None:
        """Sweep a body that is no bullet. `fastest` is the greatest speed of any immovable one."""
        (centre, core), body, dt = rigid.own_cores[0], rigid.body, self.dt
        start, (vx, vy) = body.local_to_world(centre), body.velocity
        end, reach = (start[0] + vx * dt, start[1] + vy * dt), core * CORE + fastest * dt
        if any(map(is_immovable, along(self.space, start, end, reach, rigid.shapes[0].filter))):
            start += self._lift_out(entity, rigid, start, core * CORE)
            self._follow(entity, rigid, start, core * CORE, fastest, set())

    def _touches(self) -> Arbiters:
        if not self._grazes:
            return None
        pairs = [(rigid.body.id, shape.body.id, 1) for rigid, shape in self._grazes if shape.body]
        facts = [(0, 0, *-each.normal, *each.point, 0, 0) for each in self._grazes.values()]
        return np.array(pairs, np.intp).tobytes(), np.array(facts, np.float64).tobytes()

    def _lift_out(self, entity: int, rigid: RigidBody, start: Vec2d, radius: float) -> Vec2d:
        """A heavy load shoves a body into the floor by steps that are no part of its velocity."""
        shifts = []
        for shape, point, distance, normal in self.space.point_query(
            start, radius - 1e-6, rigid.shapes[0].filter
        ):
            if (
                distance > 0
                and is_immovable(shape)
                and shape.body not in self.passes(entity)
                and self._faces(rigid, SweepHit(0, point, normal, shape))
            ):
                shifts.append(normal * (radius - distance))
        if not shifts:
            return Vec2d.zero()
        shift = max(shifts, key=lambda each: (each.length, each))
        self._setbacks.append((rigid.body, -shift))
        self._guard(entity, rigid)  # the way out of one thing may lead into another
        return shift

    def _follow(
        self,
        entity: int,
        rigid: RigidBody,
        start: Vec2d,
        radius: float,
        fastest: float,
        bullets: set[pymunk.Body],
    ) -> None:
        whole, back, passed = rigid.body.velocity * self.dt, Vec2d.zero(), self.passes(entity)
        for _ in range(SLIDES):
            path = whole - back
            # Something may be coming the other way, from as far off as anything can fly.
            reach = radius + fastest * self.dt
            shapes = along(self.space, start, start + path, reach, rigid.shapes[0].filter)
            shapes = [shape for shape in shapes if shape.body not in passed]
            if not (stop := self._first(rigid, self._hits(rigid, shapes, start, path, radius))):
                break
            hit, relative = stop
            if hit.shape.body in bullets:
                back += path * (1 - hit.fraction)
                break
            if relative != path and is_immovable(hit.shape):  # it may be driven into another
                self._guard(entity, rigid)
            rest, normal = relative * (1 - hit.fraction), hit.normal
            if turn := self._turn(hit.shape):
                rest, normal = rest.rotated(turn), normal.rotated(turn)
            if hit.fraction and (rigid.spec.bullet or rest.length > 2 * radius):
                back += rest
                break
            # Only the way into the surface is held back, so that sliding along it costs nothing.
            back += normal * rest.dot(normal)
        else:
            back += rest - normal * rest.dot(normal)  # it is wedged
        if back != (0, 0):
            self._setbacks.append((rigid.body, back))

    def _hits(
        self,
        rigid: RigidBody,
        shapes: Sequence[pymunk.Shape],
        start: Vec2d,
        path: Vec2d,
        radius: float,
    ) -> Iterator[tuple[SweepHit, Vec2d]]:
        """Each surface in the way, with the path as that surface sees it."""
        for shape in shapes:
            assert shape.body is not None
            solid = is_immovable(shape)
            if shape.body is rigid.body or not (solid or rigid.spec.bullet):
                continue
            relative = path - shape.body.velocity * self.dt
            if turn := self._turn(shape):
                relative = turned_about(shape.body, start + relative, -turn) - start
            if (rigid.spec.sensor or not solid) and relative.length <= radius / 2:
                continue
            hit = sweep_disc(shape, start, start + relative, radius)
            if (
                hit
                and hit.normal.dot(relative) * (1 - hit.fraction) < -1e-9
                and self._faces(rigid, hit)
            ):
                yield hit, relative

    def _turn(self, shape: pymunk.Shape) -> float:
        """The radians that an immovable shape is about to turn."""
        return shape.body.angular_velocity * self.dt if shape.body and is_immovable(shape) else 0

    def _faces(self, rigid: RigidBody, hit: SweepHit) -> bool:
        """Whether a surface is there for this body: neither hidden, nor one-way and open to it."""
        _, point, normal, shape = hit
        return self.one_way.meets(rigid, shape, normal.y) and faces_out(
            self.space, shape, point, normal, rigid.shapes[0].filter
        )

    def _first(
        self, rigid: RigidBody, hits: Iterator[tuple[SweepHit, Vec2d]]
    ) -> tuple[SweepHit, Vec2d] | None:
        """The first that stops it. Those before it are noted as touches."""
        for hit, relative in sorted(hits, key=lambda each: each[0][:3]):
            if rigid.spec.dynamic and not (rigid.spec.sensor or hit.shape.sensor):
                return hit, relative
            self._grazes.setdefault((rigid, hit.shape), hit)
        return None
