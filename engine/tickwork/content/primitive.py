"""Primitive sprites: boxes, discs and polygons, which are rasterised at any size."""

import re
import weakref
from dataclasses import dataclass, field

import numpy as np
import pygame

from tickwork.components.sprite import frame_round
from tickwork.components.values.shapes import contains
from tickwork.content.coverage import polygon_alpha, shade
from tickwork.core.arrays import Floats

_OVAL_CORNERS = 24
_NUMBER = r"\d{1,5}(?:\.\d\d?)?"
_NAME = (
    rf"(?:(?:box|disc) ([1-9]\d{{0,4}})x([1-9]\d{{0,4}})"
    rf"|polygon((?: -?{_NUMBER},-?{_NUMBER}){{3,}}))"
    rf" #([0-9a-f]{{8}})(?: outline ({_NUMBER}))?"
)


@dataclass(frozen=True, slots=True, weakref_slot=True)
class Primitive:
    """A shape that its name spells out."""

    name: str
    width: int
    height: int
    colour: tuple[int, ...] = field(compare=False)
    outline: float = field(compare=False)
    corners: Floats = field(compare=False)
    """A polygon's corners, or else the frame's, as rows of pixels from the frame's centre."""

    @staticmethod
    def named(name: str) -> "Primitive | None":
        """The figure that a name from `Sprite.box`, `disc` or `polygon` describes."""
        figure = _in_use.get(name)
        if figure is None and (figure := _read(name)):
            _in_use[name] = figure
        return figure

    @property
    def round(self) -> bool:
        """Whether it is a disc."""
        return self.name.startswith("disc")

    @property
    def polygon(self) -> bool:
        """Whether it is from `Sprite.polygon`."""
        return self.name.startswith("polygon")

    @property
    def traced(self) -> bool:
        """Whether it is painted from its corners: a polygon, or the outline of a box."""
        return self.polygon or (not self.round and self.outline > 0)

    def get_size(self) -> tuple[int, int]:
        """Width and height in pixels, as a Surface gives them."""
        return self.width, self.height

    @property
    def edge(self) -> Floats:
        """Its outer edge as corners, for physics: a disc needs them once it is stretched."""
        if not self.round:
            return self.corners
        turns = np.arange(_OVAL_CORNERS) * (2 * np.pi / _OVAL_CORNERS)
        # Rounding hides the last bits, in which platforms' sines differ.
        ring: Floats = np.stack([np.cos(turns), np.sin(turns)], 1).round(6)
        return ring * (self.width / 2)

    def covers(self, u: float, v: float) -> bool:
        """Whether a point of the frame, in fractions of its size, is within the outer edge."""
        if self.round:
            return (u - 0.5) ** 2 + (v - 0.5) ** 2 <= 0.25
        return contains(self.corners.tolist(), (u - 0.5) * self.width, (v - 0.5) * self.height)

    def paint(self, size: tuple[int, int], *, smooth: bool) -> pygame.Surface:
        """The figure at a size, with straight alpha."""
        w, h = size
        if self.traced:
            corners = (self.corners / self.get_size() + 0.5) * size
            return self.trace(corners, size, min(w / self.width, h / self.height), smooth=smooth)
        surface = self._flat(size)
        if self.round:
            x, y = np.ogrid[(1 - w) / 2 : w / 2, (1 - h) / 2 : h / 2]
            depth = (1 - np.hypot(2 * x / w, 2 * y / h)) * min(w, h) / 2
            cover = shade(depth, self.outline * min(w / self.width, h / self.height), smooth=smooth)
            pygame.surfarray.pixels_alpha(surface)[...] = cover * self.colour[3] + 0.5
        return surface

    def trace(
        self,
        corners: Floats,
        size: tuple[int, int],
        scale: float,
        *,
        smooth: bool,
        bleed: float | None = None,
    ) -> pygame.Surface:
        """A surface of some size, with straight alpha, on which the corners are at those pixels."""
        surface = self._flat(size)
        alpha = polygon_alpha(
            corners, size, self.outline * scale, self.colour[3], smooth=smooth, bleed=bleed
        )
        pygame.surfarray.pixels_alpha(surface)[...] = alpha.T
        return surface

    def _flat(self, size: tuple[int, int]) -> pygame.Surface:
        surface = pygame.Surface(size, pygame.SRCALPHA, 32)
        surface.fill(self.colour)
        return surface


_in_use: weakref.WeakValueDictionary[str, Primitive] = weakref.WeakValueDictionary()


def _read(name: str) -> Primitive | None:
    match = re.fullmatch(_NAME, name)
    if match is None:
        return None
    if match[3]:
        points = [(float(x), float(y)) for x, y in (each.split(",") for each in match[3].split())]
        left, top, w, h = frame_round(points)
    else:
        left, top, w, h = 0, 0, int(match[1]), int(match[2])
        points = [(0, 0), (w, 0), (w, h), (0, h)]
    corners = np.array(points) - (left + w / 2, top + h / 2)
    return Primitive(name, w, h, tuple(bytes.fromhex(match[4])), float(match[5] or 0), corners)
