"""After the step: what each walker touches, and keeping its feet on the ground."""

import numpy as np
from numpy.typing import NDArray

from tickwork.core.arrays import Floats
from tickwork.physics.query.ground_probes import MARGIN, snap_to_ground
from tickwork.physics.solve.touches import Pairs, Touches
from tickwork.systems.platformer.steering import Stride
from tickwork.systems.platformer.walkers import STILL, Walkers, dot

Mask = NDArray[np.bool_]

_CEILING = 0.5
"""The downward part of a normal from which a surface is overhead, and no wall."""
_LEAN = 0.02
"""The upward part of a normal from which a wall could be climbed by pushing at it."""
_LIP = 0.4
"""Pixels above the feet, up to which a touch is only the join between two bodies."""


def find_footing(walkers: Walkers, stride: Stride, touches: Touches) -> None:
    """Set the flags, and put back on the ground those that overshot it either way."""
    own = walkers.own
    stood, ground, normal = (own[name].copy() for name in ("on_ground", "ground", "ground_normal"))
    slope = walkers.slope()
    upright = walkers.upright()
    earlier, last = touches.surfaces()
    tripped = _feel_around(walkers, np.concatenate([earlier, last]), upright)
    _stand(walkers, last, upright)

    standing, free = own["on_ground"], (own["on_wall"] == 0) & ~own["on_ceiling"]
    lifted = free & (dot(walkers.velocity - stride.velocity, normal) > STILL)
    slipped = stood & ~standing & ~lifted
    bent = np.abs(own["ground_normal"][:, 0] - normal[:, 0]) > 1e-3
    arrived = standing & (~stood | (bent & (walkers.census.field("mass", own["ground"]) == 0)))
    # A fast fall can be through a thin platform by the last substep, having touched it or not.
    reach = walkers.census.field("reach", walkers.ids)
    plunging = walkers.velocity[:, 1] * walkers.substep > reach / 2
    who, touch = _theirs(walkers, earlier)
    plunging[who[-touch["normal"][:, 1] >= upright[who]]] = True
    plunging &= ~stood & ~standing & (stride.velocity[:, 1] > 0)
    if (unsure := slipped | arrived | plunging | tripped).any():
        _settle(walkers, stride, unsure, slipped, free, slope, upright)

    floor, (vx, vy) = walkers.ground_velocity(), walkers.velocity.T
    np.copyto(own["carried"], floor[:, 0], where=standing & (~stood | (own["ground"] != ground)))
    np.copyto(vy, floor[:, 1] + (vx - floor[:, 0]) * walkers.slope(), where=standing)
    own["rising"] &= ~standing
    own["coyote_left"][~standing & ((stood & lifted) | (own["drop_left"] > 0))] = 0
    own["last_velocity"], own["last_place"] = walkers.velocity, walkers.place
    own["last_substep"], own["steered"] = walkers.substep, 0


def _theirs(walkers: Walkers, pairs: Pairs) -> tuple[NDArray[np.intp], Pairs]:
    """Each walker's index and touch, with `b` the other party and the normal facing the walker."""
    turned = pairs.copy()
    turned["a"], turned["b"], turned["normal"] = pairs["b"], pairs["a"], -pairs["normal"]
    both = np.concatenate([pairs, turned])
    both["normal"] = 0.0 - both["normal"]
    who = walkers.ids.searchsorted(both["a"])
    ours = walkers.ids.take(who, mode="clip") == both["a"]
    return who[ours], both[ours]


