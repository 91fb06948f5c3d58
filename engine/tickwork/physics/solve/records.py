"""What is kept of each rigid body in one array, for the passes over all of them."""

import functools
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.physics import outlines
from tickwork.physics.rigid_body import BodySpec

STATE = np.dtype(
    [
        ("row", np.intp),
        ("handle", "i8"),
        ("mass", "f8"),  # 0 unless forces move it
        ("moment", "f8"),
        ("reach", "f8"),  # from the centre of mass to the farthest point
        ("core", "f8", 3),  # the centre, from there, and the radius of a disc inside it
        ("swing", "f8"),  # from there to the farthest centre of a convex part
        ("halves", "f8", 2),  # of a box round it, about the same point
        ("damping", "f8", 2),
        ("stop_speed", "f8"),
        ("gravity_scale", "f8"),
        ("entity", "i8"),  # this and the next three are as in `EXACT`
        ("origin", "f8", 2),
        ("seen", "f8", 6),  # the columns as they last were, in the order of `motion`
        ("motion", "f8", 6),  # pymunk's own numbers, which degrees would not give back exactly
        ("free", "f8", 6),  # 0 for what is locked, or is the velocity of something without one
        ("middle", "f8", 6),  # of the motions in which it can reach no seam of the ground
        ("leeway", "f8", 6),  # from there; infinite while its touches are checked
        ("room", "f8"),  # pixels round such a place in which there is no other piece
        ("tuned", "?"),  # whether it has damping or a gravity of its own that act on it
        ("moves", "?"),
        ("static", "?"),
        ("sensor", "?"),
        ("bullet", "?"),
        ("written", "?"),  # whether the game has set its velocity since the last substep
    ],
    align=True,
)
SAG = 0.05
"""Pixels that a locked body may give before it is put back, which would stop it sleeping."""
LARGEST = 1e12


def records_of(specs: dict[int, BodySpec]) -> NDArray[Any]:
    """A `STATE` record for each entity, but for its handle and motion."""
    alike = (_record(spec._replace(row=0, group=0)) for spec in specs.values())
    records = np.frombuffer(bytearray().join(alike), STATE)
    records["entity"], records["row"] = list(specs), [spec.row for spec in specs.values()]
    return records


@functools.lru_cache(maxsize=256)
def _record(spec: BodySpec) -> bytes:
    """What any number of like bodies share, whatever their rows and groups."""
    inertia = (spec.mass, spec.moment) if spec.dynamic else (0, 0)
    tuning = spec.tuning[:2], *spec.tuning[2:]
    tuned = spec.dynamic and (any(spec.tuning[:2]) or spec.tuning[3] != 1)
    flags = tuned, spec.moves, spec.static, spec.sensor, spec.bullet and spec.moves
    cores = outlines.cores(spec.shape) if spec.dynamic else [((0, 0), 0)]
    (core_x, core_y), core = cores[0]
    swing = max(math.dist(centre, spec.origin) for centre, _ in cores) if spec.dynamic else 0
    record = (
        0,
        0,
        *inertia,
        outlines.reach(spec.shape, spec.origin),
        (core_x - spec.origin[0], core_y - spec.origin[1], core),
        swing if swing > 1e-6 else 0,
        outlines.halves(spec.shape, spec.origin),
        *tuning,
        0,
        spec.origin,
        (0,) * 6,
        (0,) * 6,
        spec.free,
        (0,) * 6,
        (math.inf,) * 6,
        0,
        *flags,
        True,
    )
    return np.array([record], STATE).tobytes()
