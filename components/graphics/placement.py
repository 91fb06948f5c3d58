"""Components that change where on the screen an entity is drawn."""

from dataclasses import KW_ONLY, dataclass

from tickwork.ecs.fields import Number
from tickwork.ecs.packed import Checked


@dataclass
class Overlay:
    """Places an entity in screen pixels, above the world and untouched by the camera."""


class Parallax(Checked):
    """Scrolls more slowly than the world, as a distant thing does, or faster."""

    x: Number = Number(0.5)
    """The share of the camera's sideways travel that it shows: 0 stays put, 1 is the world's."""
    y: Number = Number(1)
    """The same, up and down."""
    _: KW_ONLY
    repeat_x: bool = False
    """Whether the sprite repeats without end to the left and right."""
    repeat_y: bool = False
    """Whether it repeats above and below."""


class ClipRect(Checked):
    """Draws only the part of an entity that is inside a rectangle of the screen."""

    x: Number = Number()
    """The left edge, in screen pixels."""
    y: Number = Number()
    """The top edge, in screen pixels."""
    width: Number = Number(low=0)
    """Screen pixels."""
    height: Number = Number(low=0)
    """Screen pixels."""
