"""How text boxes and choices look."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from tickwork.components.graphics.text import font_rule
from tickwork.components.values.colour import ColourLike, rgb, rgba
from tickwork.core import checks
from tickwork.ecs.watched import Rule, Validated, optional


@dataclass(kw_only=True)
class BoxStyle(Validated):
    """A resource that restyles every `TextBox` and `Choices`; on their entity, only that one."""

    font: str | tuple[str, ...] | None = None
    """A font asset's name, or several in order of fallback. The built-in font comes last."""
    size: int | None = None
    """The font's height, 4 to 256 pixels, which sets every other measure; None suits the screen."""
    ink: ColourLike = "#f4efe2"
    """The letters' colour."""
    paper: ColourLike = "#14112bf0"
    """The panel's colour, which may have alpha."""
    accent: ColourLike = "#f2c661"
    """The colour of the border, the title, the speaker and the highlight."""

    _assets: ClassVar = ("font",)
    _rules: ClassVar[dict[str, Rule]] = {
        "font": font_rule,
        "size": optional(partial(checks.whole, low=4, high=256)),
        "ink": rgb,
        "paper": rgba,
        "accent": rgb,
    }
