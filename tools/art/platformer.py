"""Draw assets/platformer: a fox, the hills that it crosses and what it meets, in hard pixels.

The maps and tilesets are edited in Tiled, and count on the sizes and the order of these frames.
"""

import json
import math

import numpy as np
import pygame
from painting import ASSETS, Array, Picture, Point, blend, save

INK, FUR, CREAM, GOLD = "#2a1b33", "#f0802f", "#fff1d6", "#ffd23f"
WOOD, DARK_WOOD, PALE_WOOD = "#c4874a", "#7d4a2d", "#ebb873"
SLOPES = ((0, 1), (1, 0), (0, 0.5), (0.5, 1), (1, 0.5), (0.5, 0))
HERO_TAGS = {  # each frame's picture and milliseconds
    "stand": [(0, 400), (1, 400), (0, 400), (1, 400), (0, 400), (2, 100)],
    "run": [(picture, 70) for picture in range(3, 9)],
    "rise": [(9, 100)],
    "fall": [(10, 100)],
    "hurt": [(11, 100)],
    "climb": [(12, 130), (13, 130)],
}
STEEL, DARK_STEEL = "#dfe6f5", "#8d9cc4"


class Pixels(Picture):
    """A picture with no soft edges."""

    def put(self, shape: Array, paint: str) -> None:
        self.where(shape <= 0, paint)

    def where(self, mask: np.typing.NDArray[np.bool_], paint: str) -> None:
        self.wash(paint, mask.astype(float))

    def rect(self, left: float, top: float, width: float, height: float, paint: str) -> None:
        self.put(self.box(left + width / 2, top + height / 2, width, height), paint)

    def inked(self) -> "Pixels":
        """Outline what has been drawn."""
        near = np.pad(self.alpha > 0, 1)
        rim = near[:-2, 1:-1] | near[2:, 1:-1] | near[1:-1, :-2] | near[1:-1, 2:]
        self.where(rim & (self.alpha == 0), INK)
        return self


def fox(back: Point, front: Point, bob: int = 0, tail: float = 0, *, eye: int = 2) -> Pixels:
    """Facing right, with each foot so many pixels ahead and up."""
    p = Pixels(24, 24)
    brush = p.line([(9, 17 + bob), (4, 15 + bob + tail)], 4.6)
    p.put(brush, "#d9622b")
    p.where((brush <= 0) & (p.x < 4), CREAM)
    for hip, (ahead, up), paint in ((10.5, back, "#59324a"), (13.5, front, "#7a4452")):
        p.put(p.line([(hip, 18), (hip + ahead, 22 - up), (hip + ahead + 1, 22 - up)], 2.2), paint)
    p.put(p.box(12, 16 + bob, 7, 7, 2), FUR)
    p.rect(13, 15 + bob, 2, 4, CREAM)
    for x in (9, 15):
        p.put(p.polygon([(x - 2, 7 + bob), (x - 0.5, 0.4 + bob), (x + 2.6, 6 + bob)]), FUR)
        p.rect(x - 1, 3 + bob, 1, 2, "#7a4452")
    p.put(p.disc(12.5, 9 + bob, 5.4, tall=0.8), FUR)
    p.put(p.box(16, 11.5 + bob, 8, 3, 1.4), CREAM)
    p.rect(19, 10 + bob, 1, 1, INK)
    for x in (13, 16):
        p.rect(x, 9 - eye + bob, 1, eye, INK)
    p.rect(8, 13 + bob, 8, 2, "#27b5b0")
    p.put(p.line([(8, 13.5 + bob), (5.5, 11.5 + bob + tail / 2)], 1.6), "#27b5b0")
    return p.inked()


def fox_from_behind(side: int) -> Pixels:
    """On a ladder, reaching up with the paw on one side."""
    p = Pixels(24, 24)
    for way in (-1, 1):
        high = 3 * (way == side)
        p.put(p.line([(12 + 3 * way, 15), (12 + 7 * way, 12 - 2 * high)], 2.2), "#7a4452")
        p.put(p.line([(12 + 2 * way, 18), (12 + 3 * way, 19 + high)], 2.2), "#59324a")
        p.put(p.polygon([(12 + way, 6), (12 + 3.5 * way, 0.4), (12 + 5.5 * way, 7)]), FUR)
    p.put(p.box(12, 16, 7, 7, 2), FUR)
    p.put(p.disc(12, 9, 5.4, tall=0.8), FUR)
    p.rect(8, 13, 8, 2, "#27b5b0")
    brush = p.line([(12, 18), (12 + 2 * side, 21)], 4)
    p.put(brush, "#d9622b")
    p.where((brush <= 0) & (p.y > 21), CREAM)
    return p.inked()


