"""What `Canvas` asks a back end to paint, in whole pixels of the framebuffer.

A colour has straight alpha. A `width` is a line's thickness; 0 fills the shape. Lines, circles and
polygons are smoothed, unless the game is `pixel_art`.
"""

from typing import NamedTuple

import pygame

from tickwork.components.values.colour import RGBA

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


Shape = Line | Rectangle | Circle | Polygon
Command = Shape | Image
