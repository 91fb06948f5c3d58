"""A picture's pixels for the atlas, and the smaller copies that keep shrunk art from shimmering."""

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.kernels.instance import LEAST_MIPMAPPED, MIPMAP_STEP

Texels = NDArray[np.uint32]
"""Rows of premultiplied pixels."""


def texels_of(image: pygame.Surface) -> Texels:
    """A copy of an image's."""
    whole = image.copy() if image.get_parent() else image  # premul_alpha misreads a subsurface
    return np.asarray(whole.premul_alpha().get_view("2")).view(np.uint32).T


def mipmaps_of(texels: Texels) -> list[Texels]:
    """Ever smaller copies, until one is small enough for the shader to average by itself."""
    levels = []
    while max(texels.shape) >= LEAST_MIPMAPPED:
        levels.append(texels := _averaged(texels))
    return levels


def _averaged(texels: Texels) -> Texels:
    step = MIPMAP_STEP
    padding = [(0, -side % step) for side in texels.shape]
    padded = np.pad(texels, padding, "edge") if np.any(padding) else np.ascontiguousarray(texels)
    rows = padded.view(np.uint8).reshape(len(padded) // step, step, -1).sum(axis=1, dtype=np.uint16)
    pixels = rows.view(np.uint64)  # all four channels at once
    sums = np.ascontiguousarray(np.add.reduce([pixels[:, i::step] for i in range(step)]))
    means: Texels = ((sums.view(np.uint16) + step**2 // 2) // step**2).astype("u1").view(np.uint32)
    return means
