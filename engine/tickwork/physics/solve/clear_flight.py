"""Seeing, once for a whole step, that a few bodies in free flight need no sweeping."""

import math

from tickwork.physics.rigid_body import RigidBody
from tickwork.physics.solve.bodies import Bodies
from tickwork.physics.solve.obstacles import CORE
from tickwork.physics.solve.plan import Plan

_MOST_OBSTACLES = 64
_MOST_LIFTS = 2
_SPARE = 1.0
"""Pixels."""
_Box = tuple[float, float, float, float]


class ClearFlight:
    """Remembers for each body a box that no static shape is in."""

    def __init__(self, bodies: Bodies) -> None:
        self._bodies = bodies
        self._boxes: dict[int, _Box] = {}
        """By slot, though each is true of any body."""
        self._version = -1
        self._plan: Plan | None = None
        self._flyers: list[tuple[int, float]] | None = None
        """Each swept body's slot and the radius to keep clear, if they are few and plain."""
        self._lifts: list[tuple[int, RigidBody]] = []

    def holds(self, gravity: tuple[float, float], dt: float) -> bool:
        """Whether no core can meet anything immovable in `dt` seconds, if nothing is pushed."""
        bodies, obstacles = self._bodies, self._bodies.obstacles
        if bodies.plan is not self._plan or obstacles.version != self._version:
            self._survey()
        unusual = bodies.displaced or len(bodies.sleepers) or obstacles.alert or obstacles.shoved
        if unusual or self._flyers is None:
            return False
        motion_of, lifts, haste = bodies.motion_of, [], (abs(gravity[0]) + abs(gravity[1])) * dt
        for entity, rigid in self._lifts:
            angle, x, y, vx, vy, spin = motion_of(entity)
            across, down = (rigid.reach, rigid.reach) if angle or spin else rigid.halves
            way = (abs(vx) + abs(vy)) * dt
            lifts.append((x, y, across + way, down + way))
        for slot, radius in self._flyers:
            _, x, y, vx, vy, _ = motion_of(bodies.entities[slot])
            reach = radius + (abs(vx) + abs(vy) + haste) * dt
            for lift_x, lift_y, across, down in lifts:
                if abs(y - lift_y) < down + reach and abs(x - lift_x) < across + reach:
                    return False
            left, top, right, bottom = self._boxes.get(slot, (0, 0, 0, 0))
            if not (left + reach < x < right - reach and top + reach < y < bottom - reach):
                if (box := self._box_round(x, y, reach)) is None:
                    return False
                self._boxes[slot] = box
        return True

    def _survey(self) -> None:
        """After a body or an obstacle has come or gone."""
        bodies, obstacles, plan = self._bodies, self._bodies.obstacles, self._bodies.plan
        if self._version != obstacles.version:
            self._boxes, self._version = {}, obstacles.version
        self._plan, self._flyers = plan, None
        many = len(plan.lift_entities) > _MOST_LIFTS or len(obstacles.boxes) > _MOST_OBSTACLES
        if not (many or plan.bullets or plan.lopsided or plan.few_swept is None):
            self._flyers = [(slot, core * CORE + _SPARE) for slot, core, _ in plan.few_swept]
            self._lifts = [(each, bodies.rigid_bodies[each]) for each in plan.lift_entities]

    def _box_round(self, x: float, y: float, reach: float) -> _Box | None:
        """A large empty box that holds a square. None if the square is not empty."""
        left = top = -math.inf
        right = bottom = math.inf
        for x0, y0, x1, y1 in self._bodies.obstacles.boxes.values():
            if x1 <= left or x0 >= right or y1 <= top or y0 >= bottom:
                continue
            if (gap := max(x - x1, x0 - x, y - y1, y0 - y)) <= reach:
                return None
            if gap == x - x1:
                left = x1
            elif gap == x0 - x:
                right = x0
            elif gap == y - y1:
                top = y1
            else:
                bottom = y0
        return left, top, right, bottom
