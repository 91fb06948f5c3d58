"""Before the step: turning what the game has set into velocities and forces.

Running and gravity are forces, so that walls and crates can resist them before the body moves.
"""

from typing import Any

from tickwork.ecs.pool import Records, Rows
from tickwork.systems.platformer import ladders, walls
from tickwork.systems.platformer.walkers import INSTANT, STILL, Walkers

_DROP = 3.0
"""Pixels to fall before a one-way platform no longer takes a body back."""


def steer(w: Walkers) -> None:
    """Set the velocity and force for the coming step.

    It keeps how each set off: `start_x`, `start_y`, `start_vx`, `start_vy`, and `push`, which is
    the sideways acceleration from inside and out. `helpless` are those without control, `through`
    those that climb through one-way floors, and `overruled` is whether any may be either.
    """
    where, any_ = w.ops.where, w.ops.any
    gravity, outside = 2 * w.jump_height / (w.time_to_apex * w.time_to_apex), w.force_x / w.mass
    _notice_launches(w)
    w.helpless = w.through = False
    w.overruled = any_(w.on_ladder | w.suspended | (w.climb != 0) | (w.stunned > 0))
    if w.overruled:
        w.helpless = w.suspended | (w.stunned > 0)
        w.heading, w.rising = where(w.helpless, 0.0, w.heading), w.rising & w.ops.no(w.helpless)
        ladders.take_hold(w)
    # A jump's speed allows for the length of a substep, which changes with the time's scale.
    stretched = w.rising & (w.last_substep > 0)
    w.vy = w.vy + stretched * gravity * (w.substep - w.last_substep) / 2
    slope = w.slope()
    if walled := any_((w.wall_slide + w.wall_jump + w.kick_left > 0) | w.wall_sliding):
        walls.notice(w)
    _jump(w, gravity, _ride(w, slope))
    if any_(w.drop_left):
        w.drop_left = w.run_down(w.drop_left)
    if any_(drops := w.drop | w.drop_tapped):
        drops = drops & w.ops.no(w.helpless | w.on_ladder)
        w.drop_left = where(drops, w.ops.sqrt(2 * _DROP / gravity) + 2 * w.dt, w.drop_left)
    w.jump_tapped = w.drop_tapped = False

    run, limit = _run(w, outside), w.max_fall_speed
    if walled:
        run, limit = walls.hold(w, run)
    if w.overruled:
        run = _apply_stun(w, run)
    # On the ground it is pulled straight into the slope, and so has no cause to slide.
    held = gravity * w.ground_normal_y
    pull_x, pull_y = w.ground_normal_x * held, w.ground_normal_y * held + run * slope
    if any_(w.ops.no(w.on_ground)):
        pull_x = where(w.on_ground, pull_x, 0.0)
        pull_y = where(w.on_ground, pull_y, _fall(w, gravity, limit))
    across, down = w.settings.gravity
    w.force_x = w.force_x + w.mass * (pull_x + run - w.gravity_scale * across)
    w.force_y = w.force_y + w.mass * (pull_y - w.gravity_scale * down)
    w.start_x, w.start_y, w.start_vx, w.start_vy, w.push = w.x, w.y, w.vx, w.vy, run + outside
    if w.overruled:
        _float(w)


def keep_taps(own: Records, rows: Rows) -> None:
    """While time stands still, keep each press for the next step."""
    own["jump_tapped"][rows] |= own["jump"][rows] & ~own["jump_held"][rows]
    own["drop_tapped"][rows] |= own["drop"][rows]
    own["jump_held"][rows] = own["jump"][rows]


def _notice_launches(w: Walkers) -> None:
    """Let go of those that something else has thrown, and do not cut their flight short."""
    dx, dy, upwards = w.vx - w.last_velocity_x, w.vy - w.last_velocity_y, w.vy < 0
    # Drag that a game applies by hand slows a fall, and is no launch.
    thrown = (dx * w.ground_normal_x + dy * w.ground_normal_y > STILL) & (w.on_ground | upwards)
    w.rising = w.rising & upwards
    if w.ops.any(thrown):
        w.rising = w.rising & w.ops.no(thrown)
        _take_off(w, thrown)


def _take_off(w: Walkers, which: Any) -> None:
    w.on_ground = w.on_ground & w.ops.no(which)
    w.coyote_left = w.ops.where(which, 0.0, w.coyote_left)


