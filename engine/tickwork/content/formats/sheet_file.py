"""`SheetFile`: the result of reading a sprite sheet in any format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tickwork.components.sprite import LARGEST_IMAGE
from tickwork.content.sheet import Frames
from tickwork.content.slices import Slices
from tickwork.content.source import Source
from tickwork.core.checks import Point

Pixels = NDArray[np.uint8]
"""RGBA with straight alpha, of shape (height, width, 4)."""

USUAL_SECONDS = 0.1
"""For a frame whose file gives it no duration."""
MOST_FRAMES = 65_535


@dataclass(frozen=True, eq=False)
class SheetFile:
    """An Aseprite file, its JSON export or a texture atlas, as plain data."""

    frames: tuple[Pixels, ...]
    """In the file's order, upright and at their untrimmed size."""
    names: tuple[str, ...]
    """Each frame's name as the file spells it; empty if it has none."""
    seconds: tuple[float, ...]
    """How long each frame shows."""
    animations: Mapping[str, Frames]
    files: tuple[Path, ...]
    """The file itself, then the images that it refers to."""
    slices: Slices = field(default_factory=dict)
    texts: Mapping[int, Sequence[str]] = field(default_factory=dict)
    """The user data of each frame's cels, from the bottom layer up."""
    pivots: Mapping[int, Point] = field(default_factory=dict)
    """Of the frames that have one, as fractions of the untrimmed size."""


def new_frame(width: int, height: int, source: Source) -> Pixels:
    """A transparent frame, counted against the limits."""
    if not (1 <= width <= LARGEST_IMAGE and 1 <= height <= LARGEST_IMAGE):
        raise source.error(
            f"a frame is {width}x{height}, and the limits are 1 to {LARGEST_IMAGE:,} pixels a side"
        )
    source.claim(size=width * height * 4)
    return np.zeros((height, width, 4), np.uint8)


def overlap(canvas: Pixels, picture: Pixels, x: int, y: int) -> tuple[Pixels, Pixels]:
    """Views of the parts that coincide when the picture's top left is at (x, y) of the canvas."""
    left, top = max(x, 0), max(y, 0)
    right = max(left, min(x + picture.shape[1], canvas.shape[1]))
    bottom = max(top, min(y + picture.shape[0], canvas.shape[0]))
    return canvas[top:bottom, left:right], picture[top - y : bottom - y, left - x : right - x]
