"""Unicode's rules for dividing text, from ICU and unicode-bidi. ASCII needs neither, unwrapped."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import accumulate

_RIGHT_TO_LEFT = {"R", "AL", "AN", "RLE", "RLO", "RLI", "FSI"}


def graphemes(text: str) -> list[int]:
    """Where each character, as a reader sees it, starts; and the text's length."""
    if text.isascii() and "\r\n" not in text:
        return list(range(len(text) + 1))
    from icu4py.breakers import CharacterBreaker

    return _bounds(CharacterBreaker(text, "root"))


def words(text: str) -> list[int]:
    """Where each word, and each gap between words, starts; and the text's length."""
    from icu4py.breakers import WordBreaker

    return _bounds(WordBreaker(text, "root"))


def line_breaks(text: str) -> list[int]:
    """Where a line may start; and the text's length."""
    from icu4py.breakers import LineBreaker

    return _bounds(LineBreaker(text, "root"))


def _bounds(pieces: Iterable[str]) -> list[int]:
    """By the pieces' lengths, since ICU's own offsets count UTF-16."""
    return list(accumulate(map(len, pieces), initial=0))


def bidi_levels(paragraph: str) -> tuple[int, list[int]]:
    """The embedding level of a paragraph, and of each character. Odd ones read right to left."""
    if paragraph.isascii() or _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, paragraph)):
        return 0, [0] * len(paragraph)
    from bidi import get_display

    # Only its report has the levels: one for each byte of UTF-8, then the paragraph's.
    report = str(get_display(paragraph, debug=True)).rpartition("levels: [")[2]
    levels = [int(level) for level in re.findall(r"Level\(\s*(\d+)", report)]
    *starts, end = accumulate((len(each.encode()) for each in paragraph), initial=0)
    return levels[end], [levels[start] for start in starts]


def visual_order(levels: list[int]) -> list[int]:
    """The indices of a line's runs from left to right, by rule L2 of the bidi algorithm."""
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        start = 0
        for end in range(len(order) + 1):
            if end == len(order) or levels[order[end]] < level:
                order[start:end] = order[start:end][::-1]
                start = end + 1
    return order