def sword(degrees: float, sweep: float = 0) -> Pixels:
    """Held by a fox at the picture's middle, with the streak of so many degrees behind it."""
    p, turn = Pixels(64, 48), math.radians(degrees)

    def along(distance: float, aside: float = 0) -> Point:
        cos, sin = math.cos(turn), math.sin(turn)
        return 36 + distance * cos - aside * sin, 26 + distance * sin + aside * cos

    p.put(p.line([along(-1), along(3)], 2), DARK_WOOD)
    p.put(
        p.polygon([along(4, -1.7), along(15, -1.7), along(19), along(15, 1.7), along(4, 1.7)]),
        STEEL,
    )
    p.put(p.line([along(3.5, -3), along(3.5, 3)], 1.8), GOLD)
    p.inked()
    behind = degrees - np.degrees(np.arctan2(p.y - 26, p.x - 36))
    radius = np.hypot(p.x - 36, p.y - 26)
    streak = (behind > 0) & (radius < 22) & (radius > 11 + 11 * behind / max(sweep, 1e-9))
    p.where(streak & (p.alpha == 0), "white")
    return p


def spear(reach: int, *, glint: bool = False) -> Pixels:
    """Held by a guard at the picture's middle, with its point so many pixels ahead."""
    p, tip = Pixels(80, 16), 40 + reach
    p.rect(tip - 34, 9, 28, 2, WOOD)
    p.put(p.polygon([(tip - 9, 10), (tip - 6, 7.4), (tip, 10), (tip - 6, 12.6)]), STEEL)
    p.inked()
    if glint:
        p.rect(tip - 4, 3, 1, 13, "white")
        p.rect(tip - 10, 9, 13, 1, "white")
    return p


