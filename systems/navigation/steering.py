"""One step of a crowd of chasers: along the flow, apart from each other and along the walls."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from tickwork.core.arrays import Floats
from tickwork.navigation.floor import Floor
from tickwork.navigation.flow import FlowFields
from tickwork.navigation.grid import Cells, Grid, Mask
from tickwork.navigation.sliding import held, lengths, on_track
from tickwork.systems.navigation.spacing import jostled, pressure

_CLEARANCE = 0.25
"""Cells that a chaser without a body keeps from walls."""
_WIDEST = 32
"""Cells across, beyond which a body is routed as if it were no larger."""


class Crowd(NamedTuple):
    """Chasers in the order of their ids. Lengths are in pixels, and points are (2, n)."""

    at: Floats
    stride: Floats
    spacing: Floats
    targets: Floats
    """Where each distinct target is."""
    which: Cells
    """Which of those each is after."""
    half: Floats | None
    """Half the width and height of each body, and NaN for a chaser that is a point."""
    floors: list[Floor | None]
    floor: Cells
    """Which of those each is on."""
    locked: Mask | None
    """Whether an AxisLock holds each one's x and y, if any does."""


class Steering:
    """Keeps the flow fields of one room's floors. It holds no state."""

    def __init__(self) -> None:
        self._floors: list[Floor | None] = []
        self._flows: dict[Grid, FlowFields] = {}

    def step(self, crowd: Crowd, compiled: Any) -> tuple[Floats, Floats]:
        """Each one's move, and the direction in which it wants to go."""
        if crowd.floors != self._floors:
            self._floors, self._flows = crowd.floors, {}
        at, stride, count = crowd.at, crowd.stride, len(crowd.stride)
        gap, to_go, legs = crowd.targets.take(crowd.which, axis=1) - at, np.zeros(count), []
        if (locked := crowd.locked) is not None:
            # One on a track can go round nothing, so it draws level with its target.
            gap[locked] = 0
            level, tracked = at + gap, locked[0] | locked[1]
        for grid, some, half in _parties(crowd):
            tiling, which, targets = grid.tiling, crowd.which[some], crowd.targets
            if targets.shape[1] > 1 and len(which) < count:
                used, which = np.unique(which, return_inverse=True)
                targets = targets[:, used]
            if grid not in self._flows:
                self._flows[grid] = FlowFields(grid)
            here, goals = (np.array(tiling.to_cells(*each)) for each in (at[:, some], targets))
            aim, beyond = self._flows[grid].headings(here, goals, which, compiled)
            if locked is not None:
                aim = np.where(tracked[some], tiling.to_cells(*level[:, some]), aim)
                beyond = np.where(tracked[some], 0, beyond)
            gap[0][some], gap[1][some] = tiling.step_to_pixels(*aim - here)
            to_go[some] = beyond * lengths(np.array(tiling.across))
            legs.append((grid, some, half, here, aim))
        distance = lengths(gap)
        heading = gap / np.maximum(distance, 1e-9)
        forward = np.minimum(stride, distance + to_go)
        felt = pressure(at, heading, to_go + distance, crowd.spacing, compiled)
        move = jostled(heading, forward, felt, stride, compiled)
        if locked is not None:
            move[locked] = 0
        for grid, some, half, here, aim in legs:
            step = np.array(grid.tiling.step_to_cells(*move[:, some]))
            step = held(grid, here, step, half, aim, compiled)
            move[0][some], move[1][some] = grid.tiling.step_to_pixels(*step)
        return move if locked is None else on_track(move, locked), heading


def _parties(crowd: Crowd) -> Iterator[tuple[Grid, Cells | slice, Floats]]:
    """Those that share a grid, with their half sizes in its cells."""
    for number, floor in enumerate(crowd.floors):
        if floor is None:
            continue
        kinds, half = _kinds(floor, crowd)
        if len(crowd.floors) > 1:
            kinds[crowd.floor != number] = -1
        alike = (kinds == kinds[0]).all()
        for kind in (kinds[:1] if alike else np.unique(kinds)).tolist():
            if kind >= 0:
                rows, columns = divmod(kind // 4, _WIDEST)
                some = slice(None) if alike else (kinds == kind).nonzero()[0]
                grid = floor.grid(kind % 4, columns + 1, rows + 1)
                yield grid, some, np.ascontiguousarray(half[:, some])


def _kinds(floor: Floor, crowd: Crowd) -> tuple[Cells, Floats]:
    """A number for the grid that each needs, from its size and the limits that it keeps within."""
    tiling = floor.tiling
    limits = floor.limits(*tiling.to_cells(*crowd.at))
    limits &= floor.limits(*tiling.to_cells(*crowd.targets)).take(crowd.which)
    kinds, half = limits.astype(np.intp), np.full(crowd.at.shape, _CLEARANCE)
    if crowd.half is not None and tiling.is_upright:
        half = np.nan_to_num(tiling.step_to_cells(*crowd.half), nan=_CLEARANCE)
        half = np.minimum(half, _WIDEST / 2)
        more = np.maximum(np.ceil(2 * half - 1e-6) - 1, 0)
        half = (half - more / 2).clip(0.01, 0.49)
        kinds += 4 * (more[0] + _WIDEST * more[1]).astype(np.intp)
    return kinds, half
