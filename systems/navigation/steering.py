"""One step of a crowd of chasers: along the flow, apart from each other and along the walls."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from tickwork.core.arrays import Floats
from tickwork.navigation.floor import Floor
from tickwork.navigation.flow import FlowFields
from tickwork.navigation.grid import Cells, Grid
from tickwork.navigation.sliding import LONGEST, slide
from tickwork.systems.navigation.spacing import pressure

_CLEARANCE = 0.25
"""Cells that a chaser without a body keeps from walls."""
_WIDEST = 32
"""Cells across, beyond which a body is routed as if it were no larger."""
_EASING = 0.25
"""The share of an overlap with its fellows that a chaser undoes in a step."""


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
    """Half the width and height of each body."""


class Steering:
    """Keeps the flow fields of one room's floor. It holds no state."""

    def __init__(self) -> None:
        self._floor: Floor | None = None
        self._flows: dict[Grid, FlowFields] = {}

    def step(self, floor: Floor | None, crowd: Crowd, compiled: Any) -> tuple[Floats, Floats]:
        """Each one's move, and the direction in which it wants to go."""
        if floor is not self._floor:
            self._floor, self._flows = floor, {}
        at, stride, count = crowd.at, crowd.stride, len(crowd.stride)
        gap, to_go, legs = crowd.targets.take(crowd.which, axis=1) - at, np.zeros(count), []
        for grid, some, half in _parties(floor, crowd) if floor else ():
            tiling, which, targets = grid.tiling, crowd.which[some], crowd.targets
            if targets.shape[1] > 1 and len(which) < count:
                used, which = np.unique(which, return_inverse=True)
                targets = targets[:, used]
            if grid not in self._flows:
                self._flows[grid] = FlowFields(grid)
            here, goals = (np.array(tiling.to_cells(*each)) for each in (at[:, some], targets))
            aim, beyond = self._flows[grid].headings(here, goals, which, compiled)
            gap[:, some] = tiling.step_to_pixels(*aim - here)
            to_go[some] = beyond * _length(np.array(tiling.across))
            legs.append((grid, some, half, here, aim))
        distance = _length(gap)
        heading = gap / np.maximum(distance, 1e-9)
        forward = np.minimum(stride, distance + to_go)
        to_go += distance + np.arange(count) * 1e-6
        felt = pressure(at, heading, to_go, crowd.spacing, compiled)
        push, brake = felt[:2], np.minimum(felt[2], 1)
        # What it cannot spend on going ahead, it spends on going round.
        aside = (push[1] * heading[0] - push[0] * heading[1]) / np.maximum(_length(push), 1)
        aside *= forward * brake
        move = heading * (forward * (1 - brake)) + push * _EASING
        move += heading[::-1] * (aside * [[-1], [1]])
        move *= np.minimum(stride / np.maximum(_length(move), 1e-9), 1)
        for grid, some, half, here, aim in legs:
            step = np.array(grid.tiling.step_to_cells(*move[:, some]))
            move[:, some] = grid.tiling.step_to_pixels(*_held(grid, here, step, half, aim))
        return move, heading


def _length(vectors: Floats) -> Floats:
    return np.sqrt(vectors[0] * vectors[0] + vectors[1] * vectors[1])


def _parties(floor: Floor, crowd: Crowd) -> Iterator[tuple[Grid, Cells | slice, Floats]]:
    """Those that share a grid, with their half sizes in its cells."""
    tiling = floor.tiling
    inner = floor.on_maps(*tiling.to_cells(*crowd.at))
    inner &= floor.on_maps(*tiling.to_cells(*crowd.targets)).take(crowd.which)
    kinds, half = inner.astype(np.intp), np.full(crowd.at.shape, _CLEARANCE)
    if crowd.half is not None and tiling.is_upright:
        half = np.minimum(tiling.step_to_cells(*crowd.half), _WIDEST / 2)
        more = np.maximum(np.ceil(2 * half - 1e-6) - 1, 0)
        half = (half - more / 2).clip(0.01, 0.49)
        kinds += 2 * (more[0] + _WIDEST * more[1]).astype(np.intp)
    alike = (kinds == kinds[0]).all()
    for kind in (kinds[:1] if alike else np.unique(kinds)).tolist():
        rows, columns = divmod(kind // 2, _WIDEST)
        some = slice(None) if alike else (kinds == kind).nonzero()[0]
        yield floor.grid(bool(kind % 2), columns + 1, rows + 1), some, half[:, some]


def _held(grid: Grid, at: Floats, step: Floats, half: Floats, aim: Floats) -> Floats:
    """Steps as walls allow. One that a corner holds back goes sideways, to line up with the gap."""
    size = np.abs(step).max(axis=0)
    if size.max() > LONGEST:
        step *= np.minimum(LONGEST / np.maximum(size, 1e-9), 1)
    near = (grid.moves.take(grid.cells(*at)) != grid.all_ways).nonzero()[0]
    if not len(near):
        return step
    at, wish, half = at.take(near, axis=1), step.take(near, axis=1), half.take(near, axis=1)
    allowed = slide(grid, at, wish, half)
    lost = np.abs(wish - allowed)
    if len(held := lost.any(axis=0).nonzero()[0]):
        at, half, lost = at[:, held], half[:, held], lost[:, held]
        if grid.hexagonal:
            spare = _length(wish[:, held]) - _length(allowed[:, held])
            off = grid.centres(grid.cells(*at)) - at
            aside = off * np.minimum(spare.clip(0) / np.maximum(_length(off), 1e-9), 1)
        else:
            spare = (_length(wish[:, held]) - np.abs(allowed[:, held])).clip(0) * (lost[::-1] > 0)
            ahead = (aim[:, near[held]] - at)[::-1] * wish[::-1, held] > 0
            spare = np.minimum(spare, lost[::-1]) * ahead
            aside = (aim[:, near[held]] - at - allowed[:, held]).clip(-spare, spare)
        allowed[:, held] = slide(grid, at, allowed[:, held] + aside, half)
    step[:, near] = allowed
    return step
