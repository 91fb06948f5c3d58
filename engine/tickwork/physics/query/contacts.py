"""`Contact` and `Hit`, and filtering contacts by component or entity."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tickwork.components.values.vector import Vector2
from tickwork.ecs.pool import Ids
from tickwork.ecs.table import Table
from tickwork.physics.settings import WALLS
from tickwork.physics.solve.solver import Solver
from tickwork.physics.solve.touches import Pairs, rows_of

Party = type | int | None

_FEW = 16
"""Up to this many pairs, testing each costs less than sifting them in arrays first."""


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

    table = solver.table
    if len(pairs) > _FEW:
        pairs = pairs.compress(_fits(table, pairs["a"], first) | _fits(table, pairs["b"], first))
    if len(pairs) > _FEW and second is not None:
        pairs = pairs.compress(_fits(table, pairs["a"], second) | _fits(table, pairs["b"], second))
    found = []
    for a, b, x, y, nx, ny, impulse in rows_of(pairs):
        if sign := facing(table, first, second, a, b):
            ends = (a, b) if sign > 0 else (b, a)
            found.append((*ends, x, y, sign * nx + 0.0, sign * ny + 0.0, impulse))
    for one, two, x, y, nx, ny, impulse in sorted(found):
        # Asked as each turn comes, since the loop's body may kill.
        if table.alive(one) and (two < 0 or table.alive(two)):
            point = contact_point(solver, one, two) if math.isnan(x) else (x, y)
            yield Contact(one, two, Vector2(*point), Vector2(nx, ny), impulse)


def facing(table: Table, first: Party, second: Party, a: int, b: int) -> int:
    """1 if a pair is between two parties in that order, -1 if in the other, and else 0."""
    if a > 0 and _is(table, a, first) and _is(table, b, second):
        return 1
    return -1 if _is(table, b, first) and _is(table, a, second) else 0


def _is(table: Table, entity: int, party: Party) -> bool:
    if isinstance(party, type):
        return party in table.archetype_of(entity).types
    return party is None or entity == party


def _fits(table: Table, ids: Ids, party: Party) -> NDArray[np.bool_]:
    if party is None:
        return np.ones(len(ids), np.bool_)
    if isinstance(party, type):
        return table.within(table.select(party), table.rows_of(ids.tolist()))
    return ids == party  # type: ignore[no-any-return]
