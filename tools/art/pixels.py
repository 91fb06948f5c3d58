"""Paint pixel art: hard edges, short ramps of colour, and a dark outline."""

from collections.abc import Mapping, Sequence

import numpy as np
from painting import Array, Picture, colour

Ramp = Sequence[str]
"""Colours from dark to light."""

INK = "#120c1e"
_BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16 - 0.47


class Pixels(Picture):
    def put(self, where: np.ndarray, paint: str | Array, alpha: Array | float = 1) -> None:
        """Paint where a mask is true."""
        self.wash(paint, where * alpha)

    def shade(self, where: np.ndarray, ramp: Ramp, level: Array, dither: float = 0) -> None:
        """Paint with the step of a ramp that `level`, from 0 to 1, comes to."""
        grain = _BAYER[self.y.astype(int) % 4, self.x.astype(int) % 4] * dither
        step = np.floor(level * len(ramp) + grain).clip(0, len(ramp) - 1).astype(int)
        self.put(where, np.array([colour(each) for each in ramp])[step])

    def solid(self, shape: Array, ramp: Ramp, depth: float = 4, *, edge: bool = True) -> None:
        """Paint a shape as a rounded body, lit from the upper left."""
        dy, dx = np.gradient(shape)
        facing = -(0.5 * dx + 0.85 * dy) * (1 + shape / depth).clip(0, 1)
        if edge:
            self.put((shape < 1) & (self.alpha == 1), INK, 0.7)
        self.shade(shape < 0, ramp, 0.52 + 0.5 * facing)

    def stamp(self, art: str, inks: Mapping[str, str], left: int, top: int) -> None:
        """Paint rows of letters, each a pixel of its ink. A dot is clear."""
        for y, row in enumerate(art.split(), top):
            for x, letter in enumerate(row, left):
                if letter != ".":
                    self.light[y, x], self.alpha[y, x] = colour(inks[letter]), 1

    def outline(self, paint: str = INK) -> None:
        body = np.pad(self.alpha == 1, 1)
        near = body[:-2, 1:-1] | body[2:, 1:-1] | body[1:-1, :-2] | body[1:-1, 2:]
        self.put(near & (self.alpha < 1), paint)

    def ground(self, x: float, y: float, radius: float) -> None:
        """A shadow, under what is painted."""
        self.put((self.disc(x, y, radius, tall=0.38) < 0) & (self.alpha == 0), "#05030c", 0.45)

    def part(self, left: int, top: int, width: int, height: int) -> "Pixels":
        cut, area = Pixels(width, height), np.s_[top : top + height, left : left + width]
        cut.light, cut.alpha = self.light[area].copy(), self.alpha[area].copy()
        return cut


def clouds(size: int, grain: float, seed: int) -> Array:
    """A square of smooth noise that tiles, with a mean of 0 and a deviation of 1."""
    waves = np.fft.fftfreq(size)
    keep = np.exp(-((np.hypot(waves[:, None], waves) * grain) ** 2))
    noise = np.fft.ifft2(np.fft.fft2(np.random.default_rng(seed).normal(size=keep.shape)) * keep)
    return np.asarray(noise.real / noise.real.std())
