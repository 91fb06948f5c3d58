"""Make assets/manor: three rooms and their cast. The game adds the lamplight."""

import numpy as np
from painting import Array, Paint, Picture, blend, colour, save

GOLD = ("#ffe9a8", "#d9a441", "#8a5a1e")
STEEL = ("#f4f8ff", "#a9b6d0", "#596384")
WOOD = ("#8a4f34", "#5c3026", "#3a1c1e")
FLOOR = 372


class Scene(Picture):
    """A picture that paints only the rectangle which a shape touches."""

    def wash(self, paint: Paint, alpha: Array | float = 1) -> None:
        cover = np.broadcast_to(alpha, self.alpha.shape)
        rows, columns = (np.flatnonzero((cover > 1e-3).any(axis)) for axis in (1, 0))
        if len(rows):
            part = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
            cover, paints = cover[part].clip(0, 1), np.broadcast_to(colour(paint), self.light.shape)
            self.light[part] += (paints[part] - self.light[part]) * cover[..., None]
            self.alpha[part] += (1 - self.alpha[part]) * cover

    def solid(self, shape: Array, paint: Paint, depth: float = 3) -> None:
        self.fill(shape - 1, "#140c20", 0.7)
        self.fill(shape, paint)
        self.bevel(shape, depth, 0.3)

    def arch(self, x: float, top: float, width: float, foot: float) -> Array:
        sides = np.hypot(self.x - x, (top + width / 2 - self.y).clip(0)) - width / 2
        return np.asarray(np.maximum(sides, self.y - foot))


def chance(*cells: Array | float) -> Array:
    """A steady random number from 0 to 1 for each cell."""
    mixed = sum(np.floor(cell) * k for cell, k in zip(cells, (12.9898, 78.233), strict=False))
    return np.asarray(np.sin(mixed) * 43758.5453 % 1)


def ground(p: Scene) -> tuple[Array, Array]:
    """Where each pixel lies across and along the floor, in perspective."""
    depth = (p.y - 110).clip(1)
    return (p.x - 480) / depth * 4.4, 3600 / depth


