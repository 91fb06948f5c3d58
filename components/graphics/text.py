"""`Text`: a label."""

from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from tickwork.components.values import markup as tags
from tickwork.components.values.colour import ColourLike, rgb, rgb_or_rgba, rgba
from tickwork.core import checks
from tickwork.core.errors import BadType, BadValue
from tickwork.ecs.watched import Rule, Watched, optional

Align = Literal["left", "centre", "center", "right"]
Fonts = str | tuple[str, ...] | None

SIDES = {"left": 0.0, "centre": 0.5, "right": 1.0}


def align_rule(what: str, value: Any) -> str:
    """A side, in one spelling."""
    side = "centre" if isinstance(value, str) and value == "center" else value
    return checks.choice(what, side, ("left", "centre", "right"))


def font_rule(what: str, value: Any) -> Fonts:
    """A font's name, several in order of fallback, or None."""
    if value is None or isinstance(value, str):
        return None if value is None else checks.text(what, value)
    if not isinstance(value, tuple | list):
        raise BadType(f"{what} must be a font's name or a list of them, not {value!r}")
    return tuple(checks.text(f"each of {what}", each) for each in value) or None


def _offset(what: str, value: Any) -> checks.Point:
    x, y = (checks.number(what, each, low=-256, high=256) for each in checks.point(what, value))
    return x, y


class Marked(Watched):
    """A component with `text` and `markup`, which refuses a bad tag where it is written."""

    __slots__ = ()

    def _checked(self, name: str, value: Any) -> Any:
        value, fields = super()._checked(name, value), self.__dict__
        if name == "text" and fields.get("markup"):
            self._check_tags(value)
        elif name == "markup" and value:
            self._check_tags(fields.get("text", ""))
        return value

    def _check_tags(self, text: str) -> None:
        try:
            tags.parse(text)
        except BadValue as error:
            raise BadValue(f"{type(self).__name__}.text has a {error}") from None


@dataclass
class Text(Marked):
    """A string drawn at the entity's `Position`. It is rendered again only when it changes."""

    text: str = ""
    """Any Unicode that the fonts have. A newline starts a line."""
    _: KW_ONLY
    font: str | tuple[str, ...] | None = None
    """A font asset's name, or several in order of fallback. The built-in font comes last."""
    size: int = 16
    """The font's size in pixels, up to 1024. A line is usually a little taller."""
    colour: ColourLike = (255, 255, 255)
    """The letters' colour, which may have alpha."""
    align: Align = "left"
    """"left", "centre" (or "center") or "right": how lines line up, and the edge at `Position`."""
    width: int | None = None
    """Pixels at which lines wrap, up to 16,384, or None. They line up in a box this wide."""
    anchor: tuple[float, float] | None = None
    """The point that lies on `Position`, as a fraction of the box; None is the top, by `align`."""
    alpha: float = 1
    """From 0, unseen, to 1, solid."""
    visible: bool = True
    """Whether it is drawn."""
    markup: bool = False
    """Whether tags such as `[red]`, `[b]` and `[icon=sword]` style it. If not, they are text."""
    line_spacing: float = 1
    """From one baseline to the next, as a multiple of the font's own distance: 0.1 to 10."""
    outline: float = 0
    """The thickness of a line round the letters, up to 64 pixels. It takes no room."""
    outline_colour: ColourLike = (0, 0, 0)
    """The colour of that line."""
    shadow: tuple[float, float] | None = None
    """How many pixels across and down a shadow falls, up to 256; None is no shadow."""
    shadow_colour: ColourLike = (0, 0, 0, 160)
    """The shadow's colour, which may have alpha."""

    _assets: ClassVar = {"font": "font"}
    _rules: ClassVar[dict[str, Rule]] = {
        "text": checks.text,
        "font": font_rule,
        "size": partial(checks.whole, low=1, high=1024),
        "colour": rgb_or_rgba,
        "align": align_rule,
        "width": optional(partial(checks.whole, low=1, high=16_384)),
        "anchor": optional(checks.point),
        "alpha": partial(checks.number, low=0, high=1),
        "visible": checks.flag,
        "markup": checks.flag,
        "line_spacing": partial(checks.number, low=0.1, high=10),
        "outline": partial(checks.number, low=0, high=64),
        "outline_colour": rgb,
        "shadow": optional(_offset),
        "shadow_colour": rgba,
    }

    if not TYPE_CHECKING:

        def __setattr__(self, name, value):
            """New words alone leave the mark `-entity`, so that drawing can keep the style."""
            fields = self.__dict__
            if name != "text" or fields.get("markup", True):
                return super().__setattr__(name, value)
            if type(value) is not str or not value.isascii():
                value = self._checked(name, value)
            if fields.get("text") != value and (watcher := getattr(self, "_watcher", None)):
                watcher[0].add(-watcher[1])
            fields["text"] = value

    @staticmethod
    def escape(text: str) -> str:
        """Markup that shows exactly this text, such as a name that a player typed."""
        return tags.escape(checks.text("the text", text))
