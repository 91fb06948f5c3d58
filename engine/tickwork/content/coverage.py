"""Antialiased polygon rasterising: how much of each pixel a polygon covers."""

import math

import numpy as np
from numpy.typing import NDArray

from tickwork.core.arrays import Floats

TIE = 1e-3
"""Pixels. A centre this near to an edge is on it, whichever way its distance was rounded."""
_BATCH = 1 << 18
"""About the most pixels measured at once, which bounds the memory used."""
_SMALL = 80_000
"""Up to this many pixels times edges, measuring them all is quicker than choosing."""


def shade(depth: Floats, outline: float, *, smooth: bool, bleed: float | None = None) -> Floats:
    """The cover, from 0 to 1, of pixels whose centres are `depth` inside a shape's edge.

    With `bleed`, all that are within that many pixels of the shape are covered, and the edge fades
    beyond them: two half-covered pixels do not add up to a covered one, so neighbours show a seam.
    """
    if bleed is not None:
        depth = 2 * (depth + bleed) + 0.5 * smooth
    if not smooth:
        deepest = max(outline, 1) if outline else np.inf
        return ((depth >= -TIE) & (depth < deepest - TIE)).astype(np.float64)
    cover: Floats = np.minimum(np.maximum(depth + 0.5, 0), 1)
    if outline:
        cover -= np.minimum(np.maximum(depth + (0.5 - outline), 0), 1)
    return cover


def polygon_alpha(
    corners: Floats,
    size: tuple[int, int],
    outline: float,
    alpha: int,
    *,
    smooth: bool,
    bleed: float | None = None,
) -> NDArray[np.uint8]:
    """Alpha by [y, x], for corners in pixels from the top left. An outline lies inside."""
    start = corners - 0.5  # so that the centres of pixels are whole numbers
    along = np.concatenate([start[1:], start[:1]]) - start
    if len(start) * size[0] * size[1] <= _SMALL:
        cover = shade(_depths(start, along, size), outline, smooth=smooth, bleed=bleed)
        return (cover * alpha + 0.5).astype(np.uint8)
    inside = _inside(start, along, size)
    result = inside * np.uint8(0 if outline else alpha)
    reach = max(outline, 1) + 0.5 if outline else 0.5 + (bleed or 0)
    most = (min(np.abs(along).max() + 2 * reach, max(size)) + 2) * min(3 * reach + 4, max(size))
    step = max(1, int(_BATCH / most))
    nearest = np.full(inside.size, np.inf, np.float32)
    for first in range(0, len(start), step):
        some = slice(first, first + step)
        np.minimum.at(nearest, *_distances(start[some], along[some], size, reach))
    at = (nearest < reach).nonzero()[0]
    depth = nearest[at].astype(np.float64) * (2.0 * inside.take(at) - 1)
    result.reshape(-1)[at] = shade(depth, outline, smooth=smooth, bleed=bleed) * alpha + 0.5
    return result


def _depths(start: Floats, along: Floats, size: tuple[int, int]) -> Floats:
    """How far inside every pixel is, by [y, x]."""
    length = np.hypot(along[:, :1], along[:, 1:]) + 1e-30
    middle, way = start + along / 2, along / length
    x, y = np.arange(size[0]) - middle[:, :1], np.arange(size[1]) - middle[:, 1:]
    # For each edge and pixel: how far along from the edge's middle, and how far to its side.
    both = (way.T[:, :, None] * x).astype(np.float32)[:, :, None]
    both = both + ((way.T[::-1] * [[1], [-1]])[:, :, None] * y).astype(np.float32)[..., None]
    ahead, aside = both
    # Inside, an odd number of the edges that span a pixel's row are on its left.
    above = start[:, 1:] > np.arange(size[1])
    spans = above != np.concatenate([above[1:], above[:1]])
    inside = np.logical_xor.reduce(((aside > 0) != above[..., None]) & spans[..., None])
    np.abs(ahead, out=ahead)
    ahead -= (length / 2).astype(np.float32)[..., None]
    ahead *= ahead > 0
    both *= both
    ahead += aside
    distance: Floats = np.sqrt(ahead.min(axis=0), dtype=np.float64)
    distance[~inside] *= -1
    return distance


def _inside(start: Floats, along: Floats, size: tuple[int, int]) -> NDArray[np.uint8]:
    """1 for each pixel with an odd number of edges on its left."""
    width, height = size
    above = start[:, 1:] > np.arange(height)
    edge, y = (above != np.concatenate([above[1:], above[:1]])).nonzero()
    x = start[edge, 0] + (y - start[edge, 1]) / along[edge, 1] * along[edge, 0]
    # Each row is crossed an even number of times, so the runs take turns throughout.
    turns = np.sort(y * width + np.minimum(np.maximum(np.ceil(x), 0), width).astype(np.intp))
    ends = np.concatenate([[0], turns, [width * height]])
    runs = (np.arange(len(ends) - 1) & 1).astype(np.uint8)
    return runs.repeat(ends[1:] - ends[:-1]).reshape(height, width)


def _distances(
    start: Floats, along: Floats, size: tuple[int, int], reach: float
) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
    """A band of pixels that holds all within `reach` of each edge, and their distances from it."""
    # u is the axis that an edge mostly follows, and v is the other.
    steep = np.abs(along[:, 1:]) > np.abs(along[:, :1])
    edges = np.empty((len(start), 8))
    edges[:, :2], edges[:, 2:4], edges[:, 4:] = start, along, (*size, 1, size[0])
    edges = np.where(steep, edges[:, [1, 0, 3, 2, 5, 4, 7, 6]], edges).T
    u0, _, du, _, length = edges[:5]
    low = np.maximum(np.ceil(u0 + np.minimum(du, 0) - reach), 0)
    high = np.minimum(np.floor(u0 + np.maximum(du, 0) + reach) + 1, length)
    counts = np.maximum(high - low, 0).astype(np.intp)
    u0, v0, du, dv, _, breadth, u_stride, v_stride = edges.repeat(counts, axis=1)
    u = np.arange(len(u0)) + (low - counts.cumsum() + counts).repeat(counts)
    middle = v0 + dv * np.minimum(np.maximum((u - u0) / np.where(du, du, 1), 0), 1)
    half = reach * math.sqrt(2)
    across = np.arange(min(int(2 * half) + 1, max(size)))[:, None]
    v = np.minimum(np.maximum(np.ceil(middle - half), 0) + across, breadth - 1)
    x, y = u - u0, v - v0
    share = np.minimum(np.maximum((x * du + y * dv) / (du * du + dv * dv + 1e-30), 0), 1)
    distance = np.sqrt((x - share * du) ** 2 + (y - share * dv) ** 2)
    return (u * u_stride + v * v_stride).astype(np.intp).ravel(), distance.astype("f4").ravel()
