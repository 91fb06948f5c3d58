"""Flow fields: where each of a crowd should head next, from one search for each target."""

from typing import Any, NamedTuple

import numpy as np

from tickwork.core.arrays import Floats
from tickwork.navigation.grid import FAR, STRAIGHT, Cells, Grid, Mask
from tickwork.navigation.search import MOST_AT_ONCE, Search, downhill, flood

_STRIDES = 32, 16, 8, 4, 2, 1
"""In cells: a run along one way is measured by halving."""


class Headings(NamedTuple):
    """For each of a crowd."""

    aim: Floats
    """The point to make for, in cells, with the shape (2, n)."""
    beyond: Floats
    """How far the target is from there, in cells."""


class FlowFields:
    """The fields of one grid, kept until their targets change cell. It holds no state."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self._fields = np.empty((0, grid.size), np.int32)
        self._goals: list[int] = []
        self._limits: list[int] = []
        """For each field, the distance below which it is complete."""

    def headings(self, at: Floats, targets: Floats, which: Cells, compiled: Any) -> Headings:
        """For some points, each after the one of `targets` that `which` gives. All in cells."""
        grid, count = self.grid, targets.shape[1]
        if count > (most := max(MOST_AT_ONCE // grid.size, 1)):
            aim, beyond = np.empty_like(at), np.empty(len(which))
            for first in range(0, count, most):
                some, part = which // most == first // most, targets[:, first : first + most]
                found = self.headings(at[:, some], part, which[some] - first, compiled)
                aim[:, some], beyond[some] = found
            return Headings(aim, beyond)
        (u, v), (column, row) = grid.tiling.cell(*at), grid.place(*at)
        cells, goals = row * grid.width + column, grid.cells(*targets)
        # From outside the grid it heads straight, until it comes to the ring.
        outside, walled_in = (u != column) | (v != row), grid.solid.take(cells)
        self._update(goals, which, cells, walled_in, compiled)
        crowd = np.ascontiguousarray(targets), goals, which, cells, outside
        if compiled and not grid.hexagonal:
            lattice = grid.moves, grid.offsets, grid.costs, grid.beside, grid.width
            aim, beyond = compiled.aim_downhill(self._fields, *lattice, *crowd)
        else:
            aim, beyond = self._aims(*crowd)
        if len(stuck := walled_in.nonzero()[0]):
            self._lead_out(at[:, stuck], cells[stuck], aim, stuck)
        return Headings(aim, beyond)

    def _aims(
        self, targets: Floats, goals: Cells, which: Cells, cells: Cells, outside: Mask
    ) -> Headings:
        """The middle of the next cell; or in the open, the target or the next corner."""
        grid, fields = self.grid, self._fields
        numbers, row = cells + which * grid.size, cells // grid.width
        here, column = fields.take(numbers), cells - row * grid.width
        dx, dy = (goals % grid.width).take(which) - column, (goals // grid.width).take(which) - row
        straight = (grid.moves.take(cells) == grid.all_ways) & (here == grid.estimate(dx, dy))
        if grid.hexagonal:
            straight &= here <= STRAIGHT
        else:
            across, down = np.sign(dx), np.sign(dy) * grid.width
            for step in across, down, across + down:
                straight &= (fields.take(numbers + step) < here) | (step == 0)
        led = (~(straight | outside | (here == 0) | (here == FAR))).nonzero()[0]
        aim, beyond = targets.take(which, axis=1), np.zeros(len(cells))
        way = downhill(grid, fields, which.take(led), cells.take(led))
        for axis, own in enumerate((column, row)):
            aim[axis][led] = own.take(led) + (grid.ways[:, axis] + 0.5).take(way)
        beyond[led] = (here.take(led) - grid.costs.take(way)) / STRAIGHT
        free = grid.moves.take(cells.take(led)) == grid.all_ways
        led, way = led[free], way[free]
        some, across, down = self._corners(numbers.take(led), way)
        led = led.take(some)
        aim[0][led], aim[1][led] = column.take(led) + across + 0.5, row.take(led) + down + 0.5
        squares = across * across + down * down + across * down * grid.hexagonal
        beyond[led] = here.take(led) / STRAIGHT - np.sqrt(squares)
        return Headings(aim, beyond)

    def _corners(self, numbers: Cells, first: Cells) -> tuple[Cells, Cells, Cells]:
        """Which of some cells in the open have two shortest ways side by side, and where to.

        Any heading between two such ways is as good on the grid. The shortest in pixels is to
        where a run along the `first`, and then along the other, ends: at a corner, as a rule.
        """
        grid, known = self.grid, self._fields.reshape(-1)
        left, second = known.take(numbers), np.full(len(first), -1)
        for way in grid.beside.take(first, axis=0).T:
            tied = known.take(numbers + grid.offsets.take(way)) == left - grid.costs.take(way)
            np.copyto(second, way, where=tied)
        some = (second >= 0).nonzero()[0]
        numbers, left, gone = numbers.take(some), left.take(some), np.zeros((2, len(some)), np.intp)
        low = numbers - numbers % grid.size
        high = low + (grid.size - 1)
        for way in (first.take(some), second.take(some)) if len(some) else ():
            offset, cost, before = grid.offsets.take(way), grid.costs.take(way), left
            for stride in _STRIDES:
                there = np.minimum(np.maximum(numbers + offset * stride, low), high)
                on = (known.take(there) == left - cost * stride) * stride
                numbers, left = numbers + offset * on, left - cost * on
            gone += grid.ways.take(way, axis=0).T * ((before - left) // cost)
        return some, gone[0], gone[1]

    def _update(
        self, goals: Cells, which: Cells, cells: Cells, walled_in: Mask, compiled: Any
    ) -> None:
        """Search again for each target that has changed cell, or has a chaser beyond its field."""
        if len(goals) > len(self._fields):
            self._fields = np.empty((len(goals), self.grid.size), np.int32)
            self._goals, self._limits = [-1] * len(goals), [0] * len(goals)
        if walled_in.any():
            which, cells = which[~walled_in], cells[~walled_in]
        stale, limits = goals != self._goals[: len(goals)], np.array(self._limits)
        if not stale.all():
            known = self._fields.take(cells + which * self.grid.size)
            stale[which[(known >= limits.take(which)) & (limits < FAR).take(which)]] = True
        if not stale.any():
            return
        if len(goals) > 1:
            cells = cells[which.argsort(kind="stable")]
        ends = [0, *np.bincount(which, minlength=len(goals)).cumsum().tolist()]
        searches = [
            Search(i, self._sources(int(goals[i])), cells[ends[i] : ends[i + 1]])
            for i in stale.nonzero()[0].tolist()
        ]
        found = flood(self.grid, self._fields, searches, compiled)
        for search, limit in zip(searches, found, strict=True):
            self._goals[search.field], self._limits[search.field] = int(goals[search.field]), limit

    def _sources(self, goal: int) -> Cells:
        """The goal's cell; or if that is solid, the free ones that are about the nearest to it."""
        grid, reach = self.grid, 2
        if not grid.solid.flat[goal]:
            return np.array([goal], np.intp)
        row, column = divmod(goal, grid.width)
        while True:
            top, left = max(row - reach, 1), max(column - reach, 1)
            bottom, right = (
                min(row + reach + 1, grid.height - 1),
                min(column + reach + 1, grid.width - 1),
            )
            rows, columns = (~grid.solid[top:bottom, left:right]).nonzero()
            if len(rows) or reach > max(grid.width, grid.height):
                break
            reach *= 2
        rows, columns = rows + top, columns + left
        away = grid.estimate(columns - column, rows - row)
        near: Cells = (rows * grid.width + columns)[away < away.min(initial=FAR) + STRAIGHT // 2]
        return near

    def _lead_out(self, at: Floats, cells: Cells, aim: Floats, stuck: Cells) -> None:
        """Aim what stands in a wall at the nearest free cell beside it, if there is one."""
        grid = self.grid
        beside = cells + grid.offsets[:, None]
        gap = grid.centres(beside) - at[:, None]
        squares = np.where(grid.solid.take(beside), np.inf, (gap * gap).sum(axis=0))
        way, out = squares.argmin(axis=0), squares.min(axis=0) < np.inf
        aim[:, stuck[out]] = grid.centres((cells + grid.offsets.take(way))[out])
