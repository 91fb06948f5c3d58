"""The built-in effects on a room. Each changes an opaque picture, and measures in game pixels.

They run every frame, so whatever touches each pixel is one of SDL's blits where it can be. Each
has a twin in gpu/shaders/effects.
"""

import functools
import math
from collections.abc import Callable

import numpy as np
import pygame
from pygame import BLEND_RGB_ADD, BLEND_RGB_MULT, Surface

from tickwork.render.effects import filters
from tickwork.render.effects.pixels import copied, edged, opaque, scratch, widened, words

RoomFilter = Callable[[Surface, float, float, float], None]
"""Takes the picture, the amount, the phase and the density."""

BLUR_CELL = 2
"""A room is blurred at a size this many times smaller."""
_INK = 4
_FAINT = 10
"""How dark an outline is for each level of contrast, and the contrast that gets none."""


def reduced(size: tuple[int, int], cell: float) -> tuple[int, int]:
    """How many cells of about this side it takes to cover a picture."""
    across, down = (math.ceil(side / max(cell, 1) - 1e-3) for side in size)
    return across, down


def grey(image: Surface, amount: float, phase: float, density: float) -> None:
    """Drain the colour."""
    _mix(image, _greyed(image), amount)


def flash(image: Surface, amount: float, phase: float, density: float) -> None:
    """Turn white."""
    white = round(255 * amount)
    image.fill([255 - white] * 3, special_flags=BLEND_RGB_MULT)
    image.fill([white] * 3, special_flags=BLEND_RGB_ADD)


def outline(image: Surface, amount: float, phase: float, density: float) -> None:
    """Ink the edges."""
    level = (words(_greyed(image)) >> 8).astype(np.uint8).astype(np.int16)
    contrast, step = np.zeros_like(level), _whole(density)
    contrast[:-step] = np.abs(level[step:] - level[:-step])
    contrast[:, :-step] += np.abs(level[:, step:] - level[:, :-step])
    kept = 255 - (((contrast - _FAINT) * _INK).clip(0, 255) * round(amount * 128) >> 7)
    ink = scratch(image.size, 1)
    words(ink)[...] = kept.astype(np.uint32) * 0x010101
    image.blit(ink, special_flags=BLEND_RGB_MULT)


def blur(image: Surface, amount: float, phase: float, density: float) -> None:
    """Put out of focus."""
    small = pygame.transform.smoothscale(image, reduced(image.size, BLUR_CELL * density))
    levels = widened(small)
    for _ in range(2):
        padded = edged(levels)
        rows = padded[:-2] + padded[1:-1] + padded[2:]
        levels = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]
    small = opaque((levels // 81).astype(np.uint8))
    _mix(image, pygame.transform.smoothscale(small, image.size, scratch(image.size, 0)), amount)


def ripple(image: Surface, amount: float, phase: float, density: float) -> None:
    """Slide the rows from side to side."""
    image.blit(filters.ripple(image, amount, phase, density))


def vignette(image: Surface, amount: float, phase: float, density: float) -> None:
    """Darken the corners."""
    made = copied(image, 0) if amount < 1 else image
    made.blit(_vignette_mask(image.size), special_flags=BLEND_RGB_MULT)
    if made is not image:
        _mix(image, made, amount)


def crt(image: Surface, amount: float, phase: float, density: float) -> None:
    """Show it on an old screen. The picture is not bent, so the pointer stays true."""
    made = copied(image, 0)
    made.fill((128, 255, 128), special_flags=BLEND_RGB_MULT)
    for colour, way in ((127, 0, 0), -1), ((0, 0, 127), 1):
        fringe = copied(image, 1)
        fringe.scroll(way * _whole(density))
        fringe.fill(colour, special_flags=BLEND_RGB_MULT)
        made.blit(fringe, special_flags=BLEND_RGB_ADD)
    made.blit(_tube_mask(image.size, density), special_flags=BLEND_RGB_MULT)
    made.blit(copied(made, 1), special_flags=BLEND_RGB_ADD)
    _mix(image, made, amount)


def pixelate(image: Surface, amount: float, phase: float, density: float) -> None:
    """Draw it in blocks."""
    if filters.block_side(amount) == 1:
        return
    (columns, xs), (rows, ys) = (filters.blocks(side, amount, density) for side in image.size)
    pixels = words(image)
    taps = [pixels[y].take(x, 1)[..., None].view(np.uint8) for y in ys for x in xs]
    means = np.asarray(np.sum(taps, 0, np.uint16) + 2 >> 2, np.uint8)
    pixels[...] = means.view(np.uint32)[..., 0].take(columns, 1).take(rows, 0)


@functools.lru_cache(8)
def _vignette_mask(size: tuple[int, int]) -> Surface:
    return _greys(255 * (1 - filters.corner_shade(size)))


@functools.lru_cache(8)
def _tube_mask(size: tuple[int, int], density: float) -> Surface:
    """Half of the light at each pixel, which may be more than the picture had."""
    (x, y), (width, height) = filters.across(size), (side / density for side in size)
    period = max(math.floor(height / 240 + 0.499), 2)
    # Each pixel has its mean of the wave, so the lines are as strong at any density.
    wave = np.sin(np.pi * (y + 1) * (height / period)) * float(np.sinc(1 / (period * density)))
    light = (1 + 0.3 * wave) * (1.08 - 0.2 * (x * x + y * y))
    radius = 0.06 * min(width, height)
    beyond_x = np.maximum((np.abs(x) * (1 + 0.02 * y * y) - 1) * (width / 2) + radius, 0)
    beyond_y = np.maximum((np.abs(y) * (1 + 0.03 * x * x) - 1) * (height / 2) + radius, 0)
    glass = ((radius - np.hypot(beyond_x, beyond_y)) / (0.2 * radius)).clip(0, 1)
    return _greys(127.5 * light * glass * (2 - glass))


def _greyed(image: Surface) -> Surface:
    # From a copy, as pygame misreads the rows of a picture that is part of a wider one.
    return pygame.transform.grayscale(copied(image, 1), scratch(image.size, 0))


def _greys(levels: np.ndarray) -> Surface:
    return opaque((levels + 0.5).astype(np.uint8)[..., None].repeat(4, 2))


def _whole(density: float) -> int:
    """A game pixel, in whole pixels of the picture."""
    return max(math.floor(density + 0.499), 1)


def _mix(image: Surface, new: Surface, amount: float) -> None:
    new.set_alpha(round(255 * amount) if amount < 1 else None)
    image.blit(new)
    new.set_alpha(None)
