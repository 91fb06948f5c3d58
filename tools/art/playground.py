"""Draw assets/playground: two islands in a lagoon, and the toys that lie about on them."""

import math

import numpy as np
from painting import Array, Paint, Picture, blend, save

INK = "#2a2135"
WIDTH, HEIGHT, SEA, FLOOR = 1120, 640, 490, 600


def solid(p: Picture, shape: Array, paint: Paint) -> None:
    p.fill(shape, INK)
    p.fill(shape + 1.1, paint)
    p.bevel(shape + 1.1, 3, 0.4)


def bough(p: Picture, side: int, reach: int, y: int) -> None:
    """A branch from the left (1) or right (-1) edge, for things to hang from."""
    edge, chance = (0 if side > 0 else WIDTH), np.random.default_rng(reach)
    along = (p.x - edge) * side / reach
    wood = p.line([(edge, y), (edge + side * reach, y)], 9) - 13 * (1 - along).clip(0, 1) ** 2
    for start in (0.25, 0.6, 0.85):
        x = edge + side * reach * start
        wood = np.minimum(wood, p.line([(x, y), (x + side * 26, y - 24), (x + side * 34, 20)], 7))
    solid(p, wood, blend((p.y - y + 10) / 22, "#9a6a45", "#65422f"))
    for shade, low, size in (("#25705a", 66, 36), ("#389461", 48, 33), ("#66bb67", 20, 28)):
        leaves = np.full_like(p.x, np.inf)
        for x in range(0, reach + 30, 30):
            top = y - 110 + low - x / 14 + chance.uniform(-9, 9)
            leaves = np.minimum(leaves, p.disc(edge + side * x, top, size * chance.uniform(0.7, 1)))
        p.fill(leaves, shade)


def backdrop() -> Picture:
    p = Picture(WIDTH, HEIGHT)
    p.wash(blend(p.y / SEA, "#4f9fe0", "#8fd0ee", "#d5eeea", "#ffe6bd"))
    p.glow(p.disc(800, 300, 30), "#fff6d5", 0.75, 70)
    p.fill(p.disc(800, 300, 32), "#fffdf0")
    for x, y, size in ((450, 215, 1), (690, 130, 0.7), (1040, 300, 0.8), (60, 250, 0.6)):
        puffs = ((-52, 4, 18), (-22, -8, 27), (16, -14, 32), (52, 2, 20))
        cloud = np.minimum.reduce(
            [p.disc(x + a * size, y + b * size, r * size) for a, b, r in puffs]
        )
        p.fill(np.maximum(cloud, p.y - y - 14 * size), "white", 0.6, soft=2)
    for top, wave, shade in ((375, 97, "#a9cfdc"), (420, 71, "#88bccb"), (458, 53, "#6aa9b4")):
        ridge = top + wave / 4 * np.sin(p.x / wave + top) + 8 * np.sin(p.x / wave * 2.7)
        p.fill(ridge - p.y, shade)
    p.fill(SEA - p.y, blend((p.y - SEA) / 110, "#58c3d0", "#22628f"))
    bough(p, 1, 310, 130)
    bough(p, -1, 270, 120)
    # The bridge's posts go down to the rock, so they stand however much is blown away.
    for x in (322, 618):
        solid(p, p.box(x, 485, 14, 260, 4), blend((p.x - x + 7) / 14, "#b98654", "#7b5134"))
        for y in (372, 376, 380):
            solid(p, p.box(x, y, 18, 5, 2.5), "#f0d9a0")
    p.fill(FLOOR - p.y, "#1b1d31")
    p.fill(abs(p.y - FLOOR - 1.5) - 1.5, "#444a6e")
    return p


