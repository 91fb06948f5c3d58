"""Paint antialiased pictures from shapes.

A shape is an array of each pixel's distance from the outline, negative inside. So `np.minimum`
joins two shapes, `np.maximum` intersects them, and adding a number shrinks one.
"""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray

Array = NDArray[np.float64]
Paint = str | Array
Point = tuple[float, float]

ASSETS = Path(__file__).resolve().parents[2] / "assets"


def colour(paint: Paint) -> Array:
    """A colour's red, green and blue, from 0 to 1."""
    return np.array(pygame.Color(paint).normalized[:3]) if isinstance(paint, str) else paint


def blend(amount: Array | float, *paints: str) -> Array:
    """A gradient through evenly spaced colours, as `amount` goes from 0 to 1."""
    stops, channels = np.linspace(0, 1, len(paints)), np.array([colour(p) for p in paints]).T
    return np.stack([np.interp(amount, stops, channel) for channel in channels], axis=-1)


class Picture:
    """A clear image to paint on. `x` and `y` are the centres of its pixels."""

    def __init__(self, width: int, height: int) -> None:
        self.y, self.x = np.mgrid[:height, :width] + 0.5
        self.light = np.zeros((height, width, 3))  # multiplied by alpha
        self.alpha = np.zeros((height, width))

    def disc(self, x: float, y: float, radius: float, *, tall: float = 1) -> Array:
        """A circle, or an ellipse `tall` times as high as it is wide."""
        distance: Array = np.hypot(self.x - x, (self.y - y) / tall)
        return (distance - radius) * min(1, tall)

    def box(self, x: float, y: float, width: float, height: float, radius: float = 0) -> Array:
        """A rectangle centred on (x, y), with round corners."""
        dx, dy = abs(self.x - x) - width / 2 + radius, abs(self.y - y) - height / 2 + radius
        distance: Array = np.hypot(dx.clip(0), dy.clip(0)) + np.maximum(dx, dy).clip(None, 0)
        return distance - radius

    def line(self, points: Sequence[Point], width: float) -> Array:
        """A stroke through the points, with round ends."""
        nearest: Array = np.full_like(self.x, np.inf)
        for (ax, ay), (bx, by) in pairwise(points):
            x, y, dx, dy = self.x - ax, self.y - ay, bx - ax, by - ay
            along = ((x * dx + y * dy) / (dx * dx + dy * dy)).clip(0, 1)
            nearest = np.minimum(nearest, np.hypot(x - along * dx, y - along * dy))
        return nearest - width / 2

    def polygon(self, points: Sequence[Point]) -> Array:
        """The inside of an outline."""
        ring, inside = [*points, points[0]], np.zeros(self.x.shape, bool)
        for (ax, ay), (bx, by) in pairwise(ring):
            if ay != by:
                crossing = ax + (self.y - ay) * (bx - ax) / (by - ay)
                inside ^= ((ay > self.y) != (by > self.y)) & (self.x < crossing)
        return np.where(inside, -1, 1) * self.line(ring, 0)

    def wash(self, paint: Paint, alpha: Array | float = 1) -> None:
        """Lay paint over everything."""
        cover = np.broadcast_to(alpha, self.alpha.shape).clip(0, 1)
        self.light += (colour(paint) - self.light) * cover[..., None]
        self.alpha += (1 - self.alpha) * cover

    def fill(
        self, shape: Array, paint: Paint, alpha: Array | float = 1, *, soft: float = 1
    ) -> None:
        """Lay paint over a shape, fading across `soft` pixels at its edge."""
        self.wash(paint, (0.5 - shape / soft).clip(0, 1) * alpha)

    def glow(self, shape: Array, paint: Paint, alpha: Array | float, reach: float) -> None:
        """Light a shape and about `reach` pixels round it."""
        self.wash(paint, alpha * np.exp(-shape.clip(0) / reach))

    def bevel(self, shape: Array, depth: float, strength: float = 0.5) -> None:
        """Shade the rim of a shape as if lit from the upper left."""
        dy, dx = np.gradient(shape)
        facing = -(0.45 * dx + 0.9 * dy) * (1 + shape / depth).clip(0, 1) * strength
        self.fill(shape + 0.5, "white", facing.clip(0))
        self.fill(shape + 0.5, "#0c0820", (-facing).clip(0))

    def pixels(self) -> NDArray[np.uint8]:
        """Rows of RGBA bytes."""
        alpha = self.alpha[..., None]
        straight = np.where(alpha >= 0.5 / 255, self.light / alpha.clip(1e-9), 0)
        rgba: Array = np.concatenate([straight, alpha], axis=-1)
        return np.asarray(rgba.clip(0, 1) * 255 + 0.5, np.uint8)


def save(demo: str | Path, name: str, *frames: Picture) -> None:
    """Write <name>.png, with the frames side by side, in assets/<demo> or in a full path."""
    pixels = np.concatenate([frame.pixels() for frame in frames], axis=1)
    opaque = pixels[..., 3].min() == 255
    data, size = (pixels[..., :3] if opaque else pixels).tobytes(), pixels.shape[1::-1]
    (ASSETS / demo).mkdir(exist_ok=True)
    image = pygame.image.frombytes(data, size, "RGB" if opaque else "RGBA")
    pygame.image.save(image, ASSETS / demo / f"{name}.png")
