"""Who touches whom in a substep, which is worked out once for as long as it stays the same."""

import struct
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from tickwork.core.arrays import any_of
from tickwork.ecs.pool import Ids

if TYPE_CHECKING:  # pymunk is imported with a room's first body
    from tickwork.physics.solve.batch import Handles
    from tickwork.physics.solve.plan import Plan

_INTEGERS = struct.Struct("3n")
"""An arbiter's two bodies, and how many points they touch at."""
_ONE = _INTEGERS.size
_FEW = 48 * _ONE
_SOME = 200
"""Entities up to which a set of them is quicker than an array."""


class Owners:
    """Turns pymunk's handles, as they were at one moment, into entities and walls."""

    def __init__(self, plan: "Plan", scenery: dict[int, int], sensing: list[int]) -> None:
        """`sensing` are the handles of the scenery that is sensors."""
        self.plan, self.scenery, self._sensing = plan, scenery, sensing

    def __call__(self, asked: "Handles") -> Ids:
        """The owner of each; 0 for a body that an expert added."""
        handles, entities = self._table
        if not len(handles):
            return np.zeros_like(asked)
        at = handles.searchsorted(asked)
        found: Ids = entities.take(at, mode="clip") * (handles.take(at, mode="clip") == asked)
        return found

    @cached_property
    def by_handle(self) -> dict[int, int]:
        """The same, for a few."""
        plan = self.plan
        return dict(zip(plan.handles.tolist(), plan.entities.tolist(), strict=True)) | self.scenery

    def senses(self, handle: int) -> bool:
        """Whether a body is a sensor."""
        return handle in self._sensing or handle in self.plan.sensors.tolist()

    @cached_property
    def sensors(self) -> "Handles":
        """The sensors' handles, rising."""
        return np.sort(np.append(own := self.plan.sensors, np.array(self._sensing, own.dtype)))

    @cached_property
    def _table(self) -> tuple["Handles", Ids]:
        handles, entities = self.plan.handles, self.plan.entities
        if not self.scenery:
            return handles, entities
        handles = np.concatenate([handles, list(self.scenery)])
        order = handles.argsort(kind="stable")
        return handles[order], np.concatenate([entities, list(self.scenery.values())])[order]


class Pairing:
    """The arbiters that are touches between two owners. Each array has an element for each."""

    at: NDArray[np.intp]
    """Its place among the arbiters."""
    a: Ids
    b: Ids
    """The greater id."""
    swapped: NDArray[np.bool_]
    """Whether pymunk has `b` first."""
    points: NDArray[np.intp]
    keys: Ids

    def __init__(self, integers: bytes, owners: Owners, *, passing: bool = False) -> None:
        """With `passing`, shapes that are let through each other count as touching."""
        self.integers, self.owners, self._passing = integers, owners, passing
        self.few = len(integers) <= _FEW
        self._solid: dict[int, list[tuple[int, ...]]] = {}
        self._joins: tuple[Ids, bool] | None = None

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name not in Pairing.__annotations__:
                raise AttributeError(name)
            self._work_out()
            return vars(self)[name]

    def _work_out(self) -> None:
        integers = np.frombuffer(self.integers, np.intp)
        one, two, points = integers[::3], integers[1::3], integers[2::3]
        first, second = self.owners(integers.reshape(-1, 3).T[:2])
        real = (first != second) & (first * second != 0)
        if not self._passing and np.count_nonzero(points) < len(points):
            # Without points, it is a sensor's touch or one that a one-way shape has let through.
            blank, sensors = (points == 0).nonzero()[0], self.owners.sensors
            real[blank] &= among(one[blank], sensors) | among(two[blank], sensors)
        self.at = at = real.nonzero()[0]
        if len(at) < len(real):
            first, second, points = first[at], second[at], points[at]
        self.a, self.b = np.minimum(first, second), np.maximum(first, second)
        self.swapped, self.points, self.keys = first > second, points, keys_of(self.a, self.b)

    @cached_property
    def sorted_keys(self) -> Ids:
        """`keys`, rising."""
        return np.sort(self.keys)

    @cached_property
    def rows(self) -> list[tuple[int, ...]]:
        """`a`, `b`, `at`, `swapped` and `points` for each, as plain numbers."""
        if not self.few:
            return self._rows(slice(None))
        rows: list[tuple[int, ...]] = []
        owner, senses = self.owners.by_handle.get, self.owners.senses
        for at, (one, two, points) in enumerate(_INTEGERS.iter_unpack(self.integers)):
            a, b = owner(one), owner(two)
            if a and b and a != b and (points or self._passing or senses(one) or senses(two)):
                rows.append((b, a, at, True, points) if a > b else (a, b, at, False, points))
        return rows

    @cached_property
    def pushes(self) -> bool:
        """Whether any touch may have pushed a body."""
        if not self.few:
            return True
        driven = set(self.owners.plan.driven_entities.tolist())
        rows = self.rows
        unowned = len(self.integers) > len(rows) * _ONE
        return unowned or any(
            points and (a in driven or b in driven) for a, b, _, _, points in rows
        )

    def entities(self) -> list[int]:
        """Both owners of each."""
        if self.few:
            return [each for row in self.rows for each in row[:2]]
        return [*self.a.tolist(), *self.b.tolist()]

    def solid(self, entity: int) -> list[tuple[int, ...]]:
        """For an entity's solid touches: the other, `at`, whether that comes first, `points`."""
        if (found := self._solid.get(entity)) is None:
            rows = self.rows if self.few else self._rows((self.a == entity) | (self.b == entity))
            found = self._solid[entity] = [
                (b, at, swapped, points) if a == entity else (a, at, not swapped, points)
                for a, b, at, swapped, points in rows
                if points and entity in (a, b)
            ]
        return found

    def _rows(self, which: Any) -> list[tuple[int, ...]]:
        columns = self.a, self.b, self.at, self.swapped, self.points
        return list(zip(*[each[which].tolist() for each in columns], strict=True))

    def involves(self, entities: Ids) -> bool:
        """False if it is quick to see that none of these, whose ids rise, touches anything."""
        plan = self.owners.plan
        handles = plan.handles.compress(among(plan.entities, entities))
        if len(handles) < len(entities):
            return True
        return any_of(among(np.frombuffer(self.integers, np.intp), handles))

    def joins(self, entities: Ids) -> bool:
        """Whether any touch is between two of some entities, whose ids rise."""
        if self._joins is None or self._joins[0] is not entities:
            if self.few and len(entities) <= _SOME:
                some = set(entities.tolist())
                found = any(row[0] in some and row[1] in some for row in self.rows)
            else:
                found = any_of(among(self.a, entities) & among(self.b, entities))
            self._joins = entities, found
        return self._joins[1]


def keys_of(a: Ids, b: Ids) -> Ids:
    """One number for each pair, in the order of (a, b)."""
    return (a << 32) + b


def among(values: NDArray[Any], rising: NDArray[Any]) -> NDArray[np.bool_]:
    """`np.isin`, for a sorted array, at a fraction of its fixed cost."""
    if not len(rising):
        return np.zeros(len(values), np.bool_)
    found: NDArray[np.bool_] = rising.take(rising.searchsorted(values), mode="clip") == values
    return found
