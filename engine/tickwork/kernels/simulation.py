"""Compiled twins of the loops in systems/motion, systems/animation and systems/edges."""

import numpy as np

from tickwork.components import Animation, Offscreen, Position, Sprite, Velocity
from tickwork.components.animation import AS_RUN, LOOPS
from tickwork.content.animation_table import RUN, STEP
from tickwork.kernels.jit import (
    FLOAT,
    FLOATS,
    INT,
    INTS,
    LONGS,
    ROWS,
    Array,
    array,
    inlined,
    kernel,
    prefetch,
)
from tickwork.kernels.sprite_words import SPRITE_WORDS, STRETCH, UNSTRETCHED, off_centre

POSITIONS, SPRITES = array(Position._dtype), array(Sprite._dtype)
_EXPONENT = 0x7FF0000000000000


@kernel(LONGS)
def all_finite(bits: Array) -> bool:
    """Whether every float, seen as an integer, is finite."""
    carries = np.uint64(0)
    for i in range(len(bits)):  # only an exponent of all ones carries into the sign
        carries |= np.uint64(bits[i] & _EXPONENT) + np.uint64(1 << 52)
    return bool(carries >> np.uint64(63) == 0)


@kernel(POSITIONS, array(Velocity._dtype), ROWS, FLOAT)
def integrate(positions: Array, velocities: Array, holes: Array, dt: float) -> None:
    """Move each position by its velocity, but for the rising rows in `holes`."""
    start = 0
    for run in range(len(holes) + 1):
        stop = holes[run] if run < len(holes) else len(positions)
        for i in range(np.uintp(start), np.uintp(stop)):
            p, v = positions[i], velocities[i]
            prefetch(positions, i)
            prefetch(velocities, i)
            p.x += v.x * dt
            p.y += v.y * dt
            if v.spin != 0:
                p.angle += v.spin * dt
        start = stop + 1


@kernel(
    ROWS,
    array(Animation._dtype),
    SPRITES,
    INTS,
    INTS,
    array("i4", 2),
    array(RUN),
    array(STEP),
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
    steps: Array,
    dt: float,
    slack: float,
) -> Array:
    """Advance the usual cases. Returns the other rows: new runs, endings, events and bad times."""
    left = np.empty(len(rows), np.intp)
    count, image, name, number = 0, -1, -1, 0
    total, rate, start, last, loop, has_events = 0.0, 0.0, 0, 0, False, False
    for i in range(len(rows)):
        row = np.uintp(rows[i])
        animation, sprite = animations[row], sprites[row]
        prefetch(animations, row)
        prefetch(sprites, row)
        if not animation.playing:
            continue
        if sprite.image != image or animation.name != name:  # a crowd mostly shares one run
            image, name = sprite.image, animation.name
            slots = np.uintp(image_slot[np.uintp(image)]), np.uintp(name_slot[np.uintp(name)])
            number = table[slots]
            run = runs[np.uintp(number)]
            total, rate, start, last, loop = run.total, run.rate, run.start, run.last, run.loop != 0
            has_events = run.has_events != 0
        elapsed = animation.elapsed + animation.speed * dt
        usual = number != 0 and elapsed > slack
        if usual and elapsed < total - slack and not has_events:
            now = steps[np.uintp(start + min(int((elapsed + slack) * rate), last))]
            animation.elapsed, animation.index, sprite.frame = elapsed, now.place, now.frame
            animation.finished, animation.entered = False, True
            continue
        finished = False
        if usual and elapsed >= total - slack:
            loops = loop if animation.loop == AS_RUN else animation.loop == LOOPS
            if loops and not has_events and elapsed < 1.5 * total:
                elapsed -= total
                if elapsed <= slack:
                    elapsed = 0.0
            elif not loops and animation.elapsed >= total - slack:
                elapsed, finished = total, animation.speed >= 0
            else:
                usual = False
        if usual:
            now = steps[np.uintp(start + min(int((elapsed + slack) * rate), last))]
            if has_events:
                usual = animation.entered and 0 <= animation.elapsed <= total
                if usual:
                    was = steps[start + min(int((animation.elapsed + slack) * rate), last)]
                    usual = animation.index == was.place <= now.place and was.marks == now.marks
            if usual:
                animation.elapsed, animation.finished = elapsed, finished
                animation.index, animation.entered = now.place, True
                sprite.frame = now.frame
                continue
        left[count] = row
        count += 1
    return left[:count]


