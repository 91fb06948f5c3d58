"""`Terrain`: destructible ground made from an image."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, ClassVar, NamedTuple

import pygame

from tickwork.components.body import elasticity_rule, friction_rule
from tickwork.components.ground.carving import Alpha, Carving, Cut
from tickwork.components.position import Position
from tickwork.components.values import shapes
from tickwork.components.values.shapes import Shape
from tickwork.core import checks
from tickwork.core.errors import BadType, BadValue, TickworkError
from tickwork.ecs.bundles import Bundle
from tickwork.ecs.watched import Rule, Watched


def _cut(what: str, value: Any) -> Cut:
    x, y, shape = checks.items(what, value, 3, "(x, y, shape)")
    return *checks.point(f"the place of {what}", (x, y)), shapes.shape(what, shape)


def _cuts(what: str, value: Any) -> tuple[Cut, ...]:
    if not isinstance(value, Iterable):
        raise BadType(f"{what} must be a list of (x, y, shape), not {value!r}")
    return tuple(_cut(f"one of {what}", each) for each in value)


@dataclass(frozen=True)
class Relief:
    """A terrain's picture, and its alpha after some cuts. Never changed, only replaced."""

    picture: pygame.Surface
    alpha: Alpha


class _CachedCarving(NamedTuple):
    """A carving, and what it was made from."""

    picture: pygame.Surface
    cuts: Sequence[Cut]
    carving: Carving


@dataclass
class Terrain(Watched):
    """An image with its top left at `Position`: drawn, and solid wherever it is opaque."""

    image: str
    """An asset's name. Of a sheet, the first frame is used."""
    _: KW_ONLY
    threshold: float = 0.5
    """The least alpha that is solid: above 0, and at most 1."""
    friction: float = 1
    """Grip, multiplied by the body's."""
    elasticity: float = 1
    """Bounce, multiplied by the body's."""
    layer: str = "default"
    """Its physics layer."""
    visible: bool = True
    """Whether it is drawn. It collides either way."""
    cuts: Sequence[Cut] = ()
    """The (x, y, shape) of each `carve` that still shows. Assign `()` to make it whole again."""

    # Slots are apart from the fields, so no save or copy takes them.
    __slots__ = "__dict__", "_latest", "_pictures", "_work"
    _sealed: ClassVar = True
    _assets: ClassVar = {"image": "image"}
    _rules: ClassVar[dict[str, Rule]] = {
        "image": checks.text,
        "threshold": partial(checks.positive, high=1),
        "friction": friction_rule,
        "elasticity": elasticity_rule,
        "layer": checks.text,
        "visible": checks.flag,
        "cuts": _cuts,
    }

    def carve(self, x: float, y: float, shape: Shape) -> None:
        """Cut a shape out of the picture and the ground, at pixels from the top left."""
        cut = _cut("a cut", (x, y, shape))
        try:
            work = self._carved()
        except TickworkError:  # it is in no world yet, or its image has yet to be added
            cuts = *self.cuts, cut
        else:
            if not work.carving.cut(cut):
                return
            cuts = work.carving.cuts
            self._work = work._replace(cuts=cuts)
        # Past the rule, which would check every earlier cut again.
        object.__setattr__(self, "cuts", cuts)
        self._mark()

    def solid(self, x: float, y: float) -> bool:
        """Whether there is ground at a point, in pixels from the top left. Spawn it first."""
        (x, y), alpha = checks.point("the point", (x, y)), self._relief().alpha
        within = 0 <= x < alpha.shape[0] and 0 <= y < alpha.shape[1]
        return within and bool(alpha[int(x), int(y)] >= 255 * self.threshold)

    def _bind(self, pictures: Callable[[str], pygame.Surface]) -> None:
        self._pictures = pictures

    def _relief(self) -> Relief:
        """The same object until the picture or the cuts change."""
        picture, _, carving = self._carved()
        old: Relief | None = getattr(self, "_latest", None)
        if old is None or old.alpha is not carving.alpha:
            old = self._latest = Relief(picture, carving.alpha)
        return old

    def _carved(self) -> _CachedCarving:
        """The carving, brought up to date with the picture and with `cuts`."""
        if not hasattr(self, "_pictures"):
            raise BadValue("this Terrain is in no world; ask world.get(entity, Terrain)")
        picture, cuts = self._pictures(self.image), self.cuts
        work: _CachedCarving | None = getattr(self, "_work", None)
        if work and work.picture is picture and work.cuts is cuts:
            return work
        if work is None or work.picture is not picture or work.cuts != cuts[: len(work.cuts)]:
            work = _CachedCarving(picture, (), Carving(pygame.surfarray.array_alpha(picture)))
        for cut in cuts[len(work.cuts) :]:
            work.carving.cut(cut)
        self._work = work = work._replace(cuts=cuts)
        return work

    def _companions(self) -> Bundle:
        return (Position(),)
