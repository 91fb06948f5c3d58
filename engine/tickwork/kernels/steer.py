"""A chaser's heading and its step along walls, on a grid whose cells have four sides."""

import math

import numpy as np

from tickwork.kernels.jit import FLOAT, INT, INTS, ROWS, Array, array, inlined, kernel

_FAR = 2**30 - 1
_STRAIGHT, _DIAGONAL = 70, 99
_HAIR = 1e-6
_POINTS, _BYTES = array("f8", 2), array("u1")
_ACROSS, _DOWN = (1, 0, -1, 0, 1, -1, -1, 1), (0, 1, 0, -1, 1, 1, -1, -1)


@inlined
def _run(known: Array, cell: int, left: int, offset: int, cost: int) -> int:
    """How many cells a shortest way can go on in one direction, up to 63."""
    count = 0
    for stride in 32, 16, 8, 4, 2, 1:
        there = min(max(cell + offset * (count + stride), 0), len(known) - 1)
        count += stride * (known[np.uint64(there)] == left - cost * (count + stride))
    return count


@kernel(
    array("i4", 2), _BYTES, ROWS, INTS, array("i8", 2), INT, _POINTS, ROWS, ROWS, ROWS, array("?")
)
def aim_downhill(
    fields: Array,
    moves: Array,
    offsets: Array,
    costs: Array,
    beside: Array,
    width: int,
    targets: Array,
    goals: Array,
    which: Array,
    cells: Array,
    outside: Array,
) -> tuple[Array, Array]:
    """The twin of `FlowFields._aims`, in navigation/flow.py."""
    aim, beyond = np.empty((2, len(cells))), np.zeros(len(cells))
    for i in range(len(cells)):
        field, cell = which[i], cells[i]
        here, row = fields[field, cell], np.int64(np.uint32(cell) // np.uint32(width))
        straight = outside[i] or here in (0, _FAR)
        if moves[cell] == 255 and not straight:
            dy = np.int64(np.uint32(goals[field]) // np.uint32(width)) - row
            dx = goals[field] - cell - dy * width
            least = _STRAIGHT * (abs(dx) + abs(dy))
            if here == least + (_DIAGONAL - 2 * _STRAIGHT) * min(abs(dx), abs(dy)):
                across, down, straight = np.sign(dx), np.sign(dy) * width, True
                for step in across, down, across + down:
                    straight &= step == 0 or fields[field, cell + step] < here
        if straight:
            aim[0, i], aim[1, i] = targets[0, field], targets[1, field]
            continue
        best = 1 << 62
        for way in range(8):
            cost = costs[way] if moves[cell] >> way & 1 else _FAR
            best = min(best, (fields[field, np.uint64(cell + offsets[way])] + cost) << 3 | way)
        first, second = best & 7, -1
        for side in range(2 * (moves[cell] == 255)):
            way = beside[first, side]
            if fields[field, np.uint64(cell + offsets[way])] == here - costs[way]:
                second = way
        if second >= 0:
            known = fields[field]
            n = _run(known, cell, here, offsets[first], costs[first])
            bend, left = cell + n * offsets[first], here - n * costs[first]
            m = _run(known, bend, left, offsets[second], costs[second])
            x, y = n * _ACROSS[first] + m * _ACROSS[second], n * _DOWN[first] + m * _DOWN[second]
            aim[0, i], aim[1, i] = cell - row * width + x + 0.5, row + y + 0.5
            beyond[i] = here / _STRAIGHT - math.sqrt(x * x + y * y)
            continue
        cell += offsets[best & 7]
        row = np.int64(np.uint32(cell) // np.uint32(width))
        aim[0, i], aim[1, i] = cell - row * width + 0.5, row + 0.5
        beyond[i] = (here - costs[best & 7]) / _STRAIGHT
    return aim, beyond


@inlined
def _cell(solid: Array, u: float, v: float) -> tuple[int, int]:
    height, width = solid.shape
    return int(min(max(v, 1.0), height - 2.0)), int(min(max(u, 1.0), width - 2.0))


@inlined
def _slide(
    solid: Array, u: float, v: float, du: float, dv: float, wide: float, high: float
) -> tuple[float, float]:
    if solid[_cell(solid, u, v)]:
        return du, dv
    sign, middle = np.sign(du), np.floor(u) + 0.5
    room, ahead, aside = max((middle - u) * sign + 0.5 - wide, 0.0), middle + sign, high - _HAIR
    if abs(du) > room and (
        solid[_cell(solid, ahead, v - aside)] or solid[_cell(solid, ahead, v + aside)]
    ):
        du = room * sign
    u += du
    sign, middle = np.sign(dv), np.floor(v) + 0.5
    room, ahead, aside = max((middle - v) * sign + 0.5 - high, 0.0), middle + sign, wide - _HAIR
    if abs(dv) > room and (
        solid[_cell(solid, u - aside, ahead)] or solid[_cell(solid, u + aside, ahead)]
    ):
        dv = room * sign
    return du, dv


@inlined
def _sideways(length: float, kept: float, lost: float, gap: float, ahead: float) -> float:
    spare = min(max(length - abs(kept), 0.0), lost) if ahead > 0 else 0.0
    return kept + min(max(gap - kept, -spare), spare)


@kernel(array("?", 2), _BYTES, _POINTS, _POINTS, _POINTS, _POINTS, FLOAT)
def hold_at_walls(
    solid: Array, moves: Array, at: Array, step: Array, half: Array, aim: Array, longest: float
) -> Array:
    """The twin of `held`, in navigation/sliding.py."""
    for i in range(at.shape[1]):
        u, v, du, dv = at[0, i], at[1, i], step[0, i], step[1, i]
        size = max(abs(du), abs(dv))
        if size > longest:
            du, dv = du * (longest / size), dv * (longest / size)
        row, column = _cell(solid, u, v)
        x, y = du, dv
        if moves[row * solid.shape[1] + column] != 255:
            x, y = _slide(solid, u, v, du, dv, half[0, i], half[1, i])
            if x != du or y != dv:
                length, gap_u, gap_v = math.sqrt(du * du + dv * dv), aim[0, i] - u, aim[1, i] - v
                x, y = (
                    _sideways(length, x, abs(dv - y), gap_u, gap_v * dv),
                    _sideways(length, y, abs(du - x), gap_v, gap_u * du),
                )
                x, y = _slide(solid, u, v, x, y, half[0, i], half[1, i])
        step[0, i], step[1, i] = x, y
    return step
