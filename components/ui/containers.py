"""The widgets that hold others: layouts, panels and modal dialogs."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import ClassVar, Literal

from tickwork.components.graphics.nine_slice import borders_rule
from tickwork.components.ui.painter import Painter
from tickwork.components.ui.style import Style, faded, mix
from tickwork.components.ui.theme import length
from tickwork.components.ui.widget import Control, Pointer, Widget, one_of
from tickwork.components.values.colour import ColourLike, rgba
from tickwork.components.values.names import names
from tickwork.core import checks
from tickwork.core.checks import Area, Point
from tickwork.ecs.watched import Rule, optional


@dataclass(kw_only=True)
class Layout(Widget):
    """The fields that `Row`, `Column`, `Grid` and `Scroll` share."""

    padding: float | None = None
    """Pixels inside its edge. None is the theme's with a `Panel`, and 0 without."""
    gap: float | None = None
    """Pixels between its children. None is the theme's."""
    align: Literal["fill", "start", "centre", "center", "end"] = "fill"
    """Where children lie across it: "fill" stretches them; or "start", "centre" or "end"."""
    justify: Literal["start", "centre", "center", "end", "between"] = "start"
    """Where they lie along it if there is space to spare: "start", "centre", "end" or "between"."""
    focus: bool = False
    """Whether it takes the keyboard and pad when it appears, as a menu does."""

    _rules: ClassVar[dict[str, Rule]] = {
        "padding": optional(length),
        "gap": optional(length),
        "align": one_of("fill", "start", "centre", "end"),
        "justify": one_of("start", "centre", "end", "between"),
        "focus": checks.flag,
    }


@dataclass
class Row(Layout):
    """Lays its children out from left to right."""


@dataclass
class Column(Layout):
    """Lays its children out from top to bottom."""


@dataclass
class Grid(Layout):
    """Lays its children out in rows of cells. `align` places each within its cell."""

    columns: int
    """How many cells a row has."""

    _rules: ClassVar[dict[str, Rule]] = {"columns": partial(checks.whole, low=1, high=4096)}


@dataclass(kw_only=True)
class Scroll(Layout):
    """A column that scrolls once it is longer than its `height`, its parent or the screen."""

    horizontal: bool = False
    """Whether it is a row instead, which scrolls sideways."""
    position: float = 0
    """Pixels that it has scrolled. A number past the end is brought back to the end."""

    _rules: ClassVar[dict[str, Rule]] = {"horizontal": checks.flag, "position": checks.number}


@dataclass
class Spacer(Widget):
    """Empty space, which takes what is left over unless it has a size."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.grow and self.width is None and self.height is None:
            self.grow = 1


@dataclass(kw_only=True)
class Panel(Widget):
    """A background for its entity's layout or label. The pointer does not reach through it."""

    colour: ColourLike | None = None
    """Its colour, which may have alpha, or the tint of its image. None is the theme's."""
    image: str | None = None
    """An image to draw it with, as a nine-slice. None is the theme's."""
    borders: int | tuple[int, int, int, int] | None = None
    """The pixels of its own image that are not stretched, as for a `NineSlice`."""

    _assets: ClassVar = {"image": "image"}
    _rules: ClassVar[dict[str, Rule]] = {
        "colour": optional(rgba),
        "image": optional(checks.text),
        "borders": borders_rule,
    }

    def draw(self, painter: Painter) -> None:
        style = painter.style
        if image := self.image or style.theme.panel_image:
            borders = self.borders if self.image else style.theme.borders
            painter.nine_slice(image, painter.area, borders, tint=self.colour or "white")
        elif self.colour:
            painter.rect(painter.area, self.colour, radius=style.radius)
        else:
            painter.rect(
                painter.area,
                style.theme.paper,
                radius=1.5 * style.radius,
                edge=mix(style.paper, style.accent, 0.7),
                shine=0.05,
                shadow=0.6 * style.em,
            )


@dataclass(kw_only=True)
class Modal(Widget):
    """Makes its entity a dialog: in front of everything, it alone has the pointer and the focus."""

    cancel: bool = True
    """Whether the player can back out, which sends `Dismissed`."""
    keep: bool = False
    """Whether it stays after that, or after one of its buttons is pressed. If not, it is killed."""
    shade: ColourLike = "#00000099"
    """The colour, with alpha, that is laid over what is behind it."""

    _rules: ClassVar[dict[str, Rule]] = {"cancel": checks.flag, "keep": checks.flag, "shade": rgba}


@dataclass
class Tabs(Control):
    """A row of titles over its children, of which it shows one at a time."""

    titles: Sequence[str] = ()
    """One for each child, in order."""
    _: KW_ONLY
    text: str = ""
    """Not shown."""
    value: int = 0
    """Which child is showing, from 0."""

    _rules: ClassVar[dict[str, Rule]] = {"titles": names, "value": partial(checks.whole, low=0)}

    def measure(self, style: Style, width: float | None) -> Point:
        return sum(self._widths(style)), style.height

    def draw(self, painter: Painter) -> None:
        style, line = painter.style, painter.style.line
        painter.rect((0, 0, painter.width, style.height), style.sunken, radius=style.radius)
        for number, area in enumerate(self._areas(style, painter.width)):
            left, _, width, height = area
            if chosen := number == self.value:
                inner = left + 2 * line, 2 * line, width - 4 * line, height - 4 * line
                fill = style.accent if painter.focused else style.raised
                painter.rect(inner, fill, radius=max(0, style.radius - 2 * line), shine=0.1)
            lit = style.paper if painter.focused else style.accent
            painter.label(self.titles[number], area, lit if chosen else faded(style.ink, 0.7))

    def activate(self, at: Pointer | None) -> None:
        if at is None:
            self.value = (self.value + 1) % max(len(self.titles), 1)
            return
        for number, (left, _, _, _) in enumerate(self._areas(at.style, at.width)):
            if at.x >= left:
                self.value = number

    def adjust(self, step: int) -> bool:
        self.value = max(min(self.value + step, len(self.titles) - 1), 0)
        return True

    def _widths(self, style: Style) -> list[int]:
        return [round(style.measure(style.translate(t))[0] + 1.5 * style.em) for t in self.titles]

    def _areas(self, style: Style, width: float) -> list[Area]:
        """Of each title, when they share a width."""
        widths = self._widths(style)
        spare = (width - sum(widths)) / max(len(widths), 1)
        edges = [round(sum(widths[:n]) + n * spare) for n in range(len(widths) + 1)]
        return [(left, 0, edges[n + 1] - left, style.height) for n, left in enumerate(edges[:-1])]
