"""A tile map whose cells are only a few pixels on screen, as one picture."""

import math
from collections.abc import Callable, Collection
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.components import Position, Sprite, Tilemap
from tickwork.content.frame_table import FrameTable
from tickwork.content.primitive import Primitive
from tickwork.content.sheet import Picture, blank
from tickwork.core.arrays import repeated
from tickwork.render.batch import Batch
from tickwork.render.sources.grids import pieces, rounded_out

_LARGEST_CELL = 4
"""Pixels on screen."""
_FEWEST_CELLS = 1024
_CHUNK = 128
"""Pixels by which a view can move before its picture is made again."""
_MOST_THUMBNAILS = 16_384

Art = Callable[[int], tuple[Picture | None, float]]
"""Gives a tile number's picture, and a factor on its alpha."""


class Detail(NamedTuple):
    """The pixels of a picture that each cell gets, or the cells that each pixel stands for."""

    width: int
    height: int
    step: int

    def window(self, rows: slice, columns: slice) -> tuple[slice, ...]:
        """The cells to read, for a view of some."""
        chunk = self.step * (_CHUNK // self.width)
        runs = rounded_out(rows, chunk), rounded_out(columns, chunk)
        return tuple(slice(run.start, run.stop, self.step) for run in runs)


def detail_for(tilemap: Tilemap, zoom: float, art: float | None) -> Detail | None:
    """None if the map should be drawn tile by tile.

    `art` is the longest side of any tile's picture, or None if each just fills its cell.
    """
    width, height = tilemap._size
    cell = max(width, height) * zoom
    if cell > _LARGEST_CELL or np.size(tilemap.grid) < _FEWEST_CELLS:
        return None
    if cell < 1.5:  # where no shape, flip or order can be made out
        step = min(max(int(1 / cell), 1), max(np.shape(tilemap.grid)))
        return Detail(1, 1, step) if (art or 0) * zoom < 3 else None
    if art is not None or tilemap.y_sort:
        return None
    return Detail(max(round(width * zoom), 1), max(round(height * zoom), 1), 1)


class Miniatures:
    """Makes the pictures, and lets go of those that are no longer shown."""

    def __init__(self, frame_table: FrameTable, *, pixel_art: bool) -> None:
        self._frame_table, self._pixel_art = frame_table, pixel_art
        self._numbers: dict[Batch, int] = {}
        self._thumbnails: dict[tuple[Picture, float, int, int], NDArray[np.uint32]] = {}

    def keep(self, batches: Collection[Batch]) -> None:
        """Retire the pictures of all other batches."""
        for batch in self._numbers.keys() - batches:
            self._frame_table.retire(self._numbers.pop(batch))

    def batch(
        self,
        entity: int,
        tilemap: Tilemap,
        at: tuple[float, float, float],
        detail: Detail,
        art: Art,
        window: tuple[slice, ...],
    ) -> Batch:
        """One sprite that shows a window of the grid, whose own corner is `at`."""
        cells, (width, height, step) = tilemap._cells[window], detail
        look = Sprite("", anchor=(0, 0), tint=tilemap.tint, alpha=tilemap.alpha)
        (across, down), look.blend = tilemap._size, tilemap.blend
        look.scale, look.stretch = step, (across / width, down / height)
        place = Position(at[0] + window[1].start * across, at[1] + window[0].start * down, z=at[2])
        rows = np.arange(min(cells.size, 1))
        batch = pieces(entity, repeated(place, 1), repeated(look, 1), np.zeros(1, np.int64), rows)
        if cells.size:
            number = self._frame_table.enter(self._picture(cells, art, width, height))
            batch.sprites["frame"] = self._numbers[batch] = number
            batch.numbered = True
        return batch

    def _picture(
        self, cells: NDArray[np.int32], art: Art, width: int, height: int
    ) -> pygame.Surface:
        if cells.max() < 1 << 16:  # counting is many times quicker than sorting
            places = numbers = np.bincount(cells.ravel()).nonzero()[0]
        else:
            numbers = np.unique(cells)
            cells, places = numbers.searchsorted(cells).astype(np.int32), np.arange(len(numbers))
        palette = np.zeros((height, places[-1] + 1, width), np.uint32)
        for place, number in zip(places.tolist(), numbers.tolist(), strict=True):
            picture, alpha = art(number) if number else (None, 0)
            if picture is not None:
                palette[:, place] = self._thumbnail(picture, alpha, width, height)
        image = blank((cells.shape[1] * width, len(cells) * height))
        pixels = pygame.surfarray.pixels2d(image).view(np.uint32).T
        for y, lines in enumerate(palette):
            pixels[y::height] = lines.take(cells, axis=0).reshape(len(cells), -1)
        return image

    def _thumbnail(
        self, picture: Picture, alpha: float, width: int, height: int
    ) -> NDArray[np.uint32]:
        if (key := (picture, alpha, width, height)) not in self._thumbnails:
            if len(self._thumbnails) > _MOST_THUMBNAILS:
                self._thumbnails.clear()
            if isinstance(picture, Primitive):
                picture = picture.paint((width, height), smooth=not self._pixel_art)
            elif self._pixel_art:
                picture = pygame.transform.scale(picture, (width, height))
            self._thumbnails[key] = _averaged(picture, alpha, width, height)
        return self._thumbnails[key]


def _averaged(image: pygame.Surface, alpha: float, width: int, height: int) -> NDArray[np.uint32]:
    """Rows of ARGB, in which each colour is weighed by its alpha."""
    words = np.ascontiguousarray(pygame.surfarray.array2d(image).T)
    sums = words[..., None].view(np.uint8).astype(float)
    sums[..., :3] *= sums[..., 3:]
    for axis, length in enumerate((height, width)):
        own = sums.shape[axis]
        starts = np.arange(length) * own // length
        counts = np.maximum(np.diff(starts, append=own), 1).reshape(-1, *[1] * (2 - axis))
        sums = np.add.reduceat(sums, starts, axis) / counts
    sums[..., :3] /= np.maximum(sums[..., 3:], math.ulp(1))
    sums[..., 3] *= alpha
    pixels: NDArray[np.uint32] = (sums + 0.5).astype(np.uint8, order="C").view(np.uint32)[..., 0]
    return pixels
