"""A font's digits as tables, by which thousands of numbers are laid out and drawn in arrays."""

from itertools import product

import numpy as np
import pygame

from tickwork.components import Sprite
from tickwork.components.sprite import NORMAL
from tickwork.content.fonts.face import PHASES, Face, Ink
from tickwork.content.frame_table import FrameTable
from tickwork.content.sheet import blank
from tickwork.core.arrays import Floats
from tickwork.ecs.pool import Records, Rows
from tickwork.render.text.painting import (
    WHITE,
    Paint,
    Rendered,
    ink_of,
    nearest,
    shadow_offset,
    silhouette,
)
from tickwork.render.text.pictures import sprite_anchor

ALPHABET = "\0" + "0123456789+-.,%!"
"""What a number is written with, after the blank that pads it."""


class Digits:
    """What the shaper does with `ALPHABET` in one face, at a size."""

    def __init__(self, face: Face, size: int) -> None:
        self.face, self.size = face, size
        self.glyphs = [0] * len(ALPHABET)
        self.advances: Floats = np.full((len(ALPHABET),) * 2, np.nan)
        """Of a letter, by the one after it. NaN where the pair is more than kerned."""
        self.advances[0] = 0
        known = [n for n, letter in enumerate(ALPHABET) if n and face.has(letter)]
        alone = {n: self._shape(n) for n in known}
        known = [n for n in known if len(alone[n]) == 1 and alone[n][0][2] == (0, 0)]
        for n in known:
            self.glyphs[n], self.advances[n, 0], _ = alone[n][0]
        for a, b in product(known, repeat=2):
            pair = self._shape(a, b)
            if pair and pair == [(self.glyphs[a], pair[0][1], (0, 0)), *alone[b]]:
                self.advances[a, b] = pair[0][1]
        # Context may matter too, as to a sign or a point that changes between digits.
        for a, b, c in product({1, 2, 8}.intersection(known), known, {1, 2}.intersection(known)):
            pairs = (a, b), (b, c), (c, 0)
            if self._shape(a, b, c) != [
                (self.glyphs[n], self.advances[n, m], (0, 0)) for n, m in pairs
            ]:
                self.advances[a, b] = np.nan
                self.advances[1:11, b] = np.nan

    def _shape(self, *letters: int) -> list[tuple[int, float, tuple[float, float]]]:
        text = "".join([ALPHABET[n] for n in letters])
        shaped = self.face.shape(text, 0, len(text), self.size, False, None)
        return [(glyph, advance, (x, y)) for glyph, _, advance, x, y in shaped]


class DigitSprites:
    """A Sprite record for each letter and phase, anchored at the pen on the text's own y."""

    def __init__(
        self, frame_table: FrameTable, digits: Digits, scale: float, paint: Paint, anchor_y: float
    ) -> None:
        self._frame_table, self._digits, self._scale, self._paint = (
            frame_table,
            digits,
            scale,
            paint,
        )
        ascent, descent = digits.face.metrics(digits.size)
        self._drop = nearest(anchor_y * (ascent + descent) * scale) - nearest(ascent * scale)
        count = len(ALPHABET) * PHASES
        self.fills: Records = np.zeros(count, Sprite._dtype)
        self.backs: Records = np.zeros(count, Sprite._dtype)
        """The outline and the shadow, which go under all of a number's fills."""
        self._made = np.zeros(count, np.bool_)
        self._numbers: list[int] = []
        self.used = True

    def make(self, looks: Rows) -> None:
        """Render those of these records that are still empty."""
        if (made := self._made.take(looks)).all():
            return
        for look in np.unique(looks[~made]).tolist():
            if fill := self._ink(look, 0):
                self._enter(self.fills, look, fill)
                if self._paint.outline or self._paint.shadow:
                    self._enter(self.backs, look, self._back(look, fill))
            self._made[look] = True

    def close(self) -> None:
        """Let the pictures go."""
        for number in self._numbers:
            self._frame_table.retire(number)

    def _ink(self, look: int, outline: float) -> Ink | None:
        digits, (letter, phase) = self._digits, divmod(look, PHASES)
        colour = (*self._paint.outline_colour, 255) if outline else WHITE
        glyph = digits.face, digits.glyphs[letter], digits.size
        return ink_of(*glyph, self._scale, phase, outline, colour)

    def _back(self, look: int, fill: Ink) -> Ink:
        paint = self._paint
        body = self._ink(look, paint.outline) or fill
        place = pygame.Rect((body.left, body.top), body.image.size)
        fallen = place.move(shadow_offset(paint, self._scale))
        box = place.union(fallen)
        image = blank(box.size)
        if paint.shadow:
            image.blit(silhouette(body.image, paint.shadow_colour), fallen.move(-box.x, -box.y))
        if paint.outline:
            image.blit(body.image, place.move(-box.x, -box.y))
        # Hollow, or it would show through a number that fades.
        alphas, (x, y) = pygame.surfarray.pixels_alpha(image), (fill.left - box.x, fill.top - box.y)
        under = alphas[x : x + fill.image.width, y : y + fill.image.height]
        under[pygame.surfarray.array_alpha(fill.image) >= 250] = 0
        return Ink(image, box.x, box.y)

    def _enter(self, records: Records, look: int, ink: Ink) -> None:
        self._numbers.append(number := self._frame_table.enter(ink.image))
        anchor = sprite_anchor(Rendered(ink.image, ink.left, ink.top), 0, self._drop)
        records[look] = (
            *(0, number, anchor, 1 / self._scale, (1, 1), 1, 0),
            *(WHITE[:3], False, False, True, NORMAL),
        )
