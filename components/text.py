"""Words on the screen."""

from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import ClassVar

from tickwork.components.colour import ColourLike, rgb
from tickwork.ecs import checks
from tickwork.ecs.watched import Rule, Watched, optional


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
    """The letters' colour."""
    align: str = "left"
    """"left", "center" or "right": how lines line up, and which edge is at `Position`."""
    width: int | None = None
    """Pixels at which lines wrap, or None."""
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
        "align": partial(checks.choice, options=("left", "center", "centre", "right")),
        "width": optional(partial(checks.whole, low=1, high=16_384)),
        "anchor": optional(checks.point),
        "alpha": partial(checks.number, low=0, high=1),
        "visible": checks.flag,
    }