def guard(stride: int = 0, lean: int = 0, *, armed: bool = True, hurt: bool = False) -> Pixels:
    """A badger in a helmet, facing right. An attack's spear is a picture of its own."""
    p = Pixels(28, 32)
    for hip, ahead in ((12, -stride), (16, stride)):
        p.put(p.line([(hip, 26), (hip + ahead, 30), (hip + ahead + 1, 30)], 2.6), "#4b3566")
    p.put(p.box(14 + lean / 2, 23, 11, 10, 3), "#b03a58")
    p.rect(9 + lean // 2, 25, 10, 1, DARK_WOOD)
    p.put(p.disc(14 + lean / 2, 22, 1.8), GOLD)
    x = 14 + lean
    p.put(p.disc(x, 15, 5.2, tall=0.85), CREAM)
    p.put(p.polygon([(x + 2, 13), (x + 9, 17), (x + 2, 19)]), CREAM)
    p.put(p.line([(x - 3, 14.5), (x + 6, 15.5)], 2.4), "#4b3566")
    p.rect(x + 7, 16, 2, 1, INK)
    p.rect(x + 2, 14, 2, 1 if hurt else 2, "white" if hurt else GOLD)
    p.put(p.line([(x - 1, 7), (x - 4, 5), (x - 6, 7)], 2.4), "#d63c6b")
    p.put(np.maximum(p.disc(x, 13, 6), p.y - 13), DARK_STEEL)
    p.rect(x - 6, 12, 13, 1, STEEL)
    p.rect(x, 8, 2, 2, STEEL)
    if armed:
        p.rect(23, 7, 2, 23, WOOD)
        p.put(p.polygon([(24, 0.5), (26.6, 6), (24, 9), (21.4, 6)]), STEEL)
        p.put(p.line([(18, 22), (23, 22)], 2.6), "#4b3566")
    return p.inked()


def hearts(full: int) -> Pixels:
    p = Pixels(36, 11)
    for number, x in enumerate((6, 18, 30)):
        lobes = np.minimum(p.disc(x - 2.2, 3.8, 2.7), p.disc(x + 2.2, 3.8, 2.7))
        heart = np.minimum(lobes, p.polygon([(x - 4.8, 5), (x + 4.8, 5), (x, 10.2)]))
        p.put(heart, "#ff4f70" if number < full else "#6b5a7d")
        if number < full:
            p.rect(x - 3, 3, 1, 1, "white")
    return p.inked()


def masonry(face: str, light: str, mortar: str) -> Pixels:
    p = Pixels(16, 16)
    p.rect(0, 0, 16, 16, face)
    across, down = (p.x + 8 * (p.y > 8)) % 16, p.y % 8
    p.where((down < 1) | (across < 1), light)
    p.where((down > 7) | (across > 15), mortar)
    p.rect(4, 4, 3, 1, mortar)
    p.rect(11, 11, 2, 1, light)
    return p


def stones() -> list[Pixels]:
    """Wall, floor, inner wall, window, ladder, spikes, battlement, banner, and a torch's frames."""
    wall, floor, merlon = (masonry("#8f8fb3", "#b3b5d1", "#5b5680") for _ in range(3))
    floor.rect(0, 0, 16, 3, "#d0d3e8")
    floor.rect(0, 3, 16, 1, "#5b5680")
    merlon.rect(0, 5, 16, 2, "#d0d3e8")
    gap = (abs(merlon.x - 8) > 5) | (merlon.y < 5)
    merlon.light[gap], merlon.alpha[gap] = 0, 0
    inner, window, banner, *torches = (masonry("#453d63", "#4e466e", "#383152") for _ in range(6))
    arch = np.minimum(window.disc(8, 6, 4), window.box(8, 10, 8, 8))
    window.put(arch - 1, "#6b6490")
    window.light[arch <= 0], window.alpha[arch <= 0] = 0, 0
    banner.put(banner.polygon([(3, 1), (13, 1), (13, 16), (8, 12), (3, 16)]), "#b03a58")
    banner.put(banner.disc(8, 6, 2), GOLD)
    banner.rect(1, 0, 14, 1, PALE_WOOD)
    for sway, torch in zip((-1, 0, 1), torches, strict=True):
        torch.wash(FUR, (torch.disc(8, 7.5, 7 + sway / 2) <= 0).astype(float) * 0.2)
        torch.rect(7, 9, 2, 6, WOOD)
        torch.put(torch.polygon([(8 + 1.5 * sway, 0.5), (11, 7), (8, 10), (5, 7)]), FUR)
        torch.put(torch.disc(8, 7, 1.6), GOLD)
    ladder, spikes = Pixels(16, 16), Pixels(16, 16)
    for left, top, width, height in ((2, 0, 2, 16), (12, 0, 2, 16), (4, 1, 8, 2), (4, 9, 8, 2)):
        ladder.rect(left, top, width, height, WOOD)
        ladder.rect(left, top, *((1, 16) if height > 2 else (8, 1)), PALE_WOOD)
    for x in (3, 8, 13):
        spikes.put(spikes.polygon([(x - 2.4, 16), (x, 6), (x + 2.4, 16)]), STEEL)
        spikes.put(spikes.polygon([(x + 0.1, 16), (x + 0.1, 8), (x + 2.4, 16)]), DARK_STEEL)
    return [
        wall,
        floor,
        inner,
        window,
        ladder.inked(),
        spikes.inked(),
        merlon.inked(),
        banner,
        *torches,
    ]


def hero() -> list[Pixels]:
    """Standing 0-2, running 3-8, rising 9, falling 10, hurt 11 and climbing 12-13."""
    rest = (0, 0)
    frames = [fox(rest, rest), fox(rest, rest, 1, 1), fox(rest, rest, eye=1)]
    for step in range(6):
        swing, lift = 3.5 * math.cos(step * math.tau / 6), 2.5 * math.sin(step * math.tau / 6)
        frames.append(fox((swing, max(lift, 0)), (-swing, max(-lift, 0)), step % 3 == 0, lift / 2))
    air = fox((-3, 0), (3, 3), 0, 4), fox((-2, 2), (2, 0), 0, -4)
    return [*frames, *air, fox((-4, 3), (4, 3), 1, -5, eye=1), *map(fox_from_behind, (-1, 1))]


def beetle(step: int, tall: float = 0.9) -> Pixels:
    p = Pixels(20, 14)
    for leg, x in enumerate((4, 8, 12)):
        p.rect(x + (leg + step) % 2, 11, 2, 2, "#4b3566")
    p.put(p.disc(15, 12 - 3.5 * tall, 3.4, tall=tall), "#4b3566")
    shell = np.maximum(p.disc(8, 10.5, 7, tall=tall * 1.3), p.y - 11)
    p.put(shell, "#d63c6b")
    p.where((shell <= 0) & (p.y > 9), "#962a5e")
    for x, y in ((5, 7), (9, 4), (11, 8)):
        p.put(np.maximum(shell, p.disc(x, y, 1.2)), "#ffb3c1")
    p.rect(16, 10 - round(3 * tall), 2, 2, "white")
    p.rect(17, 11 - round(3 * tall), 1, 1, INK)
    return p.inked()


def wasp(step: int, tall: float = 0.7) -> Pixels:
    p = Pixels(20, 18)
    p.put(p.disc(8 - step, 4 + 2 * step, 3, tall=1.1 - 0.5 * step), "#e3f6ff")
    body = p.disc(10.5, 11, 6.6, tall=tall)
    p.rect(1, 11, 4, 1, CREAM)
    p.put(body, GOLD)
    p.where((body <= 0) & (p.x < 12) & (p.x % 4 > 2), "#59324a")
    p.rect(14, 9, 1, 2, INK)
    return p.inked()


def coin(width: float) -> Pixels:
    p = Pixels(12, 12)
    p.put(p.box(6, 6, width, 10, width / 2), "#e8961e")
    p.put(p.box(5.6, 5.4, width - 1.4, 8.4, width / 2 - 0.7), GOLD)
    p.rect(5, 3, 1, 5, CREAM)
    return p.inked()


def crate() -> Pixels:
    p = Pixels(18, 18)
    p.rect(1, 1, 16, 16, PALE_WOOD)
    p.rect(3, 3, 12, 12, DARK_WOOD)
    p.where((p.box(9.5, 9.5, 11, 11) <= 0) & (p.x % 4 < 3), WOOD)
    p.put(p.line([(3, 15), (15, 3)], 2.4), PALE_WOOD)
    return p.inked()


def deck(height: int, light: str, middle: str, dark: str) -> Pixels:
    p = Pixels(48, height)
    p.rect(1, 1, 46, height - 2, dark)
    p.rect(1, 1, 46, height - 4, middle)
    p.rect(1, 1, 46, 1, light)
    for x in (4, 17, 30, 43):
        p.rect(x, 3, 1, 2, dark)
    return p.inked()


def thorns() -> Pixels:
    p = Pixels(16, 10)
    for x in (3.5, 8.5, 12.5):
        p.put(p.polygon([(x - 2.6, 10), (x, 0), (x + 2.6, 10)]), "#e9e4f5")
        p.put(p.polygon([(x + 0.1, 10), (x + 0.1, 2), (x + 2.6, 10)]), "#9a8fb8")
    return p.inked()


def flag(height: int, step: int, paint: str | None, *, drop: int = 0) -> Pixels:
    """A pole at x = 4 whose cloth is plain, or chequered if there is no paint."""
    p = Pixels(24, height)
    p.rect(3, 3, 2, height - 3, CREAM)
    p.put(p.disc(4, 3, 2), GOLD)
    y = p.y - 6 - drop - np.round(np.sin(p.x / 3 - step * math.tau / 4) * (p.x - 4) / 11)
    cloth = (p.x > 5) & (p.x < 21) & (y > 0) & (y < 12)
    if paint:
        p.where(cloth & (abs(y - 5) < (21 - p.x) / 3), paint)
    else:
        p.where(cloth, "white")
        p.where(cloth & (((p.x - 5) // 4 + y // 4) % 2 == 0), "#4b3566")
    return p.inked()


def water(row: int, step: int = 0) -> Pixels:
    """A tile so many rows below the one that has the surface."""
    p = Pixels(16, 16)
    y = p.y + 16 * row - 3
    depth = y - 1.5 - np.round(0.9 * np.sin((p.x / 16 + step / 4) * math.tau))
    p.wash(blend(y // 12 / 6, "#3cc4e6", "#1f4fa8"), (depth >= 0) * 0.55)
    p.where(depth == 0, "#e3f6ff")
    return p


def earth(left: float, right: float, west: bool = False, east: bool = False) -> Pixels:
    """Ground whose grass is so many tiles high at each side, with bare cliffs west or east."""
    p, random = Pixels(16, 16), np.random.default_rng(4)
    depth = p.y - 16 * (1 - left - (right - left) * p.x / 16)
    ragged = depth - np.array([0, 1, 1, 0, 0, 1, 2, 1] * 2)
    p.where(depth >= 0, "#8a5638")
    for x, y, paint in zip(
        *random.integers(1, 13, (2, 6)), ("#a36b42", "#74452f") * 3, strict=True
    ):
        p.where((depth >= 0) & (p.box(x + 1.5, y + 1, 3, 2) <= 0), paint)
    p.where((depth >= 0) & (west & (p.x < 3) | east & (p.x > 13)), "#74452f")
    for reach, paint in ((7, "#5c3630"), (5, "#2f8f4e"), (3.5, "#5cc24f")):
        p.where((depth >= 0) & (ragged < reach), paint)
    p.where((depth >= 0) & (depth < 1), "#b4ec6b")
    p.where((depth >= 0) & (west & (p.x < 1) | east & (p.x > 15)), "#452a30")
    return p


def plant(bloom: str | None) -> Pixels:
    p = Pixels(16, 16)
    for x, lean, top in ((4, -1, 12), (7.5, 0, 9), (11, 1.5, 12)):
        p.put(p.line([(x, 16), (x + lean, top)], 1.2), "#2f8f4e")
    if bloom:
        p.put(p.disc(7.5, 8.5, 2.1), bloom)
        p.rect(7, 8, 1, 1, GOLD)
    return p


def tiles() -> list[Pixels]:
    """Twelve to a row: plants, a ledge, earth and grass; slopes and what is under each; water."""
    ledge = Pixels(16, 16)
    for top, height, paint in ((0, 6, INK), (0, 5, DARK_WOOD), (0, 3, WOOD), (0, 1, PALE_WOOD)):
        ledge.rect(0, top, 16, height, paint)
    ledge.rect(15, 1, 1, 4, DARK_WOOD)
    sides = [(west, east) for east in (False, True) for west in (False, True)]
    return [
        *(plant(None), plant("white"), plant("#ff7fa8"), ledge),
        *(earth(height, height, *bare) for height in (3, 1) for bare in sides),
        *(earth(left + under, right + under) for under in (0, 1) for left, right in SLOPES),
        *(water(0, step) for step in range(4)),
        *(water(row) for row in range(1, 9)),
    ]


def sky() -> Pixels:
    p = Pixels(480, 270)
    dither = (p.x + p.y) % 2 * 3
    p.wash(blend((p.y + dither) // 18 / 13, "#4b9be8", "#8fd3f4", "#ffeccb"))
    p.wash("#fff8dc", np.where(p.disc(390, 62, 25) <= 0, 0.3, 0))
    p.put(p.disc(390, 62, 17), "#fff8dc")
    return p


def clouds() -> Pixels:
    p = Pixels(420, 80)
    for x, y, size in ((60, 30, 1), (200, 68, 0.7), (330, 44, 1.2)):
        puffs = [p.disc(x + dx * size, y, r * size) for dx, r in ((-20, 10), (-4, 18), (17, 12))]
        cloud = np.maximum(np.minimum.reduce(puffs), p.y - y)
        p.put(cloud, "white")
        p.where((cloud <= 0) & (p.y > y - 3), "#d5ebfb")
    return p


def mountains() -> Pixels:
    p = Pixels(480, 220)
    for x, top in ((170, 38), (400, 30), (60, 12), (290, 0)):
        across = (p.x - x + 240) % 480 - 240
        inside = p.y > top + abs(across) * 0.85 + 2 * np.sin(across / 5)
        shade = across > 5 * np.sin(p.y / 7) + (p.y - top) / 5
        snow = p.y < 34 + 4 * np.sin(across / 2.5)
        for mask, lit, dim in ((inside, "#9db4e0", "#869dd3"), (inside & snow, "white", "#d0dcf5")):
            p.where(mask, lit)
            p.where(mask & shade, dim)
    return p


def forest(seed: int, size: float, paint: str) -> Pixels:
    p, random = Pixels(384, 200), np.random.default_rng(seed)
    turn = p.x / 384 * math.tau
    ridge = 58 + 12 * np.sin(turn + seed) + 7 * np.sin(3 * turn)
    p.where(p.y > ridge, paint)
    for x, height in zip(random.integers(0, 384, 22), random.uniform(0.6, 1, 22), strict=True):
        down = p.y - ridge[0, x] + size * height
        p.where(
            abs((p.x - x + 191.5) % 384 - 192) < np.minimum(down / 4 + down % 6 / 3, down), paint
        )
    return p


def save_grid(name: str, cells: list[Pixels], columns: int) -> None:
    rows = [cells[start : start + columns] for start in range(0, len(cells), columns)]
    pixels = np.vstack([np.hstack([cell.pixels() for cell in row]) for row in rows])
    image = pygame.image.frombytes(pixels.tobytes(), pixels.shape[1::-1], "RGBA")
    pygame.image.save(image, ASSETS / "platformer" / f"{name}.png")


def weapon(frame: int, *bounds: int) -> dict[str, object]:
    """What Aseprite exports for a slice "blade", and the user data "hit" on one frame's cel."""
    key = {"frame": frame, "bounds": dict(zip("xywh", bounds, strict=True))}
    layer = {"name": "Weapon", "cels": [{"frame": frame, "data": "hit"}]}
    return {"layers": [layer], "slices": [{"name": "blade", "keys": [key]}]}


def save_tags(
    name: str, width: int, height: int, tags: dict[str, list[tuple[int, int]]], **more: object
) -> None:
    """Describe a strip of pictures as Aseprite's JSON export does, duplicates merged."""
    size, frames, spans = {"w": width, "h": height}, list[object](), []
    for tag, run in tags.items():
        first, last = len(frames), len(frames) + len(run) - 1
        spans.append({"name": tag, "from": first, "to": last, "direction": "forward"})
        frames += [
            {
                "filename": f"{name} {number}",
                "frame": {"x": picture * width, "y": 0, **size},
                "rotated": False,
                "trimmed": False,
                "spriteSourceSize": {"x": 0, "y": 0, **size},
                "sourceSize": size,
                "duration": milliseconds,
            }
            for number, (picture, milliseconds) in enumerate(run, first)
        ]
    count = 1 + max(picture for run in tags.values() for picture, _ in run)
    meta = {"image": f"{name}.png", "format": "RGBA8888", "size": {"w": count * width, "h": height}}
    sheet = {"frames": frames, "meta": {**meta, "scale": "1", "frameTags": spans, **more}}
    text = json.dumps(sheet, indent=1) + "\n"
    (ASSETS / "platformer" / f"{name}.json").write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    sheets = {
        "hero": hero(),
        "beetle": [beetle(0), beetle(1), beetle(0, 0.35)],
        "wasp": [wasp(0), wasp(1), wasp(1, 0.35)],
        "guard": [
            *(guard(stride) for stride in (0, 2, -2)),
            *(guard(2, lean, armed=False) for lean in (-2, 3)),
            guard(-2, -3, hurt=True),
        ],
        "sword": [sword(-100), sword(-10, 90), sword(35, 100), sword(45)],
        "spear": [spear(14), spear(10, glint=True), spear(38), spear(26)],
        "hearts": [hearts(full) for full in range(4)],
        "stones": stones(),
        "coin": [coin(width) for width in (10, 7, 3, 7)],
        "lift": [deck(8, "#e3f6ff", "#8d9cc4", "#535a8a")],
        "raft": [deck(12, PALE_WOOD, WOOD, DARK_WOOD)],
        "checkpoint": [
            flag(36, 0, "#9a8fb8", drop=16),
            *(flag(36, i, "#27e0c0") for i in range(4)),
        ],
        "goal": [flag(64, step, None) for step in range(4)],
        "far_trees": [forest(1, 24, "#7dbdb5")],
        "near_trees": [forest(4, 44, "#529c92")],
    } | {draw.__name__: [draw()] for draw in (crate, thorns, sky, clouds, mountains)}
    for name, frames in sheets.items():
        save("platformer", name, *frames)
    save_grid("tiles", tiles(), 12)
    save_tags("hero", 24, 24, HERO_TAGS)
    slash, thrust = (list(enumerate(ms)) for ms in ((50, 50, 60, 120), (280, 170, 200, 300)))
    save_tags("sword", 64, 48, {"attack": slash}, **weapon(1, 32, 6, 28, 30))
    save_tags("spear", 80, 16, {"attack": thrust}, **weapon(2, 40, 7, 38, 6))
