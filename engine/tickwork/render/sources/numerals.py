"""A crowd of texts that are numbers, such as damage, drawn a glyph at a time.

A new picture for each would cost far more than a frame. These are laid out in arrays, from what
the shaper says of each pair of digits, and land on the pixels that their pictures would.
"""

from operator import attrgetter
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from tickwork.components import ClipRect, Effect, Parallax, Text
from tickwork.components.values.colour import RGB
from tickwork.content.fonts.face import PHASES, Face
from tickwork.content.text.layout import fonts_of
from tickwork.content.text.model import anchor_of
from tickwork.core.arrays import Floats, reserved
from tickwork.core.errors import TickworkError
from tickwork.core.lru import Lru
from tickwork.ecs.pool import Rows
from tickwork.kernels.layout import RANK_BITS
from tickwork.render.backend import Pass
from tickwork.render.batch import Batch
from tickwork.render.scene import Layer, Scene
from tickwork.render.text.digits import ALPHABET, Digits, DigitSprites
from tickwork.render.text.painting import WHITE, Paint, paint_of

_LONGEST = 15
_LARGEST = 256
"""Pixels on the screen. There is no room for a crowd of larger numbers."""
_OTHER = len(ALPHABET)
_LETTERS = np.full(128, _OTHER, np.uint8)
_LETTERS[[ord(each) for each in ALPHABET]] = range(len(ALPHABET))
_MOST_STYLES = 256
_MOST_KEPT = 32
"""Sets of glyphs, each of one style at one zoom, that are kept while nothing shows them."""
_SPECIAL = Parallax, ClipRect, Effect

_words, _alpha = attrgetter("text"), attrgetter("alpha")
_others = attrgetter(*(name for name in Text._rules if name not in ("text", "alpha")))


class _Style(NamedTuple):
    face: Face
    size: int
    anchor: tuple[float, float]
    paint: Paint


