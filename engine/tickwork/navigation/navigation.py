"""`Navigation`: the way from one point of a room to another."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pygame

from tickwork.components.body import Body, layer_names
from tickwork.components.values.vector import Vector2
from tickwork.core import checks
from tickwork.ecs.pool import Rows
from tickwork.ecs.resources import provided
from tickwork.ecs.table import Table
from tickwork.kernels import Kernels
from tickwork.navigation.filters import EVERYTHING, Filter, bodies_of, filters_of

if TYPE_CHECKING:
    from tickwork.navigation.floor import Floor
    from tickwork.navigation.routes import Way
    from tickwork.navigation.survey import Survey

Floors = tuple[list["Floor | None"], Rows]
"""The distinct floors of some movers, and which of them each is on."""
_ANSWERS = 64


@provided()
class Navigation:
    """Finds paths round a room's solid tiles, immovable bodies and terrain."""

    def __init__(self, table: Table, survey: Callable[[], "Survey"], kernels: Kernels) -> None:
        self._table, self._make_survey, self._kernels = table, survey, kernels

    def path(
        self, start: Iterable[float], goal: Iterable[float], *, hits: Iterable[str] | None = None
    ) -> list[pygame.Vector2] | None:
        """The corners of a short way between two world points, with both ends.

        It is None if there is no way, or if either end is in something solid. It answers for the
        room as it is now, so a game may change a tile, ask, and change the tile back. `hits` names
        the physics layers that block the way; by default all do.
        """
        a, b = _place("the path's start", start), _place("the path's goal", goal)
        mover = Filter(None, None if hits is None else layer_names("the path's hits", hits))
        way = self._way(self._floor(mover), a, b)
        return list(map(Vector2, (a, *way.points))) if way.reached else None

    def _way(self, floor: "Floor | None", a: checks.Point, b: checks.Point) -> "Way":
        """A floor keeps its latest answers, since a game that draws a path asks in every tick."""
        from tickwork.navigation.routes import find_routes

        kept = floor.answers if floor else {}
        if (a, b) not in kept:
            if len(kept) >= _ANSWERS:
                del kept[next(iter(kept))]
            starts, goals = np.array([a, b], np.float64)[:, :, None]
            (kept[a, b],) = find_routes(floor, starts, goals, self._kernels.compiled, settle=False)
        way: Way = kept[a, b]
        return way

    def _floor(self, mover: Filter = EVERYTHING) -> "Floor | None":
        return self._survey.floors([mover])[0]

    def _floors(self, rows: Rows) -> Floors:
        """What is in the way of some movers, going by the layers of those that are bodies."""
        table, count = self._table, len(rows)
        bodies, which = table.select(Body), np.zeros(count, np.intp)
        if not bodies.count or not len(at := table.within(bodies, rows).nonzero()[0]):
            return [self._floor()], which
        filters, own = filters_of(bodies_of(table, rows[at]))
        found = self._survey.floors([EVERYTHING] * (len(at) < count) + filters)
        floors = list(dict.fromkeys(found))
        if len(floors) > 1:
            which[at] = np.array(list(map(floors.index, found[-len(filters) :]))).take(own)
        return floors, which

    @cached_property
    def _survey(self) -> "Survey":
        return self._make_survey()


def _place(what: str, value: Iterable[float]) -> checks.Point:
    x, y = (checks.number(what, each, low=-1e12, high=1e12) for each in checks.point(what, value))
    return x, y
