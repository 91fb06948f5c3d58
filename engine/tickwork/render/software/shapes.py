"""Painting `Canvas`'s commands with pygame."""

import functools
from itertools import repeat
from typing import Any

import numpy as np
import pygame

from tickwork.components.values.colour import ColourLike
from tickwork.content.sheet import adopt, blank
from tickwork.render.commands import Circle, Image, Line, Rectangle, Rectangles, Shape

_MOST_APART = 128
"""Rectangles, beyond which erasing the box round them all is quicker than erasing each."""


class CommandPainter:
    """Paints on one framebuffer."""

    def __init__(self, framebuffer: pygame.Surface, *, smooth: bool) -> None:
        self._framebuffer, self._smooth = framebuffer, smooth
        self._scratch: pygame.Surface | None = None
        self._kept = functools.lru_cache(maxsize=64)(_stretched)

    def paint_all(self, rectangles: Rectangles, compiled: Any) -> list[pygame.Rect]:
        """Paint, with no Python for each, and say where. `compiled` is as in `Kernels`."""
        framebuffer, (boxes, colours, widths) = self._framebuffer, rectangles
        outlined, many = widths.any(), len(colours) > _MOST_APART
        if compiled and many and not outlined:
            pixels = pygame.surfarray.pixels2d(framebuffer).view(np.uint32).T
            left, top, right, bottom = compiled.fill_boxes(pixels, boxes, colours)
            return [pygame.Rect(left, top, right - left, bottom - top)] if left < right else []
        inks, places = colours.tolist(), zip(*boxes.tolist(), strict=True)
        if outlined:
            where = list(map(pygame.draw.rect, repeat(framebuffer), inks, places, widths.tolist()))
        else:
            where = list(map(framebuffer.fill, inks, places))
        return [where[0].unionall(where)] if many else where

    def paint(self, command: Shape | Image) -> pygame.Rect:
        """Paint, and say where."""
        framebuffer = self._framebuffer
        if isinstance(command, Image):
            if command.size == command.surface.size:
                return framebuffer.blit(command.surface, command.at)
            part, box = command.visible(framebuffer.size)
            if not box:
                return box
            stretch = self._kept if command.static else _stretched
            image = stretch(command.surface, tuple(part), box.size)
            return framebuffer.blit(image, box, special_flags=pygame.BLEND_PREMULTIPLIED)
        if command.colour[3] == 255:
            return self._draw(framebuffer, command, command.colour)
        # pygame.draw does not blend, so a see-through shape goes by way of another surface.
        scratch = self._scratch = self._scratch or blank(framebuffer.size)
        box = self._draw(scratch, command, "white")
        # Only the alpha is wanted: smoothing has mixed the edge's colour with the clear black.
        scratch.fill("white", box, pygame.BLEND_RGB_MAX)
        scratch.fill(command.colour, box, pygame.BLEND_RGBA_MULT)
        painted = framebuffer.blit(scratch, box, box)
        scratch.fill(0, box)
        return painted

    def _draw(self, on: pygame.Surface, shape: Shape, ink: ColourLike) -> pygame.Rect:
        if isinstance(shape, Rectangle):
            return pygame.draw.rect(on, ink, shape.box, shape.width, shape.radius)
        if isinstance(shape, Line):
            line = pygame.draw.aaline if self._smooth else pygame.draw.line
            return line(on, ink, shape.start, shape.end, shape.width)
        if isinstance(shape, Circle):
            circle = pygame.draw.aacircle if self._smooth else pygame.draw.circle
            return circle(on, ink, shape.centre, shape.radius, shape.width)
        polygon = _smooth_polygon if self._smooth else pygame.draw.polygon
        return polygon(on, ink, shape.corners, shape.width)


def _stretched(
    surface: pygame.Surface, part: tuple[float, ...], size: tuple[int, int]
) -> pygame.Surface:
    """Premultiplied, or the colour of clear pixels would bleed into the edges."""
    image = adopt("the image", surface.subsurface(part)).premul_alpha()
    # smoothscale reads past the end of an image one pixel thick.
    scale = pygame.transform.scale if 1 in image.size else pygame.transform.smoothscale
    return scale(image, size)


def _smooth_polygon(
    on: pygame.Surface, ink: ColourLike, corners: list[tuple[int, int]], thick: int
) -> pygame.Rect:
    boxes = [] if thick else [pygame.draw.polygon(on, ink, corners)]
    for a, b in zip(corners, [*corners[1:], corners[0]], strict=True):
        boxes.append(pygame.draw.aaline(on, ink, a, b, thick or 1))
    # What is off the screen gives an empty box out there, which must not stretch the others.
    first, *rest = [box for box in boxes if box] or boxes[:1]
    return first.unionall(rest)
