"""Draw the font, the title and the panels of assets/dungeon."""

import numpy as np
from painting import save
from pixels import INK, Pixels, clouds

# Each glyph's rows from the top of a capital, as base-32 digits whose lowest bit is at the left.
GLYPHS = """
! 1111101 " 55 # aavavaa $ 4u5ekf4 % jj842pp & 6952l9m ' 11 ( 2111112 ) 1222221 * 04lel4
+ 0044v44 , 00000221 - 0000f . 0000001 / 4422211 0 69db996 1 2322227 2 698421f 3 7886887
4 999f888 5 f178896 6 6117996 7 f884222 8 6996996 9 699e886 : 0010001 ; 00200221 < 042124
= 000f0f > 012421 ? 6984202 @ ehtlt1e A 699f999 B 7997997 C 6911196 D 7999997 E f11711f
F f117111 G 691d99e H 999f999 I 7222227 J 8888996 K 9953599 L 111111f M hrllhhh N hjjlpph
O 6999996 P 7997111 Q 69999d68 R 7997599 S 6916896 T v444444 U 9999996 V hhhhaa4 W hhhllrh
X hha4ahh Y hha4444 Z f84621f [ 3111113 \\ 1122244 ] 3222223 ^ 25 _ 0000000f ` 12 a 0068e9e
b 1179997 c 0061116 d 88e999e e 0069f1e f 4272222 g 00e999e86 h 1179999 i 1011111 j 202222221
k 1195359 l 1111112 m 00fllll n 0079999 o 0069996 p 007999711 q 00e999e88 r 0053111 s 00e1687
t 2272224 u 009999e v 00hhaa4 w 00hllla x 0099699 y 009999e86 z 00f421f { 6221226 | 11111111
} 3224223 ~ 000a5
"""
LETTERS = {
    "E": [[(15, 0), (0, 0), (0, 34), (15, 34)], [(0, 16), (11, 16)]],
    "M": [[(0, 34), (0, 0), (11, 19), (22, 0), (22, 34)]],
    "B": [[(0, 16), (8, 16), (17, 25), (10, 34), (0, 34), (0, 0), (9, 0), (15, 7), (8, 16)]],
    "R": [[(0, 34), (0, 0), (10, 0), (16, 8), (8, 18), (0, 18)], [(7, 18), (18, 38)]],
    "D": [[(0, 0), (8, 0), (18, 11), (18, 23), (8, 34), (0, 34), (0, 0)]],
    "P": [[(0, 38), (0, 0), (10, 0), (17, 9), (9, 20), (0, 20)]],
}  # fmt: skip


def glyph(rows: str) -> Pixels:
    p = Pixels(6, 10)
    for y, digit in enumerate(rows, 1):
        p.put((p.y.astype(int) == y) & (int(digit, 32) >> p.x.astype(int) & 1 > 0), "white")
    return p


def logo() -> Pixels:
    p, left = Pixels(264, 58), 9
    shape = np.full_like(p.x, 99)
    for letter in "EMBERDEEP":
        for stroke in LETTERS[letter]:
            shape = np.minimum(shape, p.line([(left + x, 8 + y) for x, y in stroke], 7))
        left += max(x for stroke in LETTERS[letter] for x, _ in stroke) + 11
    for drop in 3, 2, 1:
        p.put(np.roll(shape, drop, 0) < 0, "#581838")
    dy, dx = np.gradient(shape)
    level = 0.98 - p.y / 62 - 0.26 * (dy + dx / 2) * (shape > -1.5) + 0.03 * clouds(264, 4, 1)[:58]
    ramp = "#8c2038", "#d03c30", "#f07428", "#ffa838", "#ffd860", "#fff8d0"
    p.shade(shape < 0, ramp, level, 0.7)
    p.outline()
    return p


def plate(size: int, fill: str, rim: str, *, studs: str = "") -> Pixels:
    p = Pixels(size, size)
    x, y = size / 2 - abs(p.x - size / 2), size / 2 - abs(p.y - size / 2)
    depth = np.minimum(np.minimum(x, y), x + y - 2.5)
    p.put(depth > 2, fill)
    p.put((depth > 0) & (depth < 2), INK)
    p.put((depth > 1) & (depth < 2), rim)
    p.put((depth > 2) & (p.y < 3), "white", 0.12)
    p.put((depth > 2) & (p.y > size - 3), "black", 0.3)
    if studs:
        p.put((np.minimum(x, y) == 3.5) & (np.maximum(x, y) < 7), studs)
    return p


def swatch(paint: str, alpha: float) -> Pixels:
    p = Pixels(2, 2)
    p.wash(paint, alpha)
    return p


if __name__ == "__main__":
    save("dungeon", "font", glyph(""), *map(glyph, GLYPHS.split()[1::2]))
    save("dungeon", "logo", logo())
    save("dungeon", "panel", plate(24, "#161126", "#6a5480", studs="#c8903c"))
    states = (
        plate(24, "#261d3c", "#54446c"),
        plate(24, "#5c2c3c", "#ffc850"),
        plate(24, "#3c1c30", "#dc8c28"),
        plate(24, "#1c1828", "#383048"),
    )
    save("dungeon", "button", *states)
    inks = ("#4a4470", 0.45), ("#8c88b8", 0.8), ("#ff4868", 1)  # unseen floor, seen floor, a foe
    save("dungeon", "chart", *(swatch(*ink) for ink in inks))
