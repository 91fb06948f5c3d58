"""Where bodies' centres and outlines are, as arrays, for the force fields."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tickwork.components import Body, Box, Circle
from tickwork.components.values.shapes import Shape, signed_area
from tickwork.core.arrays import Floats
from tickwork.ecs.columns import Columns
from tickwork.ecs.pool import Ids
from tickwork.ecs.world import World

Points = NDArray[np.complex128]
"""x + yj, so that turning is multiplying."""

_SIDES = 32


class Edges(NamedTuple):
    """The sides of several bodies, clockwise, measured from each body's `Position`."""

    owner: NDArray[np.intp]
    start: Points
    end: Points


def centres(position: Columns, inertia: Columns) -> Points:
    """Each body's centre of mass in the world."""
    places: Points = position.x + 1j * position.y
    offsets = inertia.centre_x + 1j * inertia.centre_y
    return places + offsets * turns(position.angle) if offsets.any() else places


def turns(degrees: Floats) -> Points:
    """What to multiply points by, to turn them clockwise."""
    return np.exp(1j * np.radians(degrees))


def cross(a: Points, b: Points) -> Floats:
    """The clockwise torque of a force `b` on a lever `a`."""
    return a.real * b.imag - a.imag * b.real


def shapes_of(world: World, entities: Ids) -> list[Shape]:
    """The shapes of bodies, which are plain objects and so have no column."""
    return [shape for e in entities.tolist() if (shape := world.get(e, Body).shape)]


def edges_of(shapes: list[Shape], degrees: Floats) -> Edges:
    """The outlines of turned shapes. A disc is a polygon of the same area."""
    sides = [_sides(shape) for shape in shapes]
    owner = np.repeat(np.arange(len(sides)), [len(each) for each in sides])
    start, end, middle = np.concatenate(sides).T
    turn = turns(degrees)[owner]
    # A disc's corners stay upright, or it would find a flat side to float on.
    spun = np.where(np.array([type(shape) is Circle for shape in shapes])[owner], 1, turn)
    return Edges(owner, start * spun + middle * turn, end * spun + middle * turn)


@functools.lru_cache(maxsize=1024)
def _sides(shape: Shape) -> Points:
    ring: Points
    if isinstance(shape, Circle):
        step = 2 * np.pi / _SIDES
        ring = shape.r * np.sqrt(step / np.sin(step)) * np.exp(1j * step * np.arange(_SIDES))
    elif isinstance(shape, Box):
        ring = (np.array([-1, 1, 1, -1]) * shape.w + np.array([-1j, -1j, 1j, 1j]) * shape.h) / 2
    else:
        ring = np.array([complex(*point) for point in shape.points])
        ring = ring if signed_area(shape.points) > 0 else ring[::-1]
    return np.stack([ring, np.roll(ring, -1), np.full(len(ring), complex(*shape.offset))], axis=1)
