"""After the step: what each walker touches, and keeping its feet on the ground."""

from typing import Any

import numpy as np

from tickwork.physics.query.ground_probes import MARGIN, snap_to_ground
from tickwork.physics.solve.touches import Touches
from tickwork.systems.platformer.contacts import sum_touches
from tickwork.systems.platformer.walkers import STILL, Walkers


def find_footing(w: Walkers, touches: Touches) -> None:
    """Set the flags, and put back on the ground those that overshot it either way."""
    where, no, any_ = w.ops.where, w.ops.no, w.ops.any
    stood, ground, nx, ny = w.on_ground, w.ground, w.ground_normal_x, w.ground_normal_y
    touching = sum_touches(w, touches)
    w.on_ceiling = w.on_ceiling | touching.ceiling
    w.on_wall = _side(w, touching.wall_left, touching.wall_right)
    w.steep = _side(w, touching.steep_left, touching.steep_right)
    w.ground, w.ground_normal_x, w.ground_normal_y, w.foot_x, w.foot_y = touching[-5:]
    standing = w.on_ground = touching.ground != 0

    w.free = (w.on_wall == 0) & no(touching.ceiling)
    lifted = w.free & ((w.vx - w.start_vx) * nx + (w.vy - w.start_vy) * ny > STILL)
    w.slipped = stood & no(standing | lifted)
    unsure = w.slipped | touching.tripped | (standing & no(stood))
    if any_(bent := standing & (abs(w.ground_normal_x - nx) > 1e-3)):
        unsure = unsure | (bent & (w.mass_of(w.ground) == 0))
    if any_(falling := no(stood | standing) & (w.start_vy > 0)):
        # A fast fall can be through a thin platform by the last substep, having touched it or not.
        unsure = unsure | (falling & (touching.landed | (w.vy * w.substep > w.reach / 2)))
    if any_(unsure):
        w.last_slope = -nx / ny
        for each in w.each(unsure):
            _settle(each)

    standing, (floor_x, floor_y) = w.on_ground, w.ground_velocity()
    w.carried = where(standing & (no(stood) | (w.ground != ground)), floor_x, w.carried)
    w.vy = where(standing, floor_y + (w.vx - floor_x) * w.slope(), w.vy)
    w.rising = w.rising & no(standing)
    w.coyote_left = where(no(standing) & ((stood & lifted) | (w.drop_left > 0)), 0.0, w.coyote_left)
    w.last_velocity_x, w.last_velocity_y, w.last_place_x, w.last_place_y = w.vx, w.vy, w.x, w.y
    w.last_substep, w.steered = w.substep, 0.0


def _side(w: Walkers, left: Any, right: Any) -> Any:
    """-1, 1 or 0. Between two, it is the one that it is heading for."""
    side = right * 1 - left * 1
    if w.ops.any(both := left & right):
        return w.ops.where(both, w.ops.where(w.heading < 0, -1, 1), side)
    return side


def _settle(w: Walkers) -> None:
    """Cast for the ground, and stand exactly on it: neither sunk by a landing nor over a crest."""
    x, vx, dt = w.x, w.vx, w.dt
    if w.free:  # a slope turns a fall into a slide and slows a run, so go sideways as was meant
        x = w.start_x + dt * (w.start_vx + w.push * (dt - w.substep) / 2)
        vx = w.start_vx + w.push * dt
    across, fell = abs(x - w.start_x), w.y - w.start_y
    bend = across * (float(np.tan(np.radians(w.max_slope))) + abs(w.last_slope))
    rose = max(-w.ground_velocity()[1] * dt, 0.0)
    if found := snap_to_ground(
        w.simulation,
        w.entity,
        (x, w.y),
        above=max(fell, 0.0) + rose + (bend if w.on_ground else 0.0) + MARGIN,
        below=bend + max(-fell, 0.0) + MARGIN if w.slipped or w.on_ground else 0.0,
        into_wall=w.on_wall * (across + MARGIN),
        upright=w.upright,
    ):
        (w.x, w.y), w.vx, w.on_ground, w.ground = found.place, vx, True, found.ground
        w.ground_normal_x, w.ground_normal_y = found.normal
        w.foot_x, w.foot_y = found.point[0] - w.x, found.point[1] - w.y