def _feel_around(walkers: Walkers, pairs: Pairs, upright: Floats) -> Mask:
    """Set the flags for walls and ceilings. Returns who caught a toe on a join in the ground."""
    own, (who, touch) = walkers.own, _theirs(walkers, pairs)
    nx, ny = touch["normal"].T
    own["on_ceiling"] = False
    own["on_ceiling"][who[ny > _CEILING]] = True
    wall = (ny <= _CEILING) & (-ny < upright[who])
    feet = (walkers.place + own["foot"])[who, 1]
    lip = own["on_ground"][who] & (np.abs(ny) <= _LEAN) & (touch["point"][:, 1] > feet - _LIP)
    wall &= ~lip
    steep = wall & (-ny > _LEAN) & (walkers.census.field("mass", touch["b"]) == 0)
    for name, which in (("on_wall", wall), ("steep", steep)):
        sides = np.zeros((2, len(own)), np.int64)
        sides[(nx[which] < 0).astype(np.intp), who[which]] = 1
        left, right = sides
        own[name] = np.where(left & right, np.where(walkers.move < 0, -1, 1), right - left)
    return np.bincount(who[lip], minlength=len(own)) > 0


def _stand(walkers: Walkers, pairs: Pairs, upright: Floats) -> None:
    """Choose each one's ground from its touches: of several, the one most in its way."""
    own, (who, touch) = walkers.own, _theirs(walkers, pairs)
    normal, floor = touch["normal"], walkers.census.velocity(touch["b"], touch["point"])
    bears = (touch["impulse"] > 0) | (dot(walkers.velocity[who] - floor, normal) < STILL)
    heading = (walkers.move * own["run_speed"])[who]
    closing = dot(floor, normal) - heading * normal[:, 0]
    # pymunk's order is not repeatable, so every tie is broken.
    order = np.lexsort((*touch["point"].T, *normal.T, touch["b"], -closing, who))
    order = order[(bears & (-normal[:, 1] >= upright[who]))[order]]
    standing, first = np.unique(who[order], return_index=True)
    chosen = touch[order[first]]
    own["on_ground"], own["ground"], own["ground_normal"], own["foot"] = False, 0, (0, -1), 0
    own["on_ground"][standing], own["ground"][standing] = True, chosen["b"]
    own["ground_normal"][standing] = chosen["normal"]
    own["foot"][standing] = chosen["point"] - walkers.place[standing]


def _settle(
    walkers: Walkers,
    stride: Stride,
    unsure: Mask,
    slipped: Mask,
    free: Mask,
    slope: Floats,
    upright: Floats,
) -> None:
    """Cast for the ground, and stand exactly on it: neither sunk by a landing nor over a crest."""
    own, dt = walkers.own, walkers.dt
    # A slope turns a fall into a slide and slows a run, so the sideways motion is as it was meant.
    meant = stride.place[:, 0] + dt * (
        stride.velocity[:, 0] + stride.push * (dt - walkers.substep) / 2
    )
    x = np.where(free, meant, walkers.place[:, 0])
    vx = np.where(free, stride.velocity[:, 0] + stride.push * dt, walkers.velocity[:, 0])
    across = np.abs(x - stride.place[:, 0])
    bend = across * (np.tan(np.radians(own["max_slope"])) + np.abs(slope))
    fell = walkers.place[:, 1] - stride.place[:, 1]
    rose = np.maximum(-walkers.ground_velocity()[:, 1] * dt, 0)
    above = np.maximum(fell, 0) + rose + np.where(own["on_ground"], bend, 0) + MARGIN
    below = np.where(slipped | own["on_ground"], bend + np.maximum(-fell, 0) + MARGIN, 0)
    into_wall = own["on_wall"] * (across + MARGIN)
    for i in unsure.nonzero()[0].tolist():
        if found := snap_to_ground(
            walkers.simulation,
            int(walkers.ids[i]),
            (float(x[i]), float(walkers.place[i, 1])),
            above=float(above[i]),
            below=float(below[i]),
            into_wall=float(into_wall[i]),
            upright=float(upright[i]),
        ):
            walkers.place[i], walkers.velocity[i, 0] = found.place, vx[i]
            own["on_ground"][i], own["ground"][i] = True, found.ground
            own["ground_normal"][i] = found.normal
            own["foot"][i] = np.subtract(found.point, found.place)
