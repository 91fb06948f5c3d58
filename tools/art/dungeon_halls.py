"""Draw the floors, walls and furniture of assets/dungeon."""

import math
from typing import NamedTuple

import numpy as np
from dungeon_cast import GOLD, INKS, STONE, finished
from painting import Array, save
from pixels import INK, Pixels, Ramp, clouds

TILE, SPAN = 24, 8  # pixels; tiles before the paving repeats
SIDE = TILE * SPAN
AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
"""The neighbour that each bit of an edge tile's number stands for."""
FIRE = "#c83420", "#ff8020", "#ffd048", "#fffce0"


class Stone(NamedTuple):
    ramp: Ramp
    growth: Ramp  # moss, frost or fire in the joints


def stone(ramp: str, growth: str) -> Stone:
    return Stone(*(["#" + each for each in text.split()] for text in (ramp, growth)))


HALLS = {
    "crypt": stone("1e1a30 35304c 4b4562 5c5672 6c6682 837d96 a8a2b4", "2c4448 3f6454 5c8660"),
    "grotto": stone("10222a 1e3a40 2f5050 3d625c 4c7468 648c78 8cb094", "24583c 3c8444 70b454"),
    "forge": stone("181420 2c2430 403640 4e424a 5c4e54 766460 a08878", "b02818 ff7020 ffd060"),
    "vault": stone("182444 283c64 3c5682 4c6a98 5c7eac 7a9cc4 acc8e4", "7c9cc4 a4c0dc c8dcf0"),
    "throne": stone("1a1028 2e1c44 442a5c 543670 644282 7e5a9c a880bc", "7c4830 c88c38 ffd870"),
}


