"""Draw assets/cards: a moonlit wood, who fights in it, and the cards. Most is at twice its size."""

import math
from collections.abc import Callable

import numpy as np
from painting import Array, Picture, Point, blend, save

INK = "#150d24"
GOLD = "#fff0b8", "#e9b850", "#94591f"
STEEL = "#ffffff", "#bcd0ea", "#5d6f9c"
FIRE = "#ffd45e", "#ff8a2b", "#d8322e"


def union(*shapes: Array) -> Array:
    joined: Array = np.minimum.reduce(shapes)
    return joined


def melt(one: Array, other: Array, reach: float) -> Array:
    """A union whose inner corners are filled in."""
    near = (reach - abs(one - other)).clip(0) / reach
    joined: Array = np.minimum(one, other) - near * near * reach / 4
    return joined


def solid(p: Picture, shape: Array, *shades: str, rim: float = 3) -> None:
    """A thing with a dark outline, shaded from its top to its bottom."""
    top, bottom = p.y[shape < 0].min(), p.y[shape < 0].max()
    p.fill(shape - rim, INK)
    p.fill(shape, blend((p.y - top) / (bottom - top), *shades))
    p.bevel(shape, 2 * rim, 0.3)


def placed(x: float, y: float, size: float, turn: float, *points: Point) -> list[Point]:
    """Points about the origin, scaled, turned clockwise by degrees and moved."""
    way = size * complex(math.cos(math.radians(turn)), math.sin(math.radians(turn)))
    return [(x + (complex(*at) * way).real, y + (complex(*at) * way).imag) for at in points]


def curve(*points: Point) -> list[Point]:
    """A closed outline with its corners cut. A point that is given twice stays sharp."""
    ring = np.array(points)
    for _ in range(3):
        after = np.roll(ring, -1, axis=0)
        ring = np.stack([3 * ring + after, ring + 3 * after], axis=1).reshape(-1, 2) / 4
    ring = ring[np.abs(ring - np.roll(ring, 1, axis=0)).sum(axis=1) > 1e-9]
    return [(x, y) for x, y in ring.tolist()]


def sword(p: Picture, x: float, y: float, size: float, turn: float = 45) -> None:
    def at(*points: Point) -> list[Point]:
        return placed(x, y, size, turn, *points)

    rim = max(size / 28, 2)
    solid(p, p.line(at((0, 0.45), (0, 0.85)), 0.15 * size), "#9c5a3c", "#56291f", rim=rim)
    blade = p.polygon(at((0, -1), (0.16, -0.76), (0.13, 0.45), (-0.13, 0.45), (-0.16, -0.76)))
    solid(p, blade, *STEEL, rim=rim)
    p.fill(p.polygon(at((0, -1), (0.16, -0.76), (0.13, 0.45), (0, 0.45))), "#4a5c8c", 0.35)
    pommel = p.disc(*at((0, 0.9))[0], 0.11 * size)
    solid(p, union(p.line(at((-0.33, 0.45), (0.33, 0.45)), 0.14 * size), pommel), *GOLD, rim=rim)


def shield(p: Picture, x: float, y: float, size: float) -> None:
    half = (0.45, -0.78), (0.85, -0.78), (0.85, -0.78), (0.85, 0.5)
    outline = (0, -1), (0, -1), *half, (0, 1), (0, 1), *((-a, b) for a, b in half[::-1])
    shape = p.polygon(placed(x, y, size, 0, *curve(*outline)))
    solid(p, shape, *STEEL, rim=max(size / 18, 2))
    p.fill(shape + 0.17 * size, blend((p.y - y) / size / 2 + 0.5, "#6fc0ff", "#2b56b8"))
    p.fill(np.maximum(shape + 0.17 * size, x - p.x), INK, 0.2)


def flame(p: Picture, x: float, y: float, size: float, turn: float = 0) -> None:
    outline = curve(
        *((0.1, -1.1), (0.1, -1.1), (0.2, -0.5), (0.75, -0.1), (0.8, 0.7), (0, 1.05), (-0.8, 0.7)),
        *((-0.75, 0), (-0.5, -0.5), (-0.5, -0.5), (-0.32, -0.05), (-0.4, -0.6)),
    )
    solid(p, p.polygon(placed(x, y, size, turn, *outline)), *FIRE, rim=max(size / 20, 2))
    for share, paint in (0.62, "#ffc23d"), (0.34, "#fff6cf"):
        heart = placed(x, y, size, turn, (0, 0.85 * (1 - share)))[0]
        p.fill(p.polygon(placed(*heart, size * share, turn, *outline)), paint)


