"""The solid tiles that block light, and the darkness behind them."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.components import Tilemap
from tickwork.core.arrays import Floats
from tickwork.core.errors import TickworkError, blame
from tickwork.render.light.glows import invert
from tickwork.render.scene import Layer
from tickwork.render.sources.grids import origin

_COARSE = 2
"""Page pixels to one of a mask's, which is blurred and enlarged to soften its edges."""
_RIM = 2
"""Of a mask's pixels, drawn beyond each side for the blur to read."""
_STEPS = 48
"""The points tried on the way from a light to something that would cast a shadow."""


class Wall(NamedTuple):
    """A grid of cells that block light or not, with its corner and cell size in world pixels."""

    solid: NDArray[np.bool_]
    x: float
    y: float
    width: float
    height: float

    def near(self, x: float, y: float, reach: float) -> "Wall | None":
        """The cells within reach of a light, placed from its centre. None if all are clear."""
        column, row = (x - self.x) / self.width, (y - self.y) / self.height
        across, down = reach / self.width + 1, reach / self.height + 1
        left, top = max(int(column - across), 0), max(int(row - down), 0)
        solid = self.solid[
            top : max(int(row + down) + 1, 0), left : max(int(column + across) + 1, 0)
        ]
        if not solid.any():
            return None
        solid, own = solid.copy(), (math.floor(row) - top, math.floor(column) - left)
        if 0 <= own[0] < solid.shape[0] and 0 <= own[1] < solid.shape[1]:
            solid[own] = False  # so that a torch can hang on a wall
        corner = self.x + left * self.width - x, self.y + top * self.height - y
        return Wall(solid, *corner, self.width, self.height)

    def between(self, start: Floats, end: Floats) -> NDArray[np.bool_]:
        """Whether a solid cell, other than those at the ends, is on each line. Both are (2, n)."""
        points = start[..., None] + (end - start)[..., None] * np.linspace(0, 1, _STEPS)
        rows, columns = self.solid.shape
        column = np.floor((points[0] - self.x) / self.width).clip(-1, columns).astype(np.intp)
        row = np.floor((points[1] - self.y) / self.height).clip(-1, rows).astype(np.intp)
        hit = (column >= 0) & (column < columns) & (row >= 0) & (row < rows)
        hit &= self.solid[row % rows, column % columns]
        for at in (0, -1):
            hit &= (row != row[:, at, None]) | (column != column[:, at, None])
        return np.asarray(hit.any(axis=1))


class Walls:
    """Finds the maps that block light, working out a map's cells only when it has changed."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[object, NDArray[np.int32], NDArray[np.bool_]]] = {}

    def __call__(self, layer: Layer) -> list[Wall]:
        """Those in a room's world."""
        selection, walls = layer.select(Tilemap), []
        for entity, row in zip(selection.ids.tolist(), selection.ordered.tolist(), strict=True):
            tilemap: Tilemap = layer.table.fetch(entity, Tilemap)
            if tilemap.blocks_light:
                try:
                    (x, y, _), solid = origin(layer, entity, row), self._solid(entity, tilemap)
                except TickworkError as error:
                    raise blame(error, entity) from None
                (width, height), (left, top) = tilemap._size, tilemap._first
                walls.append(Wall(solid, x + left * width, y + top * height, width, height))
        return walls

    def _solid(self, entity: int, tilemap: Tilemap) -> NDArray[np.bool_]:
        rules = tilemap.solid_from, tilemap.tiles, tilemap.solid, tilemap._origin
        grid, known = np.asarray(tilemap.grid), self._known.get(entity)
        if known and known[0] == rules and np.array_equal(known[1], grid):
            return known[2]
        solid = tilemap._blocking()
        if len(self._known) >= 64:
            self._known.clear()
        self._known[entity] = rules, grid.copy(), solid
        return solid


def darken(glow: pygame.Surface, part: pygame.Rect, walls: list[Wall], zoom: float) -> None:
    """Take from `part` of a light's negative whatever lies behind walls from `Wall.near`."""
    inner = -(-part.width // _COARSE), -(-part.height // _COARSE)
    mask = pygame.Surface((inner[0] + 2 * _RIM, inner[1] + 2 * _RIM), 0, 32)
    mask.fill("white")
    scale = zoom / _COARSE
    centre = _RIM - part.left / _COARSE, _RIM - part.top / _COARSE
    far = 2 * (math.hypot(*centre) + math.hypot(*mask.size))
    for wall in walls:
        for a, b in _far_faces(wall):
            a, b = a * scale, b * scale
            rays = [a / abs(a), b / abs(b)]
            # A ray between the two keeps the far side distant when the face is very close.
            middle = rays[0] + rays[1] or (b - a) * 1j
            outline = a, b, rays[1] * far, middle / abs(middle) * far, rays[0] * far
            pygame.draw.polygon(
                mask, 0, [(p.real + centre[0], p.imag + centre[1]) for p in outline]
            )
    mask = pygame.transform.box_blur(mask, 1)
    mask = pygame.transform.smoothscale_by(mask, _COARSE)
    invert(glow)
    glow.blit(mask, (-_RIM * _COARSE,) * 2, special_flags=pygame.BLEND_RGB_MULT)
    invert(glow)


def _far_faces(wall: Wall) -> Iterator[tuple[complex, complex]]:
    """The ends of each straight face that looks away from the light, which leaves walls lit."""
    axes = (wall.x, wall.width), (wall.y, wall.height)
    for upright, solid in enumerate((wall.solid, wall.solid.T)):
        (start, step), (first, gap) = axes[::-1] if upright else axes
        cells = np.zeros((solid.shape[0] + 2, solid.shape[1] + 2), np.int8)
        cells[1:-1, 1:-1] = solid
        levels = first + gap * np.arange(len(solid) + 1)
        away = (cells[:-1] - cells[1:]) * levels[:, None] > 1e-9
        lines, ends = (away[:, 1:] != away[:, :-1]).nonzero()
        spans = (start + step * ends).reshape(-1, 2).tolist()
        for level, (a, b) in zip(levels[lines[::2]].tolist(), spans, strict=True):
            yield (level + a * 1j, level + b * 1j) if upright else (a + level * 1j, b + level * 1j)
