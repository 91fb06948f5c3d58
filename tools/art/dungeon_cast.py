"""Draw the heroes, monsters and loot of assets/dungeon."""

import math

import numpy as np
from painting import save
from pixels import INK, Pixels

INKS = {
    "n": "#1c1230", "W": "#ffffff", "w": "#f2ead8", "s": "#b9a9a8", "S": "#756a82",
    "Y": "#fff3a8", "y": "#ffc83c", "o": "#f07d28", "r": "#f5404e", "R": "#a51f48",
    "P": "#ff9de6", "p": "#c860f0", "q": "#8438c0", "Q": "#4d2486", "t": "#a8683c", "T": "#643a2c",
    "C": "#d2fbff", "e": "#5cdcff", "E": "#2c8ce0", "G": "#c8ff7a", "g": "#5cd060", "i": "#8e9cc0",
}  # fmt: skip
ROBES = {
    "amber": {"a": "#ff8a48", "b": "#e04838", "c": "#92243e", "W": "#fff3a8"},
    "azure": {"a": "#7ce4ff", "b": "#3a9cf0", "c": "#2c50b0", "W": "#ffffff"},
}
MAGE = """
.cb...........
..cbab........
...cbaab......
....baaab.....
...cbaaab.....
...cbbaaab....
...oyyYYyy....
.cbbbaaaaaaa..
ccccbbbbbbbbbb
...nnnnnnnn...
...nnnWnnWn...
...nnnWnnWn...
..sswwwwwwww..
...cbsswwwb...
...cbbaaaab...
...cbbayaab...
..ccbbaaaabb..
..cyyyyyyyyy..
"""
SCARF = "sww .s.", "w.. .ws", ".ww s..", "... wws"
STRIDE = ".TT..TT. ........", "TT....TT TT......", "..TTTT.. ........", "TT....TT ......TT"
SKELETON = """
...swwww......
..swwWWww...C.
..swwwwww...C.
..swnnwnn...C.
..swnrwnr...C.
...swwnww...i.
....wswsw..yyy
.....S......t.
..sswwwws.sww.
.s..SSwS.ss...
.w..wwwww.....
.....SwS......
....swwws.....
"""
BONES = (
    ".s...w. .s...w. .ss..ww",
    "s.....w s.....w ......w",
    "..s.w.. ..s.w.. ..ssww.",
    ".w...s. w.....s w......",
)
CULTIST = """
.....qp.......
....qppp....P.
...Qqpppp..PWP
...Qqnnnpp..P.
..QQqnnnnp..y.
..QQnPnPnp..t.
..QQnnnnnq..t.
...QQnnnq...t.
..QqyyyyypqwwT
.QQqqpyppqq.t.
.QQqqpyppq..t.
.QQqqpyppq..t.
..Qqqpyppq..t.
..Qqqpyppqq.t.
.QQqqqyqqqq.t.
"""
HEMS = "QQ.QqQy.QqQ", ".QQq.QyQq.Q", "Q.QQq.yQQq.", ".QQ.QQy.QqQ"
WINGS = (
    "p............p qp..........pq qqp........pqq Qqqp......pqqQ .Qqq......qqQ. ..Q.q....q.Q..",
    ".............. .............. .ppp......ppp. pqqqp....pqqqp qQqQq....qQqQq Q.Q........Q.Q",
    ".............. .............. .............. ...pp....pp... ..pqq....qqp.. .pqQ......Qqp. .qQ........Qq. .Q..........Q.",  # noqa: E501
)
BAT = "p..p pppp YqqY qqqq Qwwq .QQ."
HEART = ".rr.rr. rWrrrrr rrrrrrR rrrrrRR .rrrRR. ..rRR.. ...R..."
STONE = "#353050", "#575578", "#8088a8", "#b4c0d4"
BONE = "#6a5878", "#b09ca8", "#e6dac8", "#fffbec"
GOLD = "#8a4420", "#dc8c28", "#ffd048", "#fff6b8"