class Numerals:
    """Keeps each text's letters and style by row."""

    def __init__(self, scene: Scene, part: int) -> None:
        self._frame_table, self._part, capacity = scene.frame_table, part, scene.capacity
        self._letters: NDArray[np.uint8] = reserved((capacity, _LONGEST + 1), np.uint8)
        """Places in `ALPHABET`, ending in a blank."""
        self._lengths: NDArray[np.uint8] = reserved((capacity,), np.uint8)
        """0 for a text that is no number."""
        self._alphas: Floats = reserved((capacity,), np.float64)
        self._tints: NDArray[np.uint8] = reserved((capacity, 3), np.uint8)
        self._styles: NDArray[np.int32] = reserved((capacity,), np.int32)
        """Each one's key in `_by_number`, or 0 if its style needs a picture."""
        self._texts: dict[int, Text] = {}
        self._fields: dict[int, Any] = {}
        """By row, what its style and tint were made from."""
        self._numbers: dict[_Style, int] = {}
        self._by_number: dict[int, _Style] = {}
        self._last_number = 0
        self._digits: Lru[Digits] = Lru(64, lambda _: 1)
        self._sprites: dict[tuple[int, float], DigitSprites] = {}

    def begin(self) -> None:
        """Drop old glyphs that the last frame did not use, and styles that no text has."""
        for key, sprites in list(self._sprites.items()):
            if not sprites.used and len(self._sprites) > _MOST_KEPT:
                self._sprites.pop(key).close()
            sprites.used = False
        if len(self._numbers) > _MOST_STYLES + 2 * len(self._fields):
            kept = set(self._styles[list(self._fields)].tolist())
            self._by_number = {n: style for n, style in self._by_number.items() if n in kept}
            self._numbers = {style: n for n, style in self._by_number.items()}

    def close(self) -> None:
        """Let every glyph go."""
        for sprites in self._sprites.values():
            sprites.close()

    def reword(self, rows: Rows) -> None:
        """Take in the new words of some texts."""
        texts = map(self._texts.__getitem__, rows.tolist())
        strings = np.array(list(map(_words, texts)), f"U{_LONGEST + 1}")
        letters = _LETTERS.take(strings.view(np.uint32), mode="clip")
        lengths = np.strings.str_len(strings)
        lengths[(letters == _OTHER).nonzero()[0] // (_LONGEST + 1)] = 0
        self._letters[rows] = letters.reshape(len(rows), -1)
        self._lengths[rows] = lengths * (lengths <= _LONGEST)

    def restyle(self, rows: Rows, texts: list[Text]) -> None:
        """Take in texts that are new, or in which more than the words has changed."""
        listed = rows.tolist()
        self._texts.update(zip(listed, texts, strict=True))
        self._alphas[rows] = list(map(_alpha, texts))
        now, before = list(map(_others, texts)), list(map(self._fields.get, listed))
        if now != before:
            for row, text, new, old in zip(listed, texts, now, before, strict=True):
                if new != old:
                    self._fields[row], self._tints[row] = new, cast(RGB, text.colour)[:3]
                    self._styles[row] = self._number(text)

    def _number(self, text: Text) -> int:
        if text.width is not None or not text.visible or len(cast(RGB, text.colour)) > 3:
            return 0
        try:
            face = fonts_of(self._frame_table.asset_store, text.font)[0].face()
        except TickworkError:  # drawn as a picture, it is blamed on its entity
            return 0
        if face.coloured:  # its digits cannot be tinted, or are not the ones that are used
            return 0
        style = _Style(face, text.size, anchor_of(text), paint_of(text)._replace(colour=WHITE))
        if style not in self._numbers:
            self._numbers[style] = self._last_number = self._last_number + 1
            self._by_number[self._last_number] = style
        return self._numbers[style]

    def add(self, layer: Layer, out: Pass, zoom: float) -> Rows:
        """Add the upright numbers of a layer, and return their rows."""
        rows = layer.select(Text, without=_SPECIAL).ordered
        styles = self._styles.take(rows) * (self._lengths.take(rows) > 0)
        styles *= layer.positions["angle"][rows] == 0
        if layer.grouping:
            styles *= layer.scales(rows) == 1
        if not np.count_nonzero(styles):
            return rows[:0]
        if styles.min() == styles.max():
            return self._add(layer, out, zoom, styles.item(0), rows)
        numbers, counts = np.unique(styles, return_counts=True)
        common = numbers[(counts >= 4) & (numbers > 0)].tolist()  # or pictures are cheaper
        done = [self._add(layer, out, zoom, number, rows[styles == number]) for number in common]
        return np.concatenate([rows[:0], *done])

    def _add(self, layer: Layer, out: Pass, zoom: float, number: int, rows: Rows) -> Rows:
        face, size, (anchor_x, anchor_y), paint = self._by_number[number]
        if not 1 <= size * zoom <= _LARGEST:
            return rows[:0]
        digits = self._digits.get((face, size)) or self._digits.put(
            (face, size), Digits(face, size)
        )
        # A column for each text, so that NumPy's inner loops are long.
        longest = int(self._lengths.take(rows).max())
        letters = self._letters.take(rows, axis=0)[:, : longest + 1].T.astype(np.intp, order="C")
        ends = digits.advances.take(letters[:-1] * len(ALPHABET) + letters[1:]).cumsum(axis=0)
        if not (plain := ends[-1] == ends[-1]).all():
            rows, letters, ends = rows[plain], letters[:, plain], ends[:, plain]
        pens = np.zeros(ends.shape, np.intp)
        pens[1:] = np.floor(ends[:-1] * zoom * PHASES + 0.5)
        pixels = pens // PHASES  # NumPy's divmod is several times slower
        phases = pens - pixels * PHASES
        across = (pixels - np.floor(anchor_x * ends[-1] * zoom + 0.5)) / zoom
        at = letters[:-1].T.ravel().nonzero()[0]
        looks = (letters[:-1] * PHASES + phases).T.ravel().take(at)
        if not len(looks):
            return rows
        if (sprites := self._sprites.get((number, zoom))) is None:
            sprites = DigitSprites(self._frame_table, digits, zoom, paint, anchor_y)
            self._sprites[number, zoom] = sprites
        sprites.used = True
        sprites.make(looks)
        which = at // longest
        owners = rows.take(which)
        positions, entities = layer.positions.take(owners), layer.table.pool.entity.take(owners)
        positions["x"] += across.T.ravel().take(at)
        ranks = entities << RANK_BITS | at - which * longest
        alphas, tints = self._alphas.take(rows), self._tints.take(rows, axis=0)
        alike = (alphas == alphas[0]).all() and (tints == tints[0]).all()
        for part, table in (0, sprites.backs), (_LONGEST, sprites.fills):
            if table is sprites.backs and not paint.outline and not paint.shadow:
                continue
            records = table.copy() if alike else table.take(looks)
            records["alpha"] = alphas[0] if alike else self._alphas.take(owners)
            if table is sprites.fills:
                records["tint"] = tints[0] if alike else self._tints.take(owners, axis=0)
            batch = Batch(
                *(positions, records, entities),
                *(np.arange(len(owners)), slice(None)),
                numbered=True,
                looks=looks if alike else None,
                part=self._part + part,
                ranks=ranks,
                crisp=True,
            )
            out.batches.append(layer.grouped(batch, owners))
        return rows
