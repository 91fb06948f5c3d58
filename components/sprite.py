"""`Sprite`: an entity's image."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY
from typing import Any, ClassVar, Self, TypedDict, Unpack

import pygame

from tickwork.components.values.colour import Colour, ColourLike, OptionalColour, rgba
from tickwork.components.values.shapes import Polygon
from tickwork.core import checks
from tickwork.core.arrays import Floats
from tickwork.core.checks import Point
from tickwork.core.errors import BadType, BadValue
from tickwork.ecs.fields import Choice, Factors, Index, Name, Number, Pair
from tickwork.ecs.keywords import check_keywords, refuse_field
from tickwork.ecs.packed import Checked
from tickwork.ecs.pool import Records

LARGEST_IMAGE = 16_384
"""The longest side of any image, in pixels."""
BLENDS = "normal", "add", "multiply"
NORMAL, ADD, MULTIPLY = range(3)
"""The blend modes, as a record has them."""
_MOST_CORNERS = 512
"""Checking that a polygon does not cross itself takes time by the square of this."""


class SpriteOptions(TypedDict, total=False):
    """The keywords of `Sprite`."""

    frame: int
    anchor: Sequence[float]
    scale: float
    stretch: Sequence[float]
    blend: str
    alpha: float
    fill: ColourLike | None
    tint: ColourLike
    flip_x: bool
    flip_y: bool
    visible: bool


class _Image(Name):
    def _checked(self, value: Any) -> str:
        if isinstance(value, pygame.Surface):
            raise BadType(
                f"{self.label} is an asset's name, not a Surface: call "
                'game.assets.add("name", surface), and then write Sprite("name")'
            )
        return super()._checked(value)


class Sprite(Checked):
    """An image drawn at the entity's `Position`."""

    image: _Image = _Image()
    """An asset's name, never a path."""
    _: KW_ONLY
    frame: Index = Index(0)
    """Which frame of a sheet, from 0."""
    anchor: Pair = Pair((0.5, 0.5))
    """The point on `Position`, as a fraction of the size. Flips and turns are about it.
    While it is the middle, a frame that has a pivot in its file uses that."""
    scale: Number = Number(1, low=0)
    """A factor on the size."""
    stretch: Factors = Factors((1, 1))
    """Factors on the width and the height, on top of `scale`. They turn with the sprite."""
    alpha: Number = Number(1, low=0, high=1)
    """From 0, unseen, to 1, solid."""
    fill: OptionalColour = OptionalColour(None)
    """One colour to paint the whole silhouette in, or None."""
    tint: Colour = Colour((255, 255, 255))
    """A colour that multiplies the image's own. Any alpha in it is dropped: use `alpha`."""
    flip_x: bool = False
    """Mirrored left to right."""
    flip_y: bool = False
    """Mirrored top to bottom."""
    visible: bool = True
    """Whether it is drawn."""
    blend: Choice = Choice(*BLENDS)
    """How it meets what is behind: "normal" covers it, "add" lightens and "multiply" darkens."""

    _assets: ClassVar = {"image": "image"}
    _elsewhere: ClassVar = {
        "angle": "Position.angle",
        "rotation": "Position.angle",
        **{name: f"Position.{name}" for name in "xyz"},
    }

    @classmethod
    def box(
        cls,
        width: float,
        height: float,
        colour: ColourLike = "white",
        *,
        outline: float = 0,
        **options: Unpack[SpriteOptions],
    ) -> Self:
        """A rectangle that needs no file, in whole pixels. `options` are other fields.

        `outline` is the thickness in pixels of a line just inside the edge; 0 fills the shape.
        """
        cls._check("box", options)
        w, h = _pixels("a box's width", width), _pixels("a box's height", height)
        return cls(f"box {w}x{h} {_ink('box', colour, outline)}", **options)

    @classmethod
    def disc(
        cls,
        radius: float,
        colour: ColourLike = "white",
        *,
        outline: float = 0,
        **options: Unpack[SpriteOptions],
    ) -> Self:
        """A circle that needs no file, with its radius in pixels. The rest is as for `box`."""
        cls._check("disc", options)
        side = _pixels("a disc's width", 2 * checks.positive("a disc's radius", radius))
        return cls(f"disc {side}x{side} {_ink('disc', colour, outline)}", **options)

    @classmethod
    def polygon(
        cls,
        points: Iterable[Iterable[float]],
        colour: ColourLike = "white",
        *,
        outline: float = 0,
        **options: Unpack[SpriteOptions],
    ) -> Self:
        """Any shape that does not cross itself, and needs no file. The rest is as for `box`.

        `points` are 3 to 512 corners in order, in pixels from `Position`, kept to 1/100. The
        sprite's `anchor` is set to wherever (0, 0) is, unless one is given.
        """
        cls._check("polygon", options)
        corners = _corners(points)
        left, top, w, h = frame_round(corners)
        checks.whole("a polygon's width and height", max(w, h), high=LARGEST_IMAGE)
        options.setdefault("anchor", (-left / w, -top / h))
        spelt = " ".join(f"{x:.7g},{y:.7g}" for x, y in corners)
        return cls(f"polygon {spelt} {_ink('polygon', colour, outline)}", **options)

    @classmethod
    def _check(cls, maker: str, options: SpriteOptions) -> None:
        if options:
            known = ["colour", "outline", *(member.name for member in cls._members[1:])]
            for name in options:
                if name in cls._elsewhere:
                    raise refuse_field(cls, name, known)
            check_keywords(f"{cls.__name__}.{maker}", options, known)


def scales(sprites: Records) -> tuple[Floats, Floats]:
    """The factors on the widths and on the heights of some records."""
    scale, stretch = sprites["scale"], sprites["stretch"]
    return scale * stretch[:, 0], scale * stretch[:, 1]


def frame_round(corners: Sequence[Point]) -> tuple[int, int, int, int]:
    """The left, top, width and height of the whole pixels that hold a polygon."""
    xs, ys = zip(*corners, strict=True)
    left, top = math.floor(min(xs)), math.floor(min(ys))
    return left, top, max(1, math.ceil(max(xs)) - left), max(1, math.ceil(max(ys)) - top)


def _corners(points: Any) -> Sequence[Point]:
    if isinstance(points, str) or not isinstance(points, Iterable):
        raise BadType(f"Sprite.polygon takes a list of (x, y) and then a colour, not {points!r}")
    what, corners = "a corner of Sprite.polygon", list[Point]()
    for point in points:
        if len(corners) == _MOST_CORNERS:
            raise BadValue(f"Sprite.polygon takes at most {_MOST_CORNERS} corners")
        x, y = (
            # Rounding also hides the last bits, in which platforms' sines differ.
            round(100 * checks.number(what, v, low=-LARGEST_IMAGE, high=LARGEST_IMAGE)) / 100
            for v in checks.point(what, point)
        )
        corners.append((x, y))
    return Polygon(corners).points


def _ink(maker: str, colour: ColourLike, outline: float) -> str:
    """The end of a figure's name."""
    ink = f"#{bytes(rgba(f'Sprite.{maker} colour', colour)).hex()}"
    thickness = checks.number(f"Sprite.{maker} outline", outline, low=0, high=LARGEST_IMAGE)
    return f"{ink} outline {max(round(100 * thickness), 1) / 100:.7g}" if thickness else ink


def _pixels(what: str, length: float) -> int:
    return max(1, int(checks.positive(what, length, high=LARGEST_IMAGE) + 0.5))
