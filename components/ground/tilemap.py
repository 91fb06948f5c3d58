"""A grid of tiles, to draw and to collide with."""

import reprlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from types import MappingProxyType
from typing import Any, ClassVar, cast

import numpy as np
from numpy.typing import NDArray

from tickwork.components.body import elasticity_rule, friction_rule
from tickwork.components.position import Position
from tickwork.components.sprite import BLENDS
from tickwork.components.values import shapes
from tickwork.components.values.colour import ColourLike, rgb
from tickwork.components.values.shapes import Polygon, Shape
from tickwork.components.values.vector import Vector2
from tickwork.core import checks
from tickwork.core.errors import BadType, BadValue
from tickwork.core.lattice import LAYOUTS, lattice_of
from tickwork.core.sparse import Cells, SparseGrid, like, put, stored
from tickwork.ecs.bundles import Bundle
from tickwork.ecs.watched import Rule, Watched, optional

Grid = NDArray[np.int32]
_HIGHEST = 2**31 - 1


@dataclass(frozen=True)
class Tile:
    """What one tile number is, where that is more than `solid_from` says."""

    shape: Shape | Sequence[Shape] | None = None
    """One outline or several, in pixels from the tile's centre; None is the whole tile."""
    _: KW_ONLY
    slope: tuple[float, float] | None = None
    """Instead of a shape: the ground's height at the left and right edges, from 0 to 1 tile."""
    solid: bool = True
    """Whether it stops anything. It reads back as False for a sensor or a ladder."""
    one_way: bool = False
    """Whether it only holds up what comes from above."""
    friction: float = 1
    """Grip, multiplied by the body's."""
    elasticity: float = 1
    """Bounce, multiplied by the body's."""
    animation: str | None = None
    """An animation of the sheet to play, by the game's clock."""
    sensor: bool = False
    """Whether bodies pass through and are noticed, as for spikes: see `physics.tiles_touching`."""
    ladder: bool = False
    """Whether a `Platformer` can climb it. The top of a ladder is a one-way floor."""

    def __post_init__(self) -> None:
        for name, rule in _TILE_RULES.items():
            object.__setattr__(self, name, rule(f"Tile.{name}", getattr(self, name)))
        if self.shape and self.slope:
            raise BadValue("a Tile has a shape or a slope, not both")
        if self.sensor or self.ladder:
            object.__setattr__(self, "solid", False)

    def _outlines(self, width: float, height: float) -> Sequence[Shape] | None:
        """Its shapes at a tile size, or None if it fills the tile."""
        if self.slope is None:
            return None if self.shape is None else _several("Tile.shape", self.shape)
        x, y, (left, right) = width / 2, height / 2, self.slope
        return [Polygon([(-x, y), (-x, y - left * height), (x, y - right * height), (x, y)])]


def _several(what: str, value: Any) -> tuple[Shape, ...]:
    return tuple(
        shapes.shape(what, each) for each in (value if isinstance(value, Iterable) else [value])
    )


def _slope(what: str, value: Any) -> tuple[float, ...]:
    heights = tuple(checks.number(what, end, low=0, high=1) for end in checks.point(what, value))
    if not any(heights):
        raise BadValue(f"{what} needs some height at one end")
    return heights


_TILE_RULES: dict[str, Rule] = {
    "shape": optional(_several),
    "slope": optional(_slope),
    "solid": checks.flag,
    "one_way": checks.flag,
    "friction": friction_rule,
    "elasticity": elasticity_rule,
    "animation": optional(checks.text),
    "sensor": checks.flag,
    "ladder": checks.flag,
}


def _grid(what: str, value: Any) -> Grid:
    try:
        given = np.asarray(value)
    except ValueError:
        lengths = sorted({len(row) for row in value if isinstance(row, Sequence)})
        raise BadValue(f"the rows of {what} must be of one length, not {lengths}") from None
    if given.dtype.kind in "US":
        raise BadType(
            f"{what} must be rows of whole numbers, not text: convert it, as in "
            '[[" #".index(letter) for letter in line] for line in lines]'
        )
    if given.ndim != 2 or not given.size or given.dtype.kind not in "biu":
        raise BadType(
            f"{what} must be rows of whole numbers, such as [[0, 1], [1, 1]], not "
            f"{reprlib.repr(given.tolist())}"
        )
    checks.whole(f"a number in {what}", given.min().item(), low=0)
    checks.whole(f"a number in {what}", given.max().item(), high=_HIGHEST)
    grid = given.astype(np.int32, order="C")
    grid.setflags(write=False)
    return grid


