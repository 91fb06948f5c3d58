"""`Theme`: how widgets, text boxes and choices look."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from tickwork.components.graphics.nine_slice import borders_rule
from tickwork.components.graphics.text import font_rule
from tickwork.components.values.colour import ColourLike, rgb, rgba
from tickwork.core import checks
from tickwork.ecs.watched import Rule, Validated, optional

length = partial(checks.number, low=0, high=16_384)


@dataclass(kw_only=True)
class Theme(Validated):
    """The look of every widget, `TextBox` and `Choices`, when it is a resource.

    On an entity it is the look of that entity and of all below it.
    """

    font: str | tuple[str, ...] | None = None
    """A font asset's name, several in order of fallback, or None for the built-in font."""
    size: int | None = None
    """The font's height, 4 to 256 pixels, which sets every other measure; None suits the screen."""
    ink: ColourLike = "#f4efe2"
    """The letters' colour."""
    paper: ColourLike = "#14112bf0"
    """A panel's colour, which may have alpha. Buttons and tracks are shades of it."""
    accent: ColourLike = "#f2c661"
    """The colour of borders, titles, filled bars and the focus."""
    radius: float | None = None
    """How round corners are, in pixels; None goes by `size`."""
    padding: float | None = None
    """Pixels inside a panel's edge; None goes by `size`."""
    gap: float | None = None
    """Pixels between widgets; None goes by `size`."""
    panel_image: str | None = None
    """An image to draw panels with, as a nine-slice."""
    button_image: str | None = None
    """The same for buttons. A sheet's frames are: at rest, lit, held down and disabled."""
    borders: int | tuple[int, int, int, int] | None = None
    """The pixels of those images that are not stretched, as for a `NineSlice`."""
    move_sound: str | None = None
    """A sound for when the player moves the focus."""
    press_sound: str | None = None
    """A sound for when the player presses a widget."""

    _assets: ClassVar = {
        "font": "font",
        "panel_image": "image",
        "button_image": "image",
        "move_sound": "sound",
        "press_sound": "sound",
    }
    _rules: ClassVar[dict[str, Rule]] = {
        "font": font_rule,
        "size": optional(partial(checks.whole, low=4, high=256)),
        "borders": borders_rule,
        "ink": rgb,
        "paper": rgba,
        "accent": rgb,
        **dict.fromkeys(("radius", "padding", "gap"), optional(length)),
        **dict.fromkeys(list(_assets)[1:], optional(checks.text)),
    }
