"""Smooth scaling and turning in NumPy: the twin of kernels/sample.py.

pygame's own `smoothscale` and `rotozoom` shift a picture, by up to half a texel.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.content.coverage import shade
from tickwork.content.primitive import Primitive
from tickwork.content.sheet import blank
from tickwork.kernels.layout import COS, SIN

_BAND = 8192
"""Pixels at a time: few enough to stay in the processor's cache between steps."""
_MOST_PADDING, _SHIFT = 32, 0.15
"""Texels that may be added to a side, to bring a shift below this part of a pixel."""
_CHANNELS, _HALVES = 0x00FF00FF00FF00FF, 0x0080008000800080
"""A pixel is spread over 64 bits, so that one product weighs all four channels."""


class Placing(NamedTuple):
    """Where a picture lies on a surface, in pixels."""

    surface: tuple[int, int]
    centre: tuple[float, float]
    size: tuple[float, float]
    turn: int


def mipmap_side(own: Any, wanted: Any) -> Any:
    """The side of the copy of an image to sample: the least that is as long as is wanted.

    They come in steps of half an octave, within which bilinear sampling skips no texel.
    """
    steps = np.ceil(2 * np.log2(own / (np.ceil(wanted) - 0.999999))) - 1
    return np.ceil(own * np.exp2(np.maximum(steps, 0) / -2)).astype(np.int64)


def sampled(image: pygame.Surface, placing: Placing) -> pygame.Surface:
    """A premultiplied image, scaled and turned."""
    if larger := _enlarged(image, placing):
        return larger
    pixels = np.asarray(image.get_view("2"))
    if placing.turn:
        result = _turned(pixels.T, placing)
    else:
        across, down = zip(*placing[:3], strict=True)
        result = _scaled(_scaled(pixels, *across).T, *down)
    return pygame.image.frombuffer(result.data, placing.surface, "BGRA")


def traced(figure: Primitive, placing: Placing) -> pygame.Surface:
    """A box or a disc, scaled and turned, with straight alpha."""
    surface, (w, h) = blank(placing.surface), placing.size
    surface.fill((*figure.colour[:3], 0))
    alpha = pygame.surfarray.pixels_alpha(surface).T
    outline = figure.outline * min(w / figure.width, h / figure.height)
    for at, along in _bands(placing):
        if figure.round:
            depth = (1 - np.hypot(along[0] * (2 / w), along[1] * (2 / h))) * (min(w, h) / 2)
            cover = shade(depth, outline, smooth=True)
        else:
            cover = _cover(along, placing)
        alpha[at] = cover * figure.colour[3] + 0.5
    return surface


def _enlarged(image: pygame.Surface, placing: Placing) -> pygame.Surface | None:
    """By `smoothscale`, which is many times quicker, if some padding undoes its shift."""
    (width, height), (x, y), size, turn = placing
    if turn or not size == (width, height) == (2 * x, 2 * y) or width * height < _BAND:
        return None
    across, down = _padding(image.width, width), _padding(image.height, height)
    if not (across and down):
        return None
    pixels = np.pad(np.asarray(image.get_view("2")).T, (down[:2], across[:2]), "edge")
    padded = pygame.image.frombuffer(np.ascontiguousarray(pixels).data, pixels.shape[::-1], "BGRA")
    whole = pygame.transform.smoothscale(padded, (across[2], down[2]))
    return whole.subsurface(across[3], down[3], width, height)


def _padding(own: int, wanted: int) -> tuple[int, int, int, int] | None:
    """Texels to add before and after, the length to scale to, and where the picture then starts.

    `smoothscale` reads pixel x at `x * (texels - 1) / length`.
    """
    if wanted <= own:
        return (0, 0, own, 0) if wanted == own else None
    ratio, tries = wanted / own, np.arange(1, _MOST_PADDING)
    starts = (tries - 0.5) * ratio + 0.5
    before = int(np.abs(starts - starts.round()).argmin())
    lengths = (own + before + tries) * ratio
    after = int(np.abs(lengths - lengths.round()).argmin())
    start, length = starts.item(before), lengths.item(after)
    if abs(start - round(start)) + abs(length - round(length)) > _SHIFT:
        return None
    if round(length) <= own + before + after + 2:  # it would be copied or shrunk, by other sums
        return None
    return before + 1, after + 1, round(length), round(start)


