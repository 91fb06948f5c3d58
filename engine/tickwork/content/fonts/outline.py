"""TrueType and OpenType fonts, shaped by HarfBuzz."""

import functools
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any

import uharfbuzz as hb

from tickwork.content.fonts.face import Font, Ink, Metrics, Shaped
from tickwork.content.source import BadFile, Source

if TYPE_CHECKING:
    from tickwork.content.fonts.rasteriser import Rasteriser

_CONTEXT = 5
"""The characters on each side of a run that HarfBuzz looks at, to join letters across runs."""
_THICKER = 0.04
"""Of the size: what is added to the strokes of a font that has no bold."""
_SLANT = 0.2


class OutlineFace:
    """A `Face` from a file. It thickens or slants itself where the file cannot."""

    def __init__(
        self,
        path: Path,
        data: bytes,
        index: int = 0,
        *,
        bold: bool = False,
        slanted: bool = False,
        weights: tuple[int, int] = (400, 700),
        features: Mapping[str, bool] | None = None,
    ) -> None:
        self._path, self._data, self._index = path, data, index
        face = hb.Face(hb.Blob(data), index)
        if index and index >= face.count:
            raise BadFile(f"{path}: it has fonts 0 to {face.count - 1}, and no index {index}")
        if not face.glyph_count or not face.unicodes:
            raise BadFile(f"{path}: it cannot be read as a font: it is not TrueType or OpenType")
        self._font, self._units, self._features = hb.Font(face), face.upem, dict(features or {})
        axes = {axis.tag: axis for axis in face.axis_infos}
        self._axes = {tag: axis.default_value for tag, axis in axes.items()}
        if weight := axes.get("wght"):
            self._axes["wght"] = min(max(weights[bold], weight.min_value), weight.max_value)
            self._font.set_variations(self._axes)
        self._thicker = _THICKER if bold and self._axes.get("wght", 0) < 600 else 0.0
        self._slant = _SLANT if slanted else 0.0
        self.coloured = face.has_color_paint or face.has_color_layers or face.has_color_png
        extents = self._font.get_font_extents("ltr")
        gap = max(extents.line_gap, 0) / 2
        self._heights = abs(extents.ascender) + gap, abs(extents.descender) + gap
        self._known: dict[str, bool] = {}

    def has(self, characters: str) -> bool:
        """Asked of the shaper, which composes accents and hides joiners."""
        if (known := self._known.get(characters)) is None:
            if len(self._known) > 20_000:
                self._known.clear()
            glyphs = self.shape(characters, 0, len(characters), 1, False, script_of(characters[0]))
            known = self._known[characters] = all(each[0] for each in glyphs)
        return known

    def metrics(self, size: int) -> Metrics:
        """The font's own, with its gap between lines shared above and below."""
        above, below = self._heights
        return Metrics(max(1, round(above * size / self._units)), round(below * size / self._units))

    def shape(
        self, text: str, start: int, end: int, size: int, rtl: bool, script: str | None
    ) -> list[Shaped]:
        """In the font's own units, which are whole numbers and so the same on every machine."""
        buffer, first = hb.Buffer(), max(start - _CONTEXT, 0)
        buffer.add_str(text[first : end + _CONTEXT], start - first, end - start)
        # Left unset, the language would be the machine's.
        buffer.direction, buffer.language = "rtl" if rtl else "ltr", "und"
        buffer.script = script or "Latn"
        hb.shape(self._font, buffer, self._features)
        unit, extra = size / self._units, self._thicker * size
        return [
            (
                info.codepoint,
                info.cluster + first,
                place.x_advance * unit + (extra if place.x_advance else 0),
                place.x_offset * unit,
                -place.y_offset * unit,
            )
            for info, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True)
        ]

    def render(self, glyph: int, size: int, scale: float, phase: int, outline: float) -> Ink | None:
        """By FreeType, or for a glyph in colour by HarfBuzz."""
        if self.coloured:
            from tickwork.content.fonts.colour_glyphs import paint

            if ink := paint(self._font, glyph, size * scale, outline * scale):
                return ink
            if not (extents := self._font.get_glyph_extents(glyph)) or not extents.width:
                return None
        return self._rasteriser.render(glyph, size * scale, phase, outline * scale)

    def check(self) -> None:
        """Raise if a letter cannot be drawn, so that a bad file never replaces a good one."""
        self.render(self._font.get_nominal_glyph(ord("a")) or 0, 12, 1, 0, 0)

    @functools.cached_property
    def _rasteriser(self) -> "Rasteriser":
        from tickwork.content.fonts.rasteriser import Rasteriser

        axes = list(self._axes.values())
        return Rasteriser(self._path, self._data, self._index, axes, self._thicker, self._slant)


@functools.lru_cache(maxsize=8192)
def script_of(character: str) -> str | None:
    """Its ISO 15924 code, or None for a digit, a space or another that goes with any script."""
    buffer = hb.Buffer()
    buffer.add_str(character)
    buffer.guess_segment_properties()
    return buffer.script or None


def read_font(paths: Mapping[tuple[bool, bool], Path], index: int) -> Font:
    """A font from its files, by whether each is bold and whether it is italic."""
    data = {}
    for key, path in paths.items():
        with Source().reading(path) as data[key]:
            pass

    def make(bold: bool, italic: bool) -> OutlineFace:
        nearest = (bold, italic), (False, italic), (bold, False), (False, False)
        key = next(each for each in nearest if each in paths)
        number = index if paths[key].suffix.lower() in (".ttc", ".otc") or not any(key) else 0
        lacks: dict[str, Any] = {"bold": bold and not key[0], "slanted": italic and not key[1]}
        weights = (700, 700) if key[0] else (400, 700)
        return OutlineFace(paths[key], data[key], number, weights=weights, **lacks)

    font = Font(make)
    for key in paths:
        face = font.face(*key)
        assert isinstance(face, OutlineFace)
        face.check()
    return font


def _inter(bold: bool, italic: bool) -> OutlineFace:
    name = f"Inter{'-Italic' * italic}[opsz,wght].ttf"
    file = files("fontpkg_inter") / "files" / name
    # Its contextual alternates would turn -> into an arrow and 3x3 into a product.
    plain = {"calt": False}
    return OutlineFace(Path(name), file.read_bytes(), bold=bold, weights=(500, 800), features=plain)


BUILT_IN = Font(_inter)
"""Inter, under the SIL Open Font License."""