def panelled(p: Scene, dark: str, light: str) -> None:
    p.wash(blend(p.y / 300, dark, light))
    u, v = (p.x + 20 * (p.y // 44 % 2)) % 40 - 20, p.y % 44 - 22
    p.fill(abs(abs(u) * 1.5 + abs(v) - 13) - 0.8, GOLD[0], 0.13)
    p.fill(np.hypot(u, v) - 2.4, GOLD[0], 0.2)
    p.fill(276 - p.y, blend((p.y - 276) / 110, *WOOD))
    panel = np.maximum(abs(p.x % 60 - 30) - 22, abs(p.y - 322) - 28)
    p.fill(panel, WOOD[2], 0.4)
    p.fill(abs(panel) - 0.7, "#b5764a", 0.5)
    for y, half in (276, 4), (366, 6), (10, 14):
        p.solid(abs(p.y - y) - half, WOOD[1])
    p.fill(np.maximum(abs(p.x % 16 - 8) - 4, abs(p.y - 15) - 3), GOLD[1], 0.5)


def rug(p: Scene, x: float, half: float, paint: str) -> None:
    across, along = ground(p)
    u, v = across - x, (along - 10.9) * 1.1
    edge = np.maximum(abs(u) - half, abs(v) - 1.45)
    p.fill(edge * 60, paint)
    for inset, width in (0.1, 0.025), (0.3, 0.012):
        p.fill((abs(edge + inset) - width) * 40, GOLD[1], 0.8)
    lozenge = abs((abs(u) * 0.55 + abs(v)) % 0.5 - 0.25) - 0.03
    p.fill(np.maximum(lozenge, edge + 0.3) * 40, GOLD[1], 0.3)


def finish(p: Scene) -> Scene:
    p.wash("#0c0820", 0.5 * np.exp(-abs(p.y - FLOOR) / 9))
    p.wash("#0c0820", 0.55 * (np.hypot((p.x - 480) / 560, (p.y - 290) / 400) ** 4))
    return p


def hall() -> Scene:
    p = Scene(960, 540)
    panelled(p, "#1d3550", "#2f6f78")
    across, along = ground(p)
    checks = np.sin(np.pi * (across + along) / 1.4) * np.sin(np.pi * (across - along) / 1.4)
    p.fill(FLOOR - p.y, blend(0.5 + checks * 40, "#39325a", "#b7a9b8"))
    rug(p, 0, 3.3, "#8e2440")
    glass, view = p.arch(480, 44, 200, 300), Scene(960, 540)
    view.wash(blend((p.y - 44) / 240, "#1c2470", "#4a62c8", "#b9c4ff"))
    for x, y in np.random.default_rng(3).random((26, 2)):
        view.fill(p.disc(380 + x * 200, 50 + y * 150, 0.9), "white", 0.9)
    view.glow(p.disc(512, 128, 30), "#dfe8ff", 0.6, 30)
    view.fill(p.disc(512, 128, 30), "#fffdf0")
    for x, y, radius in (502, 120, 7), (522, 138, 5), (519, 114, 3):
        view.fill(p.disc(x, y, radius), "#d9dcee")
    view.fill(246 + 12 * np.sin(p.x / 41) - p.y, "#4a55a8")
    view.fill(250 + 2.6 * abs(p.x % 22 - 11) + 16 * chance(p.x / 22) - p.y, "#222a6a")
    p.solid(glass - 12, "#a9a0c0", 5)
    p.fill(glass, view.light)
    bars = np.minimum(abs(abs(p.x - 480) - 33) - 2, abs((p.y - 12) % 66 - 33) - 1.5)
    p.fill(np.maximum(bars, glass), "#241c44")
    p.solid(p.box(480, 308, 244, 12, 3), "#b9b0cc")
    spread = (p.x - 480 + (p.y - 300) * 0.45) / (1 + (p.y - 300).clip(0) / 330)
    panes = np.maximum(abs(spread) - 96, 3 - abs(abs(spread) - 33))
    p.fill(np.maximum(panes, abs(p.y - 442) - 50), "#b4c8ff", 0.3, soft=6)
    p.fill(np.maximum(abs(spread) - 98, abs(p.y - 380) - 84), "#b4c8ff", 0.1, soft=30)
    out = abs(p.x - 480)
    inner = np.interp(p.y, (30, 110, 190, 240, 370), (62, 84, 116, 132, 120))
    folds = 0.5 + 0.42 * np.sin((out - inner) / (158 - inner) * 23)
    curtain = np.maximum(np.maximum(inner - out, out - 158), abs(p.y - 202) - 172)
    p.solid(curtain, blend(folds, "#56122e", "#a12c48", "#c9485a"))
    p.solid(np.maximum(abs(out - 145) - 15, abs(p.y - 242) - 3), GOLD[1])
    swag = np.maximum(out - 164, np.maximum(24 - p.y, p.y - 44 - 16 * abs(np.sin(out / 26.1))))
    p.fill(swag - 2.5, GOLD[1])
    p.fill(swag, blend((p.y - 24) / 36, "#56122e", "#b5364f"))
    for x, coat in (84, "#5a3a86"), (876, "#2a6a4e"):
        oval = p.disc(x, 96, 34, tall=1.25)
        p.solid(oval - 7, blend((p.y - 50) / 90, *GOLD), 4)
        p.fill(oval, "#2a2038")
        p.fill(np.maximum(oval, p.disc(x, 132, 26)), coat)
        p.fill(p.disc(x, 86, 15), "#c9c4d4")
        p.fill(p.disc(x, 94, 11, tall=1.2), "#e2b092")
        p.fill(np.hypot(abs(p.x - x) - 4.5, p.y - 93) - 1.3, "#2a2038")
    for x in 168, 792:
        p.solid(p.disc(x, 204, 7, tall=2), GOLD[1])
        p.fill(p.line([(x - 15, 186), (x - 11, 200), (x + 11, 200), (x + 15, 186)], 3), GOLD[1])
        p.fill(np.maximum(abs(abs(p.x - x) - 15) - 2.5, abs(p.y - 177) - 10), "#fff3d6")
        flames = np.hypot(abs(p.x - x) - 15, (p.y - 160) / 2) - 2.8
        p.glow(flames, "#ffc46b", 0.6, 12)
        p.fill(flames, "#fffbe0")
    p.solid(p.box(610, 374, 8, 56), WOOD[1])
    p.solid(p.disc(610, 402, 22, tall=0.25), WOOD[1])
    p.solid(p.disc(610, 346, 36, tall=0.22), WOOD[0])
    return finish(p)


def library() -> Scene:
    p = Scene(960, 540)
    panelled(p, "#3a1c3c", "#74344a")
    across, along = ground(p)
    board = chance(across * 2.2, along / 3 + chance(across * 2.2))
    p.fill(FLOOR - p.y, blend(0.15 + 0.4 * board, *WOOD))
    p.fill(np.maximum(FLOOR - p.y, (across * 2.2 % 1 - 0.03) * 30), WOOD[2], 0.6)
    rug(p, -0.3, 3, "#1f5560")
    for x, width in (160, 280), (690, 180):
        p.solid(p.box(x, 204, width + 20, 340, 3), WOOD[1], 5)
        case, row = p.box(x, 204, width, 312), (p.y - 48) / 52
        p.fill(case, "#1c1020")
        book = p.x / 11 + 0.35 * np.sin(p.x / 9 + np.floor(row) * 5)
        tall, down = 0.06 + 0.26 * chance(book + 40, row), row % 1
        spines = np.maximum(case, np.maximum((tall - down) * 52, (abs(book % 1 - 0.5) - 0.44) * 11))
        spines = np.where(chance(book + 9, row) > 0.07, spines, 9)
        cloth = blend(chance(book, row), "#a8323e", "#c9853c", "#2f7a62", "#34508e", "#6c3470")
        p.fill(spines, cloth * (1.05 - abs(book % 1 - 0.4))[..., None])
        p.fill(np.maximum(spines, abs(abs(down - 0.48 - tall / 2) - 0.2) * 52 - 1), GOLD[0], 0.6)
        p.solid(np.maximum(case, (0.88 - down) * 52), WOOD[0], 2)
    p.solid(p.box(450, 300, 220, 152, 3), blend((p.y - 220) / 150, "#c4b4b4", "#7c6c84"), 6)
    p.solid(p.box(450, 222, 250, 16, 3), "#d4c6c4")
    p.solid(p.arch(450, 254, 136, 376), blend((p.y - 254) / 150, "#120a18", "#6a2418"))
    p.solid(p.box(450, 124, 180, 124, 4), blend((p.y - 60) / 130, *GOLD), 6)
    canvas = p.box(450, 124, 158, 102)
    p.fill(canvas, blend((p.y - 74) / 76, "#36407c", "#c8687a", "#ffc27a"))
    p.fill(np.maximum(canvas, 148 + 2 * np.sin(p.x / 6) - p.y), "#22446a")
    p.fill(p.polygon([(424, 144), (476, 144), (468, 154), (432, 154)]), "#2a1826")
    for sail in [(448, 96), (448, 141), (424, 141)], [(452, 104), (474, 141), (452, 141)]:
        p.fill(p.polygon(sail), "#fff0d8")
    return finish(p)


def cellar() -> Scene:
    p = Scene(960, 540)

    def stones(u: Array, v: Array, where: Array, *paints: str) -> None:
        u = u + np.floor(v) * 0.5
        joint = np.maximum(abs(u % 1 - 0.5) * 52 - 24.5, abs(v % 1 - 0.5) * 26 - 11.5)
        p.fill(where, "#2a2432")
        p.fill(np.maximum(joint, where), blend(chance(u, v) * 0.7 + v % 1 * 0.3, *paints), soft=2)

    across, along = ground(p)
    stones(p.x / 52, p.y / 26, p.y - FLOOR, "#a0928e", "#625a6c")
    stones(across / 1.3, along * 1.2, FLOOR - p.y, "#6c6470", "#928682")
    for x in 330, 570, 810:
        vault = p.arch(x, 96, 180, FLOOR)
        p.solid(np.maximum(abs(vault - 10) - 10, p.y - FLOOR), "#b0a29c", 4)
        p.fill(vault, "#140c20", 0.45)
    rack = p.arch(570, 170, 150, FLOOR)
    p.solid(rack, WOOD[2])
    u, v = (p.x - 555) % 30 - 15, (p.y - 12) % 30 - 15
    p.fill(np.maximum(rack, 12.5 - np.maximum(abs(u), abs(v))), WOOD[0])
    p.solid(np.maximum(rack + 5, np.hypot(u, v) - 8), "#2f7a52")
    p.fill(np.maximum(rack + 5, np.hypot(u, v) - 3), "#d8485a")
    for x, y in (288, 338), (372, 338), (330, 266), (868, 338):
        p.solid(p.disc(x, y, 42), "#565a70", 4)
        p.fill(p.disc(x, y, 36), blend(0.5 * chance((p.x - x) / 12), "#b5764a", WOOD[1]))
        p.fill(abs(p.disc(x, y, 33)) - 1, WOOD[2])
        p.solid(p.box(x, y + 16, 7, 14, 2), GOLD[1])
    web, turn = np.hypot(p.x - 960, p.y), np.arctan2(p.y, 960 - p.x) * 10
    threads = np.minimum(abs(np.sin(turn)) * web / 10, abs((web + 7 * abs(np.sin(turn))) % 30 - 15))
    p.fill(np.maximum(threads - 0.5, web - 180), "white", 0.5)
    return finish(p)


def door(open_: bool) -> Scene:
    p = Scene(120, 212)
    leaf = p.arch(60, 12, 96, 212)
    p.solid(leaf - 10, "#a094b0", 4)
    p.solid(leaf, blend(p.y / 260, *(("#0c0820", "#2a2040") if open_ else WOOD)))
    if open_:
        p.fill(np.maximum(leaf, np.maximum(p.y % 14 - 4, 150 - p.y)), "#5c5478", (p.y - 130) / 90)
        return p
    p.fill(np.maximum(leaf, abs(p.x % 16 - 12) - 0.6), WOOD[2])
    for y in 70, 170:
        p.solid(p.box(56, y, 84, 8, 3), "#3c3c54")
    p.solid(abs(p.disc(90, 124, 7)) - 2, GOLD[1])
    return p


def clock(swing: float) -> Scene:
    p = Scene(96, 280)
    wood = blend(p.x / 120, "#a8633c", *WOOD)
    for part in p.box(48, 160, 58, 150), p.box(48, 250, 80, 56, 3), p.arch(48, 12, 84, 102):
        p.solid(part, wood, 5)
    p.solid(p.disc(48, 8, 6), GOLD[1])
    p.fill(abs(p.box(48, 250, 56, 32, 4)) - 1, GOLD[1])
    p.solid(p.box(48, 162, 40, 104, 12), "#1c1020")
    p.fill(p.line([(48, 112), (48 + 9 * swing, 190)], 2.5), GOLD[1])
    p.solid(p.disc(48 + 9 * swing, 192, 10), blend((p.y - 182) / 20, *GOLD))
    p.solid(p.disc(48, 56, 33), GOLD[1])
    p.fill(p.disc(48, 56, 28), "#fff3d6")
    for hour in np.arange(12) * np.pi / 6:
        p.fill(p.disc(48 + 23 * np.sin(hour), 56 + 23 * np.cos(hour), 1.5), WOOD[2])
    p.fill(p.line([(48, 41), (48, 56), (42, 36)], 2.4), "#140c20")
    return p


def person(who: str, way: int, stride: float) -> Scene:
    """Facing right, up, left or down, with `stride` from -1 to 1."""
    p = Scene(80, 150)
    p.y = p.y + 2 * (1 - abs(stride)) - 2
    side, steel = (1, 0, -1, 0)[way], who in ("knight", "armour")
    coat = STEEL if steel else ("#ffd95e", "#f0a92e", "#b86a22")
    coat = ("#6fb4e8", "#3a70b8", "#28407e") if who == "otto" else coat
    cloth, skin = blend((p.x - 16) / 50, *coat), STEEL[1] if steel else "#f6c4a0"
    hair = "#c8482c" if who == "ivy" else "#3c2630"
    for leg in -1, 1:
        x = 40 + (leg * stride * 14 + leg * 2 if side else leg * 8)
        y = 142 - (0 if side else max(0, leg * stride) * 7)
        p.solid(p.line([(40 + leg * (2 if side else 7), 104), (x, y - 3)], 10), coat[2])
        p.solid(p.box(x + side * 3, y, 17 if side else 13, 10, 4), STEEL[1] if steel else "#4a2428")
    half = 12 if side else 15
    hem = half + (8 if who == "ivy" else 1)
    p.solid(
        p.polygon([(44 - half, 66), (36 + half, 66), (37 + hem, 108), (43 - hem, 108)]) - 4, cloth
    )
    p.fill(p.box(40, 94, 2 * half + 4, 4), "#4a2428")
    if way == 3:
        for y in 76, 85, 94:
            p.fill(p.disc(40, y, 1.8), GOLD[0])
    for arm in (0,) if side else (-1, 1):
        hand = (40 + arm * 22 - abs(side) * stride * 13, 98 + arm * stride * 3)
        p.solid(p.line([(40 + arm * 16, 70), hand], 9), coat[1])
        p.solid(p.disc(hand[0], hand[1] + 3, 4.5), skin)
    p.solid(p.box(40, 63, 28, 8, 4), "#2f8a7c" if who == "ivy" else "#c9384e")
    head = p.disc(40, 41, 20)
    if steel:
        p.solid(p.line([(40, 20), (38 - side * 4, 9), (39 - side * 16, 12)], 10), "#d8384e")
        p.solid(head - 1, blend(p.disc(32, 32, 0) / 30, *STEEL))
        if way != 1:
            p.solid(np.maximum(head, p.box(40 + side * 10, 42, 30, 13, 6)), "#1c1428")
    else:
        locks = p.box(40 - side * 4, 44, 46, 40, 15) if who == "ivy" else head
        p.solid(np.minimum(p.disc(40 - side, 37, 22), locks), hair, 5)
        if who == "ivy":
            p.solid(p.disc(40 - side * 12, 14, 8), hair)
        if way != 1:
            fringe = 31 + 4 * abs(np.sin((p.x - 34) / 7)) - p.y
            p.fill(np.maximum(p.disc(40 + side * 5, 44, 16.5), fringe), skin)
            p.fill(np.maximum(abs(p.disc(40 + side * 11, 49, 4.5)) - 0.7, 52 - p.y), "#8e3440")
    if way != 1 and who != "armour":
        for x in (44 + side * 8, 36 + side * 8) if side else (33, 47):
            p.fill(p.disc(x + side * 2, 43, 2.2, tall=1.4), "white" if steel else "#241428")
            if who == "otto":
                p.fill(abs(p.disc(x + side * 2, 43, 5)) - 0.6, GOLD[2])
            elif who == "ivy":
                p.fill(p.disc(x + side * 2, 49, 3), "#f0786c", 0.5, soft=3)
    return p


def cast(*costumes: str) -> Picture:
    """A row for each direction. Each costume has a standing frame and six of walking."""
    strides = [0, *np.sin((np.arange(6) + 0.5) * np.pi / 3)]
    rows = [[person(who, way, s) for who in costumes for s in strides] for way in range(4)]
    sheet = Picture(80 * len(rows[0]), 600)
    sheet.light = np.vstack([np.hstack([frame.light for frame in row]) for row in rows])
    sheet.alpha = np.vstack([np.hstack([frame.alpha for frame in row]) for row in rows])
    return sheet


def ghost(phase: float) -> Scene:
    p = Scene(120, 180)
    p.y = p.y + 4 * np.sin(phase)
    p.x = p.x + np.sin(p.y / 16 + phase) * (p.y - 80).clip(0) / 16
    gown = p.polygon([(50, 70), (70, 70), (88, 160), (32, 160)]) - 5
    arms = p.line([(52, 92), (36, 94), (46, 72), (74, 72), (84, 94), (68, 92)], 8)
    body = np.minimum.reduce([gown, arms, p.disc(60, 46, 19), p.disc(60, 23, 10)])
    fading = ((168 - p.y) / 50).clip(0, 1)
    p.fill(body - 4, "#6ff0e0", 0.4 * fading, soft=16)
    p.fill(body, blend(p.y / 160, "#ffffff", "#c4fff4", "#5ad0e0"), 0.9 * fading)
    p.fill(np.maximum(p.disc(60, 46, 19), -p.disc(60, 52, 16)), "#8adcdc")
    p.fill(np.maximum(abs(arms) - 0.5, 78 - p.y), "#4ab4c4", 0.6)
    p.fill(np.hypot(abs(p.x - 60) - 6.5, (p.y - 49) / 1.5) - 2.3, "#1c4a68")
    p.fill(p.disc(60, 58, 2), "#1c4a68")
    return p


def fire(phase: float) -> Scene:
    p = Scene(110, 96)
    for size, paint in (1, "#e8482c"), (0.75, "#ff9a34"), (0.45, "#fff0a0"):
        x = p.x - 55 + 4 * np.sin(p.y / 9 + phase)
        top = 88 - size * (62 + 14 * np.sin(x / 4 + phase)) * (1 - (x / (44 * size)) ** 2)
        p.fill(np.maximum(top - p.y, p.y - 88), paint, soft=5)
    p.solid(p.line([(18, 90), (70, 83)], 10), WOOD[2])
    p.solid(p.line([(44, 84), (92, 90)], 10), WOOD[1])
    return p


def lantern(lit: bool) -> Scene:
    p = Scene(44, 52)
    p.fill(abs(p.disc(22, 10, 7)) - 1.2, GOLD[1])
    p.solid(p.box(22, 32, 20, 26, 5), "#ffc85a" if lit else "#7c94b4")
    p.fill(p.disc(22, 33, 5 if lit else 1.5, tall=1.7), "#fffbe8" if lit else "#241428", soft=3)
    p.solid(p.polygon([(18, 12), (26, 12), (35, 21), (9, 21)]), GOLD[1])
    p.solid(p.box(22, 47, 26, 6, 2), GOLD[1])
    return p


def key(*metal: str) -> Scene:
    p = Scene(44, 52)
    bit = p.line([(22, 22), (22, 45), (31, 45), (22, 45), (22, 37), (29, 37)], 4.5)
    p.solid(np.minimum(abs(p.disc(22, 14, 8)) - 2.6, bit), blend(p.y / 60, *metal))
    return p


def chest(open_: bool) -> Scene:
    p = Scene(110, 100)
    p.solid(p.box(55, 34 if open_ else 52, 98, 44, 16), WOOD[2 if open_ else 0], 5)
    p.solid(p.box(55, 78, 100, 42, 3), blend((p.y - 50) / 70, *WOOD), 4)
    p.solid(
        np.maximum(abs(abs(p.x - 55) - 32) - 4, abs(p.y - 65 - 13 * open_) - 34 + 13 * open_),
        GOLD[1],
    )
    p.solid(p.box(55, 64, 14, 16, 4), GOLD[0])
    return p


def bat(flap: float) -> Scene:
    p = Scene(56, 40)
    p.x = abs(p.x - 28)
    wing = [(0, 18), (12, 14 - 7 * flap), (26, 20 - 16 * flap), (17, 23 - 6 * flap), (0, 26)]
    ear = p.polygon([(1, 15), (5, 8), (6, 18)])
    p.solid(np.minimum.reduce([p.polygon(wing), ear, p.disc(0, 21, 6.5)]), "#9a7cd0")
    p.fill(p.disc(2.6, 19, 1.3), "#ffe066")
    return p


if __name__ == "__main__":
    turn = np.arange(8) * np.pi / 4
    for room in hall, library, cellar:
        save("manor", room.__name__, room())
    save("manor", "ivy", cast("ivy"))
    save("manor", "otto", cast("otto", "knight"))
    save("manor", "armour", person("armour", 3, 0))
    save("manor", "door", door(False), door(True))
    save("manor", "chest", chest(False), chest(True))
    save("manor", "clock", *map(clock, np.sin(turn)))
    save("manor", "bat", *map(bat, np.sin(turn)))
    save("manor", "ghost", *map(ghost, turn))
    save("manor", "fire", *map(fire, turn))
    save("manor", "lantern", lantern(False))
    save("manor", "lit_lantern", lantern(True))
    save("manor", "iron_key", key(*STEEL))
    save("manor", "winder", key(*GOLD))
