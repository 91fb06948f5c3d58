"""Where the cells and the objects of a map lie, in each orientation."""

import re
from dataclasses import dataclass

from tickwork.content.formats.tiled.markup import Node
from tickwork.content.formats.tiled.values import choice, number, whole, words
from tickwork.core.lattice import Lattice

_ORDERS = {"right-down": (1, 1), "right-up": (1, -1), "left-down": (-1, 1), "left-up": (-1, -1)}


@dataclass(frozen=True)
class Geometry:
    """A map's layout."""

    orientation: str
    lattice: Lattice
    projection: Lattice | None = None
    order: tuple[int, int] = (1, 1)

    def area(self, left: int, top: int, width: int, height: int) -> tuple[float, ...]:
        """The left, top, width and height in pixels of a block of cells."""
        if self.orientation == "oblique":  # the grid's corners, for its cells are not boxes
            (ax, ay), (dx, dy) = self.lattice.across, self.lattice.down
            x = left * ax + min(top * dx, (top + height) * dx)
            y = top * dy + min(left * ay, (left + width) * ay)
            return x, y, width * ax + height * abs(dx), height * dy + width * abs(ay)
        # Two at each end, since a staggered row reaches further than its neighbour.
        columns, rows = (
            [first + step for step in (0, 1, count - 2, count - 1) if 0 <= step < max(count, 1)]
            for first, count in ((left, width), (top, height))
        )
        xs, ys = zip(*(self.lattice.corner(c, r) for c in columns for r in rows), strict=True)
        w, h = self.lattice.cell
        return min(xs), min(ys), max(xs) - min(xs) + w, max(ys) - min(ys) + h


def geometry(node: Node) -> Geometry:
    """From a map's attributes."""
    kind = choice(
        node, "orientation", "orthogonal", "isometric", "staggered", "hexagonal", "oblique"
    )
    w, h = whole(node, "tilewidth", low=1), whole(node, "tileheight", low=1)
    if kind == "isometric":
        apex = whole(node, "height", 0) * w // 2
        return Geometry(
            kind,
            Lattice((w, h), (w / 2, h / 2), (-w / 2, h / 2), (apex - w / 2, 0)),
            # Along both of its axes, an object's numbers count a cell as one tile's height.
            Lattice((1, 1), (w / h / 2, 0.5), (-w / h / 2, 0.5), (apex, 0)),
        )
    if kind in ("staggered", "hexagonal"):
        side = whole(node, "hexsidelength", 0, low=0) if kind == "hexagonal" else 0
        return Geometry(kind, _staggered(node, w, h, side))
    order = _ORDERS[choice(node, "renderorder", *_ORDERS)]
    x, y = (number(node, key, 0) if kind == "oblique" else 0 for key in ("skewx", "skewy"))
    if x * y == w * h:
        raise ValueError("its skew flattens it to a line")
    projection = Lattice((1, 1), (1, y / w), (x / h, 1)) if x or y else None
    return Geometry(kind, Lattice((w, h), (w, y), (x, h), (x, 0)), projection, order)


def _staggered(node: Node, w: int, h: int, side: int) -> Lattice:
    odd = choice(node, "staggerindex", "odd", "even") == "odd"
    along_x = choice(node, "staggeraxis", "y", "x") == "x"
    # Tiled rounds a tile down until it halves: since 1.10.1, after taking off the flat side.
    version = [int(n) for n in re.findall(r"\d{1,4}", words(node, "tiledversion"))]
    flat = 0 if version and version < [1, 10, 1] else side
    w, h = max(w - (w - flat * along_x) % 2, 2), max(h - (h - flat * (not along_x)) % 2, 2)
    if along_x:
        return Lattice((w, h), ((w + side) // 2, 0), (0, h), (0, 0), (0, h // 2), odd)
    return Lattice((w, h), (w, 0), (0, (h + side) // 2), (0, 0), (w // 2, 0), odd)