@inlined
def _near_edges(
    rows: Array,
    positions: Array,
    sprites: Array,
    rules: Array,
    count: Array,
    longest: Array,
    aside: Array,
    view: Array,
    near: Array,
) -> int:
    """List the rows that are not plainly clear of the view's edges. Returns how many they are."""
    found, words = np.uintp(0), sprites.view(np.int64)
    wide, tall = view[2] / 2 - 1e-3, view[3] / 2 - 1e-3
    x, y = view[0] + view[2] / 2, view[1] + view[3] / 2
    image, frames, radius = -1, np.uint32(0), 0.0
    for i in range(len(rows)):
        row = np.uintp(rows[i])
        p, sprite, at = positions[row], sprites[row], row * SPRITE_WORDS
        prefetch(positions, row)
        prefetch(sprites, row)
        prefetch(rules, row)
        if sprite.image != image:
            image = sprite.image
            frames, radius = np.uint32(count[np.uintp(image)]), longest[np.uintp(image)] * 0.71
            radius += aside[np.uintp(image)]
        reach = radius * abs(sprite.scale)  # at any angle
        if not (
            (off_centre(words, at) | words[at + STRETCH] ^ UNSTRETCHED) == 0
            and np.uint32(sprite.frame) < frames
            and rules[row].area[2] < 0
            and abs(p.x - x) + reach < wide
            and abs(p.y - y) + reach < tall
        ):
            near[found] = row
            found += np.uintp(1)
    return int(np.int64(found))


@kernel(
    *(ROWS, POSITIONS, array(Velocity._dtype), SPRITES, array(Offscreen._dtype)),
    *(INTS, INTS, FLOATS, FLOATS, FLOATS, FLOATS, FLOATS, FLOATS, INT, INT),
)
def hold_at_edges(
    rows: Array,
    positions: Array,
    velocities: Array,
    sprites: Array,
    rules: Array,
    first: Array,
    count: Array,
    widths: Array,
    heights: Array,
    longest: Array,
    aside: Array,
    pivots: Array,
    view: Array,
    bounce: int,
    stop: int,
) -> Array:
    """Bounce or stop upright sprites, by those rules' codes. Returns the other rows at an edge."""
    left = np.empty(len(rows), np.intp)
    others = 0
    edges = view[0], view[1], view[0] + view[2], view[1] + view[3]
    near = _near_edges(rows, positions, sprites, rules, count, longest, aside, view, left)
    for i in range(near):
        row = np.uintp(left[i])
        p, sprite, rule = positions[row], sprites[row], rules[row]
        image = np.uintp(sprite.image)
        left[np.uintp(others)] = row
        if np.uint32(sprite.frame) >= np.uint32(count[image]):
            others += 1
            continue
        frame = np.uintp(first[image] + sprite.frame)
        w = widths[frame] * (sprite.scale * sprite.stretch[0])
        h = heights[frame] * (sprite.scale * sprite.stretch[1])
        across, down = sprite.anchor[0], sprite.anchor[1]
        if aside[image] and across == 0.5 and down == 0.5:
            across, down = pivots[frame + frame], pivots[frame + frame + np.uintp(1)]
        dx, dy = (0.5 - across) * w, (0.5 - down) * h
        dx, dy = -dx if sprite.flip_x else dx, -dy if sprite.flip_y else dy
        x0, y0, x1, y1 = edges
        if not rule.area[2] < 0:
            x0, y0 = rule.area[0], rule.area[1]
            x1, y1 = x0 + rule.area[2], y0 + rule.area[3]
        if p.angle != 0:
            reach = abs(dx) + abs(dy) + (abs(w) + abs(h)) / 2 + 1e-6
            if min(min(p.x - x0, x1 - p.x), min(p.y - y0, y1 - p.y)) > reach:
                continue
            # This sine may differ from NumPy's in its last bit, so it only narrows down the rows.
            cos, sin = np.cos(np.radians(p.angle)), np.sin(np.radians(p.angle))
            x, y = p.x + dx * cos - dy * sin, p.y + dx * sin + dy * cos
            wide, tall = abs(w * cos) + abs(h * sin), abs(w * sin) + abs(h * cos)
            wide, tall = max(wide, abs(w)) / 2 + 1e-3, max(tall, abs(h)) / 2 + 1e-3  # or a disc's
            vx, vy = (velocities[row].x, velocities[row].y) if bounce >= 0 else (0.0, 0.0)
            clear = (x - wide > x0 or vx > 0) and (x + wide < x1 or vx < 0)
            others += not (clear and (y - tall > y0 or vy > 0) and (y + tall < y1 or vy < 0))
            continue
        west, east = p.x + (dx - w / 2) <= x0, p.x + (dx + w / 2) >= x1
        north, south = p.y + (dy - h / 2) <= y0, p.y + (dy + h / 2) >= y1
        if not (west | east | north | south):
            continue
        if rule.rule != bounce and rule.rule != stop:
            others += 1
            continue
        v = velocities[row]
        west, north = west and v.x <= 0, north and v.y <= 0
        if west or (east and v.x >= 0):
            p.x = x0 - (dx - w / 2) if west else x1 - (dx + w / 2)
            v.x = 0.0 - v.x if rule.rule == bounce else 0.0
        if north or (south and v.y >= 0):
            p.y = y0 - (dy - h / 2) if north else y1 - (dy + h / 2)
            v.y = 0.0 - v.y if rule.rule == bounce else 0.0
    return left[:others]
