"""`Contact` and `Hit`, and filtering contacts by component or entity."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.components.values.vector import Vector2
from tickwork.ecs.pool import Ids
from tickwork.ecs.table import Table
from tickwork.physics.settings import WALLS
from tickwork.physics.solve.solver import Solver
from tickwork.physics.solve.touches import Pairs

Party = type | int | None


@dataclass(frozen=True, slots=True)
class Contact:
    """A touch between two bodies."""

    a: int
    """The entity that fits the first thing asked for."""
    b: int
    """The other entity; below 0 for a wall of `enclose`."""
    point: Vector2
    """Where they touch, in world pixels. With a sensor, a point that is in both."""
    normal: Vector2
    """The unit direction from a to b."""
    impulse: float
    """How hard they pushed in that substep, in mass times pixels a second."""

    @property
    def wall(self) -> str | None:
        """The side, if b is a wall of `enclose`: "left", "right", "top" or "bottom"."""
        return _side(self.b)


@dataclass(frozen=True, slots=True)
class Hit:
    """The first thing that a ray or a moving shape meets."""

    entity: int
    """What it meets; below 0 for a wall of `enclose`."""
    point: Vector2
    """Where, in world pixels."""
    normal: Vector2
    """The unit direction out of the surface there."""
    fraction: float
    """How far along the way, from 0 to 1."""

    @property
    def wall(self) -> str | None:
        """The side, if it is a wall of `enclose`: "left", "right", "top" or "bottom"."""
        return _side(self.entity)


def _side(entity: int) -> str | None:
    return next((name for name, wall in WALLS.items() if wall == entity), None)


def choose(solver: Solver, pairs: Pairs, first: Party, second: Party) -> Iterator[Contact]:
    """The pairs between two parties, turned so that `a` is the first, sorted by ids."""
    from tickwork.physics.query.contact_points import contact_point  # it needs pymunk

    table, a, b = solver.table, pairs["a"], pairs["b"]
    forward = _fits(table, a, first) & _fits(table, b, second) & (a > 0)
    backward = _fits(table, b, first) & _fits(table, a, second) & ~forward
    found: list[tuple[Any, ...]] = [(*pair, 1) for pair in pairs.compress(forward).tolist()]
    found += [(two, one, *rest, -1) for one, two, *rest in pairs.compress(backward).tolist()]
    for one, two, point, normal, impulse, sign in sorted(found, key=lambda pair: pair[:2]):
        # Asked as each turn comes, since the loop's body may kill.
        if table.alive(one) and (two < 0 or table.alive(two)):
            x, y = contact_point(solver, one, two) if math.isnan(point[0]) else point.tolist()
            direction = Vector2((sign * normal + 0.0).tolist())
            yield Contact(one, two, Vector2(x, y), direction, impulse)


def _fits(table: Table, ids: Ids, party: Party) -> NDArray[np.bool_]:
    if party is None:
        return np.ones(len(ids), np.bool_)
    if isinstance(party, type):
        return table.within(table.select(party), table.rows_of(ids.tolist()))
    return ids == party  # type: ignore[no-any-return]
