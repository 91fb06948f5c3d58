"""Editing one line of text by whole characters, as a reader sees them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from string import ascii_lowercase, ascii_uppercase, digits

from tickwork.content.text import carets
from tickwork.content.text.model import Layout
from tickwork.content.text.segments import graphemes, words
from tickwork.input.keystrokes import Keystroke

_BREAKS = re.compile("\r\n|[\t-\r\x85\u2028\u2029]")
_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f]")
_LONGEST_CHARACTER = 16
"""Code points, on average, or a heap of accents on one letter would get round any limit."""
_WHEEL = ascii_uppercase + ascii_lowercase + digits + " -'."
"""What a pad turns through."""


@dataclass
class Line:
    """Text with a selection from `mark` to `caret`. They are equal if nothing is selected."""

    text: str
    caret: int
    mark: int
    limit: int
    lay_out: Callable[[str], Layout]

    def __post_init__(self) -> None:
        """The game may have changed the text under the caret."""
        bounds = graphemes(self.text)
        self.caret, self.mark = (
            bounds[bisect_right(bounds, n) - 1] for n in (self.caret, self.mark)
        )

    @property
    def selected(self) -> str:
        """The text between the two ends."""
        return self.text[min(self.mark, self.caret) : max(self.mark, self.caret)]

    def strike(self, stroke: Keystroke) -> None:
        """Do what a keystroke does to the text and the selection, if anything."""
        match stroke.key:
            case "text" | "paste":
                if text := one_line(stroke.text):
                    self.replace(text)
            case "cut":
                self.replace("")
            case "backspace" | "delete":
                if not self.selected:
                    self.caret = self._next(1 if stroke.key == "delete" else -1, word=stroke.word)
                self.replace("")
            case "left" | "right":
                self.move(self._beside(stroke), select=stroke.shift)
            case "home" | "end":
                self.move(0 if stroke.key == "home" else len(self.text), select=stroke.shift)
            case "select_all":
                self.mark, self.caret = 0, len(self.text)

    def move(self, index: int, *, select: bool = False) -> None:
        """Put the caret somewhere."""
        self.caret, self.mark = index, self.mark if select else index

    def select_word(self) -> None:
        """Select the word, or the gap, at the caret."""
        if self.text:
            bounds = words(self.text)
            at = min(bisect_right(bounds, self.caret), len(bounds) - 1)
            self.mark, self.caret = bounds[at - 1 : at + 1]

    def replace(self, new: str) -> None:
        """Put as much of some text as fits in place of the selection."""
        start, end = sorted((self.mark, self.caret))
        before, after = self.text[:start], self.text[end:]
        new = new[: max(self.limit * _LONGEST_CHARACTER - len(before) - len(after), 0)]
        # Count in the whole, since an accent joins the letter before it and takes no room.
        ends = graphemes(new)
        fitting = bisect_right(
            ends, self.limit, lo=1, key=lambda n: len(graphemes(before + new[:n] + after)) - 1
        )
        kept = ends[fitting - 1]
        self.text = before + new[:kept] + after
        bounds = graphemes(self.text)
        self.move(bounds[bisect_left(bounds, start + kept)])

    def turn(self, step: int) -> None:
        """For a pad: change the character before the caret to the next or the last, or add one."""
        if not self.selected:
            self.mark = self._next(-1, word=False)
        at = _WHEEL.find(self.selected) if len(self.selected) == 1 else -1
        self.replace(_WHEEL[(at + step) % len(_WHEEL) if at >= 0 else 0])

    def extend(self) -> None:
        """For a pad: move right, or at the end add a character to turn."""
        if self.caret < len(self.text):
            self.move(self._next(1, word=False))
        else:
            self.move(self.caret)
            self.replace("a" if self.text[-1:].islower() else "A")

    def _next(self, step: int, *, word: bool) -> int:
        """The next boundary in reading order: of a character, or the far side of a word."""
        text = self.text
        if word:
            found = [pair[step > 0] for pair in pairwise(words(text)) if text[slice(*pair)].strip()]
            bounds = [0, *found, len(text)]
        else:
            bounds = graphemes(text)
        at = bisect_right(bounds, self.caret) if step > 0 else bisect_left(bounds, self.caret) - 1
        return bounds[min(max(at, 0), len(bounds) - 1)]

    def _beside(self, stroke: Keystroke) -> int:
        """Where an arrow goes, which in right-to-left text is against the order of reading."""
        layout, step = self.lay_out(self.text), 1 if stroke.key == "right" else -1
        if stroke.word:
            return self._next(-step if layout.lines[0].rtl else step, word=True)
        if self.selected and not stroke.shift:
            return max(self.mark, self.caret, key=lambda n: step * carets.caret(layout, n)[0])
        return carets.beside(layout, self.caret, step)


def one_line(text: str) -> str:
    """Text with a space for each break or tab, none for those at its ends, and no control codes."""
    return _CONTROLS.sub("", _BREAKS.sub(" ", text.strip("\r\n")))