def finished(picture: Pixels, feet: float, shadow: float) -> Pixels:
    picture.outline()
    picture.ground(picture.x.shape[1] / 2, feet, shadow)
    return picture


def mage(robe: str, frame: int) -> Pixels:
    """Two frames of standing, and four of running."""
    picture, inks, running = Pixels(24, 26), INKS | ROBES[robe], frame >= 2
    top = 3 + frame % 2 * (-1 if running else 1)
    picture.stamp(STRIDE[frame - 2 if running else 0], inks, 8, 21 - (running and frame % 2))
    picture.stamp(MAGE, inks, 5, top)
    picture.stamp(SCARF[frame % 4], inks, 4, top + 12)
    return finished(picture, 22.5, 8)


def skeleton(frame: int) -> Pixels:
    picture = Pixels(24, 24)
    picture.stamp(BONES[frame], INKS, 8, 17 - frame % 2)
    picture.stamp(SKELETON, INKS, 5, 4 - frame % 2)
    return finished(picture, 20.5, 7)


def cultist(frame: int) -> Pixels:
    picture, top = Pixels(24, 24), 3 + frame // 2
    picture.stamp(CULTIST + HEMS[frame], INKS, 5, top)
    return finished(picture, 20.5, 7)


def bat(frame: int) -> Pixels:
    picture, beat = Pixels(24, 24), (0, 1, 2, 1)[frame]
    picture.stamp(WINGS[beat], INKS, 5, 7 - beat)
    picture.stamp(BAT, INKS, 10, 9 - beat)
    return finished(picture, 21, 4)


def slime(frame: int) -> Pixels:
    p = Pixels(24, 24)
    wide, tall, lift = ((7.5, 0.7, 0), (6.5, 0.9, 0), (5.6, 1.15, 2), (6.5, 0.9, 1))[frame]
    y = 20.5 - wide * tall - lift
    body = np.maximum(p.disc(12, y, wide, tall=tall), p.y - 19.2 + lift)
    p.solid(body, ("#1c7058", "#34a858", "#68d860", "#c0f880"), 5)
    p.stamp("n..n n..n", INKS, 12, round(y) - 1)
    p.stamp(".W W.", INKS, 9, round(y - wide * tall) + 2)
    return finished(p, 19.5, 8)


def bomber(frame: int) -> Pixels:
    p, top = Pixels(24, 24), 13 - frame % 2
    p.stamp(STRIDE[frame], {"T": "#ffc83c"}, 8, top + 6)
    p.solid(p.disc(12, top, 6.2), ("#701c38", "#c03030", "#f06830", "#ffb860"), 5)
    p.stamp("nn..nn .Yn.Yn ...... .nnnn.", INKS, 11, top - 2)
    p.stamp(("Y.. .t. .ii", "WY. yt. .ii")[frame % 2], INKS, 10, top - 9)
    return finished(p, 20.5, 7)


def golem(frame: int) -> Pixels:
    p, swing, top = Pixels(40, 40), (0, 2, 0, -2)[frame], 19 - frame % 2
    for x, lift in (15, max(swing, 0)), (25, max(-swing, 0)):
        p.solid(p.box(x, 31 - lift, 7, 9, 2), STONE[:3], 3)
    p.solid(p.box(20, top, 21, 19, 7), STONE, 6)
    for arm, way in (7.5, 1), (32.5, -1):
        p.solid(p.box(arm, top + 6 + swing * way, 8, 11, 3), STONE, 3)
        p.solid(p.disc(arm + way * 1.5, top - 4, 5.2), STONE, 4)
        p.put(p.disc(arm + way, top - 7.5, 3.4, tall=0.5) < 0, "#58a860")
    p.solid(p.box(21, top - 8, 11, 10, 3), STONE, 3)
    p.stamp("nnnnnnnn nYynnYyn", INKS, 18, top - 9)
    p.stamp("o..o..o .oyYyo. ..YWY.. .oyYyo. o..o... ...o...", INKS, 17, top)
    return finished(p, 35, 15)


