"""Wall slides and wall jumps."""

from typing import Any

from tickwork.systems.platformer.walkers import STILL, Walkers


def notice(w: Walkers) -> None:
    """Remember a wall for the coyote time, since players turn away from it before they jump."""
    where, airborne = w.ops.where, w.ops.no(w.on_ground | w.on_ladder)
    # In slow motion it still touches the wall that it has just jumped off.
    beside = (w.on_wall != 0) & (w.on_wall * w.vx > -STILL)
    recent = where(w.wall_left > 0, w.last_wall, 0)
    w.last_wall = where(airborne, where(beside, w.on_wall, recent), 0)
    w.wall_left = where(beside, w.coyote_time, w.run_down(w.wall_left))
    w.kick_left = where(airborne & w.ops.no(beside), w.kick_left, 0.0)


def kick(w: Walkers, which: Any) -> Any:
    """Throw those of some that can jump off a wall away from it, and say which they are."""
    where, kicks = w.ops.where, which & (w.last_wall != 0) & (w.wall_jump > 0)
    if w.ops.any(kicks):
        w.vx = where(kicks, -w.last_wall * w.wall_jump, w.vx)
        w.carried, w.last_wall = where(kicks, 0.0, w.carried), where(kicks, 0, w.last_wall)
        w.kick_left = where(kicks, w.wall_jump_time, w.kick_left)
    return kicks


def hold(w: Walkers, run: Any) -> tuple[Any, Any]:
    """The sideways acceleration, which a wall jump takes away, and the greatest speed of fall."""
    where, kicked = w.ops.where, w.kick_left > 0
    w.kick_left = w.run_down(w.kick_left)
    pushing = (w.on_wall * w.heading > 0) & w.ops.no(w.on_ground | w.on_ladder)
    w.wall_sliding = pushing & (w.wall_slide > 0) & (w.vy > 0)
    limit = where(w.wall_sliding, w.ops.minimum(w.wall_slide, w.max_fall_speed), w.max_fall_speed)
    w.vy = where(w.wall_sliding, w.ops.minimum(w.vy, limit), w.vy)
    return where(kicked, 0.0, run), limit
