"""What `Canvas` asks a back end to paint, in whole pixels of the framebuffer.

A colour has straight alpha. A `width` is a line's thickness; 0 fills the shape. Lines, circles and
polygons are smoothed, unless the game is `pixel_art`.
"""

import math
from typing import NamedTuple

import pygame

from tickwork.components.values.colour import RGBA
from tickwork.core.arrays import Ints

Pixel = tuple[int, int]


class Line(NamedTuple):
    """A straight line between the centres of two pixels."""

    start: Pixel
    end: Pixel
    colour: RGBA
    width: int


class Rectangle(NamedTuple):
    """A rectangle, whose line lies inside it."""

    box: pygame.Rect
    colour: RGBA
    width: int
    radius: int


class Rectangles(NamedTuple):
    """Opaque rectangles with square corners, in order. Games paint these by the hundred."""

    boxes: Ints
    """Left, top, width and height: shape (4, n). None is empty."""
    colours: Ints
    """As 0xRRGGBB."""
    widths: Ints


class Circle(NamedTuple):
    """A circle, whose line lies inside it."""

    centre: Pixel
    radius: float
    colour: RGBA
    width: int


class Polygon(NamedTuple):
    """A closed outline, which may cross itself."""

    corners: list[Pixel]
    colour: RGBA
    width: int


class Image(NamedTuple):
    """A surface of any format, with its top left at a pixel."""

    surface: pygame.Surface
    at: Pixel
    static: bool
    """Whether its pixels never change. If they may, the back end takes them before it returns."""
    size: Pixel
    """What it is stretched to. This is its own, at a density of 1."""

    def visible(self, framebuffer: Pixel) -> tuple[pygame.Rect, pygame.Rect]:
        """The part of the surface that is on a framebuffer, and the box that it fills there."""
        sides, places = [], []
        for at, own, size, most in zip(
            self.at, self.surface.size, self.size, framebuffer, strict=True
        ):
            scale = size / own if own else 1
            first = min(max(math.floor(-at / scale), 0), own)
            last = min(max(math.ceil((most - at) / scale), first), own)
            sides.append((first, last - first))
            places.append((at + round(first * scale), round(last * scale) - round(first * scale)))
        part, box = (pygame.Rect(x, y, w, h) for (x, w), (y, h) in (sides, places))
        return part, box


Shape = Line | Rectangle | Circle | Polygon
Command = Shape | Rectangles | Image
