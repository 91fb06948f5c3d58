"""What an Aseprite file holds, before its layers are flattened."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from tickwork.content.formats.sheet_file import Pixels
from tickwork.content.formats.tags import Tag
from tickwork.content.slices import SliceKey

Stored = NDArray[np.uint8]
"""Pixels as the file has them: the last axis is an index, a grey and alpha, or RGBA."""


@dataclass(frozen=True)
class Layer:
    """A layer or a group."""

    name: str
    path: tuple[int, ...]
    """The numbers of the groups around it, outermost first, and then its own."""
    place: int
    """Among the children of its group, from 0 at the bottom."""
    group: bool
    shown: bool
    """False for a reference layer, a hidden one, and whatever is in a hidden group."""
    background: bool
    mode: int
    opacity: int
    tileset: int | None


@dataclass(frozen=True)
class Tileset:
    """Tiles of shape (count, height, width, depth)."""

    tiles: Stored
    first: int
    """The lowest number that is drawn: 1, except in files from before tile 0 was the empty one."""


@dataclass(frozen=True)
class Grid:
    """A tilemap's cells, and the masks that pick each part out of one."""

    cells: NDArray[np.uint32]
    tileset: Tileset
    number: int
    flip_x: int
    flip_y: int
    flip_diagonal: int


@dataclass(frozen=True)
class Cel:
    """What one layer shows in one frame."""

    layer: Layer
    x: int
    y: int
    opacity: int
    z: int
    content: Stored | Grid


@dataclass
class Frame:
    """One frame's cels, by their layer's number."""

    seconds: float
    palette: Pixels
    """Of shape (256, 4), and shared with the frame before unless it changed."""
    cels: dict[int, Cel] = field(default_factory=dict)
    texts: dict[int, str] = field(default_factory=dict)
    """The cels' user data, by layer, hidden ones included."""


@dataclass
class Document:
    """A whole file."""

    width: int
    height: int
    depth: int
    """Bytes in a pixel."""
    transparent: int
    """The palette index that shows nothing, except on the background."""
    layer_opacity: bool
    """Whether layers' opacities count; the oldest files have none."""
    separate_groups: bool
    """Whether a group is flattened alone, and then drawn with its own mode and opacity."""
    pixel: tuple[int, int] = (1, 1)
    """How wide and tall the editor shows one pixel."""
    profile: bytes | None = None
    """The ICC profile of its colours."""
    layers: list[Layer] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)
    tags: list[Tag] = field(default_factory=list)
    slices: list[tuple[str, list[SliceKey]]] = field(default_factory=list)
    tilesets: dict[int, Tileset | None] = field(default_factory=dict)
    """None for one that is kept in another file."""