def _ride(w: Walkers, slope: Any) -> Any:
    """Pass on any change in the ground's velocity at once. Returns how fast the ground falls."""
    where, standing, (floor_x, floor_y) = w.ops.where, w.on_ground, w.ground_velocity()
    before, now = w.carried, floor_x
    if w.ops.any(w.on_wall):  # what a wall has already taken from the ride must not be taken again
        before, now = (where(w.on_wall * speed > 0, 0.0, speed) for speed in (before, now))
    w.vx = w.vx + where(standing, now - before, 0.0)
    w.carried = where(standing, floor_x, before)
    w.vy = where(standing, floor_y + (w.vx - floor_x) * slope, w.vy)
    return floor_y


def _jump(w: Walkers, gravity: Any, floor_y: Any) -> None:
    where, no, any_ = w.ops.where, w.ops.no, w.ops.any
    pressed = (w.jump & no(w.jump_held)) | w.jump_tapped
    able = w.on_ground | (w.coyote_left > 0)
    w.jump_held = w.jump
    w.coyote_left = where(w.on_ground, w.coyote_time, w.run_down(w.coyote_left))
    if any_(w.air_jumps_used):
        w.air_jumps_used = where(w.on_ground | w.on_ladder, 0, w.air_jumps_used)
    if not (any_(pressed) or any_(w.buffer_left)):
        return
    fresh = w.jump_buffer + 2 * INSTANT  # a landing at the very end still counts
    waiting = where(pressed, fresh, w.run_down(w.buffer_left))
    wanted, able = (waiting > 0) & no(w.helpless), able | w.on_ladder
    jumps = wanted & able
    if any_(unable := wanted & no(able)):
        kicks = walls.kick(w, unable)
        # Only a new press, or one made while stunned would spend a jump long after.
        again = unable & pressed & no(kicks) & (w.air_jumps_used < w.air_jumps)
        w.air_jumps_used = where(kicks, 0, w.air_jumps_used + again)
        jumps = jumps | kicks | again
    w.on_ladder = w.on_ladder & no(jumps)
    w.buffer_left = where(jumps, 0.0, waiting)
    # pymunk moves a body before it pulls on it. Half a substep less puts it on the true parabola.
    speed = gravity * (w.time_to_apex - w.substep / 2)
    w.vy = where(jumps, w.ops.minimum(floor_y, 0.0) - speed, w.vy)
    w.jumped, w.rising = w.jumped | jumps, w.rising | jumps
    _take_off(w, jumps)


def _run(w: Walkers, outside: Any) -> Any:
    """The sideways acceleration that its own legs give."""
    where = w.ops.where
    most = w.acceleration * where(w.on_ground, 1.0, w.air_control)
    # A steady force shifts the speed that it settles at, or the legs would cancel wind and drag.
    share = w.heading + outside / w.acceleration
    lacking = w.carried + share * w.run_speed - w.vx
    run = w.ops.clip(lacking / w.dt - outside, -most, most)
    return where(run * w.steep > 0, 0.0, run)


def _apply_stun(w: Walkers, run: Any) -> Any:
    """The same, where the stunned fly freely, and slide to a stop just as they recover."""
    where, stunned = w.ops.where, w.stunned > 0
    braking = (w.carried - w.vx) / where(w.stunned > w.dt, w.stunned, w.dt)
    braking = where(w.on_ground, w.ops.clip(braking, -w.acceleration, w.acceleration), 0.0)
    w.stunned = w.run_down(w.stunned)
    return where(stunned, braking, run)


def _float(w: Walkers) -> None:
    """Replace every force on those that climb or are suspended."""
    where, weightless = w.ops.where, w.on_ladder | w.suspended
    if w.ops.any(weightless):
        (push_x, push_y), (across, down) = ladders.climb(w), w.settings.gravity
        w.force_x = where(weightless, w.mass * (push_x - w.gravity_scale * across), w.force_x)
        w.force_y = where(weightless, w.mass * (push_y - w.gravity_scale * down), w.force_y)
        w.push = where(weightless, push_x, w.push)


def _fall(w: Walkers, gravity: Any, limit: Any) -> Any:
    """The downward acceleration in the air, where `limit` is the greatest speed."""
    cut = w.ops.clip(-w.vy / w.dt, gravity, gravity * w.jump_cut)
    limited = w.ops.clip((limit - w.vy) / w.dt, -gravity, gravity)
    return w.ops.where(w.rising & w.ops.no(w.jump), cut, limited)
