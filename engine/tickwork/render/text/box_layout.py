"""Where a menu's parts lie. It asks nothing of a font, so a click replays on any machine."""

from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import east_asian_width

from pygame import Rect

from tickwork.components import BoxStyle, Choices


class MenuLayout(NamedTuple):
    """In screen pixels."""

    panel: Rect
    rows: dict[int, Rect]
    """The options that are in view, by index."""
    highlight: int
    """The index of the highlighted option, which is one of them."""


def unit(style: BoxStyle, screen: tuple[int, int]) -> int:
    """The font's height, of which every other measure is a multiple."""
    return style.size or max(9, min(screen[0] // 36, screen[1] // 24))


def lay_out(
    choices: Choices, labels: Sequence[str], em: int, screen: tuple[int, int]
) -> MenuLayout:
    """Fit a menu on the screen, scrolled no further than it takes to show the highlight."""
    pad, pitch = round(0.8 * em), round(1.8 * em)
    head = pad + round(2.2 * em) * bool(choices.title)
    foot = pad + round(1.3 * em) * bool(choices.note)
    count = max(1, min(len(labels), (screen[1] - 2 * pad - head - foot) // pitch))
    index = min(choices.index, len(labels) - 1)
    first = min(max(choices.scroll, index - count + 1), index, len(labels) - count)
    widest = max(9, 1.5 * _ems(choices.title), 0.7 * _ems(choices.note), *map(_ems, labels))
    width = min(round((widest + 1) * em) + 2 * pad, screen[0] - 2 * pad)
    panel = Rect(0, 0, max(width, 3 * pad), head + count * pitch + foot)
    x, y = (min(max(share, 0), 1) for share in choices.anchor)
    panel.left = pad + round(x * (screen[0] - 2 * pad - panel.width))
    panel.top = pad + round(y * (screen[1] - 2 * pad - panel.height))
    row = Rect(panel.left + pad, panel.top + head, panel.width - 2 * pad, pitch)
    return MenuLayout(panel, {first + n: row.move(0, n * pitch) for n in range(count)}, index)


def _ems(text: str) -> float:
    """A generous guess at a text's width."""
    wide = (1 if east_asian_width(c) in "WF" else 0.75 if c.isupper() else 0.55 for c in text)
    return sum(round(100 * each) for each in wide) / 100
