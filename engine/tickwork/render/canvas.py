"""`Canvas`: free painting on top of the finished picture."""

import functools
from collections.abc import Iterable, Sequence
from math import isfinite
from typing import TYPE_CHECKING, Any, cast

import pygame

from tickwork.components.graphics.text import SIDES, Align, Text, align_rule, font_rule
from tickwork.components.values.colour import RGBA, ColourLike, rgba
from tickwork.content.asset_store import AssetStore
from tickwork.content.primitive import Primitive
from tickwork.core import checks
from tickwork.core.checks import Area, Point
from tickwork.core.errors import BadType, BadValue, Refused
from tickwork.ecs.keywords import Function, suggesting
from tickwork.ecs.pool import Pool
from tickwork.ecs.resources import provided
from tickwork.render.batch import edges
from tickwork.render.commands import Circle, Command, Image, Line, Pixel, Polygon, Rectangle
from tickwork.render.renderer import Renderer

if TYPE_CHECKING:
    from tickwork.content.text.model import Layout
    from tickwork.render.text.painting import Paint, Rendered

Place = Sequence[float] | pygame.Vector2
_FAR = 30_000
"""Coordinates are held within this many pixels, beyond which SDL's drawing overflows or crawls."""
_MOST_COLOURS = _MOST_TEXTS = 4096
_AREAS = frozenset([tuple, list, pygame.Rect, pygame.FRect])


def _queueing(checked: Function) -> Function:
    """Let `Canvas.rect` queue a plainly sound call, at about the cost of `pygame.draw.rect`."""

    @functools.wraps(checked)
    def rect(
        self: "Canvas",
        area: Any = None,
        colour: Any = None,
        *more: Any,
        width: Any = 0,
        **rest: Any,
    ) -> None:
        renderer = self._renderer
        try:
            if type(area) in _AREAS and type(width) is int and not (more or rest):
                x, y, w, h = area
                sound = w >= 0 <= h and 0 <= width <= 4096 and isfinite(0.0 + x + y + w + h)
                if sound and self._pool.drawing and not renderer.erase_due:
                    key = tuple(colour) if type(colour) is pygame.Color else colour
                    renderer.rectangles += x, y, w, h, self._opaque[key], width
                    return
        except (TypeError, ValueError, KeyError, OverflowError):
            pass  # the checks will say what is wrong, if anything is
        checked(self, area, colour, *more, width=width, **rest)

    return cast(Function, rect)


