"""The visible part of each Terrain, as squares that are painted again only when carved."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pygame

from tickwork.components import Position, Sprite, Terrain
from tickwork.components.ground.carving import touched
from tickwork.components.ground.terrain import Relief
from tickwork.core.arrays import repeated
from tickwork.core.errors import TickworkError, blame
from tickwork.ecs.pool import Records
from tickwork.render.backend import Pass
from tickwork.render.batch import Batch
from tickwork.render.scene import Layer, Scene, Shown, Source
from tickwork.render.sources.grids import add_grid, clip_of, origin, pieces, seen, unscaled

_SIDE = 128


@dataclass
class _Squares:
    relief: Relief
    numbers: dict[tuple[int, int], int | None] = field(default_factory=dict)
    """The frame number for each square that has been seen; None for an empty one."""


class Terrains(Source):
    """Every `Terrain`."""

    def __init__(self, scene: Scene) -> None:
        self._frame_table = scene.frame_table
        self._known: dict[int, _Squares] = {}

    def begin(self, rooms: Sequence[Shown]) -> None:
        """Retire the squares of terrain that is no longer in these rooms."""
        shown = {entity for room in rooms for entity in room.table.select(Terrain).ids.tolist()}
        for entity in sorted(self._known.keys() - shown):
            squares = self._known.pop(entity)
            self._forget(squares, set(squares.numbers))

    def add(self, layer: Layer, out: Pass) -> None:
        """Add a batch of each one's squares."""
        selection = layer.select(Terrain)
        if not selection.count:
            return
        for entity, row in zip(selection.ids.tolist(), selection.ordered.tolist(), strict=True):
            terrain: Terrain = layer.table.fetch(entity, Terrain)
            if not terrain.visible:
                continue
            try:
                relief, at = terrain._relief(), origin(layer, entity, row)
            except TickworkError as error:
                raise blame(error, entity) from None
            self._follow(squares := self._known.setdefault(entity, _Squares(relief)), relief)
            if local := unscaled(layer, row, at):
                add_grid(layer, row, self._batch(entity, squares, at, local), out)

    def _follow(self, squares: _Squares, relief: Relief) -> None:
        old, squares.relief = squares.relief, relief
        if old.picture is not relief.picture:
            self._forget(squares, set(squares.numbers))
        elif old is not relief:
            self._forget(squares, touched(old.alpha, relief.alpha, _SIDE))

    def _forget(self, squares: _Squares, places: set[tuple[int, int]]) -> None:
        for place in sorted(places):
            if (number := squares.numbers.pop(place, None)) is not None:
                self._frame_table.retire(number)

    def _batch(
        self, entity: int, squares: _Squares, at: tuple[float, float, float], layer: Layer
    ) -> Batch:
        view, shown = layer.view, []
        across, down = (-(-side // _SIDE) for side in squares.relief.alpha.shape)
        for row in range(down)[seen(view.y - at[1], view.height / view.zoom, _SIDE)]:
            for column in range(across)[seen(view.x - at[0], view.width / view.zoom, _SIDE)]:
                if (column, row) not in squares.numbers:
                    squares.numbers[column, row] = self._paint(squares.relief, column, row)
                if (number := squares.numbers[column, row]) is not None:
                    shown.append((column, row, number))
        columns, rows, numbers = np.array(shown, np.int64).reshape(-1, 3).T
        positions: Records = np.zeros(len(shown), Position._dtype)
        positions["x"], positions["y"] = at[0] + columns * _SIDE, at[1] + rows * _SIDE
        positions["z"] = at[2]
        sprites = repeated(Sprite("", anchor=(0, 0)), len(shown))
        sprites["image"], sprites["frame"] = 0, numbers
        batch = pieces(entity, positions, sprites, rows * across + columns, np.arange(len(shown)))
        batch.index, batch.numbered, batch.clip = slice(None), True, clip_of(layer, entity)
        return batch

    def _paint(self, relief: Relief, column: int, row: int) -> int | None:
        left, top = column * _SIDE, row * _SIDE
        alpha = relief.alpha[left : left + _SIDE, top : top + _SIDE]
        if not alpha.any():
            return None
        square = relief.picture.subsurface((left, top), alpha.shape).copy()
        pygame.surfarray.pixels_alpha(square)[...] = alpha
        return self._frame_table.enter(square)
