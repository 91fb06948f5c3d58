"""The widgets that only show something, and tooltips."""

import re
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from functools import partial
from string import Formatter
from typing import Any, ClassVar

from tickwork.components.element import Element
from tickwork.components.graphics.text import Align, Marked, Text, align_rule
from tickwork.components.ui.painter import Painter
from tickwork.components.ui.style import Style, faded
from tickwork.components.ui.widget import Widget, anything, quantity
from tickwork.components.values.colour import ColourLike, rgba
from tickwork.core import checks
from tickwork.core.checks import Point
from tickwork.core.errors import BadValue
from tickwork.ecs.watched import Rule, optional

_scale = partial(checks.positive, high=64)


class _Escaping(Formatter):
    """Escapes each value once it is text, whatever its type and however the braces reach it."""

    def format_field(self, value: Any, format_spec: str) -> str:
        return Text.escape(format(value, format_spec))


def format_text(style: Style, text: str, value: Any, *, markup: bool) -> str:
    """Text in the player's language, with a value in its braces, where no markup can come in."""
    text = style.translate(text)
    if value is None:
        return text
    fill = (_Escaping if markup else Formatter)().vformat
    try:
        if isinstance(value, Mapping):
            return fill(text, (), value)
        if "{" not in text:
            return f"{text} " * bool(text) + fill("{!s}", (value,), {})
        return fill(text, value if isinstance(value, tuple) else (value,), {})
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise BadValue(f"the braces of {text!r} do not fit the value {value!r}: {error}") from None


class _Worded(Marked):
    """Refuses a bad tag where it is written, unless a value may yet complete it."""

    def _check_tags(self, text: str) -> None:
        if not re.search(r"\[[^\]]*\{", text):
            super()._check_tags(text)


@dataclass
class Label(Widget, _Worded):
    """Text, which wraps when it is given less width than it needs."""

    text: str = ""
    """The words. With a `value`, braces are filled as by `str.format`: "Gold: {}"."""
    _: KW_ONLY
    value: Any = None
    """What fills the braces, after translation: one value, a tuple or a dict."""
    scale: float = 1
    """A factor on the theme's size."""
    colour: ColourLike | None = None
    """The letters' colour, or None for the theme's ink."""
    align: Align = "left"
    """"left", "centre" (or "center") or "right". With "left", wrapped Arabic or Hebrew starts
    each line at the right."""
    markup: bool = False
    """Whether `text` has tags, as a `Text` may. A `value` is never read as markup."""
    outline: float = 0
    """Pixels of black round the letters, so that they can be read over the world."""

    _rules: ClassVar[dict[str, Rule]] = {
        "text": checks.text,
        "scale": _scale,
        "colour": optional(rgba),
        "align": align_rule,
        "outline": partial(checks.number, low=0, high=64),
        "markup": checks.flag,
    }

    def measure(self, style: Style, width: float | None) -> Point:
        text = format_text(style, self.text, self.value, markup=self.markup)
        return style.measure(text, size=self._size(style), width=width, markup=self.markup)

    def draw(self, painter: Painter) -> None:
        style, side = painter.style, {"left": 0, "right": 1}.get(self.align, 0.5)
        wraps = self.measure(style, None)[0] > painter.width
        text, align = format_text(style, self.text, self.value, markup=self.markup), self.align
        if wraps and not side and style._right_to_left(text, markup=self.markup):
            align = "right"
        painter.text(
            text,
            (side * painter.width, painter.height / 2),
            self.colour,
            anchor=(side, 0.5),
            size=self._size(style),
            width=painter.width if wraps else None,
            align=align,
            outline=self.outline,
            markup=self.markup,
        )

    def _size(self, style: Style) -> int:
        return min(max(1, round(style.em * self.scale)), 1024)