def _scaled(pixels: Any, length: int, centre: float, size: float) -> NDArray[np.uint32]:
    """Rows of pixels, stretched along the first axis."""
    along, last = np.arange(length) + (0.5 - centre), len(pixels) - 1
    place = np.minimum(np.maximum(along * (len(pixels) / size) + last / 2, 0), last)
    first = place.astype(np.intp)
    values = np.ascontiguousarray(pixels[first[0] : first[-1] + 2]).view(np.uint8).astype(np.uint16)
    steps, at = np.zeros_like(values), first - first[0]
    np.subtract(values[1:], values[:-1], out=steps[:-1])  # what wraps round here wraps back below
    result = steps.take(at, axis=0)
    result *= ((place - first) * 256 + 0.5).astype(np.uint16)[:, None]
    result += (values << 8 | 128).take(at, axis=0)
    result >>= 8
    if size != length or 2 * centre != length:
        cover = np.maximum(size / 2 + 0.5 - np.abs(along), 0)
        result[cover < 1] = result[cover < 1] * cover[cover < 1, None] + 0.5
    narrow: NDArray[np.uint32] = result.astype(np.uint8).view(np.uint32)
    return narrow


def _turned(pixels: Any, placing: Placing) -> NDArray[np.uint32]:
    height, width = pixels.shape
    source = np.zeros((height + 1) * width + 1, np.int64)
    source[: height * width].reshape(height, width)[...] = pixels
    source = (source | source << 24) & _CHANNELS
    starts, steps = source << 8 | _HALVES, source[1:] - source[:-1]
    sides = np.array([width, height], np.float32)[:, None, None]
    density, last = sides / np.array(placing.size, np.float32)[:, None, None], sides - 1
    result = np.zeros(placing.surface[::-1], np.uint32)
    for at, along in _bands(placing):
        place = np.minimum(np.maximum(along * density + last / 2, 0), last)
        texel = np.floor(place)
        across, down = ((place - texel) * 256 + 0.5).astype(np.int32).astype(np.int64)
        index = texel[1].astype(np.intp) * width + texel[0].astype(np.intp)
        upper = (starts.take(index) + steps.take(index) * across) >> 8 & _CHANNELS
        lower = (starts[width:].take(index) + steps[width:].take(index) * across) >> 8 & _CHANNELS
        both = ((upper << 8 | _HALVES) + (lower - upper) * down) >> 8 & _CHANNELS
        both *= (_cover(along, placing) * 256 + 0.5).astype(np.int32)
        both = (both + _HALVES) >> 8 & _CHANNELS
        result[at] = both | both >> 24
    return result


def _bands(placing: Placing) -> Iterator[tuple[tuple[slice, slice], Any]]:
    """Boxes that hold the picture, and how far each of their pixels is along its two axes."""
    (width, height), (x, y), (w, h), turn = placing
    cos, sin = COS.item(turn), SIN.item(turn)
    columns = ((np.arange(width) + (0.5 - x)) * [[cos], [-sin]]).astype(np.float32)
    rows = ((np.arange(height) + (0.5 - y)) * [[sin], [cos]]).astype(np.float32)
    step, reach = max(_BAND // width, 8), np.array([[w / 2 + 1], [h / 2 + 1]])
    for top in range(0, height, step):
        band, within = rows[:, top : top + step], slice(None)
        if step < height:
            ends = band.min(axis=1, keepdims=True), band.max(axis=1, keepdims=True)
            near = ((columns + ends[0] < reach) & (columns + ends[1] > -reach)).all(axis=0)
            if not len(found := near.nonzero()[0]):
                continue
            within = slice(found[0], found[-1] + 1)
        yield (slice(top, top + step), within), band[:, :, None] + columns[:, None, within]


def _cover(along: Any, placing: Placing) -> Any:
    inside = np.array(placing.size, np.float32)[:, None, None] / 2 + 0.5 - np.abs(along)
    across, down = np.minimum(np.maximum(inside, 0), 1)
    return across * down
