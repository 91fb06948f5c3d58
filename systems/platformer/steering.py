"""Before the step: turning `move`, `jump` and `drop` into velocities and forces.

Running and gravity are forces, so that walls and crates can resist them before the body moves.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tickwork.core.arrays import Floats
from tickwork.ecs.pool import Records, Rows
from tickwork.systems.platformer.walkers import STILL, Walkers, dot

_DROP = 3.0
"""Pixels to fall before a one-way platform no longer takes a body back."""
_INSTANT = 1e-9
"""Seconds that rounding may leave on a timer."""


class Stride(NamedTuple):
    """How each walker set off in this tick."""

    place: Floats
    velocity: Floats
    push: Floats
    """The sideways acceleration, from inside and out."""


def steer(walkers: Walkers) -> Stride:
    """Set each walker's velocity and force for the coming step."""
    own = walkers.own
    gravity = 2 * own["jump_height"] / own["time_to_apex"] ** 2
    outside = walkers.force[:, 0] / walkers.mass
    _notice_launches(walkers)
    # A jump's speed allows for the length of a substep, which changes with the time's scale.
    stretched = own["rising"] & (own["last_substep"] > 0)
    walkers.velocity[:, 1] += stretched * gravity * (walkers.substep - own["last_substep"]) / 2
    floor = _ride(walkers)
    _jump(walkers, gravity, floor)
    patience = np.sqrt(2 * _DROP / gravity) + 2 * walkers.dt
    drops = own["drop"] | own["drop_tapped"]
    own["drop_left"] = np.where(drops, patience, _run_down(own["drop_left"], walkers.dt))
    own["jump_tapped"] = own["drop_tapped"] = False

    run, normal = _run(walkers, outside), own["ground_normal"]
    # On the ground it is pulled straight into the slope, and so has no cause to slide.
    held = normal * (gravity * normal[:, 1])[:, None]
    held[:, 1] += run * walkers.slope()
    pull = np.where(own["on_ground"][:, None], held, _fall(walkers, gravity)[:, None] * (0, 1))
    pull[:, 0] += run
    scale = walkers.census.field("gravity_scale", walkers.ids)
    walkers.force += walkers.mass[:, None] * (pull - np.outer(scale, walkers.settings.gravity))
    return Stride(walkers.place.copy(), walkers.velocity.copy(), run + outside)


def keep_taps(own: Records, rows: Rows) -> None:
    """While time stands still, keep each press for the next step."""
    own["jump_tapped"][rows] |= own["jump"][rows] & ~own["jump_held"][rows]
    own["drop_tapped"][rows] |= own["drop"][rows]
    own["jump_held"][rows] = own["jump"][rows]


def _notice_launches(walkers: Walkers) -> None:
    """Let go of those that something else has thrown, and do not cut their flight short."""
    own = walkers.own
    thrown = dot(walkers.velocity - own["last_velocity"], own["ground_normal"]) > STILL
    # Drag that a game applies by hand slows a fall, and is no launch.
    thrown &= own["on_ground"] | (walkers.velocity[:, 1] < 0)
    own["rising"] &= ~thrown & (walkers.velocity[:, 1] < 0)
    _take_off(walkers, thrown)


def _take_off(walkers: Walkers, which: NDArray[np.bool_]) -> None:
    own = walkers.own
    own["on_ground"][which], own["coyote_left"][which] = False, 0


def _ride(walkers: Walkers) -> Floats:
    """Pass on any change in the ground's velocity at once. Returns that velocity."""
    own, (vx, vy) = walkers.own, walkers.velocity.T
    standing, floor = own["on_ground"], walkers.ground_velocity()
    # What a wall has already taken from the ride must not be taken again.
    wall = own["on_wall"]
    before, now = (np.where(wall * speed > 0, 0, speed) for speed in (own["carried"], floor[:, 0]))
    vx += np.where(standing, now - before, 0)
    own["carried"] = np.where(standing, floor[:, 0], before)
    np.copyto(vy, floor[:, 1] + (vx - floor[:, 0]) * walkers.slope(), where=standing)
    return floor


def _jump(walkers: Walkers, gravity: Floats, floor: Floats) -> None:
    own, dt = walkers.own, walkers.dt
    pressed = (own["jump"] & ~own["jump_held"]) | own["jump_tapped"]
    own["jump_held"] = own["jump"]
    fresh = own["jump_buffer"] + 2 * _INSTANT  # a landing at the very end still counts
    waiting = np.where(pressed, fresh, _run_down(own["buffer_left"], dt))
    jumps = (waiting > 0) & (own["on_ground"] | (own["coyote_left"] > 0))
    own["buffer_left"] = np.where(jumps, 0, waiting)
    own["coyote_left"] = np.where(
        own["on_ground"], own["coyote_time"], _run_down(own["coyote_left"], dt)
    )
    # pymunk moves a body before it pulls on it. Half a substep less puts it on the true parabola.
    speed = gravity * (own["time_to_apex"] - walkers.substep / 2)
    np.copyto(walkers.velocity[:, 1], np.minimum(floor[:, 1], 0) - speed, where=jumps)
    own["jumped"] = jumps
    own["rising"] |= jumps
    _take_off(walkers, jumps)


def _run(walkers: Walkers, outside: Floats) -> Floats:
    """The sideways acceleration that each one's own legs give."""
    own = walkers.own
    most = own["acceleration"] * np.where(own["on_ground"], 1, own["air_control"])
    # A steady force shifts the speed that it settles at, or the legs would cancel wind and drag.
    share = walkers.move + outside / own["acceleration"]
    lacking = own["carried"] + share * own["run_speed"] - walkers.velocity[:, 0]
    run = (lacking / walkers.dt - outside).clip(-most, most)
    return np.where(run * own["steep"] > 0, 0, run)


def _fall(walkers: Walkers, gravity: Floats) -> Floats:
    """The downward acceleration in the air."""
    own, vy = walkers.own, walkers.velocity[:, 1]
    cut = (-vy / walkers.dt).clip(gravity, gravity * own["jump_cut"])
    limited = ((own["max_fall_speed"] - vy) / walkers.dt).clip(-gravity, gravity)
    return np.where(own["rising"] & ~own["jump"], cut, limited)


def _run_down(timers: Floats, dt: float) -> Floats:
    return np.where(timers - dt > _INSTANT, timers - dt, 0)