@dataclass
class Image(Widget):
    """A picture. Given a `width` or `height`, it is scaled to fit and keeps its shape."""

    image: str
    """An asset's name."""
    _: KW_ONLY
    frame: int = 0
    """Which frame of a sheet, from 0."""
    scale: float = 1
    """A factor on its size."""
    tint: ColourLike = (255, 255, 255, 255)
    """A colour that multiplies the image's own, alpha included."""

    _assets: ClassVar = {"image": "image"}
    _rules: ClassVar[dict[str, Rule]] = {
        "image": checks.text,
        "frame": partial(checks.whole, low=0),
        "scale": _scale,
        "tint": rgba,
    }

    def measure(self, style: Style, width: float | None) -> Point:
        w, h = style._measurer.image(self.image, self.frame)
        fits = [side / own for side, own in ((self.width, w), (self.height, h)) if side is not None]
        scale = min(fits, default=self.scale)
        return w * scale, h * scale

    def draw(self, painter: Painter) -> None:
        w, h = self.measure(painter.style, None)
        if w and h:
            shrink = min(1, painter.width / w, painter.height / h)
            w, h = w * shrink, h * shrink
            area = (painter.width - w) // 2, (painter.height - h) // 2, w, h
            painter.image(self.image, area, frame=self.frame, tint=self.tint)


@dataclass
class Progress(Widget):
    """A bar that fills, for health, experience or loading."""

    text: str = ""
    """Words on the bar. Braces are filled with `value` and `high`: "{} / {}"."""
    _: KW_ONLY
    value: float = 0
    """How full it is, from 0 to `high`."""
    high: float = 1
    """The value of a full bar."""
    colour: ColourLike | None = None
    """The colour of the filled part, or None for the theme's accent."""

    _rules: ClassVar[dict[str, Rule]] = {
        "text": checks.text,
        "value": quantity,
        "high": quantity,
        "colour": optional(rgba),
    }

    def measure(self, style: Style, width: float | None) -> Point:
        words = style.measure(self._words(style), size=self._size(style))[0] + style.em
        return max(8 * style.em, words), round((1.2 if self.text else 0.7) * style.em)

    def draw(self, painter: Painter) -> None:
        style, width = painter.style, painter.width
        height = self.height or min(painter.height, self.measure(style, None)[1])
        top, radius = (painter.height - height) // 2, min(style.radius, height / 2)
        rim = style.line if height > 4 * style.line else 0
        edge = faded(style.faint, 0.5) if rim else None
        painter.rect((0, top, width, height), style.sunken, radius=radius, edge=edge)
        share = min(max(self.value / self.high, 0), 1) if self.high > 0 else 0
        filled = max(round(share * (width - 2 * rim)), 1) if share else 0
        bar, colour = (rim, top + rim, filled, height - 2 * rim), self.colour or style.accent
        painter.rect(bar, colour, radius=max(0, radius - rim), shine=0.2)
        # In two colours, each where it can be read.
        words, size, split = self._words(style), self._size(style), rim + filled
        over = max(style.ink, style.paper, key=lambda ink: abs(_light(ink) - _light(colour)))
        halves = (over, 0, split), (style.ink, split, width)
        for ink, left, right in halves[: 1 + (over != style.ink)]:
            clip = (left, 0, right - left, painter.height) if over != style.ink else None
            at = width / 2, top + height / 2
            painter.text(words, at, ink, anchor=(0.5, 0.5), size=size, clip=clip)

    def _size(self, style: Style) -> int:
        return max(round(0.8 * style.em), min(style.em, 8))

    def _words(self, style: Style) -> str:
        values = (self.value, self.high) if "{" in self.text else None
        return format_text(style, self.text, values, markup=False)


def _light(colour: ColourLike) -> int:
    red, green, blue, _ = rgba("colour", colour)
    return 3 * red + 6 * green + blue


@dataclass
class Tooltip(Element, _Worded):
    """Words that appear beside a widget or a sprite while the pointer or the focus rests on it."""

    text: str
    """The words, which wrap. Braces are filled as a `Label`'s are."""
    _: KW_ONLY
    title: str = ""
    """A heading."""
    value: Any = None
    """What fills the braces."""
    markup: bool = False
    """Whether `text` has tags."""
    delay: float = 0.4
    """Real seconds before it appears."""
    pinned: bool = False
    """Whether it shows without the pointer, as for a card that a pad has picked."""

    _rules: ClassVar[dict[str, Rule]] = {
        "text": checks.text,
        "title": checks.text,
        "value": anything,
        "markup": checks.flag,
        "delay": partial(checks.number, low=0),
        "pinned": checks.flag,
    }
