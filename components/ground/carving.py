"""Cutting shapes out of a terrain's alpha mask."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tickwork.components.values.shapes import Box, Circle, Shape, edges
from tickwork.core.checks import Point

Alpha = NDArray[np.uint8]
"""From 0 to 255, indexed [x, y]."""
Cut = tuple[float, float, Shape]


class Carving:
    """Keeps only the cuts that decide some pixel, so their number follows the holes, not time."""

    def __init__(self, alpha: Alpha) -> None:
        self._alpha, self._lent = alpha, False
        self._cuts: dict[int, Cut] = {}
        self._pixels: dict[int, int] = {}
        """How many pixels each cut decides."""
        self._deciders = np.zeros(alpha.shape, np.uint32)  # takes memory only where it is written
        self._serial = 0

    @property
    def alpha(self) -> Alpha:
        """The same array until a cut changes something. It is never written to again."""
        self._lent = True
        return self._alpha

    @property
    def cuts(self) -> tuple[Cut, ...]:
        """Those that matter, in order. Made again, they give this very carving."""
        return tuple(self._cuts.values())

    def cut(self, cut: Cut) -> bool:
        """Cut a shape out, with its rim smoothed over a pixel. False if that changes nothing."""
        if (found := _remaining_alpha(cut, self._alpha.shape)) is None:
            return False
        window, left = found
        if not (deeper := left < self._alpha[window]).any():
            return False
        if self._lent:
            self._alpha, self._lent = self._alpha.copy(), False
        alpha, deciders = self._alpha[window], self._deciders[window]
        taken = deeper | ((left == alpha) & (deciders != 0))
        losers, losses = np.unique(deciders[taken & (deciders != 0)], return_counts=True)
        for loser, loss in zip(losers.tolist(), losses.tolist(), strict=True):
            self._pixels[loser] -= loss
            if not self._pixels[loser]:
                del self._pixels[loser], self._cuts[loser]
        self._serial += 1
        self._cuts[self._serial], self._pixels[self._serial] = cut, int(np.count_nonzero(taken))
        deciders[taken] = self._serial
        np.minimum(alpha, left, out=alpha)
        return True


def _remaining_alpha(cut: Cut, size: tuple[int, ...]) -> tuple[tuple[slice, slice], Alpha] | None:
    """The part of a picture that a cut can reach, and the most alpha that it leaves there."""
    x, y, shape = cut
    x, y = x + shape.offset[0], y + shape.offset[1]
    corners = _corners(shape)
    (left, right), (top, bottom) = (
        (max(math.floor(at + min(ends)) - 1, 0), min(math.ceil(at + max(ends)) + 1, side))
        for at, ends, side in zip((x, y), zip(*corners, strict=True), size, strict=True)
    )
    if left >= right or top >= bottom:
        return None
    u, v = np.arange(left, right)[:, None] + (0.5 - x), np.arange(top, bottom) + (0.5 - y)
    if isinstance(shape, Circle):
        outside = np.sqrt(u * u + v * v) - shape.r
    else:
        outside = _distance(corners, u, v)
    window = slice(left, right), slice(top, bottom)
    return window, ((outside + 0.5).clip(0, 1) * 255 + 0.5).astype(np.uint8)


def _corners(shape: Shape) -> Sequence[Point]:
    """Without the offset. A circle's are those of the square round it."""
    if isinstance(shape, Box | Circle):
        w, h = (shape.w / 2, shape.h / 2) if isinstance(shape, Box) else (shape.r, shape.r)
        return (-w, -h), (w, -h), (w, h), (-w, h)
    return shape.points


def _distance(
    corners: Sequence[Point], u: NDArray[np.float64], v: NDArray[np.float64]
) -> NDArray[np.float64]:
    """From each point to an outline; negative inside it."""
    nearest, inside = np.full((len(u), len(v)), np.inf), np.zeros((len(u), len(v)), np.bool_)
    for (ax, ay), (bx, by) in edges(corners):
        dx, dy, x, y = bx - ax, by - ay, u - ax, v - ay
        along = ((x * dx + y * dy) / (dx * dx + dy * dy)).clip(0, 1)
        np.minimum(nearest, (x - along * dx) ** 2 + (y - along * dy) ** 2, out=nearest)
        if dy:
            inside ^= ((ay > v) != (by > v)) & (x < y * dx / dy)
    np.sqrt(nearest, out=nearest)
    nearest[inside] *= -1
    return nearest


def touched(old: Alpha, new: Alpha, side: int, margin: int = 0) -> set[tuple[int, int]]:
    """The squares of a grid that lie within `margin` pixels of a difference."""
    differs = old != new
    columns = differs.any(axis=1).nonzero()[0]
    if not len(columns):
        return set()
    x, y = differs[columns].nonzero()
    codes = [
        np.unique((columns[x] + dx).clip(0) // side << 32 | (y + dy).clip(0) // side)
        for dx in {-margin, margin}
        for dy in {-margin, margin}
    ]
    return {divmod(code, 1 << 32) for code in np.concatenate(codes).tolist()}