def blocks(rows: int, widths: tuple[int, ...], seed: int) -> np.ndarray:
    """For each pixel, the number of its block, in courses `rows` pixels high."""
    random, numbers = np.random.default_rng(seed), np.zeros((SIDE, SIDE), int)
    for top in range(0, SIDE, rows):
        cuts = np.cumsum(random.choice(widths, SIDE // min(widths)))
        course = np.searchsorted(cuts[cuts < SIDE - 8], np.arange(SIDE), "right")
        numbers[top : top + rows] = np.roll(course, random.integers(SIDE)) + top * 4
    return numbers


def cobbles(seed: int) -> np.ndarray:
    random, (y, x) = np.random.default_rng(seed), np.mgrid[:SIDE, :SIDE]
    middles = np.mgrid[0:SIDE:24, 0:SIDE:16].reshape(2, -1) + random.uniform(-8, 8, (2, 96))
    dx, dy = (
        abs((a[..., None] - b + SIDE / 2) % SIDE - SIDE / 2)
        for a, b in zip((x, y), middles, strict=True)
    )
    return np.asarray((dx**2.6 + (1.3 * dy) ** 2.6).argmin(axis=-1))


def masonry(numbers: np.ndarray, seed: int) -> tuple[Array, np.ndarray]:
    """How light each pixel of some blocks is, and where the joints are."""
    joint = (numbers != np.roll(numbers, -1, 0)) | (numbers != np.roll(numbers, -1, 1))
    level = np.random.default_rng(seed).uniform(0.42, 0.62, numbers.max() + 1)[numbers]
    level += 0.03 * clouds(SIDE, 12, seed) + 0.012 * clouds(SIDE, 2, seed + 1)
    level += 0.14 * np.roll(joint, 1, 0) - 0.09 * np.roll(joint, -1, 0)
    crack = (abs(clouds(SIDE, 22, seed + 2)) < 0.07) & (clouds(SIDE, 30, seed + 3) > 1)
    return np.where(joint, 0.2, level - 0.2 * crack), joint


def paving(hall: Stone, seed: int, *, rough: bool) -> list[Pixels]:
    p = Pixels(SIDE, SIDE)
    level, joint = masonry(cobbles(seed) if rough else blocks(16, (16, 24, 32), seed), seed)
    p.shade(p.x > 0, hall.ramp, level, 0.25)
    patch = np.tanh(clouds(SIDE, 44, seed + 4)) + 0.25 * clouds(SIDE, 3, seed + 5)
    if hall.growth[-1].startswith("#ff"):  # it glows, from below
        p.shade(joint & (patch > 0.65), hall.growth, (patch - 0.65) / 0.9)
    else:
        p.shade(patch + 0.6 * joint > 1.05, hall.growth, (patch - 0.6) / 1.1, 0.8)
    return [p.part(x, y, TILE, TILE) for y in range(0, SIDE, TILE) for x in range(0, SIDE, TILE)]


def faces(hall: Stone, seed: int) -> list[Pixels]:
    p = Pixels(SIDE, SIDE)
    level, joint = masonry(blocks(6, (10, 12, 14), seed), seed)
    p.shade(p.x > 0, hall.ramp, level + 0.24 - 0.14 * joint - p.y / 75 - 0.3 * (p.y < 2), 0.25)
    if not hall.growth[-1].startswith("#ff"):
        hanging = 6 * clouds(SIDE, 24, seed)[0] + 3 * clouds(SIDE, 2, seed)[0] - p.y
        p.shade(hanging > 0, hall.growth, hanging / 8, 0.8)
    return [p.part(x, 0, TILE, TILE) for x in range(0, SIDE, TILE)]


def reach(p: Pixels, bits: int, *, drop: float = 0) -> Array:
    """Each pixel's distance from the neighbouring cells that `bits` names."""
    far: Array = np.full_like(p.x, 99)
    for bit, (dx, dy) in enumerate(AROUND):
        if bits >> bit & 1:
            x, y = TILE * (dx + 0.5), TILE * (dy + 0.5) + drop * (dy < 0)
            far = np.minimum(far, p.box(x, y, TILE, TILE))
    return far


def top(hall: Stone, bits: int) -> Pixels:
    """The top of a wall: coping stones along its open sides, and darkness within."""
    p = Pixels(TILE, TILE)
    far = reach(p, bits)
    dy, dx = np.gradient(far)
    joint = np.where(abs(dx) > abs(dy), p.y, p.x).astype(int) % 12 == 5
    p.put(far > 0, "#0b0914")
    rubble = 0.3 - far / 70 + 0.05 * clouds(TILE, 5, 1)
    p.shade(far < 23, ("#0b0914", *hall.ramp), rubble, 0.8)
    level = 0.76 + 0.2 * (far < 2) - 0.2 * (far > 6) - 0.4 * joint + 0.04 * clouds(TILE, 4, 2)
    p.shade(far < 7, hall.ramp, level)
    p.put((far < 1) & (dy >= 0) | (abs(far - 7.5) < 0.5), INK)
    return p


def shade(bits: int) -> Pixels:
    p = Pixels(TILE, TILE)
    p.wash("#08051a", np.ceil((1 - reach(p, bits, drop=4) / 11).clip(0, 1) * 3) * 0.17)
    return p


def flame(p: Pixels, x: float, y: float, radius: float, frame: int) -> None:
    phase, up = frame * math.tau / 6, ((y - p.y) / (radius * 3)).clip(0, None)
    sway = radius * 0.4 * up * np.sin(up * 6 - phase)
    tongues = 0.16 * up * np.sin((p.x - x) * 7 / radius + 2 * phase)
    heat = 1 - np.hypot((p.x - x - sway) / (radius * (1 - up * 0.6).clip(0.1)), up + tongues)
    heat -= ((p.y - y) / radius).clip(0, None) ** 2
    p.shade(heat > 0, FIRE, heat * 1.6)


def torch(frame: int) -> Pixels:
    p = Pixels(12, 24)
    p.stamp("SiiiiS .SiiS. ..tT.. ..tT.. .SiiS. ..tT..", INKS, 3, 14)
    p.outline()
    flame(p, 6, 11.5, 3.6, frame)
    return p


def beacon(frame: int) -> Pixels:
    """Cold, and then six frames alight."""
    p = Pixels(40, 60)
    p.solid(p.box(20, 51, 26, 8, 3), STONE, 3)
    p.solid(p.box(20, 44, 12, 11, 1), STONE, 4)
    p.solid(np.maximum(p.disc(20, 32, 14, tall=0.72), 32 - p.y), GOLD, 5)
    p.solid(p.disc(20, 32, 15, tall=0.3), GOLD[1:], 2)
    p.shade(
        p.disc(20, 32, 12, tall=0.24) < 0,
        (INK, "#701c28", "#f06830"),
        clouds(60, 2, 3)[:, :40] / 3 + 0.3,
    )
    finished(p, 54, 18)
    if frame:
        flame(p, 20, 27, 9, frame)
    return p


def circle() -> Pixels:
    """The ring of runes round a beacon, in white."""
    p, random = Pixels(172, 172), np.random.default_rng(4)
    far = np.hypot(p.x - 86, p.y - 86)

    def at(radius: float, turn: float) -> tuple[float, float]:
        return 86 + radius * math.sin(turn * math.tau), 86 - radius * math.cos(turn * math.tau)

    for radius, alpha in (83.5, 1), (70, 0.7), (35, 0.5), (31, 0.3):
        p.put(abs(far - radius) < 0.55, "white", alpha)
    for start in 0, 1:
        p.put(p.line([at(70, (start + 2 * n) / 6) for n in range(4)], 1) < 0, "white", 0.3)
    for n in range(30):
        dots = [at(73.5 + 3.2 * (k // 2), (n + 0.35 * (k % 2)) / 30) for k in random.permutation(6)]
        p.put(p.line(dots[:4], 1.05) < 0, "white", 0.8)
    return p


def whirl(frame: int, ramp: Ramp) -> Pixels:
    p = Pixels(56, 44)
    x, y = p.x - 28, (p.y - 22) / 0.76
    far = np.hypot(x, y) / 26
    swirl = np.sin(3 * np.arctan2(y, x) + 9 * far + frame * math.tau / 6)
    p.shade(far < 0.95 + 0.05 * swirl, ramp, far * (0.75 + 0.3 * swirl), 0.6)
    return p


def portal(frame: int) -> Pixels:
    return whirl(frame, ("#0c0828", "#242878", "#3a70e0", "#70e0ff", "white"))


def rift(frame: int) -> Pixels:
    return whirl(frame, ("#0c0410", "#280830", "#601058", "#b82080", "#ff60b0"))


def pool(frame: int) -> Pixels:
    """In grey, for each hall to tint."""
    p = Pixels(80, 48)
    shape = p.disc(40, 24, 32, tall=0.55) + 1.6 * clouds(80, 24, 7)[:48]
    phase = frame * math.tau / 6
    waves = clouds(80, 12, 8)[:48] * math.cos(phase) + clouds(80, 12, 9)[:48] * math.sin(phase)
    bank = (shape < 0) & (np.roll(shape, 4, 0) >= 0)
    p.put(shape < 1.5, "#101010", 0.6)
    level = 0.3 + 0.22 * (abs(waves) < 0.2) - shape / 50 + 0.3 * np.roll(bank, 1, 0)
    p.shade(shape < 0, ("#383838", "#585858", "#787878", "#a0a0a0", "#e0e0e0"), level, 0.7)
    p.put(bank, "#202020")
    return p


def glowing(kind: int) -> Pixels:
    """Crystals, toadstools and candles, in grey."""
    p, grey = Pixels(28, 28), ("#707070", "#a8a8a8", "#e0e0e0", "white")
    for x, y, size in (13, 21, 1), (7, 23, 0.6), (20, 24, 0.7):
        if kind == 0:
            lean, high = (x - 13) * 0.5, 18 * size
            side = [
                (-3, 0),
                (-4 + lean, -high * 0.7),
                (lean * 1.4, -high),
                (4 + lean, -high * 0.7),
                (3, 0),
            ]
            p.solid(p.polygon([(x + a * (0.4 + 0.6 * size), y + b) for a, b in side]), grey, 5)
        elif kind == 1:
            p.solid(p.box(x, y - 4 * size, 3, 9 * size), grey[:2], 2)
            cap = np.maximum(p.disc(x, y - 8 * size, 7.5 * size), p.y - y + 7 * size)
            p.solid(cap, grey[1:], 4)
        else:
            p.solid(p.box(x, y - 5 * size, 4, 10 * size), grey[:3], 2)
            p.put(p.disc(x, y - 10 * size - 3, 1.4, tall=1.9) < 0, "white")
    return finished(p, 23, 11)


def litter(kind: int) -> Pixels:
    p = Pixels(16, 16)
    art = (
        ".ssss. swwwws snwnws swwws. .s.s..",
        "s...... ss..... ..s.... ...s.ss ....ss. .....s.",
        ".s.s.s.. s.s.s.s. SsssssSs s.s.s.s. .s.s.s..",
        ".ii..... iiSS.... SSSS..i. .....iSS ..i..... ..S.....",
        "......i .....i. ....i.. .t.i... ..t.... .T.t...",
        "..i... .iiS.. iiSSS. .SSS.i",
    )[kind]
    p.stamp(art, INKS, 4, 5)
    p.put(np.roll(p.alpha == 1, 1, 0) & (p.alpha == 0), INK, 0.6)
    return p


def urn() -> Pixels:
    p, clay = Pixels(18, 20), ("#5c3030", "#985038", "#c87c4c", "#ecb474")
    p.solid(np.minimum(p.disc(9, 11.5, 6.3), p.box(9, 6, 6, 6)), clay, 5)
    p.put((p.alpha == 1) & (abs(p.y - 11) < 1) & (p.x.astype(int) % 3 > 0), "#3c8890")
    p.solid(p.disc(9, 3.5, 4.6, tall=0.5), clay[2:], 2)
    p.put(p.disc(9, 3.5, 2.6, tall=0.35) < 0, INK)
    return finished(p, 17, 8)


def banner() -> Pixels:
    p = Pixels(16, 24)
    cloth = p.polygon([(3, 2), (13, 2), (13, 21), (8, 17), (3, 21)])
    p.put(cloth < 0, GOLD[1])
    p.shade(cloth < -1, ("#601838", "#982440", "#c03848"), 0.5 + 0.3 * np.sin(p.x * 1.1))
    p.stamp("..y. .yy. yYyy yYYy .yy.", INKS, 6, 7)
    p.stamp("ytttttttttty", INKS, 2, 2)
    p.outline()
    return p


def halo() -> Pixels:
    p = Pixels(64, 64)
    p.wash("white", (1 - np.hypot(p.x - 32, p.y - 32) / 32).clip(0) ** 2)
    return p


if __name__ == "__main__":
    for seed, (name, hall) in enumerate(HALLS.items()):
        tops = (top(hall, bits) for bits in range(256))
        floor = paving(hall, 10 * seed, rough=name in ("grotto", "forge"))
        save("dungeon", name, *floor, *faces(hall, 10 * seed), *tops)
    save("dungeon", "shade", *map(shade, range(256)))
    for drawing, frames in (
        (torch, 6), (beacon, 7), (portal, 6), (rift, 6), (pool, 6), (glowing, 3), (litter, 6),
    ):  # fmt: skip
        save("dungeon", drawing.__name__, *map(drawing, range(frames)))
    for still in circle, urn, banner, halo:
        save("dungeon", still.__name__, still())