def ground() -> Picture:
    """The part of the picture from 360 down to the floor."""
    p, chance = Picture(WIDTH, FLOOR - 360), np.random.default_rng(5)
    coast = [
        (-30, 22), (316, 22), (322, 50), (308, 95), (322, 150), (352, 205), (410, 226), (530, 226),
        (590, 205), (620, 150), (632, 95), (618, 50), (624, 22), (790, 22), (818, 40), (838, 110),
        (872, 190), (930, 224), (1050, 226), (1150, 190), (1150, 300), (-30, 300),
    ]  # fmt: skip
    land = p.polygon([(x, y + 4) for x, y in coast]) - 4
    land += 2 * np.sin(p.y / 7 + p.x / 23) * ((p.y - 40) / 30).clip(0, 1)
    depth = p.y + 7 * np.sin(p.x / 47) + 3 * np.sin(p.x / 17)
    p.fill(land, blend(depth / 240, "#c98f58", "#ad7049", "#84523f", "#573a3d"))
    for level in (75, 120, 170, 205):
        p.fill(np.maximum(land, abs(depth - level) - 4), "#3d2433", 0.13)
    for x, y, size in chance.uniform((0, 55, 2), (WIDTH, 240, 7), (170, 3)):
        if land[int(y), int(x)] < -size - 5:
            stone = p.disc(x, y, size, tall=0.7)
            p.fill(stone, "#d8b48f", 0.45)
    p.fill(np.maximum(land, -land - 2), INK, 0.5)
    fringe = p.y - 34 - 5 * abs(np.sin(p.x / 6)) - 2 * np.sin(p.x / 19)
    p.fill(np.maximum(land, fringe - 3), "#3d2433", 0.3)
    p.fill(np.maximum(land, fringe), blend((p.y - 22) / 18, "#a5e26b", "#5fba54", "#3f9a52"))
    return p


def sea(phase: float) -> Picture:
    """Laid over whatever is in the water. The surface is 4 pixels down."""
    p = Picture(160, FLOOR - SEA + 4)
    turn = p.x * math.tau / 160
    surface = 4 + 1.3 * np.sin(2 * turn + phase) + 0.9 * np.sin(3 * turn - phase) - p.y
    p.fill(surface, blend(p.y / 110, "#3cc4dc", "#1a62a8"), 0.45)
    p.fill(abs(surface + 1) - 1, "#f0ffff", 0.85)
    return p


def crate(top: str = "#f0bd78", bottom: str = "#cf8f4f") -> Picture:
    p = Picture(36, 36)
    solid(p, p.box(18, 18, 36, 36, 2), blend(p.y / 36, top, bottom))
    panel = p.box(18, 18, 24, 24)
    p.fill(panel, INK, 0.3)
    p.fill(np.maximum(panel, abs((p.y - 2) % 8 - 4) - 0.4), INK, 0.3)
    for ends in ([(6, 30), (30, 6)], [(6, 6), (30, 30)]):
        brace = np.maximum(p.line(ends, 5), panel - 1)
        p.fill(np.maximum(brace - 0.9, panel), INK, 0.5)
        p.fill(brace, blend(p.y / 36, top, bottom))
    return p


def cork() -> Picture:
    p = Picture(60, 26)
    solid(p, p.box(30, 13, 60, 26, 3), blend(p.y / 26, "#fffaf0", "#e6d8c8"))
    p.fill(np.maximum(p.box(30, 13, 57, 23, 2), abs((p.x + p.y) % 24 - 12) - 6), "#ee5560")
    return p


def iron() -> Picture:
    p = Picture(32, 32)
    solid(p, p.box(16, 16, 32, 32, 3), blend(p.y / 32, "#a2abc4", "#565e7d"))
    p.fill(abs(p.box(16, 16, 14, 14, 2)) - 0.7, INK, 0.4)
    for x in (6, 26):
        for y in (6, 26):
            p.fill(p.disc(x, y + 0.6, 2), INK, 0.6)
            p.fill(p.disc(x, y, 1.4), "#eef2ff")
    return p


def ball() -> Picture:
    """Pale, to be tinted."""
    p = Picture(22, 22)
    shape = p.disc(11, 11, 11)
    solid(p, shape, blend(p.disc(9, 8, 0) / 14, "white", "#f0f0f0", "#b8b0c0"))
    p.fill(np.maximum(shape + 1.2, abs(p.disc(11, -10, 22)) - 2), INK, 0.22)
    return p


def duck() -> Picture:
    p = Picture(44, 48)
    solid(p, p.box(37, 12, 13, 6, 3), "#ff8140")
    body = np.minimum(p.disc(21, 26, 18, tall=0.6), p.disc(28, 11, 9))
    body = np.minimum(body, p.polygon([(2, 14), (14, 20), (6, 28)]) - 1)
    solid(p, body, blend(p.y / 38, "#fff089", "#ffc531"))
    p.fill(np.maximum(abs(p.disc(18, 24, 9, tall=0.65)) - 0.7, 25 - p.y), "#d98a1c")
    p.fill(p.disc(30.5, 9, 1.6), INK)
    return p