def _tile_size(what: str, value: Any) -> tuple[float, ...]:
    sides = checks.point(what, value) if isinstance(value, Iterable) else (value, value)
    return tuple(checks.number(what, side, low=1, high=8192) for side in sides)


def _tiles(what: str, value: Any) -> Mapping[int, Tile]:
    if not isinstance(value, Mapping) or not all(isinstance(t, Tile) for t in value.values()):
        raise BadType(f"{what} must be a dict from tile numbers to Tile(...), not {value!r}")
    # Read-only, since a change in place would reach a save but not the physics.
    return MappingProxyType(
        {checks.whole(f"a number in {what}", n, low=1): value[n] for n in value}
    )


def _changes(what: str, value: Any) -> dict[tuple[int, ...], int]:
    return {
        tuple(checks.whole(what, i) for i in checks.items(what, cell, 2, "(column, row)")): (
            checks.whole(what, number, low=0, high=_HIGHEST)
        )
        for cell, number in dict(value).items()
    }


@dataclass(eq=False)
class Tilemap(Watched):
    """Tiles with their top left at `Position`. Number n shows the sheet's frame n - 1."""

    grid: NDArray[np.integer[Any] | np.bool_] | Sequence[Sequence[int]]
    """Rows of tile numbers, 0 being empty. It reads back as a read-only array; see `set`."""
    _: KW_ONLY
    tile_size: float | tuple[float, float]
    """Pixels, from 1 to 8192; it reads back as (width, height). Frames scale to this width."""
    layout: str | None = None
    """It is "pointy_hex", "flat_hex" or "isometric"; or None for rectangles or an editor's map."""
    sheet: str | None = None
    """The name of the tiles' sheet, or None for a map that is not drawn."""
    solid_from: int | None = 1
    """The lowest number that is solid, or None for none. An entry in `tiles` overrules it."""
    tiles: Mapping[int, Tile] = field(default_factory=dict)
    """Slopes, platforms, shapes, surfaces and animations, by number. Assign it whole."""
    layer: str = "default"
    """The physics layer of its solid tiles."""
    y_sort: bool = False
    """Whether each tile sorts among sprites of its z by its bottom edge, or all lie behind them."""
    tint: ColourLike = (255, 255, 255)
    """A colour that multiplies the tiles' own."""
    alpha: float = 1
    """From 0, unseen, to 1, solid."""
    visible: bool = True
    """Whether it is drawn. It collides either way."""
    blocks_light: bool = False
    """Whether its solid tiles, but for one-way ones, stop a `Light`, each as a whole cell."""
    blend: str = "normal"
    """How its tiles meet what is behind, as for a `Sprite`."""

    # The editor's layer that `Maps.spawn` made it from. A save then holds only `changes`.
    source: str | None = field(default=None, init=False, repr=False)
    # With a source: the property that makes a tile solid, as collision shapes do too.
    solid: str | None = field(default=None, init=False, repr=False)
    # With a source: what `set` has put at each (column, row), where that is not the source's own.
    changes: Mapping[tuple[int, int], int] = field(default_factory=dict, init=False, repr=False)
    _internal: ClassVar[tuple[str, ...]] = ("source", "solid", "changes")

    _first = 0, 0
    """The column and row of the grid's corner, which on an infinite map may be anywhere."""
    _origin = cast(Any, None)
    _edits = 0
    """Rises with each `set`."""

    _reshapes: ClassVar[list[int]] = [0]
    """Rises when any map may have come to cover another area: `table.changed` is the physics'."""

    _sealed: ClassVar = True
    _assets: ClassVar = {"sheet": "image", "source": "layer"}
    _rules: ClassVar[dict[str, Rule]] = {
        "grid": _grid,
        "tile_size": _tile_size,
        "layout": optional(partial(checks.choice, options=LAYOUTS)),
        "sheet": optional(checks.text),
        "solid_from": optional(partial(checks.whole, low=1)),
        "tiles": _tiles,
        "layer": checks.text,
        "y_sort": checks.flag,
        "tint": rgb,
        "alpha": partial(checks.number, low=0, high=1),
        "visible": checks.flag,
        "source": optional(checks.text),
        "solid": optional(checks.text),
        "changes": _changes,
        "blocks_light": checks.flag,
        "blend": partial(checks.choice, options=BLENDS),
    }

    def get(self, column: int, row: int) -> int:
        """A tile's number; 0 outside the map."""
        column, row = checks.whole("the column", column), checks.whole("the row", row)
        column, row = column - self._first[0], row - self._first[1]
        cells = self._cells
        return (
            int(cells[row, column]) if 0 <= row < len(cells) and 0 <= column < cells.shape[1] else 0
        )

    def set(self, column: int, row: int, number: int) -> None:
        """Change a tile. Only its neighbourhood is built again."""
        cells = self._cells
        left, top = self._first
        row = checks.whole("the row", row, low=top, high=top + len(cells) - 1)
        column = checks.whole("the column", column, low=left, high=left + cells.shape[1] - 1)
        number = checks.whole("a tile's number", number, low=0, high=_HIGHEST)
        put(cells, row - top, column - left, number)
        self._edits += 1
        if self.source is not None:
            changes = vars(self)["changes"]
            changes[column, row] = number
            if self._origin and number == self._origin.grid[row - top, column - left]:
                del changes[column, row]
        self._mark()

    def cell(self, x: float, y: float) -> tuple[int, int]:
        """The column and row at a point, in pixels from the map's top left."""
        (x, y), (width, height) = checks.point("the point", (x, y)), self._size
        if self._lattice:
            return cast(tuple[int, int], self._lattice.cell_at(x, y))
        return int(x // width), int(y // height)

    def centre(self, column: int, row: int) -> Vector2:
        """The middle of a cell, in pixels from the map's top left."""
        column, row = checks.whole("the column", column), checks.whole("the row", row)
        if self._lattice:
            return Vector2(self._lattice.centre(column, row))
        return Vector2((column + 0.5) * self._size[0], (row + 0.5) * self._size[1])

    @property
    def _lattice(self) -> Any:
        """Where the cells lie, on a map that is not orthogonal; otherwise None."""
        if self.layout:
            return lattice_of(self.layout, self._size, len(self._cells))
        return self._origin and self._origin.lattice

    @property
    def _cells(self) -> Cells:
        """The grid, which is sparse for a layer of an infinite map that is nearly all gaps."""
        return cast(Cells, self.grid)

    @property
    def _size(self) -> tuple[float, float]:
        assert isinstance(self.tile_size, tuple)
        return self.tile_size

    def _checked(self, name: str, value: Any) -> Any:
        if self._origin and name in ("grid", "tile_size", "layout", "source", "changes"):
            raise BadValue(f"Tilemap.{name} comes from {self.source!r}; change its tiles with set")
        if name in ("grid", "tile_size", "layout", "sheet", "source", "_watcher"):
            self._reshapes[0] += 1
        return super()._checked(name, value)

    def _fill(self, grid: Cells, size: Any, first: tuple[int, int], origin: Any) -> None:
        """Take the tiles of the source, as it now is."""
        self._origin = None
        if isinstance(grid, SparseGrid):
            self.grid = [[0]]  # which leaves the marks of a change
            vars(self)["grid"] = grid.copy()
        else:
            self.grid = grid
        self.tile_size, self._first, self._origin = size, first, origin

    def _unsaved(self) -> dict[str, Any]:
        """What a save holds instead of the fields that come from the source."""
        sourced = {"grid": [[0]], "tile_size": 1} if self.source is not None else {}
        return {"tiles": dict(self.tiles), **sourced}

    def _solids(self) -> tuple[Cells, int | None, dict[int, Tile]]:
        """A grid, with its `solid_from` and its `tiles`."""
        if self._origin is None:
            return np.asarray(self.grid), self.solid_from, dict(self.tiles)
        grid, tiles = self._origin.collision(self)
        return grid, None, tiles

    def _blocking(self) -> Cells:
        """The cells that stop a walker or a light."""
        grid, solid_from, tiles = self._solids()
        numbers = stored(grid)
        solid: NDArray[np.bool_] = numbers >= (solid_from or np.inf)
        solid &= ~np.isin(numbers, list(tiles))
        solid |= np.isin(numbers, [n for n, t in tiles.items() if t.solid and not t.one_way])
        return like(grid, solid)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tilemap):
            return NotImplemented
        rest = (
            getattr(self, name) == getattr(other, name) for name in self._rules if name != "grid"
        )
        return np.array_equal(self.grid, other.grid) and all(rest)

    def _companions(self) -> Bundle:
        return (Position(),)
