"""Glyph outlines as pixels, by FreeType."""

import ctypes
import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import freetype as ft
import numpy as np

from tickwork.content.fonts.coverage import Coverage, white
from tickwork.content.fonts.face import PHASES, Ink
from tickwork.content.source import BadFile

_ONE = 0x10000
_HINTED_BELOW = 40
"""Pixels. Larger letters are sharp as they are, and grow more smoothly unhinted."""
_LARGEST = 32
"""Times the size: a glyph that reaches further is damaged, and could take gigabytes."""


class Rasteriser:
    """Hints heights but never widths, so that small text is crisp and keeps its advances."""

    def __init__(
        self,
        path: Path,
        data: bytes,
        index: int,
        axes: Sequence[float],
        thicker: float,
        slant: float,
    ) -> None:
        self._path, self._thicker, self._slant, self._pixels = path, thicker, slant, 0.0
        with self._blamed():
            self._face = ft.Face(io.BytesIO(data), index)
            if axes:
                self._face.set_var_design_coords(axes)

    def render(self, glyph: int, pixels: float, phase: int, outline: float) -> Ink | None:
        """A white glyph, or with an `outline` that shape grown by so many pixels."""
        with self._blamed():
            self._load(glyph, pixels, phase)
            cover, left, top = _covered(self._face.glyph.get_glyph())
            if outline and cover.size:
                stroker, shape = ft.Stroker(), self._face.glyph.get_glyph()
                stroker.set(
                    round(64 * outline),
                    ft.FT_STROKER_LINECAP_ROUND,
                    ft.FT_STROKER_LINEJOIN_ROUND,
                    0,
                )
                shape.stroke(stroker, True)
                cover, left, top = _union((cover, left, top), _covered(shape))
        return Ink(white(cover), left, top) if cover.size else None

    def _load(self, glyph: int, pixels: float, phase: int) -> None:
        face, pixels = self._face, max(pixels, 1)
        if pixels != self._pixels:
            face.set_char_size(0, round(64 * pixels), 72, 72)
            self._pixels = pixels
        slant = ft.Matrix(_ONE, round(self._slant * _ONE), 0, _ONE)
        face.set_transform(slant, ft.Vector(64 * phase // PHASES, 0))
        hinted = ft.FT_LOAD_TARGET_LIGHT | ft.FT_LOAD_FORCE_AUTOHINT
        hinting = hinted if pixels < _HINTED_BELOW else ft.FT_LOAD_NO_HINTING
        face.load_glyph(glyph, ft.FT_LOAD_NO_BITMAP | hinting)
        outline = face.glyph.outline
        box = outline.get_cbox()
        if max(box.xMax - box.xMin, box.yMax - box.yMin) > 64 * _LARGEST * pixels:
            raise BadFile(f"{self._path}: the font is damaged: glyph {glyph} is far too large")
        if self._thicker:
            more = ft.FT_Pos(round(64 * self._thicker * pixels))
            ft.FT_Outline_EmboldenXY(ctypes.byref(outline._FT_Outline), more, ft.FT_Pos(0))

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except ft.FT_Exception as error:
            cause = str(error).rpartition("(")[2].rstrip(")")
            raise BadFile(f"{self._path}: it cannot be read as a font: {cause}") from None


def _covered(glyph: Any) -> tuple[Coverage, int, int]:
    made = glyph.to_bitmap(ft.FT_RENDER_MODE_NORMAL, ft.Vector(0, 0), True)
    bitmap = made.bitmap
    # Not `bitmap.buffer`, which makes a Python number of each pixel.
    data = ctypes.string_at(bitmap._FT_Bitmap.buffer, bitmap.rows * bitmap.pitch)
    rows = np.frombuffer(data, np.uint8).reshape(bitmap.rows, bitmap.pitch)
    return rows[:, : bitmap.width], made.left, -made.top


def _union(*parts: tuple[Coverage, int, int]) -> tuple[Coverage, int, int]:
    left, top = min(x for _, x, _ in parts), min(y for _, _, y in parts)
    width = max(x + cover.shape[1] for cover, x, _ in parts) - left
    height = max(y + cover.shape[0] for cover, _, y in parts) - top
    whole = np.zeros((height, width), np.uint8)
    for cover, x, y in parts:
        under = whole[y - top :, x - left :][: cover.shape[0], : cover.shape[1]]
        np.maximum(under, cover, out=under)
    return whole, left, top
