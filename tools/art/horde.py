"""Draw assets/horde: a dark floor, the things that cross it, and the one who holds them off."""

import math

import numpy as np
from painting import Array, Picture, blend, save

INK = "#0b0716"


def floor() -> Picture:
    """Flagstones that tile: each pixel belongs to the nearest of some wrapped points."""
    p, random = Picture(512, 512), np.random.default_rng(3)
    grid = np.mgrid[:6, :6].reshape(2, -1).T
    points = (grid + random.uniform(0.15, 0.85, grid.shape)) * 512 / 6
    dx, dy = ((a[..., None] - points[:, i] + 256) % 512 - 256 for i, a in enumerate((p.x, p.y)))
    distances = np.hypot(dx, dy)
    first, second = np.moveaxis(np.sort(distances)[..., :2], -1, 0)
    stone = 1.6 - (second - first) / 2
    p.wash("#0a0b18")
    p.fill(stone, blend(random.random(len(points))[distances.argmin(-1)], "#121529", "#191d36"))
    p.bevel(stone, 3, 0.07)
    for x, y, size in random.uniform(0.02, 0.98, (60, 3)):
        p.fill(p.disc(x * 512, y * 512, 0.6 + 1.2 * size), "#39426e", 0.4)
    return p


def hide(p: Picture, shape: Array, *shades: str) -> None:
    """A body lit from above, with a dark rim that parts it from its neighbours."""
    p.fill(shape - 1, INK, 0.9)
    p.fill(shape, blend(p.y / len(p.y), *shades))
    p.bevel(shape, 2, 0.3)


def crawler(beat: float) -> Picture:
    p, hop = Picture(20, 20), 0.8 * math.sin(beat)
    feet = [p.disc(10 + side * 4, 15.8 + side * math.cos(beat), 2) for side in (-1, 1)]
    horns = [
        p.polygon([(10 + side * 6, 9), (10 + side * 6.4, 1.6 + hop), (10 + side * 1.5, 6)])
        for side in (-1, 1)
    ]
    body = np.minimum.reduce([p.disc(10, 10.5 + hop, 6.6, tall=0.88), *feet, *horns])
    hide(p, body, "#ff8ad0", "#d6409f", "#661f78")
    for x in (8.6, 13.2):
        p.fill(p.disc(x, 10 + hop, 1.8), "#fff6d8")
        p.fill(p.disc(x + 0.5, 10.2 + hop, 0.9), INK)
    return p


def bat(beat: float) -> Picture:
    p, flap = Picture(24, 20), 4 * math.sin(beat)
    wings = [
        p.polygon([(12, 7), (12 + s * 6, 5 + flap / 2), (12 + s * 11, 8 + flap), (12 + s * 3, 13)])
        for s in (-1, 1)
    ]
    hide(p, np.minimum.reduce([p.disc(12, 10, 4.2), *wings]), "#eaff9a", "#8fdc3c", "#237a48")
    for x in (10.8, 14):
        p.fill(p.disc(x, 9.4, 1, tall=1.3), INK)
    return p


def brute(beat: float) -> Picture:
    p, sway = Picture(40, 40), 1.5 * math.sin(beat)
    parts = [p.box(20, 20, 25, 23, 10)]
    for side in (-1, 1):
        horn = [(20 + side * 8, 12), (20 + side * 13, 8), (20 + side * 12, 3)]
        hide(p, p.line(horn, 3.4), "#fff6d8", "#a8885c")
        parts += [p.disc(20 + side * 14, 24 + side * sway, 4.4)]
        parts += [p.disc(20 + side * 7, 33 - side * sway, 4)]
    hide(p, np.minimum.reduce(parts), "#ffc46b", "#f0702e", "#7d1f2e")
    p.fill(p.box(21.5, 24.5, 13, 5, 2), INK)
    for side in (-1, 1):
        p.fill(p.line([(21.5 + side * 7, 15), (21.5 + side * 2.5, 17.5)], 2.8), INK)
        p.fill(p.box(21.5 + side * 3.5, 24, 2.2, 4, 1), "#fff6d8")
    return p


def hero() -> Picture:
    """Facing right, for the game to turn."""
    p = Picture(48, 48)
    hull = p.polygon([(42, 24), (12, 10), (17, 24), (12, 38)]) - 1.5
    p.glow(hull, "#4fdcf0", 0.6, 2)
    p.fill(hull - 1, INK)
    p.fill(hull, blend(abs(p.y - 24) / 15, "#ffffff", "#bdf3ff", "#3d8fe0"))
    p.fill(p.disc(26, 24, 5.5, tall=0.6), "#143a7a")
    p.fill(p.disc(27.5, 23.4, 2, tall=0.5), "#9ff4ff")
    return p


def light(side: int, paint: str, alpha: float, power: float) -> Picture:
    p = Picture(side, side)
    p.wash(paint, alpha * (1 - p.disc(side / 2, side / 2, 0) / (side / 2)).clip(0) ** power)
    return p


def bolt() -> Picture:
    p = Picture(32, 12)
    p.glow(p.line([(6, 6), (26, 6)], 2), "#35c8ff", 0.95 * (p.x / 24).clip(0, 1), 1.7)
    p.fill(p.line([(12, 6), (26, 6)], 2.6), "white", (p.x / 22).clip(0, 1))
    return p


def gift(paint: str, *strokes: list[tuple[float, float]]) -> Picture:
    p = Picture(44, 44)
    badge = p.disc(22, 22, 12)
    p.glow(badge, paint, 0.7, 2.6)
    p.fill(badge, paint)
    p.fill(badge + 2, INK)
    for stroke in strokes:
        p.fill(p.line(stroke, 3.4), paint)
    return p


if __name__ == "__main__":
    for picture in (floor, hero, bolt):
        save("horde", picture.__name__, picture())
    for foe in (crawler, bat, brute):
        save("horde", foe.__name__, *(foe(math.tau * frame / 4) for frame in range(4)))
    save("horde", "spark", light(64, "white", 1.6, 1.6))
    save("horde", "lamp", light(420, "#4f9cff", 0.3, 1.6))
    save("horde", "repair", gift("#6dffb0", [(16, 22), (28, 22)], [(22, 16), (22, 28)]))
    chevrons = ([(17.0, y), (22, y - 4.5), (27, y)] for y in (21, 27.5))
    save("horde", "power", gift("#ffe066", *chevrons))
