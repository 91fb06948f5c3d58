"""What an entity looks like."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Self

from tickwork.components.colour import Colour, ColourLike, OptionalColour, rgba
from tickwork.ecs import checks
from tickwork.ecs.fields import Index, Name, Number, Pair
from tickwork.ecs.packed import Checked

LARGEST_IMAGE = 16_384
"""The longest side of any image, in pixels."""


class Sprite(Checked):
    """An image drawn at the entity's `Position`."""

    image: Name = Name()
    """An asset's name, never a path."""
    _: KW_ONLY
    frame: Index = Index(0)
    """Which frame of a sheet, from 0."""
    anchor: Pair = Pair((0.5, 0.5))
    """The point on `Position`, as a fraction of the size. Flips and turns are about it."""
    scale: Number = Number(1, low=0)
    """A factor on the size."""
    alpha: Number = Number(1, low=0, high=1)
    """From 0, unseen, to 1, solid."""
    fill: OptionalColour = OptionalColour(None)
    """One colour to paint the whole silhouette in, or None."""
    tint: Colour = Colour((255, 255, 255))
    """A colour that multiplies the image's own."""
    flip_x: bool = False
    """Mirrored left to right."""
    flip_y: bool = False
    """Mirrored top to bottom."""
    visible: bool = True
    """Whether it is drawn."""

    _assets: ClassVar = ("image",)

    @classmethod
    def box(cls, width: float, height: float, colour: ColourLike = "white", **options: Any) -> Self:
        """A filled rectangle that needs no file, in whole pixels. `options` are other fields."""
        w, h = _pixels("a box's width", width), _pixels("a box's height", height)
        return cls(f"box {w}x{h} #{bytes(rgba('Sprite.box colour', colour)).hex()}", **options)

    @classmethod
    def disc(cls, radius: float, colour: ColourLike = "white", **options: Any) -> Self:
        """A filled circle that needs no file, radius in pixels. `options` are other fields."""
        side = _pixels("a disc's width", 2 * checks.positive("a disc's radius", radius))
        name = f"disc {side}x{side} #{bytes(rgba('Sprite.disc colour', colour)).hex()}"
        return cls(name, **options)


def _pixels(what: str, length: float) -> int:
    return max(1, int(checks.positive(what, length, high=LARGEST_IMAGE) + 0.5))


class _AnimationName(Name):
    def __set__(self, instance: Any, value: str) -> None:
        code = self.encode(value)
        if code != self.slot.__get__(instance):
            self.slot.__set__(instance, code)
            instance.elapsed = 0


class Animation(Checked):
    """Sets `Sprite.frame` from a named run of frames in the sprite's sheet."""

    name: _AnimationName = _AnimationName()
    """The run to play. Assigning another name restarts it; assigning the same one does not."""
    _: KW_ONLY
    playing: bool = True
    """While False, time stands still and the game sets the frame."""
    speed: Number = Number(1)
    """A factor on time; below 0 it plays backwards."""
    elapsed: Number = Number(0)
    """Seconds into the run. A loop goes back to 0 each time round."""

    _assets: ClassVar = ("name",)

    def restart(self) -> None:
        """Play from the first frame."""
        self.elapsed = 0
        self.playing = True


@dataclass(frozen=True)
class AnimationEnded:
    """The event for an animation that does not loop having shown its last frame in full."""

    entity: int
    """Whose animation it was."""
    name: str
    """The animation's name."""
