"""What is left of a picture's alpha once shapes have been cut out of it."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from tickwork.components.shapes import Box, Circle, Shape, edges
from tickwork.ecs.checks import Point

Alpha = NDArray[np.uint8]
"""From 0 to 255, indexed [x, y]."""
Cut = tuple[float, float, Shape]


def carved(alpha: Alpha, cuts: Iterable[Cut]) -> Alpha:
    """A copy without the cuts, whose rims are smoothed over a pixel."""
    alpha = alpha.copy()
    for x, y, shape in cuts:
        x, y = x + shape.offset[0], y + shape.offset[1]
        corners = _corners(shape)
        (left, right), (top, bottom) = (
            (max(math.floor(at + min(ends)) - 1, 0), min(math.ceil(at + max(ends)) + 1, side))
            for at, ends, side in zip((x, y), zip(*corners, strict=True), alpha.shape, strict=True)
        )
        if left < right and top < bottom:
            u, v = np.arange(left, right)[:, None] + (0.5 - x), np.arange(top, bottom) + (0.5 - y)
            if isinstance(shape, Circle):
                outside = np.sqrt(u * u + v * v) - shape.r
            else:
                outside = _distance(corners, u, v)
            part = alpha[left:right, top:bottom]
            np.minimum(part, ((outside + 0.5).clip(0, 1) * 255 + 0.5).astype(np.uint8), out=part)
    return alpha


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
