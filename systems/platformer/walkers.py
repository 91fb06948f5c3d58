"""A room's platformers as arrays, for the length of one tick."""

import numpy as np

from tickwork.components import Body, Expired, Force, Inertia, Platformer, Position, Velocity
from tickwork.core.arrays import Floats
from tickwork.core.errors import BadValue
from tickwork.ecs.table import Table
from tickwork.physics.query.ground_probes import BodyLookup
from tickwork.physics.settings import Settings
from tickwork.physics.solve.simulation import Simulation

STILL = 0.5
"""Pixels a second, below which a speed away from the ground is only the solver's error."""
_FARTHEST = 1e9
"""Pixels, beyond which a float is too coarse to find the ground by."""


class Walkers:
    """Copies of their columns, in id order. `store` writes them back."""

    def __init__(self, table: Table, simulation: Simulation, settings: Settings, dt: float) -> None:
        self.simulation, self.settings, self.dt = simulation, settings, dt
        self.substep = dt / settings.effort.substeps
        self.census = BodyLookup(simulation)
        self._table = table
        rows = table.select(Platformer, Body, Position, without=(Expired,)).rows
        self._rows = rows[table.pool.entity[rows].argsort()]
        self.ids = table.pool.entity[self._rows]
        self.own = table.data(Platformer)[self._rows]
        if not (movable := self.census.field("mass", self.ids) > 0).all():
            raise BadValue(
                f"entity {self.ids[~movable][0]}: a Platformer needs a Body that can move, "
                "with a mass above 0"
            )
        self.mass: Floats = table.data(Inertia)["mass"][self._rows]
        move = self.own["move"]
        self.move: Floats = np.where(move, move, self.own["steered"]).clip(-1, 1)
        self.load()
        if (lost := np.abs(self.place) > _FARTHEST).any():
            at, axis = (each[0] for each in lost.nonzero())
            raise BadValue(
                f"entity {self.ids[at]}: Position.{'xy'[axis]} is {self.place[at, axis]}, and a "
                f"Platformer needs it within ±{_FARTHEST:g}"
            )

    def load(self) -> None:
        """Read `place`, `velocity` and `force`, each with a row of x and y for a walker."""
        self.place, self.velocity, self.force = (
            self._table.pool.column(cls).floats[self._rows, :2]
            for cls in (Position, Velocity, Force)
        )

    def store(self) -> None:
        """Write everything back."""
        self._table.data(Platformer)[self._rows] = self.own
        for cls, values in ((Position, self.place), (Velocity, self.velocity), (Force, self.force)):
            self._table.pool.column(cls).floats[self._rows, :2] = values

    def ground_velocity(self) -> Floats:
        """How fast the ground moves under each one's feet; 0 in the air."""
        return self.census.velocity(self.own["ground"], self.place + self.own["foot"])

    def upright(self) -> Floats:
        """The cosine of the steepest slope that each can stand on."""
        return np.asarray(np.cos(np.radians(self.own["max_slope"])) - 1e-6)

    def slope(self) -> Floats:
        """Pixels that the ground falls for each pixel to the right."""
        normal = self.own["ground_normal"]
        return np.asarray(-normal[:, 0] / normal[:, 1])


def dot(a: Floats, b: Floats) -> Floats:
    """Row by row."""
    return a[:, 0] * b[:, 0] + a[:, 1] * b[:, 1]
