"""Painting `Canvas`'s commands with pygame."""

import pygame

from tickwork.components.values.colour import ColourLike
from tickwork.content.sheet import blank
from tickwork.render.commands import Circle, Command, Image, Line, Rectangle, Shape


class CommandPainter:
    """Paints on one framebuffer."""

    def __init__(self, framebuffer: pygame.Surface, *, smooth: bool) -> None:
        self._framebuffer, self._smooth = framebuffer, smooth
        self._scratch: pygame.Surface | None = None

    def paint(self, command: Command) -> pygame.Rect:
        """Paint, and say where."""
        framebuffer = self._framebuffer
        if isinstance(command, Image):
            return framebuffer.blit(command.surface, command.at)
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


def _smooth_polygon(
    on: pygame.Surface, ink: ColourLike, corners: list[tuple[int, int]], thick: int
) -> pygame.Rect:
    boxes = [] if thick else [pygame.draw.polygon(on, ink, corners)]
    for a, b in zip(corners, [*corners[1:], corners[0]], strict=True):
        boxes.append(pygame.draw.aaline(on, ink, a, b, thick or 1))
    # What is off the screen gives an empty box out there, which must not stretch the others.
    first, *rest = [box for box in boxes if box] or boxes[:1]
    return first.unionall(rest)
