"""Draw the art of the game that `tickwork new` writes: a bunny under a night sky."""

import numpy as np
from painting import ASSETS, Picture, blend, save

FOLDER = ASSETS.parent / "engine/tickwork/cli/template/assets"


def sky() -> Picture:
    p, random = Picture(640, 480), np.random.default_rng(3)
    p.wash(blend(p.y / 480, "#10143a", "#1d2460", "#3a3a86", "#7a55a0"))
    for x, y, shine in random.random((120, 3)):
        p.fill(p.disc(x * 640, y * 480, 0.4 + 0.7 * shine), "#dfe4ff", 0.7 * shine * (1.1 - y))
    moon = np.maximum(p.disc(548, 84, 34), -p.disc(533, 74, 30))
    p.glow(moon, "#b9c4ff", 0.22, 16)
    p.fill(moon, "#eef0ff")
    return p


def hills() -> Picture:
    p, random = Picture(640, 190), np.random.default_rng(5)
    for level, height, top, foot in (
        (44, 26, "#4b418c", "#2f2c6e"),
        (96, 18, "#2c2f6c", "#1b2152"),
    ):
        waves = np.sin(p.x / np.array([88, 37])[:, None, None] + random.random((2, 1, 1)) * 7)
        ridge = level + height * (waves[0] + 0.3 * waves[1])
        p.fill(ridge - p.y, blend((p.y - level + height) / 110, top, foot))
    for x in (38, 66, 101, 172, 455, 528, 561, 604):
        tall = random.uniform(50, 84)
        for tier in (0, 0.22, 0.44):
            y, half = 156 - tall * (1 - tier), tall * (0.15 + 0.22 * tier)
            points = [(x, y), (x + half, y + tall * 0.5), (x - half, y + tall * 0.5)]
            p.fill(p.polygon(points), "#161c48")
    return p


def meadow() -> Picture:
    p, random = Picture(640, 60), np.random.default_rng(8)
    for x, lean, tall in random.random((150, 3)):
        blade = [(x * 640, 22), (x * 640 + 8 * lean - 4, 15 - 8 * tall)]
        p.fill(p.line(blade, 1.8), "#3f9c8a")
    p.fill(18 - p.y, blend((p.y - 18) / 42, "#3f9c8a", "#22606a", "#173c54"))
    for x, y, kind in random.random((26, 3)):
        x = x * 400 + (240 if x > 0.5 else 0)  # the middle is kept for words
        p.fill(p.disc(x, 26 + y * 28, 1.7), "#ffc4de" if kind < 0.5 else "#ffe9a8", 0.8)
    return p


def bunny(tall: float, ears: float) -> Picture:
    """Stretched by `tall`, with the ears spread by `ears` degrees."""
    p = Picture(64, 80)
    p.x, p.y = 32 + (p.x - 32) * tall**0.7, 60 + (p.y - 60) / tall  # about the feet
    fur = blend((p.y - 26) / 36, "#ffffff", "#fbf6ff", "#c9c0ee")
    body = p.disc(32, 43, 17, tall=0.95)
    p.fill(p.disc(14, 51, 5), "#ddd6f8")
    for x, side in ((26, -1), (38, 1)):
        way = np.array([side * np.sin(np.radians(ears)), -np.cos(np.radians(ears))])
        root, middle, tip = (tuple((x, 30) + way * along) for along in (0, 6, 16))
        p.fill(p.line([root, tip], 8.5), fur)
        p.fill(p.line([middle, tip], 3.5), "#ffaccb")
    p.fill(body, fur)
    for x in (25, 40):
        p.fill(p.disc(x, 58, 5.5, tall=0.6), "#f4f0ff")
    for x, cheek in ((28, 23.5), (41, 44.5)):
        p.fill(p.disc(cheek, 46.5, 3), "#ffaccb", 0.8, soft=2)
        p.fill(p.disc(x, 41, 2.2, tall=1.35), "#2a2350")
        p.fill(p.disc(x + 0.6, 39.8, 0.8), "white")
    p.fill(p.disc(34.5, 45, 1.7, tall=0.75), "#f0709f")
    return p


def star(phase: float) -> Picture:
    p = Picture(56, 56)
    turns = np.arange(10) * np.pi / 5 + 0.16 * np.sin(phase)
    reach = np.tile([15, 7.5], 5) * (1 + 0.06 * np.cos(phase))
    shape = p.polygon(
        list(zip(28 + reach * np.sin(turns), 29 - reach * np.cos(turns), strict=True))
    )
    p.fill(p.disc(28, 28, 16), "#ffd35c", 0.32 + 0.1 * np.cos(phase), soft=22)
    p.fill(shape - 2, blend((p.y - 12) / 32, "#fffbe0", "#ffdf6b", "#ffab45"))
    return p


if __name__ == "__main__":
    poses = (0.72, 50), (0.95, 28), (1.16, 4), (1.08, 10), (1, 22), (1.03, 42)
    save(FOLDER, "bunny", *(bunny(*pose) for pose in poses))
    save(FOLDER, "star", *(star(frame * np.pi / 4) for frame in range(8)))
    for draw in (sky, hills, meadow):
        save(FOLDER, draw.__name__, draw())
