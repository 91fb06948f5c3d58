"""What `Camera` and `Viewport` share: a pose, following, bounds and shake."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, NamedTuple, TypeVar

import pygame

from tickwork.components.values.vector import Vector2, freeze
from tickwork.core import checks
from tickwork.core.checks import Area, Point
from tickwork.ecs.keywords import suggesting
from tickwork.ecs.watched import Rule, Validated, optional

Kind = TypeVar("Kind", bound="Viewpoint")


def turned(x: Any, y: Any, degrees: float) -> tuple[Any, Any]:
    """A vector, or arrays of them, turned clockwise. Right angles are exact."""
    if not degrees:
        return x, y
    radians = math.radians(degrees % 360)
    cos, sin = math.cos(radians), math.sin(radians)
    if not degrees % 90:
        cos, sin = round(cos), round(sin)
    return x * cos - y * sin, x * sin + y * cos


def enclosing(width: float, height: float, degrees: float) -> Point:
    """The size of the upright box round a turned one."""
    if not degrees:
        return width, height
    cos, sin = map(abs, turned(1, 0, degrees))
    return width * cos + height * sin, width * sin + height * cos


class Pose(NamedTuple):
    """A rectangle of the screen, and how it shows the world."""

    x: float
    y: float
    """The point of the world at the rectangle's centre."""
    zoom: float
    angle: float
    rect: Area

    def centred_on(self, rect: Area) -> "Pose":
        """The same picture, as another rectangle of the screen would show it."""
        x, y = turned(*between(self.rect, rect), self.angle)
        return self._replace(x=self.x + x / self.zoom, y=self.y + y / self.zoom, rect=rect)


def between(one: Area, other: Area) -> Point:
    """From one centre to the other."""
    return other[0] - one[0] + (other[2] - one[2]) / 2, other[1] - one[1] + (other[3] - one[3]) / 2


def overlap(area: Area, size: tuple[int, int]) -> Area:
    """The part of a rectangle that is on a screen of some size."""
    left, right = (min(max(x, 0), size[0]) for x in (area[0], area[0] + area[2]))
    top, bottom = (min(max(y, 0), size[1]) for y in (area[1], area[1] + area[3]))
    return left, top, right - left, bottom - top


def covers(area: Area, x: float, y: float) -> bool:
    """Whether the pixel that holds a point is drawn inside a rectangle of the screen."""
    x, y = math.floor(x) + 0.5, math.floor(y) + 0.5
    return area[0] < x <= area[0] + area[2] and area[1] < y <= area[1] + area[3]


@dataclass(frozen=True)
class Following:
    """Whom a view follows, and how."""

    entity: int
    offset: Point
    lag: float
    slack: Point


def slack_rule(what: str, value: Any) -> Point:
    """Two distances."""
    x, y = (checks.number(what, side, low=0) for side in checks.point(what, value))
    return x, y


@dataclass(frozen=True)
class Shake:
    """What `shake` was asked for, and how much of it has passed."""

    pixels: float
    seconds: float
    elapsed: float = 0

    def __post_init__(self) -> None:
        checks.number("a shake's pixels", self.pixels, low=0, high=10_000)
        checks.positive("a shake's seconds", self.seconds)
        checks.number("a shake's age", self.elapsed, low=0, high=self.seconds)

    @property
    def reach(self) -> float:
        """The furthest that it can now move the picture along each axis, in screen pixels."""
        return self.pixels * (1 - self.elapsed / self.seconds) ** 2


class Viewpoint(Validated):
    """A view of a room."""

    x: float
    y: float
    zoom: float
    angle: float
    bounds: Area | None

    _rules: ClassVar[dict[str, Rule]] = {
        "x": checks.number,
        "y": checks.number,
        "zoom": partial(checks.number, low=0.001, high=1000),
        "angle": checks.number,
        "bounds": optional(checks.area),
    }
    _following: Following | None
    _arrived: bool
    """Whether it has made the cut with which following starts."""
    _cut = False
    _shake: Shake | None = None

    def _frame(self) -> Area:
        """The rectangle of the screen that has `x` and `y` at its centre."""
        raise NotImplementedError

    def _rect(self) -> Area:
        """The rectangle of the screen that it draws in, follows in and turns about."""
        return self._frame()

    def _aside(self) -> Point:
        """Screen pixels from the frame's centre to that rectangle's."""
        return 0, 0

    def _awaited(self) -> Point | None:
        """Where the view will cut to at the next tick, which is where it shows already."""
        raise NotImplementedError

    @property
    def xy(self) -> Vector2:
        """`x` and `y` together, as for `Position`."""
        freeze(vector := Vector2(self.x, self.y), type(self))
        return vector

    @xy.setter
    def xy(self, value: Sequence[float] | pygame.Vector2) -> None:
        self.x, self.y = checks.point(f"{type(self).__name__}.xy", value)

    @property
    def view(self) -> Area:
        """(left, top, width, height) of what is on screen, in world pixels, as if not turned."""
        (x, y), (_, _, width, height), zoom = centre(self), self._frame(), self.zoom
        return x - width / zoom / 2, y - height / zoom / 2, width / zoom, height / zoom

    @suggesting
    def shake(self, pixels: float, *, seconds: float = 0.4) -> None:
        """Shake the picture by up to `pixels` on screen, dying away over real `seconds`.

        It is only drawn: nothing that a game can read moves. A weaker shake does not cut a
        stronger one short, but 0 pixels stops it.
        """
        pixels = checks.number("a shake's pixels", pixels)
        shake = Shake(pixels, checks.number("a shake's seconds", seconds))
        if not pixels:
            self._shake = None
        elif not self._shake or pixels >= self._shake.reach:
            self._shake = shake

    def to_world(self, x: float, y: float) -> Point:
        """The world point under a screen pixel."""
        (x, y), view, frame = self._swung(x, y, self.angle), self.view, self._frame()
        return view[0] + (x - frame[0]) / self.zoom, view[1] + (y - frame[1]) / self.zoom

    def to_screen(self, x: float, y: float) -> Point:
        """Where a world point is on screen, in pixels."""
        view, frame = self.view, self._frame()
        x, y = (x - view[0]) * self.zoom + frame[0], (y - view[1]) * self.zoom + frame[1]
        return self._swung(x, y, -self.angle)

    def _swung(self, x: float, y: float, degrees: float) -> Point:
        if not degrees:
            return x, y
        left, top, width, height = self._rect()
        x, y = turned(x - left - width / 2, y - top - height / 2, degrees)
        return x + left + width / 2, y + top + height / 2


