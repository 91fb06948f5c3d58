"""The map model that the Tiled and LDtk readers share. Lengths are pixels, and y is down."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.components.values.colour import RGB, RGBA
from tickwork.core.checks import Point
from tickwork.core.lattice import Lattice
from tickwork.core.sparse import Cells

FLIP_X, FLIP_Y, TRANSPOSE, TURN_60, TURN_120 = 1, 2, 4, 8, 16
"""Bits of `TileLayer.flips`. A tile is transposed, then flipped, then turned clockwise."""

STROKE = np.dtype(
    [(name, "i4") for name in ("column", "row", "number", "flips")]
    + [(name, "f8") for name in ("x", "y", "alpha")]
)
"""A row of `TileLayer.strokes`: a tile, the cell that it belongs to, and its shift from there."""

Properties = Mapping[str, Any]
"""Values are None, bool, int, float, str, an RGBA tuple, a `Spot`, a `Reference`, a `Picture`, a
`Path`, a list of values or a dict of them."""


def leaves(value: Any) -> Iterator[Any]:
    """Every single value in some properties, however nested."""
    if isinstance(value, list | Mapping):
        for each in value.values() if isinstance(value, Mapping) else value:
            yield from leaves(each)
    else:
        yield value


class Spot(NamedTuple):
    """A property that is a place in its level, and so moves with it."""

    x: float
    y: float


@dataclass(frozen=True)
class Reference:
    """A property that names another object, by its id."""

    id: int | str


@dataclass(frozen=True)
class Picture:
    """Part of an image file."""

    file: Path
    """Only a name, for an image that is embedded in its map."""
    area: tuple[int, int, int, int] | None = None
    """Left, top, width and height; None for all of it."""
    key: RGB | None = None
    """A colour that stands for transparent."""
    tileset: str = ""
    """For one that is chosen freely from a tileset: that tileset's name."""
    borders: tuple[int, ...] = ()
    """If given, it grows by repeating what lies within these: left, top, right and bottom."""
    shift: tuple[int, int] = (0, 0)
    """How far what repeats is moved to the right and down."""


@dataclass(frozen=True, kw_only=True)
class TileKind:
    """One tile of a tileset, or any other piece of art in a map."""

    tileset: str
    id: int
    """With `tileset`, this names the art in saves, so it must not change as the map is edited."""
    picture: Picture | None
    """None for a cell that is only a value."""
    size: Point | None = None
    """How large it is drawn in a tile layer, if not as large as its picture."""
    offset: Point = (0, 0)
    """From its place, which has its bottom left on the cell's."""
    keeps_aspect: bool = False
    """Whether it is fitted inside an object's box, rather than stretched over it."""
    alpha: float = 1
    frames: tuple[tuple[Picture, float], ...] = ()
    """Its animation: each picture with its seconds. It stops at one that has none."""
    shapes: tuple["MapObject", ...] = ()
    """Its collision shapes, from its top left."""
    kind: str = ""
    """Its class, or an IntGrid value's name."""
    properties: Properties = field(default_factory=dict)

    @staticmethod
    def of(picture: Picture) -> "TileKind":
        """The art for a picture that is no one tile, named by its tileset and its area."""
        area = ",".join(map(str, (*(picture.area or ()), *picture.borders)))
        return TileKind(tileset=f"{picture.tileset}@{area}", id=0, picture=picture)