def warden(frame: int) -> Pixels:
    p, phase = Pixels(72, 80), frame * math.tau / 4
    y = 32 + round(1.4 * math.sin(phase))
    hem = y + 31 + 3 * np.sin(p.x * 0.62 + phase)
    cloak = p.polygon([(24, y - 12), (48, y - 12), (61, y + 12), (55, 78), (17, 78), (11, y + 12)])
    folds = 0.62 + 0.2 * np.sin(p.x * 0.62 + phase) - (p.y - y) / 90
    p.shade((cloak < 0) & (p.y < hem), ("#24124c", "#4d2486", "#8438c0", "#c860f0"), folds, 0.5)
    for side in -1, 1:
        x, lift = 36 + 27 * side, 2 * side * math.cos(phase)
        p.solid(
            p.polygon([(36 + side * a, y + b) for a, b in ((9, 1), (28, -9), (23, 9))]), GOLD, 3
        )
        for finger in -3, 0, 3:
            bone = [(x + finger / 2, y + 16 + lift), (x + finger * 1.3, y + 25 + lift)]
            p.solid(p.line(bone, 2.4), BONE[1:], 2)
        p.solid(p.disc(x, y + 16 + lift, 4), BONE, 3)
    p.solid(p.box(36, y + 12 + frame // 2, 15, 8, 3), BONE, 3)
    p.solid(np.minimum(p.disc(36, y - 4, 13.5, tall=0.92), p.box(36, y + 6, 17, 9, 2)), BONE, 7)
    for side in -1, 1:
        socket = np.maximum(
            p.disc(36 + 6 * side, y - 2, 4.4), y - 2.5 - side * (p.x - 36) / 3 - p.y
        )
        p.put(socket < 0, INK)
        p.put(p.disc(36 + 6 * side, y - 1, 2.3) < 0, "#ff50c8")
        p.put(p.disc(36 + 6 * side, y - 1, 1.2) < 0, "white")
    p.stamp(".nn. nnnn", INKS, 34, y + 3)
    p.stamp("n..n..nn..n..n n..n..nn..n..n .nnnnnnnnnnnn.", INKS, 29, y + 8)
    spikes = (23, -11), (20, -25), (29, -18), (36, -29), (43, -18), (52, -25), (49, -11)
    p.solid(p.polygon([(x, y + up) for x, up in spikes]), GOLD, 3)
    p.stamp(".rr. rWrR rrRR .RR.", INKS, 34, y - 18)
    return finished(p, 73, 17)


def small(art: str, size: int, inks: dict[str, str] = INKS, *, outline: bool = True) -> Pixels:
    picture, rows = Pixels(size, size), art.split()
    picture.stamp(art, inks, (size - len(rows[0])) // 2, (size - len(rows)) // 2)
    if outline:
        picture.outline()
    return picture


def orb(size: int, ramp: tuple[str, ...], frame: int = 0, *, long: float = 1) -> Pixels:
    p = Pixels(round(size * long), size)
    far = np.hypot((p.x / long - size / 2), p.y - size / 2) / (size / 2 - frame * 0.7)
    p.shade(far < 1, ramp, 1.25 - 1.2 * far)
    return p


def icon(name: str) -> Pixels:
    """A picture for a level-up card."""
    p = Pixels(24, 24)
    fire, ice = (
        ("#c03030", "#f07d28", "#ffc83c", "#fff8d0"),
        ("#2c50b0", "#3a9cf0", "#8cecff", "white"),
    )

    def comet(x: float, y: float, tail_x: float, tail_y: float, radius: float) -> None:
        for along in np.linspace(0, 1, 9):
            at = tail_x + (x - tail_x) * along, tail_y + (y - tail_y) * along
            p.put(p.disc(*at, 0.7 + (radius - 0.7) * along) < 0, fire[int(along * 2.2)])
        p.put(p.disc(x, y, radius * 0.6) < 0, fire[3])

    def star(points: int, inner: float, outer: float) -> np.ndarray:
        turns = [(n * math.pi / points, (outer, inner)[n % 2]) for n in range(2 * points)]
        return p.polygon([(12 + r * math.sin(a), 12 - r * math.cos(a)) for a, r in turns])

    match name:
        case "fork":
            for x, y in (4.5, 8), (12, 4.5), (19.5, 8):
                comet(x, y, 12, 22, 3)
        case "haste":
            for x, y in (15, 5), (20, 12), (15, 19):
                comet(x, y, x - 13, y, 2.8)
        case "might":
            comet(15, 9, 3, 21, 6.5)
        case "lens":
            p.shade(p.line([(4, 20), (17, 7)], 6) < 0, ice, -p.line([(4, 20), (17, 7)], 6) / 2.6)
            p.put(
                np.minimum(p.line([(17, 2), (17, 12)], 2), p.line([(12, 7), (22, 7)], 2)) < 0,
                "white",
            )
        case "wisp":
            p.put(abs(p.disc(12, 12, 7.5)) < 0.7, ice[1])
            for x, y in (12, 4.5), (5.5, 16), (18.5, 16):
                p.solid(p.disc(x, y, 3.6), ice[1:], 3, edge=False)
        case "storm":
            zigzag = (11, 1), (19, 1), (14, 9), (20, 9), (7, 23), (10, 13), (4, 13)
            p.solid(p.polygon(zigzag), ("#8438c0", "#c8a0ff", "#f0e4ff", "white"), 2)
        case "pyre":
            p.shade(star(8, 6, 11.5) < 0, fire, 1.15 - np.hypot(p.x - 12, p.y - 12) / 10)
        case "heart":
            lobes = np.minimum(p.disc(7.5, 9, 5.3), p.disc(16.5, 9, 5.3))
            shape = np.minimum(lobes, p.polygon([(3, 12), (12, 7), (21, 12), (12, 22)]))
            p.solid(shape, ("#701c38", "#c02848", "#f5404e", "#ffb0a8"), 5)
        case "boots":
            p.solid(p.polygon([(9, 4), (16, 4), (16, 13), (22, 17), (22, 21), (9, 21)]), GOLD, 3)
            for n in range(3):
                p.solid(p.line([(10, 10 + 2 * n), (2 + n, 4 + 5 * n)], 3), ice[2:], 2)
        case "lure":
            p.solid(star(4, 4, 11.5), ("#1c8878", "#38d8b0", "#a0ffe0", "white"), 4)
    p.outline()
    return p


if __name__ == "__main__":
    for robe in ROBES:
        save("dungeon", robe, *(mage(robe, frame) for frame in range(6)))
    for foe in slime, bat, skeleton, bomber, cultist, golem, warden:
        save("dungeon", foe.__name__, *map(foe, range(4)))
    gems = "..C.. .CWe. CWeeE .eeE. ..E..", "..W.. .CWC. CWWCe .eCe. ..e.."
    mint = {"C": "#b8ffe8", "W": "#ffffff", "e": "#48f0c0", "E": "#20a898"}
    save("dungeon", "shard", *(small(gem, 7, mint) for gem in gems))
    empty = dict.fromkeys("rRW", "#40304c")
    save("dungeon", "heart", small(HEART, 10), small(HEART, 10, empty))
    save("dungeon", "bolt", orb(6, ("#a0a0a0", "#e8e8e8", "white"), long=2.4))
    save("dungeon", "orb", *(orb(8, ("#909090", "#e0e0e0", "white"), n) for n in range(2)))
    save("dungeon", "hex", *(orb(10, (INK, "#ff2890", "#ff90d8", "white"), n) for n in range(2)))
    save("dungeon", "arrow", small("ww.... .www.. ..wwww .www.. ww....", 9))
    arm = ["....W....", "....W....", ".........", "........."]
    sight = " ".join([*arm, "WW..W..WW", *reversed(arm)])
    save("dungeon", "sight", small(sight, 11))
    names = "fork", "haste", "might", "lens", "wisp", "storm", "pyre", "heart", "boots", "lure"
    save("dungeon", "perks", *map(icon, names))
