"""What the walkers' touches come to: ground, walls and ceilings.

Each touch is judged by one rule. Only adding them up differs between one walker and a crowd.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tickwork.physics.solve.touches import Pairs, Touches
from tickwork.systems.platformer.walkers import STILL, One, Walkers

_CEILING = 0.5
"""The downward part of a normal from which a surface is overhead, and no wall."""
_LEAN = 0.02
"""The upward part of a normal from which a wall could be climbed by pushing at it."""
_LIP = 0.4
"""Pixels above the feet, up to which a touch is only the join between two bodies."""


class Touching(NamedTuple):
    """For one walker or for each: what it touched in any substep, and stands on after the last."""

    ceiling: Any
    wall_left: Any
    wall_right: Any
    steep_left: Any
    steep_right: Any
    tripped: Any
    """Whether it caught a toe on a join in the ground."""
    landed: Any
    """Whether it touched a floor before the last substep."""
    ground: Any
    """0 for none."""
    normal_x: Any
    normal_y: Any
    foot_x: Any
    foot_y: Any


def sum_touches(w: Walkers, touches: Touches) -> Touching:
    """Add up a step's touches."""
    return _of_one(w, touches) if isinstance(w, One) else _of_crowd(w, touches)


def _sides(w: Any, other: Any, y: Any, nx: Any, ny: Any) -> tuple[Any, ...]:
    """The first six of `Touching`, for a touch at a height whose normal faces the walker."""
    lip = w.on_ground & (abs(ny) <= _LEAN) & (y > w.y + w.foot_y - _LIP)
    wall = (ny <= _CEILING) & (-ny < w.upright) & w.ops.no(lip)
    steep = wall & (-ny > _LEAN)
    if w.ops.any(steep):
        steep = steep & (w.mass_of(other) == 0)
    left, right = nx >= 0, nx < 0
    return ny > _CEILING, wall & left, wall & right, steep & left, steep & right, lip


def _support(w: Any, other: Any, x: Any, y: Any, nx: Any, ny: Any, impulse: Any) -> tuple[Any, Any]:
    """Whether a touch holds the walker up, and how fast it closes on the way that it is going."""
    floor_x, floor_y = w.velocity_of(other, x, y)
    bears = (impulse > 0) | ((w.vx - floor_x) * nx + (w.vy - floor_y) * ny < STILL)
    return bears & (-ny >= w.upright), floor_x * nx + floor_y * ny - w.heading * w.run_speed * nx


def _of_one(w: One, touches: Touches) -> Touching:
    earlier, last = touches.surfaces_of(w.entity)
    flags: Any = (False,) * 6
    landed, floors = False, []
    for number, (other, x, y, nx, ny, impulse) in enumerate(earlier + last):
        if -ny < w.upright:
            flags = tuple(map(max, flags, _sides(w, other, y, nx, ny)))
        elif number < len(earlier):
            landed = True
        else:
            holds, closing = _support(w, other, x, y, nx, ny, impulse)
            if holds:
                floors.append((-closing, other, ny, nx, y, x))
    if not floors:
        return Touching._make((*flags, landed, 0, 0.0, -1.0, 0.0, 0.0))
    # The one most in its way. pymunk's order is not repeatable, so every tie is broken.
    _, ground, ny, nx, y, x = min(floors)
    return Touching._make((*flags, landed, ground, nx, ny, x - w.x, y - w.y))


class _PerTouch:
    """A crowd's attributes, with an element for each of its touches."""

    def __init__(self, crowd: Walkers, who: NDArray[np.intp]) -> None:
        self._crowd, self._who = crowd, who

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._crowd, name)
        return value.take(self._who) if isinstance(value, np.ndarray) else value


def _of_crowd(w: Walkers, touches: Touches) -> Touching:
    (early, early_touch), (who, touch) = (_theirs(w, pairs) for pairs in touches.surfaces())
    flags = np.zeros((7, len(w.entity)), np.bool_)
    flags[6, early[-early_touch[4] >= w.upright.take(early)]] = True
    for owners, (other, _, y, nx, ny, _) in (early, early_touch), (who, touch):
        if len(at := (-ny < w.upright.take(owners)).nonzero()[0]):
            sides = _sides(_PerTouch(w, owners[at]), other[at], y[at], nx[at], ny[at])
            kinds, raised = np.nonzero(sides)
            flags[kinds, owners[at[raised]]] = True
    other, x, y, nx, ny, _ = touch
    holds, closing = _support(_PerTouch(w, who), *touch)
    chosen = holds.nonzero()[0]
    if len(chosen) and np.bincount(who[chosen]).max() > 1:
        order = np.lexsort((x, y, nx, ny, other, -closing, who))
        order = order[holds[order]]
        chosen = order[np.unique(who[order], return_index=True)[1]]
    ground, standing = np.zeros(len(w.entity), np.int64), who[chosen]
    facts = np.zeros((4, len(w.entity)))
    ground[standing], facts[1] = other[chosen], -1
    facts[:, standing] = (
        nx[chosen],
        ny[chosen],
        x[chosen] - w.x[standing],
        y[chosen] - w.y[standing],
    )
    return Touching._make((*flags, ground, *facts))


def _theirs(w: Walkers, pairs: Pairs) -> tuple[NDArray[np.intp], tuple[Any, ...]]:
    """Each touch's walker; and its other party, point, normal facing the walker, and impulse."""
    ends = np.concatenate([pairs["a"], pairs["b"]])
    who = w.entity.searchsorted(ends)
    ours = (w.entity.take(who, mode="clip") == ends).nonzero()[0]
    first, touch = ours < len(pairs), pairs.take(ours, mode="wrap") if len(ours) else pairs[:0]
    nx, ny = (0.0 - touch["normal"] * np.where(first, 1.0, -1.0)[:, None]).T
    other = np.where(first, touch["b"], touch["a"])
    return who[ours], (other, *touch["point"].T, nx, ny, touch["impulse"])