@provided()
class Canvas:
    """Paints in screen pixels, for one frame, from a system placed `after=Draw`.

    A colour may have alpha. A `width` is a line's thickness in pixels; 0 fills the shape.
    Lines, circles and polygons are smoothed, unless the game is `pixel_art`.
    """

    def __init__(self, renderer: Renderer, asset_store: AssetStore, pool: Pool) -> None:
        self._renderer = renderer
        self._asset_store = asset_store
        self._pool = pool
        self._opaque: dict[Any, float] = {}
        """Colours that have passed their check, as 0xRRGGBB."""
        self._letters: dict[Any, Rendered | None] = {}
        self._letters_before: dict[Any, Rendered | None] = {}
        """The texts that this frame has painted, and the frame before."""
        self._letters_frame = 0

    @suggesting
    def line(self, start: Place, end: Place, colour: ColourLike, *, width: int = 1) -> None:
        """A straight line."""
        _refuse_pygames_order("line(start, end, colour)", start, colour)
        a, b, thick = checks.point("start", start), checks.point("end", end), self._thick(width)
        a, b = self._centre(a), self._centre(b)
        first, last = _pixel(_within_reach(a, b)), _pixel(_within_reach(b, a))
        self._paint(Line(first, last, _ink(colour), thick))

    @_queueing
    @suggesting
    def rect(
        self, area: Iterable[float], colour: ColourLike, *, width: int = 0, radius: int = 0
    ) -> None:
        """A rectangle of (left, top, width, height), with corners rounded by `radius` pixels."""
        _refuse_pygames_order("rect(area, colour)", area, colour)
        box, thick = self._box(checks.area("the rectangle", area)), self._thick(width)
        radius = checks.whole("radius", radius, low=0, high=_FAR)
        radius = min(round(radius * self._renderer.density.scale), _FAR)
        self._paint(Rectangle(box, ink := _ink(colour), thick, radius))
        if ink[3] == 255 and type(colour) in (str, tuple, pygame.Color):
            if len(self._opaque) >= _MOST_COLOURS:
                self._opaque.clear()
            key = ink if type(colour) is pygame.Color else colour
            self._opaque[key] = float(int.from_bytes(ink[:3]))

    @suggesting
    def circle(self, centre: Place, radius: float, colour: ColourLike, *, width: int = 0) -> None:
        """A circle."""
        _refuse_pygames_order("circle(centre, radius, colour)", centre, colour)
        at, thick = _pixel(self._centre(centre)), self._thick(width)
        radius, scale = checks.number("radius", radius, low=0), self._renderer.density.scale
        radius = min(max(radius * scale + (scale - 1) / 2, 0), _FAR / 2)  # from a pixel's centre
        self._paint(Circle(at, radius, _ink(colour), thick))

    @suggesting
    def polygon(self, points: Iterable[Place], colour: ColourLike, *, width: int = 0) -> None:
        """A closed outline."""
        _refuse_pygames_order("polygon(points, colour)", points, colour)
        if not isinstance(points, Iterable):
            raise BadType(f"a polygon takes a list of points, not {points!r}")
        corners, thick = [_pixel(self._centre(point)) for point in points], self._thick(width)
        if len(corners) < 3:
            raise BadValue(f"a polygon needs three points, not {len(corners)}")
        self._paint(Polygon(corners, _ink(colour), thick))

    @suggesting
    def text(
        self,
        text: str | Text,
        at: Place,
        colour: ColourLike = "white",
        *,
        size: int = 16,
        font: str | tuple[str, ...] | None = None,
        align: Align = "left",
    ) -> None:
        """Words with their top at `at`; `align` says which edge is there, as for `Text`.

        For wrapping, markup or an outline, give a `Text`, whose own fields then style it.
        """
        from tickwork.content.text.layout import lay_out
        from tickwork.content.text.model import Style, anchor_of, style_of
        from tickwork.render.text.painting import Paint, paint_of

        (x, y), alpha = checks.point("at", at), 1.0
        if isinstance(text, Text):
            if (colour, size, font, align) != ("white", 16, None, "left"):
                raise BadValue("a Text has its own colour, size, font and align: set them there")
            words, style, paint, anchor = text.text, style_of(text), paint_of(text), anchor_of(text)
            alpha = text.alpha * text.visible
        else:
            size, side = checks.whole("size", size, low=1, high=1024), align_rule("align", align)
            style, anchor = Style(font_rule("the font", font), size, None, side), (SIDES[side], 0)
            words, paint = checks.text("the text", text), Paint(_ink(colour))
        layout = lay_out(self._asset_store, words, style)
        at = x - anchor[0] * layout.box_width, y - anchor[1] * layout.height
        paint_layout(self, layout, at, paint, alpha=alpha)

    @suggesting
    def image(self, image: str | pygame.Surface, at: Place, *, frame: int = 0) -> None:
        """An asset or any surface, with its top left at `at`."""
        if isinstance(image, pygame.Surface):
            self._paint(self._image(image, at, static=False))
            return
        frames = self._asset_store.sheet(checks.text("the image", image)).frames
        picture = frames[checks.whole("frame", frame, low=0, high=len(frames) - 1)]
        if isinstance(picture, Primitive):
            corner, size = self._place(picture.get_size(), at)
            self._paint(Image(picture.paint(size, smooth=True), corner, False, size))
        else:
            self._paint(self._image(picture, at, static=True))

    # From the game's pixels to the framebuffer's, which may be more or fewer.

    def _centre(self, place: Place) -> Point:
        """A point names the centre of a pixel."""
        (x, y), density = checks.point("a point", place), self._renderer.density
        x, y = (min(max(v, -1e300), 1e300) for v in (x, y))
        return x * density.x + (density.x - 1) / 2, y * density.y + (density.y - 1) / 2

    def _box(self, area: Area) -> pygame.Rect:
        (x, y, w, h), density = area, self._renderer.density
        x, y, w, h = (min(max(v, -1e300), 1e300) for v in (x, y, w, h))
        scaled = x * density.x, y * density.y, w * density.x, h * density.y
        left, top, right, bottom = edges(scaled)
        return pygame.Rect(left, top, right - left, bottom - top)

    def _thick(self, width: int) -> int:
        width = checks.whole("width", width, low=0, high=4096)
        return width and max(1, round(width * self._renderer.density.scale))

    def _place(self, size: Pixel, at: Place) -> tuple[Pixel, Pixel]:
        """The corner and size of an image. Two that meet in the game meet in the framebuffer."""
        x, y = (min(max(v, -_FAR), _FAR) for v in checks.point("a point", at))
        box = self._box((x, y, *size))
        return box.topleft, (max(box.w, 1), max(box.h, 1))

    def _image(self, surface: pygame.Surface, at: Place, *, static: bool) -> Image:
        corner, size = self._place(surface.size, at)
        return Image(surface, corner, static, size)

    def _paint(self, command: Command) -> None:
        if not self._pool.drawing:
            raise Refused("Canvas paints only in a system added with after=Draw")
        if self._renderer.erase_due:
            raise Refused(
                "Erase would wipe what Canvas paints here: add the system with after=Draw"
            )
        self._renderer.backend.paint(command)