def star(p: Picture, x: float, y: float, size: float, points: int = 4, waist: float = 0.3) -> Array:
    turns = np.arange(2 * points) * math.pi / points
    reach = size * np.where(np.arange(2 * points) % 2, waist, 1)
    return p.polygon(list(zip(x + reach * np.sin(turns), y - reach * np.cos(turns), strict=True)))


def drop(p: Picture, x: float, y: float, size: float) -> None:
    outline = curve((0, -1.1), (0, -1.1), (0.95, 0.3), (0.5, 1), (-0.5, 1), (-0.95, 0.3))
    solid(p, p.polygon(placed(x, y, size, 0, *outline)), "#ff7a8c", "#b3173c", rim=size / 18 + 1)
    p.fill(p.disc(x - 0.32 * size, y + 0.3 * size, 0.11 * size, tall=1.8), "white", 0.7)


def skull(p: Picture, x: float, y: float, size: float, eyes: str = INK) -> None:
    head = p.disc(x, y - 0.15 * size, 0.85 * size, tall=0.9)
    jaw = p.box(x, y + 0.6 * size, size, 0.7 * size, 0.2 * size)
    solid(p, melt(head, jaw, size / 6), "#fbf1ff", "#b48ad8", rim=max(size / 18, 2))
    for side in -1, 1:
        p.fill(p.disc(x + 0.36 * side * size, y, 0.25 * size), INK)
        p.fill(p.disc(x + 0.36 * side * size, y, 0.1 * size), eyes)
        p.fill(p.box(x + 0.17 * side * size, y + 0.8 * size, 0.07 * size, 0.3 * size), INK)
    p.fill(p.polygon(placed(x, y, size, 0, (0, 0.22), (0.11, 0.45), (-0.11, 0.45))), INK)


def rise(p: Picture, x: float, y: float, size: float) -> None:
    arrow = (0, -1), (0.85, 0), (0.36, 0), (0.36, 0.9), (-0.36, 0.9), (-0.36, 0), (-0.85, 0)
    solid(p, p.polygon(placed(x, y, size, 0, *arrow)), *GOLD, rim=max(size / 18, 2))


def eye(p: Picture, x: float, y: float, size: float) -> None:
    lens = np.maximum(*(p.disc(x, y + side * 0.8 * size, 1.35 * size) for side in (-1, 1)))
    solid(p, lens, "#ffffff", "#b9d6ee")
    p.fill(p.disc(x, y, 0.47 * size), blend((p.y - y) / size + 0.5, "#136c86", "#5df0d0"))
    p.fill(p.disc(x, y, 0.22 * size), INK)
    p.fill(p.disc(x - 0.16 * size, y - 0.18 * size, 0.1 * size), "white")


def gale(p: Picture, x: float, y: float, size: float) -> None:
    for arm in range(4):
        blade = curve((0, 0), (0, 0), (-0.3, -0.8), (0.7, -0.85), (0.7, -0.85), (0.1, -0.55))
        solid(p, p.polygon(placed(x, y, size, 90 * arm, *blade)), *STEEL)
    solid(p, p.disc(x, y, 0.16 * size), *GOLD)


def rock(p: Picture, x: float, y: float, size: float) -> None:
    solid(p, p.disc(x, y, size), "#8a5a52", "#3a2030")
    for dx, dy, radius in (-0.3, -0.3, 0.25), (0.4, 0.1, 0.18), (-0.15, 0.45, 0.14):
        p.fill(p.disc(x + dx * size, y + dy * size, radius * size), "#2a1626", 0.7)


