"""Where the parts of a text box or a menu lie."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from tickwork.components import BoxStyle, Choices, TextBox
from tickwork.content.asset_store import AssetStore
from tickwork.content.text.layout import lay_out
from tickwork.content.text.model import Layout, Style
from tickwork.content.text.paging import Page, page_of


class BoxLayout(NamedTuple):
    """In screen pixels."""

    panel: Rect
    layout: Layout
    page: Page
    pitch: int
    """From one row to the next."""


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


def lay_out_box(
    asset_store: AssetStore, box: TextBox, words: str, style: BoxStyle, screen: tuple[int, int]
) -> BoxLayout:
    """A box is as tall as its longest page, so that nothing moves while it is typed."""
    em, (width, height) = unit(style, screen), screen
    pad = round(0.8 * em)
    panel = Rect(0, 0, max(min(width - 2 * pad, 42 * em), 4 * em), 0)
    wrapped = Style(style.font, em, panel.width - 3 * em, markup=box.markup)
    layout = lay_out(asset_store, words, wrapped)
    pitch = max(round(1.35 * em), *(round(line.height) for line in layout.lines))
    rows = max(1, (height - 2 * pad - 3 * em) // pitch)
    rows = min(rows, box.rows or rows)
    panel.height = min(min(max(len(layout.lines), 2), rows) * pitch + 2 * em, height)
    panel.centerx = width // 2
    panel.top = pad + em if box.top else height - pad - panel.height
    return BoxLayout(panel, layout, page_of(layout, box.page, rows), pitch)


def lay_out_menu(
    asset_store: AssetStore,
    choices: Choices,
    labels: Sequence[str],
    style: BoxStyle,
    screen: tuple[int, int],
) -> MenuLayout:
    """Fit a menu on the screen, scrolled no further than it takes to show the highlight."""
    em = unit(style, screen)

    def ems(text: str) -> float:
        return lay_out(asset_store, text.replace("\n", " "), Style(style.font, em)).width / em

    pad, pitch = round(0.8 * em), round(1.8 * em)
    head = pad + round(2.2 * em) * bool(choices.title)
    foot = pad + round(1.3 * em) * bool(choices.note)
    count = max(1, min(len(labels), (screen[1] - 2 * pad - head - foot) // pitch))
    index = min(choices.index, len(labels) - 1)
    first = min(max(choices.scroll, index - count + 1), index, len(labels) - count)
    widest = max(9, 1.5 * ems(choices.title), 0.7 * ems(choices.note), *map(ems, labels))
    width = min(round((widest + 1) * em) + 2 * pad, screen[0] - 2 * pad)
    panel = Rect(0, 0, max(width, 3 * pad), head + count * pitch + foot)
    x, y = (min(max(share, 0), 1) for share in choices.anchor)
    panel.left = pad + round(x * (screen[0] - 2 * pad - panel.width))
    panel.top = pad + round(y * (screen[1] - 2 * pad - panel.height))
    row = Rect(panel.left + pad, panel.top + head, panel.width - 2 * pad, pitch)
    return MenuLayout(panel, {first + n: row.move(0, n * pitch) for n in range(count)}, index)
