"""Buoyancy and drag, from the part of each body that is under water."""

import functools
from typing import Any, NamedTuple

import numpy as np

from tickwork.components import Body, Force, Inertia, Platformer, Position, Velocity, Water
from tickwork.components.values.shapes import Shape
from tickwork.core.arrays import Floats
from tickwork.core.elementwise import ON_ARRAYS, ON_NUMBERS, Operations
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table
from tickwork.ecs.world import World
from tickwork.physics.solve.solver import Solver
from tickwork.systems.fields.figures import Points, cross, edges_of, shapes_of, turns

_FEW = 32
"""Bodies times pools, up to which they are looked at one by one."""
_Pool = tuple[int, Water, Position]
_Edge = tuple[float, float, float, float]


class _Wet(NamedTuple):
    """What is under water of a body, or of each, measured from its centre of mass."""

    area: Any
    first_x: Any
    """The first moment of that area."""
    first_y: Any
    second: Any
    waterline: Any


def buoy(world: World, solver: Solver, dt: float) -> None:
    """Push each body up through the middle of the water that it displaces."""
    table, pools = solver.table, list(world.query(Water, Position))
    rows = table.select(Position, Velocity, Force, Inertia, Body).rows
    if len(rows) * len(pools) <= _FEW:
        left = [row for row in rows.tolist() if not _buoy_one(solver, pools, row, dt)]
        if not left:
            return
        rows = np.array(left)
    _buoy_many(world, solver, pools, rows, dt)


def _push(
    ops: Operations, water: Water, wet: _Wet, mass: Any, weight: Any, motion: Any, usual: float
) -> tuple[Any, Any, Any]:
    """The force and torque. `weight` is that of a unit of the body's mass, as x + yj.

    `usual` is a step at a time scale of 1, so that slow motion floats it at the same depth.
    """
    (vx, vy, spin), (flow_x, flow_y), drag = motion, water.flow, water.drag
    # A body far lighter than the water would overshoot within a tick, so it meets thinner.
    haste = drag * usual * wet.area + 0.6 * wet.waterline * abs(weight) * usual**2
    thinning = water.density * haste / mass
    density = water.density / ops.where(thinning > 1, thinning, 1.0)
    x, y, swirl = (
        drag * (flow_x - vx) - weight.real,
        drag * (flow_y - vy) - weight.imag,
        drag * spin,
    )
    soaked = wet.area > 1e-9  # or rounding would keep a dry neighbour awake
    return (
        density * (wet.area * x + swirl * wet.first_y) * soaked,
        density * (wet.area * y - swirl * wet.first_x) * soaked,
        density * (wet.first_x * y - wet.first_y * x - swirl * wet.second) * soaked,
    )


def _buoy_many(world: World, solver: Solver, pools: list[_Pool], rows: Rows, dt: float) -> None:
    table = solver.table
    p, v, inertia = (table.data(cls).take(rows) for cls in (Position, Velocity, Inertia))
    centre, speed, spin = p["x"] + 1j * p["y"], v["x"] + 1j * v["y"], np.radians(v["spin"])
    pivots = inertia["centre_x"] + 1j * inertia["centre_y"]
    if offset := np.count_nonzero(pivots):
        centre = centre + pivots * turns(p["angle"])
    weight = _weights(table, rows, complex(*solver.settings.gravity))
    for _, water, place in pools:
        half = complex(water.width, water.height) / 2
        # Where the tick will leave it: a push worked out from the past feeds the bobbing.
        middle = complex(place.x, place.y) - centre - (speed - complex(*water.flow)) * dt
        inset = np.minimum(half.real - abs(middle.real), half.imag - abs(middle.imag))
        at = ((inset > -inertia["reach"]) & (inertia["mass"] > 0)).nonzero()[0]
        if not len(at):
            continue
        own, wet = inertia.take(at), np.zeros((5, len(at)))
        wet[0], wet[3] = own["area"], own["area"] * own["moment"] / own["mass"]
        if np.count_nonzero(partly := inset[at] < own["reach"]):
            cut = at[partly]
            angle, shapes = p["angle"][cut], shapes_of(world, table.pool.entity[rows[cut]])
            owner, start, end = edges_of(shapes, angle + v["spin"][cut] * dt)
            if offset:
                pivot = (pivots[cut] * np.exp(1j * (np.radians(angle) + spin[cut] * dt)))[owner]
                start, end = start - pivot, end - pivot
            shares = _clip(start, end, middle[cut][owner], half)
            wet[:, partly] = [np.bincount(owner, share) for share in shares]
        motion = v["x"][at], v["y"][at], spin[at]
        push = _push(ON_ARRAYS, water, _Wet(*wet), own["mass"], weight[at], motion, solver.usual)
        table.pool.column(Force).floats[rows[at]] += np.transpose(push)


