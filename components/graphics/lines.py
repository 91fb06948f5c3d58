"""`Stroke` and `Trail`: lines in the world."""

import ctypes
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, ClassVar

import numpy as np
import pygame

from tickwork.components.sprite import BLENDS
from tickwork.components.values.colour import RGBA, ColourLike, rgba
from tickwork.core import checks
from tickwork.core.checks import Point
from tickwork.core.errors import BadType
from tickwork.ecs.fields import Choice, Field, Number
from tickwork.ecs.packed import Checked
from tickwork.ecs.watched import Rule, Watched

_WIDEST = 16_384
_LONGEST = 3600


def _points(what: str, value: Any) -> tuple[Point, ...]:
    if isinstance(value, np.ndarray) and value.dtype.kind in "fiu" and value.shape[1:] == (2,):
        if np.isfinite(floats := value.astype(float)).all():
            return tuple(zip(*floats.T.tolist(), strict=True))
        value = value.tolist()
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise BadType(f"{what} must be a list of (x, y), not {value!r}")
    what = f"each of {what}"
    return tuple([checks.point(what, point) for point in value])


@dataclass
class Stroke(Watched):
    """A line through some points, with round joins and ends. It turns with `Position.angle`."""

    points: Sequence[Sequence[float] | pygame.Vector2] = ()
    """Pixels from `Position`: a list of (x, y), or an (n, 2) array. Assign to change it."""
    colour: ColourLike = (255, 255, 255, 255)
    """It may have alpha, which is the same where the line joins or crosses itself."""
    _: KW_ONLY
    width: float = 2
    """World pixels across, up to 16,384."""
    alpha: float = 1
    """From 0, unseen, to 1, solid."""
    blend: str = "normal"
    """"normal", "add" or "multiply", as for a `Sprite`."""
    visible: bool = True
    """Whether it is drawn."""

    _rules: ClassVar[dict[str, Rule]] = {
        "points": _points,
        "colour": rgba,
        "width": partial(checks.number, low=0, high=_WIDEST),
        "alpha": partial(checks.number, low=0, high=1),
        "blend": lambda what, value: checks.choice(what, value, BLENDS),
        "visible": checks.flag,
    }


class _ColourWithAlpha(Field[RGBA, ColourLike]):
    """A column of them is (n, 4) bytes."""

    ctype = ctypes.c_uint8 * 4

    def encode(self, value: Any) -> RGBA:
        return rgba(self.label, value)

    def decode(self, stored: Any) -> RGBA:
        return stored[0], stored[1], stored[2], stored[3]


class Trail(Checked):
    """A line along the path that `Position` has taken, which tapers and fades with age."""

    seconds: Number = Number(0.5, low=0, high=_LONGEST)
    """Game seconds in which each part fades to nothing, up to 3,600."""
    colour: _ColourWithAlpha = _ColourWithAlpha("white")
    """At the entity. It may have alpha."""
    _: KW_ONLY
    width: Number = Number(4, low=0, high=_WIDEST)
    """World pixels across at the entity, up to 16,384."""
    alpha: Number = Number(1, low=0, high=1)
    """From 0, unseen, to 1, solid."""
    blend: Choice = Choice(*BLENDS)
    """"normal", "add" or "multiply", as for a `Sprite`."""
    visible: bool = True
    """Whether it is drawn. The path is followed either way."""
