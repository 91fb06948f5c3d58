"""Draw assets/pile: a workshop, its three platforms and the things to drop on them."""

import math

import numpy as np
from painting import Array, Paint, Picture, blend, save

INK = "#161b2b"


def backdrop() -> Picture:
    p = Picture(960, 600)
    p.wash(blend(p.disc(480, 170, 0) / 640, "#35566f", "#28405a", "#19263d"))
    for step, alpha in ((20, 0.035), (100, 0.05)):
        p.wash("#bfe6ff", alpha * (((p.x + 20) % step < 1) | (p.y % step < 1)))
    stand = p.polygon([(480, 396), (516, 524), (444, 524)])
    p.fill(abs(stand) - 3, "#1b2a41")
    p.fill(p.line([(458, 476), (502, 476)], 5), "#1b2a41")
    p.fill(p.box(780, 300, 330, 10, 5), "#16223a")
    p.fill(p.box(780, 300, 322, 2, 1), "#6c8bab")
    for y in range(240, 501, 20):
        p.fill(p.box(42, y + 0.5, 16 if y % 100 == 40 else 8, 1), "#9cc3e2", 0.6)
    p.wash("#0b1020", 0.35 * ((p.y - 470) / 50).clip(0, 1) ** 2)
    p.fill(520 - p.y, "#111726")
    p.fill(abs(p.y - 524) - 4, "#e9b44c")
    p.fill(np.maximum(abs(p.y - 524) - 4, abs((p.x + p.y) % 28 - 14) - 7), "#252a3a")
    return p


def solid(p: Picture, shape: Array, paint: Paint) -> None:
    p.fill(shape, INK)
    p.fill(shape + 1, paint)
    p.bevel(shape + 1, 3, 0.45)


def crate() -> Picture:
    p = Picture(36, 36)
    solid(p, p.box(18, 18, 36, 36, 2), blend(p.y / 36, "#e6ab66", "#c4834a"))
    panel = p.box(18, 18, 24, 24)
    p.fill(panel - 0.8, "#6d4127")
    p.fill(np.maximum(panel, 0.5 - abs((p.x - 2) % 8 - 4)), "#ab6c3c")
    brace = np.maximum(p.line([(6, 30), (30, 6)], 6), panel - 1)
    p.fill(np.maximum(brace - 0.9, panel), "#6d4127")
    p.fill(brace, "#dba05e")
    for x in (4, 32):
        for y in (4, 32):
            p.fill(p.disc(x, y, 0.9), "#54321f")
    return p


def ball() -> Picture:
    p = Picture(28, 28)
    shape = p.disc(14, 14, 14)
    solid(p, shape, blend(p.disc(11, 10, 0) / 18, "#ff9a94", "#f5566b", "#b52c58"))
    p.fill(np.maximum(shape + 1.2, abs(p.disc(14, -12, 27)) - 2.6), "#fff1e0", 0.95)
    p.fill(p.disc(10, 7, 3, tall=0.6), "white", 0.6, soft=2)
    return p


def weight() -> Picture:
    p = Picture(44, 36)
    shape = p.polygon([(8, 0), (36, 0), (44, 36), (0, 36)])
    solid(p, shape, blend(p.y / 36, "#9aa3bd", "#636b88", "#454b66"))
    two = [(12, 14), (14, 12), (18, 12), (20, 14), (20, 17), (12, 25), (20, 25)]
    figures = np.minimum(p.line(two, 2.2), abs(p.box(28.5, 18.5, 8, 13, 3.5)) - 1.1)
    p.fill(figures - 0.9, INK, 0.5)
    p.fill(figures, "#eef2ff")
    return p


def ice() -> Picture:
    p = Picture(32, 32)
    shape = p.box(16, 16, 32, 32, 3)
    solid(p, shape, blend((p.x + p.y) / 64, "#e6fcff", "#93dff5", "#58aee0"))
    p.fill(abs(shape + 5) - 0.4, "white", 0.4)
    p.fill(p.line([(8, 16), (16, 8)], 2.4), "white", 0.9)
    p.fill(p.line([(9, 22), (22, 9)], 1), "white", 0.7)
    return p


def star() -> Picture:
    p = Picture(44, 44)
    turns = [(math.tau * i / 10, 12 if i % 2 else 22) for i in range(10)]
    shape = p.polygon([(22 + r * math.sin(turn), 22 - r * math.cos(turn)) for turn, r in turns])
    solid(p, shape - 0.5, blend(p.disc(21, 19, 0) / 22, "#d9f78a", "#7fd75f", "#36a06a"))
    for x in (18.5, 25.5):
        p.fill(p.disc(x, 20.5, 1.4, tall=1.4), INK)
    p.fill(np.maximum(abs(p.disc(22, 23, 4)) - 0.6, 25 - p.y), INK)
    return p


def girder(p: Picture, y: float, width: int, top: str, bottom: str) -> None:
    middle = p.x.shape[1] / 2
    solid(p, p.box(middle, y, width, 18, 3), blend((p.y - y + 9) / 18, top, bottom))
    for x in np.linspace(10 - width / 2, width / 2 - 10, width // 26):
        p.fill(p.disc(middle + x, y + 0.7, 2.2), INK, 0.55)
        p.fill(p.disc(middle + x, y, 1.5), "white", 0.75)


def lift() -> Picture:
    p = Picture(190, 18)
    girder(p, 9, 190, "#ffd166", "#dd9427")
    return p


def cord() -> Picture:
    """The lift hangs from two of these."""
    p = Picture(6, 520)
    p.fill(abs(p.x - 3) - 2, "#16223a")
    p.fill(np.maximum(abs(p.x - 3) - 1.5, abs((p.y + p.x) % 6 - 3) - 1.8), "#87a3c0")
    return p


def trolley() -> Picture:
    p = Picture(150, 50)
    for x in (28, 122):
        solid(p, p.disc(x, 38, 8), "#93a4c0")
        p.fill(p.disc(x, 38, 2.5), INK)
    girder(p, 25, 150, "#62e3cd", "#22a39c")
    return p


def seesaw() -> Picture:
    p = Picture(250, 18)
    girder(p, 9, 250, "#c4a8ff", "#8465d8")
    solid(p, p.disc(125, 9, 7), "#dfe6f5")
    p.fill(p.disc(125, 9, 2), INK)
    return p


def puff(age: float) -> Picture:
    p = Picture(48, 48)
    for turn in np.arange(7) * math.tau / 7:
        reach = 5 + 15 * math.sqrt(age)
        blob = p.disc(24 + reach * math.cos(turn), 24 + reach * math.sin(turn), 4 - 3 * age)
        p.fill(blob, "#fff4dc", 0.8 - 0.6 * age, soft=1.5)
    return p


def marker() -> Picture:
    """The frame round the chosen kind."""
    p = Picture(184, 60)
    shape = p.box(92, 30, 182, 58, 9)
    p.fill(shape, "#26334f")
    p.fill(abs(shape + 1) - 0.8, "#e9b44c")
    return p


if __name__ == "__main__":
    for draw in (backdrop, crate, ball, weight, ice, star, lift, cord, trolley, seesaw, marker):
        save("pile", draw.__name__, draw())
    save("pile", "puff", *(puff(age / 5) for age in range(6)))