def bomb() -> Picture:
    p = Picture(28, 44)
    p.fill(p.line([(14, 8), (14, 4), (17, 2)], 2), "#f0d9a0")
    solid(p, p.box(14, 9, 9, 7, 1), "#9aa3bd")
    solid(p, p.disc(14, 22, 13), blend(p.disc(10, 17, 0) / 18, "#737a9c", "#363853", "#232238"))
    p.fill(p.disc(9.5, 16.5, 3, tall=0.7), "white", 0.7, soft=2)
    return p


def bob() -> Picture:
    """A ball of the cradle, with the wire that it hangs by."""
    p = Picture(32, 176)
    p.fill(p.line([(16, 0), (16, 146)], 1.4), "#3c3f5c")
    solid(p, p.box(16, 143, 7, 7, 2), "#e9b44c")
    shine = blend((p.disc(16, 120, 0) - 24) / 32, "white", "#b9d3ea", "#4d5878", "#d5c6b4")
    solid(p, p.disc(16, 160, 16), shine)
    p.fill(p.disc(11, 152, 4, tall=0.6), "white", 0.9, soft=2)
    return p


def plank() -> Picture:
    p = Picture(30, 14)
    p.fill(p.box(15, 7, 30, 4), INK)
    p.fill(p.box(15, 7, 30, 2), "#f0d9a0")
    solid(p, p.box(15, 7, 22, 11, 3), blend(p.y / 14, "#e2a766", "#9c643b"))
    for x in (8, 22):
        p.fill(p.disc(x, 7, 1.2), INK, 0.7)
    return p


def tray() -> Picture:
    p = Picture(110, 12)
    solid(p, p.box(55, 6, 110, 12, 4), blend(p.y / 12, "#c9adff", "#8465d8"))
    for x in (7, 103):
        p.fill(p.disc(x, 6, 2), "white")
    return p


def vacuum(turn: float) -> Picture:
    p = Picture(60, 60)
    solid(p, p.disc(30, 30, 28), blend(p.y / 60, "#ff8d7a", "#d23c56"))
    mouth, angle = p.disc(30, 30, 19), np.arctan2(p.y - 30, p.x - 30)
    p.fill(mouth - 2.5, "#fff1e0")
    p.fill(mouth, "#171528")
    blades = np.sin(4 * (angle - turn) + mouth / 4) * (mouth + 19) / 4
    p.fill(np.maximum(mouth + 1.5, blades), "#7fe3e6", 0.9)
    solid(p, p.disc(30, 30, 5), "#fff1e0")
    return p


def gust(age: float) -> Picture:
    """Streaks of air on their way into the vacuum."""
    p = Picture(240, 240)
    for index in range(18):
        near = (age + index * 0.382) % 1
        steps = [(112 - 72 * near - 5 * i, index * math.tau / 18 + 0.02 * i) for i in range(4)]
        points = [
            (120 + r * math.cos(a + near / 2), 120 + r * math.sin(a + near / 2)) for r, a in steps
        ]
        p.fill(p.line(points, 2.2), "white", 0.9 * math.sin(math.pi * near))
    return p


def pipe() -> Picture:
    """Where the vacuum's catch comes out."""
    p = Picture(60, 64)
    paint = blend(p.x / 60, "#d23c56", "#ff9d88", "#e8566a", "#9c2a4c")
    solid(p, p.box(30, 20, 44, 60), paint)
    solid(p, p.box(30, 55, 58, 17, 4), paint)
    p.fill(p.box(30, 30, 42, 6), "#fff1e0", 0.9)
    return p


if __name__ == "__main__":
    for draw in (backdrop, ground, crate, cork, iron, ball, duck, bomb, bob, plank, tray, pipe):
        save("playground", draw.__name__, draw())
    save("playground", "sea", *(sea(math.tau * step / 12) for step in range(12)))
    save("playground", "vacuum", *(vacuum(math.tau * step / 16) for step in range(4)))
    save("playground", "gust", *(gust(step / 8) for step in range(8)))