Part = tuple[Callable[..., None], *tuple[float, ...]]
RED, BLUE = ("#f58a5c", "#8c2340", "#2c1030"), ("#7fd0f5", "#2a56a8", "#161a48")
EMBER, VIOLET = ("#ffb347", "#93301f", "#2a0f22"), ("#d99bff", "#62309c", "#1e1240")
TEAL = "#8af0d0", "#1f7a86", "#10203f"
PICTURES: dict[str, tuple[tuple[str, ...], list[Part]]] = {
    "strike": (RED, [(sword, 128, 80, 82)]),
    "guard": (BLUE, [(shield, 128, 82, 58)]),
    "ember": (EMBER, [(flame, 128, 86, 54)]),
    "hex": (VIOLET, [(skull, 128, 82, 54)]),
    "twin_blades": (RED, [(sword, 128, 80, 78, -45), (sword, 128, 80, 78, 45)]),
    "whirlwind": (TEAL, [(gale, 128, 82, 68)]),
    "wildfire": (EMBER, [(flame, 66, 104, 36), (flame, 190, 104, 36), (flame, 128, 88, 56)]),
    "bulwark": (BLUE, [(shield, 68, 88, 42), (shield, 188, 88, 42), (shield, 128, 82, 60)]),
    "insight": (TEAL, [(eye, 128, 82, 74)]),
    "war_cry": (VIOLET, [(rise, 70, 104, 28), (rise, 186, 104, 28), (rise, 128, 82, 56)]),
    "shield_bash": (RED, [(sword, 128, 80, 90, 60), (shield, 122, 86, 46)]),
    "leech": (VIOLET, [(drop, 120, 82, 54), (drop, 186, 112, 18)]),
    "meteor": (EMBER, [(flame, 134, 76, 68, 55), (rock, 112, 92, 33)]),
    "bellows": (TEAL, [(flame, 76, 104, 26, 25), (flame, 152, 84, 58, 25)]),
}  # fmt: skip
ICONS = {"sword": sword, "block": shield, "burn": flame, "weak": skull, "might": rise, "heal": drop}


def illustration(shades: tuple[str, ...], parts: list[Part]) -> Picture:
    p = Picture(256, 160)
    window, away = p.box(128, 80, 256, 160, 12), p.disc(128, 82, 0) / 150
    p.fill(window, blend(away, *shades))
    rays = np.sin(14 * np.arctan2(p.y - 82, p.x - 128)) * away * 40
    p.fill(np.maximum(window, rays), "white", 0.06)
    for x, y, size in (34, 34, 9), (222, 44, 12), (44, 126, 6), (228, 130, 6):
        p.fill(star(p, x, y, size), "white", 0.55)
    for paint, *where in parts:
        paint(p, *where)
    return p


def frame(*shades: str) -> Picture:
    """A card's face, without its picture and its words."""
    p = Picture(308, 428)
    card = p.box(154, 214, 300, 420, 24)
    solid(p, card, *GOLD)
    p.fill(card + 6, INK)
    p.fill(card + 8, blend(p.y / 428, *shades))
    p.fill(p.box(154, 154, 266, 170, 16), INK)
    p.fill(page := p.box(154, 326, 266, 156, 14), INK)
    p.fill(page + 3, blend((p.y - 250) / 156, "#fbf0d6", "#e6cfa2"))
    solid(p, star(p, 154, 244, 13, waist=0.6), *GOLD)
    return p


def back() -> Picture:
    p = Picture(154, 214)
    card = p.box(77, 107, 148, 208, 13)
    solid(p, card, *GOLD, rim=2)
    p.fill(card + 4, blend(p.disc(77, 107, 0) / 120, "#56389c", "#1e1546"))
    weave = np.minimum(abs((p.x + p.y) % 22 - 11), abs((p.x - p.y + 8) % 22 - 11)) - 0.6
    p.fill(np.maximum(weave, card + 12), GOLD[1], 0.2)
    p.fill(abs(card + 12) - 0.8, GOLD[1])
    solid(p, p.disc(77, 107, 44), "#1e1546", "#38267a", rim=2)
    p.fill(abs(p.disc(77, 107, 44)) - 1.5, GOLD[1])
    return p


def halo() -> Picture:
    p = Picture(190, 250)
    p.wash("white", (1 - p.box(95, 125, 148, 208, 12) / 20).clip(0, 1) ** 2.5)
    return p


def orb() -> Picture:
    p = Picture(192, 192)
    solid(p, p.disc(96, 96, 88), *GOLD, rim=6)
    p.fill(p.disc(96, 96, 75), INK)
    p.fill(p.disc(96, 96, 70), blend(p.disc(96, 140, 0) / 120, "#ffc24d", "#e8542a", "#7a1636"))
    p.fill(p.disc(96, 56, 44, tall=0.5), "white", 0.22)
    return p


def icon(paint: Callable[..., None]) -> Picture:
    p = Picture(64, 64)
    paint(p, 32, 33 if paint is flame else 32, 36 if paint is sword else 27)
    return p


def eyes(p: Picture, x: float, y: float, apart: float, size: float) -> None:
    """A scowl, towards the left."""
    for side in -1, 1:
        at = x + side * apart
        brow = (side * (p.x - at) * -0.45 - (p.y - y) - 0.55 * size) * 0.9
        white = np.maximum(p.disc(at, y, size, tall=1.15), brow)
        p.fill(white - 3, INK)
        p.fill(white, "#fffbe6")
        p.fill(np.maximum(white, p.disc(at - 0.3 * size, y + 0.15 * size, 0.5 * size)), INK)


