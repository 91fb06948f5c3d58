"""Pictures of rounded rectangles, at any density."""

import math

import numpy as np
import pygame

from tickwork.components.ui.painter import Plate
from tickwork.content.sheet import blank

_SHADOW = 0.5
"""Its alpha at the plate's edge."""


def paint_plate(plate: Plate, scale: float, *, smooth: bool) -> tuple[pygame.Surface, int]:
    """A plate with this many pixels to one of its own, and the margin that its shadow takes.

    Only its ends are worked out. The columns between them are all alike.
    """
    margin = math.ceil(plate.shadow * scale) if smooth else 0
    width, height = (max(1, round(side * scale)) for side in plate[:2])
    radius, line = (
        min(plate.radius * scale, width / 2, height / 2),
        max(1, round(plate.line * scale)),
    )
    end = math.ceil(max(radius, line)) + 1
    narrow = min(width, 2 * end + 1)
    x = np.arange(-margin, narrow + margin, dtype=np.float32)[None] + (0.5 - narrow / 2)
    y = np.arange(-margin, height + margin, dtype=np.float32)[:, None] + (0.5 - height / 2)

    def depth(drop: float = 0) -> np.ndarray:
        """How far inside the edge each pixel is."""
        across, down = np.abs(x) - (narrow / 2 - radius), np.abs(y - drop) - (height / 2 - radius)
        corner = np.hypot(np.maximum(across, 0), np.maximum(down, 0))
        return radius - corner - np.minimum(np.maximum(across, down), 0)  # type: ignore[no-any-return]

    def cover(depths: np.ndarray) -> np.ndarray:
        return (np.clip(depths + 0.5, 0, 1) if smooth else depths >= 0)[..., None].astype(
            np.float32
        )

    inside = depth()
    outer, inner = cover(inside), cover(inside - line)
    fill, edge = np.array(plate.colour, np.float32), np.array(plate.edge, np.float32)
    glow = plate.shine * np.clip(0.5 - y / height, 0, 1)[..., None] * smooth
    colour = fill[:3] + (255 - fill[:3]) * glow
    if plate.edge == plate.colour:
        inner = outer
    filled, edged = inner * fill[3] / 255, (outer - inner) * edge[3] / 255
    premultiplied, alpha = colour * filled + edge[:3] * edged, filled + edged
    if margin:
        drop = margin / 4
        near = np.clip(1 + depth(drop) / (margin - drop), 0, 1)[..., None]
        alpha = alpha + _SHADOW * near**2.5 * (1 - outer)
    straight = np.where(alpha > 0, premultiplied / np.maximum(alpha, 1e-6), edge[:3] * (not margin))
    pixels = (np.concatenate([straight, alpha * 255], axis=2) + 0.5).astype(np.uint8)
    words = np.ascontiguousarray(pixels[..., [2, 1, 0, 3]]).view(np.uint32)[..., 0]
    picture = blank((width + 2 * margin, height + 2 * margin))
    out, middle = pygame.surfarray.pixels2d(picture).view(np.uint32).T, margin + narrow // 2
    rest = words.shape[1] - middle
    out[:, :middle], out[:, -rest:] = words[:, :middle], words[:, middle:]
    out[:, middle:-rest] = words[:, middle, None]
    return picture, margin
