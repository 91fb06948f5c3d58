"""What a walker asks of the space: how the ground moves, and where it lies below."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from pymunk import Vec2d

from tickwork.ecs.pool import Ids
from tickwork.physics.batch import SPIN, VX, VY, Floats, X, Y
from tickwork.physics.casts import Meeting, sweep
from tickwork.physics.seams import faces_out
from tickwork.physics.simulation import Simulation


class Census:
    """The bodies as they now are, by entity. Anything that has no rig is fixed ground."""

    def __init__(self, simulation: Simulation) -> None:
        self._state = simulation.bodies.state
        self._order = self._state["entity"].argsort()
        self._ids = self._state["entity"][self._order]

    def field(self, name: str, entities: Ids) -> NDArray[Any]:
        """One field of each entity's record, or zeros."""
        slots = self._order.take(self._ids.searchsorted(entities), mode="clip")
        values: NDArray[Any] = self._state[name][slots]
        values[self._state["entity"][slots] != entities] = 0
        return values

    def velocity(self, entities: Ids, points: Floats) -> Floats:
        """How fast each entity's surface moves at a world point."""
        motion = self.field("motion", entities)
        arm = points - motion[:, X : Y + 1]
        velocity: Floats = motion[:, VX : VY + 1] + motion[:, SPIN, None] * arm[:, ::-1] * (-1, 1)
        return velocity


def first_surface(
    simulation: Simulation, entity: int, start: Vec2d, path: Vec2d, facing: float
) -> tuple[int, Meeting] | None:
    """The first thing, and its owner, that would stop a body moved along `path` from `start`.

    `facing` is the cosine of the most that a surface may be turned away from the path.
    """
    rig, space = simulation.bodies.rigs[entity], simulation.space
    if rig.spec.sensor:
        return None
    angle, back = float(np.degrees(rig.body.angle)), -path.normalized()
    found = []
    for meeting in sweep(space, rig.spec.shape, angle, start, start + path, rig.shapes[0].filter):
        other, normal = meeting.shape, meeting.normal
        if (
            meeting.fraction > 0
            and normal.dot(back) >= facing
            and other.body is not None
            and other.body is not rig.body
            and not other.sensor
            and simulation.one_way.blocks(other, rig.body, normal.y)
            and faces_out(space, other, meeting.point, normal)
            and (owner := simulation.owner(other.body))
        ):
            found.append((owner, meeting))
    return min(found, key=lambda f: (f[1].fraction, f[0], *f[1].normal, *f[1].point), default=None)


def forget_overlap(simulation: Simulation, entity: int) -> None:
    """Cancel the shove with which pymunk's next step would undo an overlap that is already gone."""
    body = simulation.bodies.rigs[entity].body
    body.update_position(body, 0)
