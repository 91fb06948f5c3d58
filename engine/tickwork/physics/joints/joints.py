"""Keeps a room's constraints in line with its joint components."""

from collections.abc import Callable
from typing import Any

import pymunk

from tickwork.components import (
    DragJoint,
    Expired,
    Hinge,
    JointBroke,
    Position,
    Rope,
    Slider,
    Spring,
)
from tickwork.components.joints.joint import Joint
from tickwork.core.arrays import Floats
from tickwork.core.checks import Point
from tickwork.core.errors import BadValue, NotFound, TickworkError, blame
from tickwork.ecs.table import Table
from tickwork.physics.joints import drag_joint, hinge, rope, slider, spring
from tickwork.physics.joints.constraints import JointConstraints
from tickwork.physics.joints.ends import ConstraintSpec, End
from tickwork.physics.joints.kinds import KINDS, any_marked
from tickwork.physics.joints.spring import SpringLimiter
from tickwork.physics.rigid_body import RigidBody

_PASSES, _MOST_ITERATIONS = 4000, 100
"""How far joints may raise the solver's work: in bodies times iterations, and in iterations."""

Key = tuple[int, type[Joint]]
"""An entity and a kind, since one entity may have several."""

_BUILDERS: dict[type[Joint], Callable[[Any, End, End], list[ConstraintSpec]]] = {
    Spring: spring.pieces,
    Rope: rope.pieces,
    Slider: slider.pieces,
    Hinge: hinge.pieces,
    DragJoint: drag_joint.pieces,
}
"""What turns each kind into constraints. The first of those is the one that bears its load."""