def stored(view: Viewpoint) -> Point:
    """A view's `x` and `y` as state, which a cut that is due does not change until its tick."""
    fields = view.__dict__
    return fields["x"], fields["y"]


def reads_ahead(cls: type[Kind]) -> type[Kind]:
    """Have a class's `x` and `y` read as the picture shows them while a cut is due."""

    def coordinate(axis: int, name: str) -> property:
        def read(view: Viewpoint) -> float:
            return (centre(view) if view._awaited() else stored(view))[axis]

        def write(view: Viewpoint, value: float) -> None:
            vars(view)[name] = value

        return property(read, write)

    for axis, name in enumerate("xy"):
        setattr(cls, name, coordinate(axis, name))
    return cls


def centre(view: Viewpoint) -> Point:
    """A view's `x` and `y`, once a cut that is due and its bounds are applied."""
    if not ((awaited := view._awaited()) or view.bounds):
        return stored(view)
    (x, y), zoom, (dx, dy) = stored(view), view.zoom, view._aside()
    if awaited:
        x, y = awaited[0] - dx / zoom, awaited[1] - dy / zoom
    if view.bounds:
        (left, top, w, h), (width, height) = view.bounds, enclosing(*view._rect()[2:], view.angle)
        x = _inside(x, width / zoom, left - dx / zoom, w)
        y = _inside(y, height / zoom, top - dy / zoom, h)
    return x, y


def _inside(middle: float, seen: float, start: float, length: float) -> float:
    if seen >= length:
        return start + length / 2
    return min(max(middle, start + seen / 2), start + length - seen / 2)


def pose(view: Viewpoint) -> Pose:
    """Where a view looks."""
    (x, y), (dx, dy), zoom = centre(view), view._aside(), view.zoom
    return Pose(x + dx / zoom, y + dy / zoom, zoom, view.angle, view._rect())


def followed(view: Viewpoint) -> int | None:
    """The entity that a view follows."""
    return following.entity if (following := view._following) else None


def pursue(view: Viewpoint, target: Point | None, dt: float) -> None:
    """Move a view for one tick, towards the followed entity's place if it has one."""
    following = view._following
    if following and target:
        shift = view._aside()
        goal = [target[i] + following.offset[i] - shift[i] / view.zoom for i in (0, 1)]
        if view._arrived:
            for axis, now in enumerate(stored(view)):
                gap = goal[axis] - now
                goal[axis] -= min(max(gap, -following.slack[axis]), following.slack[axis])
                if following.lag:
                    goal[axis] += (now - goal[axis]) * math.exp(-dt / following.lag)
        else:
            view._cut = view._arrived = True
        view.x, view.y = goal
    if view.bounds:
        view.x, view.y = centre(view)


def cut(view: Viewpoint) -> None:
    """Go straight to the followed entity, whatever the lag and the slack."""
    view._arrived, view._cut = False, True


def take_cut(view: Viewpoint) -> bool:
    """Whether a view has jumped since this was last asked."""
    if cut := view._cut:
        view._cut = False
    return cut


def settle(view: Viewpoint, real_dt: float) -> None:
    """Let a shake die away for one tick."""
    if shake := view._shake:
        elapsed = shake.elapsed + real_dt
        view._shake = replace(shake, elapsed=elapsed) if elapsed < shake.seconds else None


def shaken(view: Viewpoint, at: Pose) -> Pose:
    """A pose as it is drawn. It moves by whole screen pixels, so that sprites keep together."""
    if not (shake := view._shake):
        return at
    # Waves out of step with each other look random, and draw on no stream.
    t, reach = shake.elapsed, shake.reach
    across = 0.7 * math.cos(83 * t) + 0.3 * math.cos(139 * t - 1)
    down = 0.7 * math.sin(67 * t + 0.5) + 0.3 * math.sin(151 * t)
    x, y = round(reach * across) / at.zoom, round(reach * down) / at.zoom
    return at._replace(x=at.x + x, y=at.y + y)