@dataclass(frozen=True, kw_only=True)
class MapObject:
    """Something placed freely. Its numbers are the editor's own, before any projection."""

    id: int | str
    name: str = ""
    kind: str = ""
    """Its class."""
    shape: str = "rectangle"
    """Or "ellipse", "capsule", "point", "polygon", "polyline", "text" or "tile"."""
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    anchor: Point = (0, 0)
    """The point of its box that is at (x, y) and that it turns about, as a fraction."""
    angle: float = 0
    alpha: float = 1
    visible: bool = True
    points: tuple[Point, ...] = ()
    """A polygon's or a polyline's, from (x, y)."""
    text: Properties | None = None
    """For text: "text", "font", "size", "colour", "bold", "italic", "wrap", "align", and "height",
    which is how far down its box it lies, as a fraction."""
    tile: TileKind | None = None
    """Its art, stretched over its box."""
    tile_size: Point | None = None
    """Or drawn at this size, with the same anchor as the box."""
    flip_x: bool = False
    flip_y: bool = False
    transposed: bool = False
    """Whether its art swaps rows for columns, before the flips, and keeps its bottom left."""
    turn: float = 0
    """Degrees clockwise by which its art alone is turned about its centre, on a hexagonal map."""
    properties: Properties = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Layer:
    """What all layers have, with the groups that they are in already multiplied in."""

    name: str
    visible: bool = True
    offset: Point = (0, 0)
    alpha: float = 1
    tint: RGB = (255, 255, 255)
    blend: str = "normal"
    parallax: Point = (1, 1)
    properties: Properties = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True, eq=False)
class TileLayer(Layer):
    """A grid."""

    grid: Cells
    """Keys of `tiles` by row and column; 0 is empty."""
    flips: Cells | None = None
    first: tuple[int, int] = (0, 0)
    """The editor's column and row of `grid[0, 0]`."""
    lattice: Lattice
    tiles: Mapping[int, TileKind]
    order: tuple[int, int] = (1, 1)
    """The directions in which columns and rows are painted: 1 for rising, -1 for falling."""
    values: bool = False
    """Whether the numbers are IntGrid values rather than art."""
    strokes: NDArray[np.void] | None = None
    """Where tiles may stack or stray: every `STROKE`, in the order of painting. These are drawn
    instead of `grid`, which has the lowest of each cell, until the game changes the cell."""
    scale: float | None = None
    """If parallax also scales it, by how much. Its parallax then counts from (0, 0)."""


@dataclass(frozen=True, kw_only=True)
class ImageLayer(Layer):
    """One picture with its top left at `offset`."""

    art: TileKind | None
    repeat: tuple[bool, bool] = (False, False)
    backdrop: bool = False
    """Whether it is a level's background, which a picture on transparency leaves out."""


@dataclass(frozen=True, kw_only=True)
class ObjectLayer(Layer):
    """Objects."""

    objects: tuple[MapObject, ...]
    by_y: bool = True
    """Whether they are painted from the top down, rather than in order."""
    projection: Lattice | None = None
    """Takes an object's (x, y) as a column and a row to the map's pixels, on an isometric map."""
    markers: bool = False
    """Whether the editor leaves the objects' art out of its own pictures of the level."""
    scale: float | None = None
    """As for a `TileLayer`."""


@dataclass(frozen=True, kw_only=True)
class Level:
    """One Tiled map, or one level of an LDtk project."""

    name: str
    area: tuple[float, float, float, float]
    """Left, top, width and height of the map's own cells."""
    place: Point = (0, 0)
    """Where it lies in its world."""
    world: str = ""
    depth: int = 0
    """Which of its world's storeys it is on. A greater one is above."""
    background: RGBA | None = None
    parallax_origin: Point = (0, 0)
    """Where the view's centre is when no layer is shifted."""
    layers: tuple[Layer, ...]
    """From the bottom up."""
    properties: Properties = field(default_factory=dict)


@dataclass(frozen=True)
class MapFile:
    """Everything read from a map file."""

    levels: tuple[Level, ...]
    files: tuple[Path, ...]
    """It and every file that it refers to."""
    images: Mapping[tuple[Path, RGB | None], pygame.Surface] = field(repr=False)
    """Those that had to be decoded to read it, by `Picture.file` and `Picture.key`."""


@dataclass(frozen=True, kw_only=True)
class WorldMap:
    """One map of a Tiled world. The fields that it shares with `Level` mean the same."""

    file: Path
    key: str
    """Its path from the world's folder, without the suffix, by which saves know it."""
    area: tuple[float, float, float, float]
    place: Point
    world: str = ""
    depth: int = 0


@dataclass(frozen=True)
class WorldFile:
    """A Tiled world: where its maps lie. Their tiles and objects are read when they are wanted."""

    levels: Mapping[str, WorldMap]
    files: tuple[Path, ...]
