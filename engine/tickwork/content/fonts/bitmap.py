"""Glyphs that are pictures: bitmap fonts cut from a grid, and inline images."""

import unicodedata
from collections.abc import Sequence

import pygame

from tickwork.content.fonts.coverage import outlined, resized
from tickwork.content.fonts.face import Font, Ink, Metrics, Shaped
from tickwork.content.primitive import Primitive
from tickwork.content.sheet import Picture, blank
from tickwork.core.errors import BadValue


class GridFace:
    """A `Face` of equal cells. It is enlarged by whole numbers, so that its pixels stay square."""

    coloured = False

    def __init__(
        self, cells: dict[str, pygame.Surface], height: int, baseline: int, spacing: int
    ) -> None:
        self._cells, self._height = cells, height
        self._baseline, self._spacing = baseline, spacing

    def _times(self, size: int) -> int:
        return max(1, (2 * size + self._height - 1) // (2 * self._height))

    def has(self, characters: str) -> bool:
        """An accent may be written as one character or as two."""
        return _invisible(characters) or unicodedata.normalize("NFC", characters) in self._cells

    def metrics(self, size: int) -> Metrics:
        """A line is as tall as a cell."""
        times = self._times(size)
        return Metrics(self._baseline * times, (self._height - self._baseline) * times)

    def shape(
        self, text: str, start: int, end: int, size: int, rtl: bool, script: str | None
    ) -> list[Shaped]:
        """A glyph for each character, numbered by its code."""
        glyphs, times, at = list[Shaped](), self._times(size), start
        while at < end:
            stop = at + 1
            while stop < end and unicodedata.combining(text[stop]):
                stop += 1
            letter = unicodedata.normalize("NFC", text[at:stop])
            if (cell := self._cells.get(letter)) is not None:
                glyphs.append((ord(letter), at, (cell.width + self._spacing) * times, 0, 0))
            at = stop
        return glyphs[::-1] if rtl else glyphs

    def render(self, glyph: int, size: int, scale: float, phase: int, outline: float) -> Ink | None:
        """On whole pixels, whatever the phase."""
        cell, times = self._cells[chr(glyph)], self._times(size) * scale
        shape = max(1, round(cell.width * times)), max(1, round(cell.height * times))
        image = resized(cell, shape, smooth=times < 1)
        return outlined(Ink(image, 0, -round(self._baseline * times)), outline * scale)


def _invisible(characters: str) -> bool:
    return all(unicodedata.category(each) == "Cf" for each in characters)


def grid_font(
    name: str,
    pictures: Sequence[Picture],
    characters: str,
    *,
    baseline: int | None,
    proportional: bool,
    spacing: int | None,
) -> Font:
    """A font whose characters are these frames, in order."""
    frames = [each for each in pictures if isinstance(each, pygame.Surface)]
    width, height = frames[0].size
    characters = unicodedata.normalize("NFC", characters).replace("\n", "").replace("\r", "")
    if not 0 < len(characters) <= len(frames):
        raise BadValue(
            f"the font {name!r} has {len(frames)} cells for {len(characters)} characters"
        )
    if baseline is not None and baseline > height:
        raise BadValue(f"the baseline of {name!r} is below its cells, which are {height} tall")
    space = blank((max(1, width // 3) if proportional else width, height))
    cells = {" ": space}
    for letter, frame in reversed(list(zip(characters, frames, strict=False))):
        inked = frame.get_bounding_rect()
        trimmed = frame.subsurface(inked.x, 0, inked.w, height) if proportional else frame
        cells[letter] = trimmed if inked else space
    cells.setdefault("\xa0", cells[" "])
    if baseline is None:
        flat = (cells[each].get_bounding_rect().bottom for each in "HE1x" if each in cells)
        baseline = next(filter(None, flat), height)
    gap = int(proportional) if spacing is None else spacing

    def make(bold: bool, italic: bool) -> GridFace:
        styled = {letter: _styled(cell, bold, italic) for letter, cell in cells.items()}
        return GridFace(styled, height, baseline, gap - italic * ((height - 1) // 4))

    return Font(make)


def _styled(cell: pygame.Surface, bold: bool, italic: bool) -> pygame.Surface:
    """Bold is struck twice, and italic steps a pixel to the right in every four rows."""
    lean = italic * ((cell.height - 1) // 4)
    made = blank((cell.width + bold + lean, cell.height))
    for y in range(cell.height):
        left = italic * ((cell.height - 1 - y) // 4)
        for x in range(left, left + 1 + bold):
            made.blit(cell, (x, y), (0, y, cell.width, 1))
    return made


class IconFace:
    """A `Face` whose one glyph is an image, as tall as the text's size."""

    coloured = True

    def __init__(self, picture: Picture) -> None:
        self._picture = picture

    def _width(self, size: int) -> int:
        width, height = self._picture.get_size()
        return max(1, round(width * size / height))

    def has(self, characters: str) -> bool:
        """It stands for whatever it is given."""
        return True

    def metrics(self, size: int) -> Metrics:
        """Its middle is level with that of a capital."""
        return Metrics(size - size // 7, size // 7)

    def shape(
        self, text: str, start: int, end: int, size: int, rtl: bool, script: str | None
    ) -> list[Shaped]:
        """The image, once for each character."""
        glyphs: list[Shaped] = [(0, at, self._width(size), 0, 0) for at in range(start, end)]
        return glyphs[::-1] if rtl else glyphs

    def render(self, glyph: int, size: int, scale: float, phase: int, outline: float) -> Ink | None:
        """Enlarged as a sprite is, and smoothed only to shrink."""
        picture = self._picture
        shape = max(1, round(self._width(size) * scale)), max(1, round(size * scale))
        if isinstance(picture, Primitive):
            picture = picture.paint(shape, smooth=True)
        image = resized(picture, shape, smooth=shape[1] < picture.height)
        ink = Ink(image, 0, -round(self.metrics(size).ascent * scale), False)
        return outlined(ink, outline * scale)