class Joints:
    """Only a joint that has changed, or that can break, costs any Python in a tick."""

    def __init__(
        self, table: Table, space: pymunk.Space, rigid_bodies: dict[int, RigidBody]
    ) -> None:
        self.constraints: dict[Key, JointConstraints] = {}
        self.broken: list[JointBroke] = []
        """Events that have yet to be sent."""
        self._table, self._space, self._rigid_bodies = table, space, rigid_bodies
        self._held: dict[int, dict[Key, None]] = {}
        """The joints on each body, as an ordered set."""
        self._borne: dict[Key, float] = {}
        """The impulse on each breakable joint in this step."""
        self._strain: dict[Key, float] = {}
        """The same over about a usual step, which in slow motion is several ticks."""
        self._breakable: dict[Key, tuple[pymunk.Constraint, float]] = {}
        self._limiter: SpringLimiter | None = None
        self._links: dict[Key, float] = {}
        """The lighter mass of each rigid joint between two movable bodies."""
        self._lightest: float | None = None

    def release(self, entity: int) -> None:
        """Let go of a rigid body that is about to be removed. `sync` joins the new one, if any."""
        for key in list(self._held.get(entity, ())):
            self._remove_constraints(key)
            self._table.changed[key[1]].add(key[0])

    def sync(self) -> None:
        """Build, change and kill joints. Call once the rigid bodies are up to date."""
        table = self._table
        if not any_marked(table):
            return
        lost = []
        for kind in KINDS:
            marks = table.changed[kind]
            if 0 in marks:  # the marks of entities that are gone were dropped
                marks.update(
                    e for e, each in self.constraints if each is kind and e not in table.rows
                )
            for entity in sorted(marks):
                try:
                    if not self._refit((entity, kind)):
                        lost.append((entity, kind))
                except TickworkError as error:
                    for other, each in lost:
                        table.changed[each].add(other)
                    raise blame(error, entity) from None
            marks.clear()
        for key in lost:
            self._kill(key)

    def passes(self, entity: int) -> set[pymunk.Body]:
        """The bodies that an entity does not collide with, because it is jointed to them."""
        joints = (self.constraints[key] for key in self._held.get(entity, ()))
        return {body for built in joints if not built.collide for body in built.bodies}

    def prepare(self, dt: float) -> None:
        """Call before substeps of at most `dt` seconds."""
        if self._limiter is None:
            self._limiter = SpringLimiter(
                [
                    (constraint, built.pieces[0].fields["stiffness"])
                    for built in self.constraints.values()
                    for constraint in built.constraints
                    if isinstance(constraint, pymunk.DampedSpring)
                ]
            )
        self._limiter.fit(dt)

    def iterations(self, masses: Floats) -> int:
        """The solver's passes that keep a chain from stretching under the heaviest body."""
        if not self._links:
            return 0
        self._lightest = self._lightest or min(self._links.values())
        # A pass hands a load on by one link, and only light / heavy of it.
        wanted = len(self._links) * masses.max() / self._lightest
        return int(min(wanted, _MOST_ITERATIONS, _PASSES / (masses > 0).sum()))

    def weigh(self) -> None:
        """After each substep, add up what the breakable joints have borne."""
        for key, (held, _) in self._breakable.items():
            # A sleeper's impulse is from a substep that may have had another length.
            if not (held.a.is_sleeping or held.b.is_sleeping):
                self._borne[key] = self._borne.get(key, 0) + abs(held.impulse)

    def assume_steady(self, substeps: float) -> None:
        """After a load: take each joint to have borne its present load for this many substeps."""
        self._strain = {
            key: abs(held.impulse) * substeps for key, (held, _) in self._breakable.items()
        }

    def snap(self, dt: float, usual: float) -> None:
        """Break the joints that bore too much over the last `usual` seconds.

        A jerk then counts alike at any quality and time scale.
        """
        if not self._borne:
            return
        borne, self._borne = self._borne, {}
        for key, impulse in borne.items():
            self._strain[key] = self._strain.get(key, 0) * (1 - dt / usual) + impulse
        over = [key for key in borne if self._strain[key] > self._breakable[key][1] * usual]
        for key in sorted(over, key=lambda key: (key[0], key[1].__name__)):
            self._remove_constraints(key)
            if joint := self._table.find(*key):
                self.broken.append(JointBroke(key[0], joint.a, joint.b))
                self._kill(key)

    def _refit(self, key: Key) -> bool:
        """Make a joint's constraints match it. False if it has lost an end."""
        joint: Joint | None = self._table.find(*key) if self._table.alive(key[0]) else None
        if joint is None:
            self._remove_constraints(key)
            return True
        a, b = self._end(joint, joint.a), self._end(joint, joint.b)
        if a is None or b is None:
            self._remove_constraints(key)
            return False
        pieces = _BUILDERS[key[1]](joint, a, b)
        joint.joined = True
        if key in self.constraints and self.constraints[key].bodies != (b.body, a.body):
            self._remove_constraints(key)
        if key not in self.constraints:
            entities = [end for end in (joint.a, joint.b) if isinstance(end, int)]
            self.constraints[key] = JointConstraints(self._space, a, b, entities)
            for entity in entities:
                self._held.setdefault(entity, {})[key] = None
        built = self.constraints[key]
        # Between two immovable ends there is nothing to do, and pymunk would divide by zero.
        built.fit(pieces if a.mass or b.mass else [], collide=joint.collide)
        self._forget(key)
        if a.mass and b.mass and key[1] is not Spring:
            self._links[key], self._lightest = min(a.mass, b.mass), None
        if joint.break_force is not None and built.constraints:
            self._breakable[key] = built.constraints[0], joint.break_force
        return True

    def _end(self, joint: Joint, end: int | Point) -> End | None:
        """None for an end that has gone."""
        if not isinstance(end, int):
            return End(self._space.static_body, end, 0, (-end[0], -end[1]))
        if self._table.find(end, Expired):
            return None
        if rigid := self._rigid_bodies.get(end):
            at, spec = self._table.fetch(end, Position), rigid.spec
            mass = spec.mass if spec.dynamic else 0
            moment = spec.moment if mass and not spec.locks[2] else 0
            return End(rigid.body, (at.x, at.y), at.angle, spec.origin, mass, moment)
        name = type(joint).__name__
        if end >= self._table.pool.next_id:
            raise NotFound(f"its {name} joins entity {end}, which was never spawned")
        if not joint.joined and self._table.alive(end):
            raise BadValue(
                f"its {name} joins entity {end}, which needs a Body and a Position; "
                "for a fixed end, give a point (x, y) as b"
            )
        return None

    def _remove_constraints(self, key: Key) -> None:
        if built := self.constraints.pop(key, None):
            built.dismantle()
            self._strain.pop(key, None)
            self._forget(key)
            for entity in built.entities:
                del self._held[entity][key]
                if not self._held[entity]:
                    del self._held[entity]

    def _forget(self, key: Key) -> None:
        self._breakable.pop(key, None)
        if self._links.pop(key, None):
            self._lightest = None
        if key[1] is Spring:
            self._limiter = None

    def _kill(self, key: Key) -> None:
        entity, kind = key
        self._table.kill(entity)
        if self._table.alive(entity) and self._table.find(entity, kind):  # it is Immortal
            self._table.remove(entity, (kind,))
