"""`Painter`: notes down what a widget draws, as marks that become sprites."""

from collections.abc import Iterable
from typing import NamedTuple

from tickwork.components.graphics.nine_slice import Borders, borders_rule
from tickwork.components.graphics.text import Align, align_rule
from tickwork.components.ui.style import Style, faded
from tickwork.components.values.colour import RGBA, ColourLike, rgba
from tickwork.core import checks
from tickwork.core.checks import Area, Point
from tickwork.ecs.resources import provided


class Plate(NamedTuple):
    """A rounded rectangle."""

    width: float
    height: float
    colour: RGBA
    edge: RGBA
    line: float
    radius: float
    shine: float
    shadow: float


class Figure(NamedTuple):
    """A polygon, from the top left of the box round it."""

    corners: tuple[Point, ...]
    colour: RGBA


class Words(NamedTuple):
    """Text."""

    text: str
    font: str | tuple[str, ...] | None
    size: int
    width: int | None
    align: str
    markup: bool
    colour: RGBA
    start: int = 0
    end: int | None = None
    """The characters that show, as they are typed out."""
    outline: float = 0


class Art(NamedTuple):
    """A frame of an image, stretched."""

    name: str
    frame: int
    width: float
    height: float
    tint: RGBA
    sliced: bool = False
    borders: Borders | None = None


class Mark(NamedTuple):
    """One of those at a place in its widget."""

    what: Plate | Figure | Words | Art
    left: float
    top: float
    clip: Area | None = None


@provided("a widget's draw method")
class Painter:
    """Draws one widget, in pixels from its top left. An area is (left, top, width, height)."""

    style: Style
    """The colours and measures of its theme."""
    width: float
    """The widget's width."""
    height: float
    """The widget's height."""
    focused: bool
    """Whether it has the focus. The ring that shows this is drawn for you."""
    hovered: bool
    """Whether the pointer is over it."""
    held: bool
    """Whether the mouse went down on it and is still down."""
    disabled: bool
    """Whether it, or a widget that holds it, is disabled. It is dimmed for you."""

    def __init__(self, style: Style, size: Point, state: tuple[bool, bool, bool, bool]) -> None:
        self.style, (self.width, self.height) = style, size
        self.focused, self.hovered, self.held, self.disabled = state
        self._marks: list[Mark] = []

    @property
    def area(self) -> Area:
        """The whole widget."""
        return 0, 0, self.width, self.height

    def rect(
        self,
        area: Area,
        colour: ColourLike | None,
        *,
        radius: float = 0,
        edge: ColourLike | None = None,
        shine: float = 0,
        shadow: float = 0,
    ) -> None:
        """A rectangle, filled unless `colour` is None, with a border if it has an `edge` colour.

        `shine`, from 0 to 1, lightens its top. `shadow` is the pixels that its shadow reaches.
        """
        left, top, width, height = (checks.number("a rectangle's area", each) for each in area)
        if width > 0 and height > 0:
            fill = (0, 0, 0, 0) if colour is None else rgba("a rectangle's colour", colour)
            border = fill if edge is None else rgba("a rectangle's edge", edge)
            radius = min(checks.number("a radius", radius, low=0), width / 2, height / 2)
            shine = checks.number("shine", shine, low=0, high=1)
            shadow = checks.number("a shadow", shadow, low=0, high=256)
            plate = Plate(width, height, fill, border, self.style.line, radius, shine, shadow)
            self._marks.append(Mark(plate, left, top))

    def polygon(self, points: Iterable[Point], colour: ColourLike) -> None:
        """A filled shape with three corners or more."""
        corners = [checks.point("a polygon's corner", each) for each in points]
        checks.whole("the number of a polygon's corners", len(corners), low=3, high=512)
        left, top = (min(each) for each in zip(*corners, strict=True))
        outline = tuple((x - left, y - top) for x, y in corners)
        self._marks.append(Mark(Figure(outline, rgba("a polygon's colour", colour)), left, top))

    def text(
        self,
        text: str,
        at: Point,
        colour: ColourLike | None = None,
        *,
        anchor: Point = (0, 0),
        size: int | None = None,
        width: float | None = None,
        align: Align = "left",
        markup: bool = False,
        outline: float = 0,
        clip: Area | None = None,
    ) -> None:
        """Text as it is given, with the point `anchor`, in fractions of its size, on `at`.

        It wraps at `width`, and nothing shows outside `clip`. `outline` is a black edge's pixels.
        """
        if checks.text("the text to draw", text):
            style, wrap = self.style, None if width is None else max(1, int(width))
            ink = style.ink if colour is None else rgba("the text's colour", colour)
            w, h = style.measure(text, size=size, width=wrap, markup=markup)
            side = align_rule("align", align)
            if wrap is None and len(text.splitlines()) == 1:
                side = "left"  # as it was measured, so that it is not shaped again
            words = Words(text, style.theme.font, size or style.em, wrap, side, markup, ink)
            words = words._replace(outline=checks.number("an outline", outline, low=0, high=64))
            x, y = checks.point("the text's place", at)
            self._marks.append(Mark(words, x - anchor[0] * (wrap or w), y - anchor[1] * h, clip))

    def label(
        self,
        text: str,
        area: Area,
        colour: ColourLike | None = None,
        *,
        side: float = 0.5,
        size: int | None = None,
    ) -> None:
        """Text, translated and made smaller if it must be, from `side` 0, left, to 1, right."""
        (left, top, width, height), style = area, self.style
        text, size = style.translate(text), size or style.em
        if (wanted := style.measure(text, size=size)[0]) > max(width, 0) + 0.5:
            size = max(1, int(size * width / wanted))
        at = left + side * width, top + height / 2
        align: Align = "centre" if side == 0.5 else "left"
        self.text(text, at, colour, anchor=(side, 0.5), size=size, align=align)

    def image(self, name: str, area: Area, *, frame: int = 0, tint: ColourLike = "white") -> None:
        """An image, stretched over an area."""
        left, top, width, height = checks.area("an image's area", area)
        if width > 0 and height > 0:
            art = Art(checks.text("an image", name), frame, width, height, rgba("a tint", tint))
            self._marks.append(Mark(art, left, top))

    def nine_slice(
        self,
        name: str,
        area: Area,
        borders: int | Borders | None = None,
        *,
        frame: int = 0,
        tint: ColourLike = "white",
    ) -> None:
        """The same, but its borders are not stretched. They are given as for a `NineSlice`."""
        marks, sides = self._marks, borders_rule("borders", borders)
        count = len(marks)
        self.image(name, area, frame=frame, tint=tint)
        if len(marks) > count and isinstance(art := marks[-1].what, Art):
            marks[-1] = marks[-1]._replace(what=art._replace(sliced=True, borders=sides))

    def row(self, label: str) -> Area:
        """The background and label of a row like a slider's. Returns its control's area."""
        style = self.style
        if self.focused or self.hovered:
            lit = style.raised if self.focused else faded(style.raised, 0.6)
            self.rect(self.area, lit, radius=style.radius)
        area = style.control_area(label, self.width, self.height)
        inset = style._inset
        self.label(label, (inset, 0, area[0] - 2 * inset, self.height), side=0)
        return area