def fangs(p: Picture, x: float, y: float, width: float) -> None:
    p.fill(np.maximum(p.disc(x, y, width, tall=0.7), y - p.y), INK)
    for side in -1, 1:
        tooth = (side * 0.75, 0.03), (side * 0.25, 0.03), (side * 0.5, 0.5)
        p.fill(p.polygon(placed(x, y, width, 0, *tooth)), "#fffbe6")


def slime() -> Picture:
    p = Picture(280, 220)
    body = melt(p.disc(140, 122, 100, tall=0.9), p.box(140, 190, 256, 46, 23), 40)
    body = np.maximum(melt(body, p.disc(160, 30, 18), 30), p.y - 213)
    solid(p, body, "#d3ff8a", "#56c95c", "#1c7560", rim=5)
    for x, y, radius in (200, 160, 14), (218, 186, 7), (62, 184, 9):
        p.fill(p.disc(x, y, radius), "#d3ff8a", 0.35)
    p.fill(p.line([(78, 82), (92, 66), (110, 57)], 11), "white", 0.65)
    eyes(p, 122, 120, 36, 19)
    fangs(p, 120, 158, 25)
    return p


def bat() -> Picture:
    p = Picture(340, 330)
    for side in -1, 1:
        tips = (30, -20), (90, -78), (160, -30), (160, 50), (100, 46), (30, 40)
        wing = p.polygon([(170 + side * x, 110 + y) for x, y in tips])
        for x, y in (136, 52), (72, 66):
            wing = np.maximum(wing, -p.disc(170 + side * x, 110 + y, 33))
        solid(p, wing, "#b070e0", "#4a2580", rim=5)
        for x, y in (104, 42), (44, 34):
            p.fill(p.line([(170 + side * 90, 38), (170 + side * x, 104 + y)], 4), INK, 0.5)
    ears = [p.polygon([(170 + s * 52, 100), (170 + s * 48, 24), (170, 80)]) - 3 for s in (-1, 1)]
    solid(p, union(p.disc(170, 124, 60), *ears), "#e59bff", "#8a48c8", "#43207a", rim=5)
    eyes(p, 162, 116, 24, 15)
    fangs(p, 162, 146, 19)
    return p


def toadstool() -> Picture:
    p = Picture(300, 320)
    feet = [p.disc(150 + side * 46, 296, 34, tall=0.5) for side in (-1, 1)]
    solid(p, melt(p.box(150, 216, 136, 160, 56), union(*feet), 14), "#fff3d9", "#c29a78", rim=5)
    p.fill(np.maximum(p.box(150, 216, 136, 160, 56), p.y - 180), INK, 0.25)
    cap = p.polygon(curve((70, 14), (230, 14), (310, 166), (150, 160), (-10, 166)))
    solid(p, cap, "#ff8a70", "#d92f4a", "#851a4a", rim=5)
    for x, y, radius in (96, 70, 24), (186, 52, 18), (226, 112, 22), (146, 120, 16), (48, 128, 13):
        p.fill(np.maximum(p.disc(x, y, radius, tall=0.8), cap + 4), "#fff0dc")
    eyes(p, 138, 208, 29, 16)
    fangs(p, 136, 244, 20)
    return p


def king() -> Picture:
    p = Picture(420, 500)
    solid(p, p.line([(58, 488), (58, 150)], 13), "#8a6a9c", "#3a2550", rim=5)
    flame(p, 58, 104, 46)
    hem = [(120 + 34 * n, 490 - 26 * (n % 2)) for n in range(9)]
    robe = p.polygon([(190, 170), (300, 170), (366, 250), *hem[::-1], (132, 250)]) - 4
    solid(p, union(robe, p.line([(160, 250), (90, 300)], 56)), "#7a48c0", "#27164f", rim=5)
    solid(p, p.polygon([(212, 220), (272, 220), (292, 470), (196, 470)]), "#c22f55", "#4d1238")
    solid(p, p.disc(60, 300, 21), "#fbf1ff", "#b48ad8", rim=4)
    fur = union(*(p.disc(156 + 30 * n, 238 - 3.4 * (n - 3) ** 2, 30) for n in range(7)))
    solid(p, fur, "#ffffff", "#a99cd0", rim=5)
    solid(p, star(p, 244, 272, 24, waist=0.6), *GOLD)
    skull(p, 238, 150, 74, "#5df0d0")
    spikes = [(170 + 17 * n, 62 if n % 2 else 16 + 3 * abs(n - 4)) for n in range(9)]
    solid(p, p.polygon([*spikes, (298, 104), (178, 104)]) - 2, *GOLD, rim=5)
    solid(p, p.disc(238, 82, 10), "#ff7a8c", "#b3173c")
    return p


