"""`Navigation`: the way from one point of a room to another."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pygame

from tickwork.components.values.vector import Vector2
from tickwork.core import checks
from tickwork.ecs.resources import provided
from tickwork.ecs.table import Table
from tickwork.kernels import Kernels
from tickwork.physics.query.overlap_queries import OverlapQueries

if TYPE_CHECKING:
    from tickwork.navigation.floor import Floor
    from tickwork.navigation.survey import Survey


@provided()
class Navigation:
    """Finds paths round a room's solid tiles, immovable bodies and terrain."""

    def __init__(
        self, table: Table, finder: Callable[[], OverlapQueries], kernels: Kernels
    ) -> None:
        self._table, self._finder, self._kernels = table, finder, kernels

    def path(self, start: Iterable[float], goal: Iterable[float]) -> list[pygame.Vector2] | None:
        """The corners of a short way between two world points, with both ends.

        It is None if there is no way, or if either end is in something solid. It answers for the
        room as it is now, so a game may change a tile, ask, and change the tile back.
        """
        from tickwork.navigation.routes import find_routes

        a, b = _place("the path's start", start), _place("the path's goal", goal)
        starts, goals = np.array([a, b], np.float64)[:, :, None]
        (way,) = find_routes(self._floor(), starts, goals, self._kernels.compiled, settle=False)
        return list(map(Vector2, (a, *way.points))) if way.reached else None

    def _floor(self) -> "Floor | None":
        return self._survey.floor()

    @cached_property
    def _survey(self) -> "Survey":
        from tickwork.navigation.survey import Survey

        return Survey(self._table, self._finder())


def _place(what: str, value: Iterable[float]) -> checks.Point:
    x, y = (checks.number(what, each, low=-1e12, high=1e12) for each in checks.point(what, value))
    return x, y
