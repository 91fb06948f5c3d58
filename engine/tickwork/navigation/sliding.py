"""Moving points across a grid, so that they slide along what is solid."""

import math
from typing import Any

import numpy as np

from tickwork.components.values.shapes import edges
from tickwork.core.arrays import Floats
from tickwork.core.checks import Point
from tickwork.navigation.floor import Floor
from tickwork.navigation.grid import Grid, Mask

LONGEST = 0.45
"""Cells that one step may cover each way."""
_HAIR = 1e-6
_GAP = 0.01
"""Cells left between a single point and the wall that stops it."""


def slide(grid: Grid, at: Floats, step: Floats, half: Floats) -> Floats:
    """What is left of some short steps, for boxes whose half sizes are under half a cell.

    All are in cells, with the shape (2, n). What stands in a wall is free to walk out.
    """
    walled_in = grid.blocks(*at)
    allowed = (_among_hexagons if grid.hexagonal else _among_boxes)(grid, at, step, half)
    return np.where(walled_in, step, allowed)


def held(grid: Grid, at: Floats, step: Floats, half: Floats, aim: Floats, compiled: Any) -> Floats:
    """Steps as walls allow. One that a corner holds back goes sideways, to line up with the gap."""
    if compiled and not grid.hexagonal:
        left: Floats = compiled.hold_at_walls(grid.solid, grid.moves, at, step, half, aim, LONGEST)
        return left
    size = np.abs(step).max(axis=0)
    if size.max() > LONGEST:
        step *= np.minimum(LONGEST / np.maximum(size, 1e-9), 1)
    near = (grid.moves.take(grid.cells(*at)) != grid.all_ways).nonzero()[0]
    if not len(near):
        return step
    at, wish, half = at.take(near, axis=1), step.take(near, axis=1), half.take(near, axis=1)
    allowed = slide(grid, at, wish, half)
    lost = np.abs(wish - allowed)
    if len(stopped := lost.any(axis=0).nonzero()[0]):
        at, half, lost = at[:, stopped], half[:, stopped], lost[:, stopped]
        if grid.hexagonal:
            spare = lengths(wish[:, stopped]) - lengths(allowed[:, stopped])
            off = grid.centres(grid.cells(*at)) - at
            aside = off * np.minimum(spare.clip(0) / np.maximum(lengths(off), 1e-9), 1)
        else:
            spare = (lengths(wish[:, stopped]) - np.abs(allowed[:, stopped])).clip(0)
            ahead = (aim[:, near[stopped]] - at)[::-1] * wish[::-1, stopped] > 0
            spare = np.minimum(spare, lost[::-1]) * ahead
            aside = (aim[:, near[stopped]] - at - allowed[:, stopped]).clip(-spare, spare)
        allowed[:, stopped] = slide(grid, at, allowed[:, stopped] + aside, half)
    step[:, near] = allowed
    return step


def slide_point(floor: Floor | None, start: Point, step: Point, *, straight: bool = False) -> Point:
    """Take a step in pixels, sliding along what is solid, or if `straight` stopping at it."""
    end = start[0] + step[0], start[1] + step[1]
    if floor is None or not math.isfinite(sum(end)):
        return end
    grid, tiling = floor.grid(), floor.tiling
    at = np.array(tiling.to_cells(*start))[:, None]
    way = np.array(tiling.step_to_cells(*step))[:, None]
    count, lost = max(math.ceil(np.abs(way).max() / LONGEST), 1), np.zeros((2, 1))
    for _ in range(count):
        part = slide(grid, at, way / count, np.full((2, 1), _GAP))
        if straight and not tiling.is_upright and (part != way / count).any():
            part[:] = 0
        at, lost = at + part, lost + (way / count - part)
        if not part.any():
            lost[:] = np.nan
            break
    x, y = tiling.to_pixels(*at[:, 0].tolist())
    if not tiling.is_upright:
        if not straight:
            return (x, y) if lost.any() else end
        lost[:] = lost.any()
    return x if lost[0, 0] and step[0] else end[0], y if lost[1, 0] and step[1] else end[1]


def on_track(moves: Floats, locked: Mask) -> Floats:
    """Moves with nothing along a locked axis. One that a slanting wall turned aside is dropped."""
    derailed = (np.abs(moves * locked) > _HAIR).any(axis=0)
    return np.where(locked | derailed, 0, moves)


def lengths(vectors: Floats) -> Floats:
    """Of an array with the shape (2, n). Unlike `hypot`, it is the same on every processor."""
    found: Floats = np.sqrt(vectors[0] * vectors[0] + vectors[1] * vectors[1])
    return found


def _among_boxes(grid: Grid, at: Floats, step: Floats, half: Floats) -> Floats:
    """Across and then down, each as far as the first solid cell."""
    at, step = at.copy(), step.copy()
    for axis in 0, 1:
        sign, own = np.sign(step[axis]), np.floor(at[axis])
        room = np.maximum((own + 0.5 - at[axis]) * sign + 0.5 - half[axis], 0)
        ahead, aside = own + 0.5 + sign, half[1 - axis] - _HAIR
        order = 1 - 2 * axis
        wall = grid.blocks(*(ahead, at[1 - axis] - aside)[::order])
        wall |= grid.blocks(*(ahead, at[1 - axis] + aside)[::order])
        np.copyto(step[axis], room * sign, where=wall & (np.abs(step[axis]) > room))
        at[axis] += step[axis]
    return step


def _among_hexagons(grid: Grid, at: Floats, step: Floats, half: Floats) -> Floats:
    """The whole step, or else the longest part of it that runs along a cell's side."""
    tiling = grid.tiling
    x, y = tiling.step_to_pixels(*step)
    tries, lengths = [step], [x * x + y * y]
    for (u0, v0), (u1, v1) in edges(tiling.corners)[:3]:
        dx, dy = tiling.step_to_pixels(u1 - u0, v1 - v0)
        along = (x * dx + y * dy) / (dx * dx + dy * dy)
        tries.append(np.array([along * (u1 - u0), along * (v1 - v0)]))
        lengths.append(along * (x * dx + y * dy))
    best, longest = np.zeros_like(step), np.zeros(len(x))
    for tried, length in zip(tries, lengths, strict=True):
        ahead = tried * (1 + half / 2 / np.maximum(np.abs(tried).max(axis=0), _HAIR))
        better = (length > longest) & ~grid.blocks(*at + tried) & ~grid.blocks(*at + ahead)
        best, longest = np.where(better, tried, best), np.where(better, length, longest)
    return best
