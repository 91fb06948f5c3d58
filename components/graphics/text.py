"""`Text`: a label."""

from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, ClassVar, Literal

from tickwork.components.values.colour import ColourLike, rgb
from tickwork.core import checks
from tickwork.ecs.watched import Rule, Watched, optional

Align = Literal["left", "centre", "center", "right"]


def align_rule(what: str, value: Any) -> str:
    """A side, in one spelling."""
    side = "centre" if isinstance(value, str) and value == "center" else value
    return checks.choice(what, side, ("left", "centre", "right"))


@dataclass
class Text(Watched):
    """A string drawn at the entity's `Position`. It is rendered again only when it changes."""

    text: str = ""
    """Any Unicode that the font has. A newline starts a line."""
    _: KW_ONLY
    font: str | None = None
    """A font asset's name, or None for the built-in font."""
    size: int = 16
    """The font's height in pixels, up to 1024."""
    colour: ColourLike = (255, 255, 255)
    """The letters' colour. Any alpha in it is dropped: use `alpha`."""
    align: Align = "left"
    """"left", "centre" (or "center") or "right": how lines line up, and the edge at `Position`."""
    width: int | None = None
    """Pixels at which lines wrap, up to 16,384, or None."""
    anchor: tuple[float, float] | None = None
    """The point that lies on `Position`, as a fraction of the size; None is the top, by `align`."""
    alpha: float = 1
    """From 0, unseen, to 1, solid."""
    visible: bool = True
    """Whether it is drawn."""

    _assets: ClassVar = ("font",)
    _rules: ClassVar[dict[str, Rule]] = {
        "text": checks.text,
        "font": optional(checks.text),
        "size": partial(checks.whole, low=1, high=1024),
        "colour": rgb,
        "align": align_rule,
        "width": optional(partial(checks.whole, low=1, high=16_384)),
        "anchor": optional(checks.point),
        "alpha": partial(checks.number, low=0, high=1),
        "visible": checks.flag,
    }
