"""Buoyancy and drag, from the part of each body that is under water."""

import numpy as np

from tickwork.components import Body, Force, Inertia, Platformer, Position, Velocity, Water
from tickwork.core.arrays import Floats
from tickwork.ecs.world import World
from tickwork.physics.physics import Physics
from tickwork.systems.fields.figures import Points, centres, cross, edges_of, shapes_of


def buoy(world: World, physics: Physics, dt: float, usual: float) -> None:
    """Push each body up through the middle of the water that it displaces.

    `usual` is `dt` at a time scale of 1, so that slow motion floats it at the same depth.
    """
    gravity = complex(*physics.gravity)
    with world.columns(Position, Velocity, Force, Inertia, Body) as (p, v, force, inertia):
        centre, speed, spin = centres(p, inertia), v.x + 1j * v.y, np.radians(v.spin)
        # Of a unit of its mass, and so of the water that it displaces.
        weight = np.full(len(p), gravity)
        if world.count(Platformer):
            with world.columns(Platformer) as (walker,):
                _, slots, own = np.intersect1d(p.entity, walker.entity, return_indices=True)
                weight[slots] = 2j * walker.jump_height[own] / walker.time_to_apex[own] ** 2
        for _, water, place in world.query(Water, Position):
            half = complex(water.width, water.height) / 2
            # Where the tick will leave it: a push worked out from the past feeds the bobbing.
            middle = complex(place.x, place.y) - centre - (speed - complex(*water.flow)) * dt
            inset = np.minimum(half.real - abs(middle.real), half.imag - abs(middle.imag))
            at = ((inset > -inertia.reach) & (inertia.mass > 0)).nonzero()[0]
            if not len(at):
                continue
            mass, reach, area = inertia.mass[at], inertia.reach[at], inertia.area[at]
            first, second = np.zeros(len(at), complex), area * inertia.moment[at] / mass
            waterline = np.zeros(len(at))
            if (partly := inset[at] < reach).any():
                cut = at[partly]
                owner, start, end = edges_of(
                    shapes_of(world, p.entity[cut]), p.angle[cut] + v.spin[cut] * dt
                )
                pivot = inertia.centre_x[cut] + 1j * inertia.centre_y[cut]
                pivot = (pivot * np.exp(1j * (np.radians(p.angle[cut]) + spin[cut] * dt)))[owner]
                shares = _clip(start - pivot, end - pivot, middle[cut][owner], half)
                totals = area, first.real, first.imag, second, waterline
                for total, share in zip(totals, shares, strict=True):
                    total[partly] = np.bincount(owner, share)
            # A body far lighter than the water would overshoot within a tick, so it meets thinner.
            haste = water.drag * usual * area + 0.6 * waterline * abs(weight[at]) * usual**2
            density = water.density / np.maximum(1, water.density * haste / mass)
            pull = water.drag * (complex(*water.flow) - speed[at]) - weight[at]
            push = density * (area * pull - water.drag * 1j * spin[at] * first)
            torque = density * (cross(first, pull) - water.drag * spin[at] * second)
            wet = area > 1e-9  # or rounding would keep a dry neighbour awake
            force.x[at] += push.real * wet
            force.y[at] += push.imag * wet
            force.torque[at] += torque * wet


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
