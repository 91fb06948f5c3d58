"""Draw assets/swarm: the deep sea, and its creatures in grey for the game to tint."""

import math

import numpy as np
from painting import Array, Picture, blend, save

INK = "#1b1838"


def backdrop() -> Picture:
    p, random = Picture(1280, 720), np.random.default_rng(2)
    p.wash(blend(p.y / 720, "#0f3f66", "#0b2850", "#0b173a", "#080b22"))
    bearing = np.arctan2(p.x - 380, p.y + 420)
    rays = (np.sin(bearing * 23) + np.sin(bearing * 37 + 1) + 0.6).clip(0)
    p.wash("#5fd0e8", 0.06 * rays * (1 - p.y / 640).clip(0))
    for x, y, size in random.random((70, 3)):
        p.fill(abs(p.disc(x * 1280, y * 720, 1 + 3 * size)) - 0.4, "#8fd8ff", 0.22)
    return p


def skin(p: Picture, *parts: Array) -> None:
    """An opaque body, lit from above, with a dark rim that parts it from its neighbours."""
    shape = np.minimum.reduce(parts)
    p.fill(shape - 0.6, blend(p.y / 12, "#a5a1c4", "#4e4a78"))
    p.fill(shape + 0.3, blend(p.disc(8, 4, 0) / 12, "#ffffff", "#f6f6fa", "#aaa6cc"))


def eyes(p: Picture, y: float, *across: float) -> None:
    for x in across:
        p.fill(p.disc(x, y, 1.05, tall=1.3), INK)


def fish(beat: float) -> Picture:
    p, flick = Picture(16, 16), 1.3 * math.sin(beat)
    tail = p.polygon([(6, 8), (1.2, 4.4 + flick), (2, 8 + flick), (1.2, 11.6 + flick)])
    skin(p, p.disc(9.6, 8.2, 5.4, tall=0.85), tail, p.polygon([(6, 5), (7, 1.6), (12, 5)]))
    p.fill(p.line([(8.6, 9), (6.6, 9.6 - flick)], 1.3), "#77729f", 0.8)
    eyes(p, 7, 11.5)
    return p


def jelly(beat: float) -> Picture:
    p, pulse = Picture(16, 16), math.sin(beat)
    bell = np.maximum(p.disc(8, 7.6, 6.2 + 0.6 * pulse, tall=1 - 0.13 * pulse), p.y - 10)
    legs = [
        p.line([(x, 9), (x + math.sin(beat + x), 12), (x - math.sin(beat + x), 14)], 1.7)
        for x in (4.2, 8, 11.8)
    ]
    skin(p, bell, *legs)
    eyes(p, 6.5, 6.5, 10.5)
    return p


def puffer(beat: float) -> Picture:
    p = Picture(16, 16)
    spines = 0.7 * np.cos(9 * np.arctan2(p.y - 8, p.x - 8))
    skin(p, p.disc(8, 8, 5.9 + 0.5 * math.sin(beat)) + spines)
    eyes(p, 6.8, 6.5, 10.5)
    p.fill(p.disc(8.5, 10.3, 0.8 + 0.4 * math.sin(beat)), INK, 0.8)
    return p


def starfish(beat: float) -> Picture:
    p = Picture(16, 16)
    turns = [math.tau * arm / 5 + 0.22 * math.sin(beat + arm) for arm in range(5)]
    tips = [(8 + 5.4 * math.sin(turn), 8.4 - 5.4 * math.cos(turn)) for turn in turns]
    skin(p, p.disc(8, 8.4, 4.2), *(p.line([(8, 8.4), tip], 3.2) for tip in tips))
    eyes(p, 7.8, 6.5, 9.5)
    return p


if __name__ == "__main__":
    save("swarm", "backdrop", backdrop())
    for creature in (fish, jelly, puffer, starfish):
        save("swarm", creature.__name__, *(creature(math.tau * frame / 4) for frame in range(4)))
