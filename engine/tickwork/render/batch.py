"""`Batch`: sprites as arrays, which is how all that is visible reaches a back end."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.core.arrays import Floats, Ints
from tickwork.core.checks import Area
from tickwork.core.errors import BadValue
from tickwork.ecs.pool import Ids, Records, Rows
from tickwork.kernels.layout import RANK_BITS, sorting_y

Box = tuple[float, ...]
"""Left, top, right and bottom, in whole pixels of the framebuffer."""


@dataclass(slots=True, eq=False)
class Batch:
    """Some rows of parallel arrays. They may be the game's own columns, so never write to them.

    All the batches of a pass are drawn interleaved, in order of z, sorting y and rank.
    """

    positions: Records
    """Position records, in world pixels, already interpolated and moved for parallax."""
    sprites: Records
    """Sprite records, with what children inherit."""
    entities: Ids
    """Whose each row is."""
    rows: Rows
    """The rows to draw. Some may be invisible, out of view, or hold values that `refuse` names."""
    index: Rows | slice | None = None
    """The same rows as a slice, where they are one."""
    numbered: bool = False
    """Whether `frame` is already a number in the `FrameTable`, and `image` is 0."""
    looks: Rows | None = None
    """If given, `sprites` has one record for each look, and this is each row's. No row turns."""
    part: int = 0
    """Added to every rank, to order the things that one entity shows."""
    ranks: Ids | None = None
    """Each row's rank, in place of `entity << RANK_BITS`."""
    inner: Ids | None = None
    """For the scene alone: each row's order inside its `Group`, or 0 if it is in none."""
    tied: bool = False
    """Whether rows share ranks. Any order will do for those, if it is the same in each frame."""
    sort_y: Ints | int | None = None
    """The sorting y of each row or of all, in place of the one that comes from `Position.y`."""
    clip: Floats | Box | None = None
    """One box outside which nothing is drawn, or one for each row: shape (4, n)."""
    effects: Records | None = None
    """An Effect record for each row."""
    uniforms: Floats | None = None
    """What each row's effect is given, as its `Uniforms` lays them out: shape (most, n)."""
    tiled: NDArray[np.bool_] | bool = False
    """Whether each row, or all, meet others edge to edge, where smoothing would leave a seam."""
    crisp: bool = False
    """Whether to keep them on whole pixels while they are upright, as text must be."""
    key: Hashable = None
    """Names a batch that comes each frame in the order of its ids, with little changed."""
    static: bool = False
    """Whether its arrays never change, so that a back end may keep what it made of this object."""
    source: "tuple[Batch, float, float] | None" = None
    """A static batch of which this is a copy, with how far across and down the copy is moved."""

    def moved(self, x: float, y: float) -> "Batch":
        """A static batch at another place, for which a back end can use what it made of this."""
        positions = self.positions.view(np.float64).copy().view(self.positions.dtype)
        positions["x"] += x
        positions["y"] += y
        return replace(self, positions=positions, source=(self, x, y))

    def pick(self, index: Rows | slice | None = None) -> tuple[Records, Records, Ids]:
        """The positions, sprites and entities at some rows, by default those to draw.

        They are views for a slice, and otherwise copies.
        """
        if index is None:
            index = self.rows if self.index is None else self.index
        looks = index if self.looks is None else self.looks[index]
        sprites = self.sprites[looks] if isinstance(looks, slice) else self.sprites.take(looks)
        if isinstance(index, slice):
            return self.positions[index], sprites, self.entities[index]
        return self.positions.take(index), sprites, self.entities.take(index)

    def take(self, rows: Rows) -> "Batch":
        """A batch of copies of some rows, which may repeat. It is the caller's to change."""

        def of(values: Any) -> Any:
            if not isinstance(values, np.ndarray):
                return values
            return values.take(rows, axis=-1)

        positions, sprites, entities = self.pick(rows)
        return replace(
            self,
            positions=positions,
            sprites=sprites,
            entities=entities,
            rows=np.arange(len(rows)),
            index=slice(None),
            looks=None,
            ranks=of(self.ranks),
            inner=of(self.inner),
            sort_y=of(self.sort_y),
            clip=of(self.clip),
            effects=of(self.effects),
            uniforms=of(self.uniforms),
            tiled=of(self.tiled),
            key=None,
            static=False,
            source=None,
        )

    def order(self, *, y_sort: bool) -> tuple[Floats, NDArray[Any], Ids]:
        """The z, sorting y and rank of each of the rows to draw."""
        at = self.rows if self.index is None else self.index
        z = self.positions["z"][at]
        y: NDArray[Any]
        if isinstance(self.sort_y, np.ndarray):
            y = self.sort_y[at]
        elif self.sort_y is None and y_sort:
            y = sorting_y(self.positions["y"][at])
        else:
            y = np.full(len(z), self.sort_y or 0)
        ranks = self.entities[at] << RANK_BITS if self.ranks is None else self.ranks[at]
        return z, y, ranks + self.part


def edges(area: Area) -> Box:
    """An area's left, top, right and bottom, rounded to whole pixels."""
    x, y, w, h = area
    return tuple(float(math.floor(min(max(v, -1e5), 1e5) + 0.5)) for v in (x, y, x + w, y + h))


def inside(clip: Box | None, size: tuple[int, int]) -> pygame.Rect:
    """The part of a framebuffer that a clip leaves."""
    left, top, right, bottom = clip or (0, 0, *size)
    return pygame.Rect((0, 0), size).clip(left, top, right - left, bottom - top)


def refuse(positions: Records, sprites: Records, ids: Ids) -> None:
    """Raise for the first value that cannot be drawn."""
    # The sprite first: its size goes into the positions of a repeating one.
    fields = [("Sprite", sprites, name) for name in ("scale", "stretch", "alpha", "anchor")]
    fields += [("Position", positions, name) for name in ("x", "y", "z", "angle")]
    for owner, records, name in fields:
        values = records[name]
        wrong = ~np.isfinite(values) | ((values < 0) & (name in ("scale", "stretch")))
        if wrong.any():
            at = wrong.nonzero()[0][0]
            raise BadValue(f"entity {ids[at]} cannot be drawn: {owner}.{name} is {values[at]}")
