"""A Terrain as ground: the smoothed outline of its alpha, filled with convex pieces."""

from collections.abc import Iterable

import numpy as np
import pymunk

from tickwork.components import Terrain
from tickwork.components.ground.carving import touched
from tickwork.core.arrays import Floats
from tickwork.core.checks import Point
from tickwork.physics.collision_types import GROUND
from tickwork.physics.static.contours import convex_pieces, rings
from tickwork.physics.static.ground import Chunk
from tickwork.physics.static.seams import Piece

_SIDE = 64
"""Pixels along a chunk."""
_BLUR = 2
"""Pixels each way over which the steps of a hard edge are evened out."""
_FIRM = 0.05


class TerrainChunks:
    """Samples each pixel's centre, and once more all round at the image's very edge."""

    polled, senses, overhang = True, False, 0.0

    def __init__(self, terrain: Terrain) -> None:
        self._settings = _settings(terrain)
        self._threshold, self._friction, self._elasticity, self.layer = self._settings
        self._alpha = terrain._relief().alpha
        self.corner: Point = 0, 0
        self.chunk_size: Point = _SIDE, _SIDE
        self.chunks = self._alpha.shape[0] // _SIDE + 1, self._alpha.shape[1] // _SIDE + 1

    def update(self, terrain: Terrain) -> Iterable[Chunk] | None:
        """The chunks that can see a changed pixel."""
        alpha = terrain._relief().alpha
        if _settings(terrain) != self._settings or alpha.shape != self._alpha.shape:
            return None
        old, self._alpha = self._alpha, alpha
        return () if old is alpha else touched(old, alpha, _SIDE, _BLUR + 1)

    def shapes(self, chunk: Chunk, body: pymunk.Body, origin: Point) -> list[pymunk.Shape]:
        """A chunk's pieces."""
        (width, height), (left, top) = self._alpha.shape, (_SIDE * at for at in chunk)
        columns = np.arange(left - 1, min(left + _SIDE, width + 1))
        rows = np.arange(top - 1, min(top + _SIDE, height + 1))
        xs, ys = (columns + 0.5).clip(0, width).tolist(), (rows + 0.5).clip(0, height).tolist()
        field = self._field(columns, rows)
        if (field > 0).all():
            parts = [[(xs[0], ys[0]), (xs[-1], ys[0]), (xs[-1], ys[-1]), (xs[0], ys[-1])]]
        else:
            parts = convex_pieces(list(rings(field, xs, ys)))
        made: list[pymunk.Shape] = []
        for part in parts:
            piece = Piece(body, [(origin[0] + x, origin[1] + y) for x, y in part])
            piece.friction, piece.elasticity = self._friction, self._elasticity
            piece.collision_type = GROUND
            made.append(piece)
        return made

    def _field(self, columns: np.ndarray, rows: np.ndarray) -> Floats:
        """Positive at the solid pixels, and passing through 0 on a smooth line round them."""
        wide = (
            np.arange(each[0] - _BLUR, each[-1] + _BLUR + 1).clip(0, side - 1)
            for each, side in zip((columns, rows), self._alpha.shape, strict=True)
        )
        level = np.ceil(255 * self._threshold) - 0.5
        field: Floats = ((self._alpha[np.ix_(*wide)] - level) / min(level, 255 - level)).clip(-1, 1)
        solid = field[_BLUR:-_BLUR, _BLUR:-_BLUR] > 0
        for _ in range(2 * _BLUR):
            field = (field[:-1] + field[1:]) / 2
            field = (field[:, :-1] + field[:, 1:]) / 2
        # No pixel changes side, so thin walls and sharp corners outlast the blur.
        return np.where(solid, field.clip(_FIRM), field.clip(None, -_FIRM))


def _settings(terrain: Terrain) -> tuple[float, float, float, str]:
    return terrain.threshold, terrain.friction, terrain.elasticity, terrain.layer