def hero() -> Picture:
    p = Picture(340, 400)
    sword(p, 274, 180, 112, 14)
    for x in 124, 190:
        solid(p, p.box(x, 372, 52, 40, 16), "#7a4a3c", "#3a1f26", rim=5)
    cloak = curve((110, 170), (206, 170), (246, 366), (246, 366), (140, 356), (24, 372), (24, 372))
    solid(p, p.polygon(cloak), "#ff7d52", "#c42e42", "#6b1840", rim=5)
    solid(p, p.disc(256, 254, 19), "#ffe2c2", "#d9926b", rim=4)
    tip = (92, 70), (60, 30), (60, 30)
    hood = curve(*tip, (190, 30), (254, 130), (220, 214), (90, 214), (66, 130))
    solid(p, p.polygon(hood), "#ffa066", "#d93d44", rim=5)
    p.fill(p.disc(176, 142, 52, tall=0.88), INK)
    for x in 162, 202:
        p.glow(
            p.disc(x, 142, 7, tall=1.7),
            "#ffd45e",
            0.6 * (p.disc(176, 142, 50) < 0).astype(float),
            5,
        )
        p.fill(p.disc(x, 142, 7, tall=1.7), "#fff6cf")
    shield(p, 128, 282, 56)
    return p


def backdrop() -> Picture:
    p, random = Picture(1280, 720), np.random.default_rng(5)
    p.wash(blend(p.y / 400, "#130f33", "#2f2466", "#7d4a8c"))
    for x, y, size in random.uniform(0, 1, (50, 3)):
        p.fill(p.disc(1280 * x, 260 * y, 0.5 + size), "#fff0d0", 0.3 + 0.5 * size)
    p.glow(moon := p.disc(520, 200, 62), "#ffd9b0", 0.35, 70)
    p.fill(moon, "#ffefd0")
    for x, y, radius in (498, 184, 14), (542, 220, 10), (534, 172, 6), (504, 228, 5):
        p.fill(p.disc(x, y, radius), "#e8c9a8", 0.7)
    for base, tall, gap, paint in (352, 90, 34, "#523a7d"), (392, 130, 62, "#35285f"):
        ridge = np.full(1280, float(base))
        for x in np.arange(0, 1300, gap) + random.uniform(-12, 12, math.ceil(1300 / gap)):
            height = tall * random.uniform(0.5, 1) * (0.55 + abs(x - 560) / 700)
            ridge = np.minimum(ridge, base - height + 3.2 * abs(p.x[0] - x))
        p.fill((ridge - p.y) / 3, paint)
    p.wash("#9a6ab0", 0.22 * np.exp(-(((p.y - 385) / 40) ** 2)))
    ground = 384 + 7 * np.sin(p.x / 170) - p.y
    p.fill(ground, blend((p.y - 380) / 300, "#2f4a63", "#1d2747", "#0e0c22"))
    p.fill(p.disc(640, 440, 560, tall=0.085), "#6f94a8", 0.2, soft=24)
    for x, lean in (6, 30), (1276, -34):
        trunk = p.line([(x, 560), (x + lean, 250), (x, -20)], 74)
        bough = p.line([(x + lean, 200), (x + 3 * lean, 80), (x + 7 * lean, 30)], 36)
        leaves = [p.disc(x + lean * n * 1.7, 24 - 1.2 * n * n, 76) for n in range(6)]
        p.fill(union(melt(trunk, bough, 40), *leaves), "#0e0c22", ((520 - p.y) / 80).clip(0, 1))
    return p


if __name__ == "__main__":
    for picture in back, halo, orb, slime, bat, toadstool, king, hero, backdrop:
        save("cards", picture.__name__, picture())
    save("cards", "attack", frame("#b8384a", "#5e1836"))
    save("cards", "skill", frame("#3572b8", "#1c2a66"))
    for name, (shades, parts) in PICTURES.items():
        save("cards", name, illustration(shades, parts))
    for name, paint in ICONS.items():
        save("cards", name, icon(paint))
