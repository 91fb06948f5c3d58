"""Putting the background back on parts of the framebuffer."""

import pygame

from tickwork.components.values.colour import RGB
from tickwork.content.sheet import Picture
from tickwork.render.software.looks import Look, render


class Backdrop:
    """A frame's background, at the size of one framebuffer."""

    def __init__(
        self, background: RGB | Picture, framebuffer: pygame.Surface, *, pixel_art: bool
    ) -> None:
        self.background = background
        self._framebuffer = framebuffer
        self._paint: RGB | pygame.Surface
        if isinstance(background, tuple):
            self._paint = background
            self._pixels = pygame.Surface((framebuffer.width, 1), 0, framebuffer)
            self._pixels.fill(background)
        else:
            look = Look(0, *framebuffer.size)
            image = render(background, look, pixel_art=pixel_art)
            self._paint = self._pixels = pygame.Surface(framebuffer.size, 0, framebuffer)
            self._paint.blit(image, (0, 0), special_flags=pygame.BLEND_PREMULTIPLIED)
        pitch = self._pixels.get_pitch() if self._pixels.height > 1 else 0
        self.source: tuple[int, int] = self._pixels._pixels_address, pitch
        """For the compiled blitter: the address of its pixels, and the bytes from row to row."""

    def restore(self, boxes: list[pygame.Rect]) -> None:
        """Paint the background inside the boxes."""
        framebuffer, paint = self._framebuffer, self._paint
        for box in boxes:
            if isinstance(paint, pygame.Surface):
                framebuffer.blit(paint, box, box)
            elif box.size == framebuffer.size:
                # SDL's fill bypasses the processor's cache, where the blitter wants these next.
                pygame.surfarray.pixels2d(framebuffer).T.fill(framebuffer.map_rgb(paint))
            else:
                framebuffer.fill(paint, box)