def paint_layout(
    canvas: Canvas,
    layout: "Layout",
    at: Point,
    paint: "Paint",
    *,
    alpha: float = 1,
) -> None:
    """Paint a text, sharp at any density, with its box's top left at `at`."""
    from tickwork.render.text.painting import finest, render

    density = canvas._renderer.density
    scale = finest(layout, density.scale, paint)
    key = layout, scale, paint, alpha
    if canvas._letters_frame != canvas._renderer.frames or len(canvas._letters) > _MOST_TEXTS:
        canvas._letters_frame = canvas._renderer.frames
        canvas._letters_before, canvas._letters = canvas._letters, {}
    rendered = canvas._letters.get(key) or canvas._letters_before.get(key)
    if rendered is None and (rendered := render(layout, scale, paint)) and alpha != 1:
        faint = 255, 255, 255, round(255 * alpha)
        rendered.image.fill(faint, special_flags=pygame.BLEND_RGBA_MULT)
    canvas._letters[key] = rendered
    if rendered is None:
        return
    (image, left, top), stretch = rendered, density.scale / scale
    x, y = _pixel((at[0] * density.x, at[1] * density.y))
    corner = x + round(left * stretch), y + round(top * stretch)
    size = round(image.width * stretch), round(image.height * stretch)
    canvas._paint(Image(image, corner, True, size))


def _ink(colour: ColourLike) -> RGBA:
    return rgba("the colour", colour)


def _refuse_pygames_order(call: str, first: object, last: object) -> None:
    """Raise if the colour came first. A rectangle and (r, g, b, a) cannot be told apart."""
    name = call.partition("(")[0]
    wrong = isinstance(first, str | pygame.Color | pygame.Surface)
    if isinstance(first, tuple | list) and first and isinstance(first[0], int):
        wrong = len(first) == 3 or (len(first) == 4 and name != "rect")
        wrong &= not isinstance(last, str | pygame.Color)
    if wrong:
        raise BadType(f"the colour comes last, and there is no surface: write canvas.{call}")


def _within_reach(end: Point, other: Point) -> Point:
    """One end of a line, slid along it towards the other until it is no further than `_FAR`."""
    for axis in (0, 1):
        limit = min(max(end[axis], -_FAR), _FAR)
        if limit != end[axis] != other[axis]:
            share = min(max((limit - end[axis]) / (other[axis] - end[axis]), 0), 1)
            end = end[0] * (1 - share) + other[0] * share, end[1] * (1 - share) + other[1] * share
    return end


def _pixel(place: Point) -> Pixel:
    x, y = (int(min(max(v, -_FAR), _FAR) + _FAR + 0.5) - _FAR for v in place)
    return x, y
