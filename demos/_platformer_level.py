"""Turn the platformer's rows of text into a tilemap and a list of things to spawn.

# ground    = ledge    / \\ steep slopes    a b gently up    c d gently down    ~ water's surface
"""

import re
from collections.abc import Iterator

from tickwork import Box, Tile, Tilemap
from tickwork.assets import ART

SIZE = 16
SLOPES = {"/": (0, 1), "\\": (1, 0), "a": (0, 0.5), "b": (0.5, 1), "c": (1, 0.5), "d": (0.5, 0)}
LEDGE, EARTH, GRASS, SLOPE, UNDER_SLOPE = 4, 5, 9, 13, 19  # the plants come before them
THINGS: dict[str, tuple[str, dict[str, float]]] = {
    "@": ("hero", {}),
    "o": ("coin", {}),
    "X": ("crate", {}),
    "R": ("raft", {}),
    "^": ("thorns", {}),
    "B": ("beetle", {}),
    "W": ("wasp", {"dy": 48}),
    "H": ("lift", {"dx": 160, "seconds": 5.2}),
    "V": ("lift", {"dy": -104, "seconds": 5}),
    "P": ("checkpoint", {}),
    "G": ("goal", {}),
}


def read() -> list[str]:
    return (ART / "platformer" / "level.txt").read_text(encoding="utf-8").splitlines()


def tilemap(rows: list[str]) -> Tilemap:
    def at(column: int, row: int) -> str:
        return rows[min(max(row, 0), len(rows) - 1)][min(max(column, 0), len(rows[0]) - 1)]

    def number(column: int, row: int) -> int:
        here, above = at(column, row), at(column, row - 1)
        if here in SLOPES:
            return SLOPE + list(SLOPES).index(here)
        if here == "#" and above in SLOPES:
            return UNDER_SLOPE + list(SLOPES).index(above)
        if here == "#":
            west, east = (at(column + side, row) not in ("#", *SLOPES) for side in (-1, 1))
            return (EARTH if above == "#" else GRASS) + west + 2 * east
        if here == "." and at(column, row + 1) == "#":
            return (1, 0, 0, 2, 0, 1, 0, 0, 3, 0, 0)[column % 11]
        return LEDGE if here == "=" else 0

    grid = [[number(column, row) for column in range(len(rows[0]))] for row in range(len(rows))]
    tiles = {SLOPE + index: Tile(slope=slope) for index, slope in enumerate(SLOPES.values())}
    tiles[LEDGE] = Tile(Box(SIZE, 6, offset=(0, -5)), one_way=True)
    return Tilemap(grid, tile_size=SIZE, sheet="tiles", solid_from=EARTH, tiles=tiles)


def things(rows: list[str]) -> Iterator[tuple[str, float, float, dict[str, float]]]:
    """Each thing's kind, the middle of its base, and its options."""
    for row, line in enumerate(rows):
        for column, letter in enumerate(line):
            if letter in THINGS:
                kind, options = THINGS[letter]
                yield kind, (column + 0.5) * SIZE, (row + 1) * SIZE, options
        for run in re.finditer("~+", line):
            # A tile wider at each end, so that it reaches in behind its banks.
            size = {"width": (len(run[0]) + 2.0) * SIZE, "depth": 5 * SIZE - 4}
            yield "pool", sum(run.span()) / 2 * SIZE, (row + 5) * SIZE, size
