"""Compiled twins of the loops in systems/motion.py, animation.py and edges.py."""

import numpy as np

from tickwork.components import Animation, Offscreen, Position, Sprite, Velocity
from tickwork.content.runs import RUN
from tickwork.kernels.jit import FLOAT, FLOATS, INTS, LONGS, ROWS, Array, array, kernel

POSITIONS, SPRITES = array(Position._dtype), array(Sprite._dtype)
_EXPONENT = 0x7FF0000000000000


@kernel(LONGS)
def all_finite(bits: Array) -> bool:
    """Whether every float, seen as an integer, is finite."""
    highest = 0
    for i in range(len(bits)):
        highest = max(highest, bits[i] & _EXPONENT)
    return highest != _EXPONENT


@kernel(POSITIONS, array(Velocity._dtype), FLOAT)
def integrate(positions: Array, velocities: Array, dt: float) -> None:
    """Move each position by its velocity."""
    for i in range(len(positions)):
        p, v = positions[i], velocities[i]
        p.x += v.x * dt
        p.y += v.y * dt
        if v.spin != 0:
            p.angle += v.spin * dt


@kernel(
    ROWS,
    array(Animation._dtype),
    SPRITES,
    INTS,
    INTS,
    array("i4", 2),
    array(RUN),
    INTS,
    FLOAT,
    FLOAT,
)
def animate(
    rows: Array,
    animations: Array,
    sprites: Array,
    image_slot: Array,
    name_slot: Array,
    table: Array,
    runs: Array,
    frames: Array,
    dt: float,
    slack: float,
) -> Array:
    """Advance the usual cases. Returns the other rows: new runs, endings, and time out of range."""
    left = np.empty(len(rows), np.intp)
    count = 0
    for i in range(len(rows)):
        row = np.uintp(rows[i])
        animation, sprite = animations[row], sprites[row]
        if not animation.playing:
            continue
        number = table[
            np.uintp(image_slot[np.uintp(sprite.image)]),
            np.uintp(name_slot[np.uintp(animation.name)]),
        ]
        run = runs[np.uintp(number)]
        elapsed = animation.elapsed + animation.speed * dt
        usual = number != 0 and elapsed > slack
        if usual and elapsed >= run.total - slack:
            if run.loop and elapsed < 1.5 * run.total:
                elapsed -= run.total
                if elapsed <= slack:
                    elapsed = 0.0
            elif not run.loop and animation.elapsed >= run.total - slack:
                elapsed = run.total
            else:
                usual = False
        if usual:
            animation.elapsed = elapsed
            step = min(int((elapsed + slack) * run.rate), run.last)
            sprite.frame = frames[np.uintp(run.start + step)]
        else:
            left[count] = row
            count += 1
    return left[:count]


@kernel(ROWS, POSITIONS, SPRITES, array(Offscreen._dtype), FLOATS, FLOAT, FLOAT, FLOAT, FLOAT)
def near_edges(
    rows: Array,
    positions: Array,
    sprites: Array,
    rules: Array,
    longest: Array,
    left: float,
    top: float,
    width: float,
    height: float,
) -> Array:
    """The rows whose sprites are not certainly clear of every edge."""
    near = np.empty(len(rows), np.intp)
    count = 0
    for i in range(len(rows)):
        row = np.uintp(rows[i])
        p, sprite, area = positions[row], sprites[row], rules[row].area
        side = longest[np.uintp(sprite.image)]
        reach = 0.5 + max(abs(sprite.anchor[0] - 0.5), abs(sprite.anchor[1] - 0.5))
        reach *= side * abs(sprite.scale) * (1.0 if p.angle == 0 else 1.5)
        x, y, w, h = left, top, width, height
        if area[2] >= 0:
            x, y, w, h = area[0], area[1], area[2], area[3]
        gap = min(min(p.x - x, x + w - p.x), min(p.y - y, y + h - p.y))
        near[count] = row
        count += not (gap > reach + 1e-6 and side > 0)
    return near[:count]