def _weights(table: Table, rows: Rows, gravity: complex) -> Points:
    """Of a unit of each one's mass, and so of the water that it displaces."""
    weight = np.full(len(rows), gravity)
    if (walkers := table.select(Platformer)).count:
        own, at = table.data(Platformer), table.within(walkers, rows).nonzero()[0]
        height, time = own["jump_height"][rows[at]], own["time_to_apex"][rows[at]]
        weight[at] = 2j * height / time**2
    return weight


def _buoy_one(solver: Solver, pools: list[_Pool], row: int, dt: float) -> bool:
    """Push a body that is dry, or does not turn. False, with nothing done, for any other."""
    table, column = solver.table, solver.table.pool.column
    p, v, inertia = (
        column(Position).live[row],
        column(Velocity).live[row],
        column(Inertia).live[row],
    )
    if inertia.centre_x or inertia.centre_y:
        return False
    for _, water, place in pools if inertia.mass > 0 else ():
        half_w, half_h, (flow_x, flow_y) = water.width / 2, water.height / 2, water.flow
        x, y = place.x - p.x - (v.x - flow_x) * dt, place.y - p.y - (v.y - flow_y) * dt
        if not (inset := min(half_w - abs(x), half_h - abs(y))) > -inertia.reach:
            continue
        if v.spin:
            return False
        entity, wet = table.pool.entity_at[row], _Wet(inertia.area, 0.0, 0.0, 0.0, 0.0)
        if inset < inertia.reach:
            outline = _outline(table.fetch(entity, Body).shape, p.angle)
            wet = _clip_one(outline, x - half_w, y - half_h, x + half_w, y + half_h)
        weight = complex(*solver.settings.gravity)
        if legs := table.find(entity, Platformer):
            weight = 2j * legs.jump_height * (1 / (legs.time_to_apex * legs.time_to_apex))
        push = _push(ON_NUMBERS, water, wet, inertia.mass, weight, (v.x, v.y, 0.0), solver.usual)
        force = column(Force).live[row]
        force.x, force.y, force.torque = (
            force.x + push[0],
            force.y + push[1],
            force.torque + push[2],
        )
    return True


@functools.lru_cache(maxsize=256)
def _outline(shape: Shape, degrees: float) -> list[_Edge]:
    _, start, end = edges_of([shape], np.array([degrees]))
    return [
        (a.real, a.imag, (b - a).real, (b - a).imag)
        for a, b in zip(start.tolist(), end.tolist(), strict=True)
    ]


def _clip_one(edges: list[_Edge], left: float, top: float, right: float, bottom: float) -> _Wet:
    """`_clip`, summed for one outline. Without spin, nothing needs its polar moment."""
    area = first_x = first_y = waterline = 0.0
    for x, y, dx, dy in edges:
        cuts = [(left - x) / dx, (right - x) / dx] if dx else []
        cuts += [(top - y) / dy, (bottom - y) / dy] if dy else []
        ax = left if x < left else right if x > right else x
        ay = top if y < top else bottom if y > bottom else y
        own = moment_x = moment_y = line = 0.0
        for share in (*sorted([cut for cut in cuts if 0 < cut < 1]), 1.0):
            bx, by = x + dx * share, y + dy * share
            bx = left if bx < left else right if bx > right else bx
            by = top if by < top else bottom if by > bottom else by
            part = (ax * by - ay * bx) / 2
            own += part
            moment_x += part * (ax + bx) * (1 / 3)
            moment_y += part * (ay + by) * (1 / 3)
            line += (bx - ax) * ((ay + by) / 2 < top + 1e-9)
            ax, ay = bx, by
        area, first_x, first_y = area + own, first_x + moment_x, first_y + moment_y
        waterline += line
    return _Wet(area, first_x, first_y, 0.0, waterline)


def _clip(start: Points, end: Points, middle: Points, half: complex) -> list[Floats]:
    """Each edge's share of the area inside a box, its x, y and polar moments, and its top.

    An outline that is squashed into the box encloses just what the two have in common.
    """
    low, high, along = (middle - half)[:, None], (middle + half)[:, None], (end - start)[:, None]
    sides = np.hstack([low, high]) - start[:, None]
    with np.errstate(all="ignore"):
        cuts = np.hstack([sides.real / along.real, sides.imag / along.imag])
    shares = np.zeros((len(start), 6))
    shares[:, 1:5], shares[:, 5] = np.sort(np.fmin(np.fmax(cuts, 0), 1)), 1
    path = start[:, None] + along * shares
    path = path.real.clip(low.real, high.real) + 1j * path.imag.clip(low.imag, high.imag)
    a, b = path[:, :-1], path[:, 1:]
    area = cross(a, b) / 2
    first = area * (a + b) / 3
    second = area * (a * a.conj() + a * b.conj() + b * b.conj()).real / 6
    top = (b - a).real * ((a + b).imag / 2 < low.imag + 1e-9)
    return [each.sum(axis=1) for each in (area, first.real, first.imag, second, top)]
