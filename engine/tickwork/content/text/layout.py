"""Laying out a text: its markup, its fonts, and the places of its lines."""

import re
import unicodedata
import warnings
from bisect import bisect_right

from tickwork.components.graphics.text import SIDES, Fonts
from tickwork.components.values.markup import Span, parse
from tickwork.content.asset_store import AssetStore
from tickwork.content.fonts.face import Face, Font
from tickwork.content.fonts.outline import BUILT_IN
from tickwork.content.text.model import Layout, Line, Style
from tickwork.content.text.paragraph import Paragraph
from tickwork.content.text.segments import graphemes
from tickwork.core.errors import BadValue

LONGEST = 100_000
"""Characters in one text."""

_PLAIN = Span()
_NEWLINE = re.compile("(\r\n|[\n\r\v\f\x85\u2028\u2029])")


def lay_out(asset_store: AssetStore, text: str, style: Style) -> Layout:
    """Where each glyph and line goes. Recent results are kept, so it may be asked in every tick."""
    key = text, style, asset_store.revision
    layout: Layout | None = asset_store.layouts.get(key)
    if layout is None:
        layout = asset_store.layouts.put(key, arrange(asset_store, text, style))
    return layout


def shortened(asset_store: AssetStore, text: str, style: Style, room: float) -> Layout:
    """One line, cut short with an ellipsis if it is wider than `room`."""
    style = style._replace(width=None)
    whole = lay_out(asset_store, _NEWLINE.sub(" ", text), style)
    if whole.width <= room:
        return whole
    key = whole, room
    if (kept := asset_store.layouts.get(key)) is None:
        bounds = graphemes(whole.text)

        def cut(end: int) -> Layout:
            kept = _start(_NEWLINE.sub(" ", text), end, style)
            return lay_out(asset_store, kept.rstrip() + "…", style)

        clusters = sorted(whole.lines[0].clusters)
        room -= cut(0).width
        end = next((c.start for c in clusters if (room := room - (c.right - c.left)) < 0), 0)
        kept = asset_store.layouts.put(key, cut(bounds[bisect_right(bounds, end) - 1]))
    layout: Layout = kept
    return layout


def _start(text: str, count: int, style: Style) -> str:
    """The first characters that are seen, with their tags."""
    if not style.markup:
        return text[:count]
    end = 0
    for token in re.finditer(r"(?s)\[\[|\[[^\]]*\]|.", text):
        count -= sum(len(part) for part, _ in parse(token[0])) if token[0][:2] != "[/" else 0
        if count < 0:
            break
        end = token.end()
    return text[:end]


def fonts_of(asset_store: AssetStore, names: Fonts) -> list[Font]:
    """The fonts of these names, and then the built-in one."""
    return [*map(asset_store.font, (names,) if isinstance(names, str) else names or ()), BUILT_IN]


def _is_emoji(grapheme: str) -> bool:
    """Whether it asks to be shown in colour, or is a symbol that is so unless it asks not to be."""
    first = grapheme[0]
    wide = unicodedata.category(first) == "So" and unicodedata.east_asian_width(first) == "W"
    return "\ufe0f" in grapheme or (wide and "\ufe0e" not in grapheme)


class _Fallback:
    """Chooses the first font that has a character, and for an emoji the first with colour."""

    def __init__(self, asset_store: AssetStore, names: Fonts) -> None:
        self._asset_store, self._names = asset_store, names
        self.fonts = fonts_of(asset_store, names)
        self.coloured = False
        """Whether it has chosen an icon or a colour font."""
        self._chosen: dict[tuple[str, Span], Face] = {}

    def __call__(self, grapheme: str, span: Span) -> Face:
        if (face := self._chosen.get((grapheme, span))) is None:
            face = self._chosen[grapheme, span] = self._choose(grapheme, span)
            self.coloured |= face.coloured
        return face

    def _choose(self, grapheme: str, span: Span) -> Face:
        if span.icon:
            return self._icon(*span.icon)
        emoji, second = _is_emoji(grapheme), None
        for font in self.fonts:
            if (face := font.face(span.bold, span.italic)).has(grapheme):
                # A font of emoji has digits and a space too, which are only for making keycaps.
                if face.coloured if emoji else not (face.coloured and face.has("\U0001f600")):
                    return face
                second = second or face
        if second:
            return second
        if self._names not in self._asset_store.lacking:
            self._asset_store.lacking.add(self._names)
            codes = " ".join(f"U+{ord(each):04X}" for each in grapheme[:8])
            asked = (
                f"{self._names!r} or in the built-in font" if self._names else "the built-in font"
            )
            warnings.warn(
                f"{grapheme[:8]!r} ({codes}) is not in {asked}, so it shows as a box: name a font "
                "that has it in font=(...)",
                stacklevel=2,
            )
        return BUILT_IN.face(span.bold, span.italic)

    def _icon(self, name: str, frame: int) -> Face:
        from tickwork.content.fonts.bitmap import IconFace

        frames = self._asset_store.sheet(name).frames
        if frame >= len(frames):
            raise BadValue(f"the icon {name!r} has frames 0 to {len(frames) - 1}, and no {frame}")
        return IconFace(frames[frame])


def arrange(asset_store: AssetStore, text: str, style: Style) -> Layout:
    """As `lay_out`, for a caller that keeps the result itself."""
    if len(text) > LONGEST:
        raise BadValue(f"a text of {len(text):,} characters is over the limit of {LONGEST:,}")
    fallback = _Fallback(asset_store, style.font)
    parts = parse(text) if style.markup else ((text, _PLAIN),)
    text = "".join([part for part, _ in parts])
    spans = [span for part, span in parts for _ in part]
    # The first font alone sets the heights, so that no letter can move a baseline.
    first, lines = fallback.fonts[0].face(), list[Line]()
    offset, top, bottom = 0, 0.0, 0.0
    for n, piece in enumerate(_NEWLINE.split(text)):
        if n % 2 == 0:
            own = spans[offset : offset + len(piece)]
            paragraph = Paragraph(piece, own, offset, style.size, fallback)
            for start, end, width, glyphs, clusters in paragraph.rows(style.width):
                ascent, descent = first.metrics(max([style.size, *(each.size for each in glyphs)]))
                height, rtl = ascent + descent, bool(paragraph.level & 1)
                lines.append(
                    Line(start, end, 0, width, top, height, top + ascent, rtl, glyphs, clusters)
                )
                bottom = max(bottom, top + height)
                top += max(1, round(height * style.line_spacing))
        offset += len(piece)
    widest = max(line.width for line in lines)
    box = widest if style.width is None else style.width
    if side := SIDES[style.align]:
        lines = [line._replace(left=side * (box - line.width)) for line in lines]
    coloured = fallback.coloured or any(span.colour for _, span in parts)
    return Layout(text, lines, widest, box, bottom, not coloured)
