"""Glyphs with colours of their own, such as emoji, painted by HarfBuzz."""

import io
from typing import Any

import numpy as np
import pygame
import uharfbuzz as hb

from tickwork.content.fonts.coverage import outlined, resized
from tickwork.content.fonts.face import Ink
from tickwork.content.sheet import adopt


def paint(font: Any, glyph: int, pixels: float, outline: float) -> Ink | None:
    """A glyph of a HarfBuzz font at a size, or None if that glyph is not in colour."""
    png = font.get_glyph_color_png(glyph).data if font.face.has_color_png else b""
    if not (extents := font.get_glyph_extents(glyph)):
        return None
    unit = pixels / font.face.upem
    if png:
        return outlined(_stored(png, extents, unit), outline)
    painter = hb.RasterPaint()
    painter.transform = unit, 0, 0, unit, 0, 0
    if not painter.set_glyph_extents(extents) or not painter.paint_glyph_or_fail(font, glyph):
        return None
    if not (image := painter.render()):
        return None
    box = image.extents
    rows = np.frombuffer(image.buffer, np.uint8).reshape(box.height, -1, 4)[::-1, : box.width]
    straight = rows.copy()
    straight[..., :3] = np.minimum(rows[..., :3] * 255.0 / np.maximum(rows[..., 3:], 1), 255)
    surface = pygame.image.frombytes(straight.tobytes(), (box.width, box.height), "BGRA")
    return outlined(Ink(surface, box.x_origin, -box.y_origin - box.height, False), outline)


def _stored(png: bytes, extents: Any, unit: float) -> Ink:
    size = max(1, round(extents.width * unit)), max(1, round(-extents.height * unit))
    image = resized(adopt("an emoji", pygame.image.load(io.BytesIO(png))), size, smooth=True)
    return Ink(image, round(extents.x_bearing * unit), round(-extents.y_bearing * unit), False)
