"""`Camera`: the part of the world that is on screen."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, NamedTuple

from tickwork.core import checks
from tickwork.core.checks import Area, Point
from tickwork.ecs.arguments import as_id
from tickwork.ecs.keywords import suggesting
from tickwork.ecs.resources import provided
from tickwork.ecs.watched import Rule, Validated, optional


class View(NamedTuple):
    """A camera's pose, with the size of the screen."""

    x: float
    y: float
    zoom: float
    width: int
    height: int


@dataclass(frozen=True)
class Following:
    """What `Camera.follow` was asked for."""

    entity: int
    offset: Point
    lag: float
    slack: Point


@dataclass(frozen=True)
class Shake:
    """What `Camera.shake` was asked for, and how much of it has passed."""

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


@provided()
class Camera(Validated):
    """A room's view. It starts with the world's (0, 0) at the top left."""

    x: float
    """The centre of the view, in world pixels."""
    y: float
    """The centre of the view, in world pixels."""
    zoom: float
    """Screen pixels for each world pixel, from 0.001 to 1000."""
    bounds: Area | None
    """(left, top, width, height) in world pixels that the view stays inside, or None."""
    clip: Area | None
    """(left, top, width, height) in screen pixels outside which the world is not drawn, or None."""

    _rules: ClassVar[dict[str, Rule]] = {
        "x": checks.number,
        "y": checks.number,
        "zoom": partial(checks.number, low=0.001, high=1000),
        "bounds": optional(checks.area),
        "clip": optional(checks.area),
    }

    def __init__(self, size: tuple[int, int]) -> None:
        self._size = size
        self._following: Following | None = None
        self._arrived = False
        self._cut = False
        self._awaited: Callable[[], Point | None] = lambda: None
        """Where the view will cut to at the next tick, which is where it shows already."""
        self._shake: Shake | None = None
        self.x, self.y, self.zoom = size[0] / 2, size[1] / 2, 1
        self.bounds = self.clip = None

    @property
    def view(self) -> Area:
        """(left, top, width, height) of what is on screen, in world pixels."""
        x, y, zoom, width, height = pose(self)
        return x - width / zoom / 2, y - height / zoom / 2, width / zoom, height / zoom

    def follow(
        self, entity: int | None, *, offset: Point = (0, 0), lag: float = 0, slack: Point = (0, 0)
    ) -> None:
        """Keep an entity in the centre, or with None stop. The view starts on it with a cut.

        `offset` is world pixels from the entity to the centre. `lag` is the seconds in which the
        camera closes 63% of a gap. `slack` is how many world pixels the entity may stray each way.
        """
        stray = [checks.number("slack", side, low=0) for side in checks.point("slack", slack)]
        options = checks.point("offset", offset), checks.number("lag", lag, low=0)
        following = (
            None if entity is None else Following(as_id(entity), *options, (stray[0], stray[1]))
        )
        same = following and self._following and following.entity == self._following.entity
        self._following, self._arrived = following, bool(same) and self._arrived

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
        left, top, _, _ = self.view
        return left + x / self.zoom, top + y / self.zoom

    def to_screen(self, x: float, y: float) -> Point:
        """Where a world point is on screen, in pixels."""
        left, top, _, _ = self.view
        return (x - left) * self.zoom, (y - top) * self.zoom


def pose(camera: Camera) -> View:
    """Where the camera looks, once its bounds are applied."""
    x, y = camera._awaited() or (camera.x, camera.y)
    zoom, (width, height) = camera.zoom, camera._size
    if camera.bounds:
        left, top, w, h = camera.bounds
        x, y = _inside(x, width / zoom, left, w), _inside(y, height / zoom, top, h)
    return View(x, y, zoom, width, height)


def _inside(centre: float, seen: float, start: float, length: float) -> float:
    if seen >= length:
        return start + length / 2
    return min(max(centre, start + seen / 2), start + length - seen / 2)


def followed(camera: Camera) -> int | None:
    """The entity that the camera follows."""
    return camera._following.entity if camera._following else None


def pursue(camera: Camera, target: Point | None, dt: float) -> None:
    """Move the camera for one tick, towards the followed entity's place if it has one."""
    following = camera._following
    if following and target:
        goal = [target[0] + following.offset[0], target[1] + following.offset[1]]
        if camera._arrived:
            for axis, now in enumerate((camera.x, camera.y)):
                gap = goal[axis] - now
                goal[axis] -= min(max(gap, -following.slack[axis]), following.slack[axis])
                if following.lag:
                    goal[axis] += (now - goal[axis]) * math.exp(-dt / following.lag)
        camera._cut |= not camera._arrived
        camera.x, camera.y, camera._arrived = goal[0], goal[1], True
    if camera.bounds:
        camera.x, camera.y = pose(camera)[:2]


def cut(camera: Camera) -> None:
    """Go straight to the followed entity, whatever the lag and the slack."""
    camera._arrived, camera._cut = False, True


def settle(camera: Camera, real_dt: float) -> None:
    """Let a shake die away for one tick."""
    if shake := camera._shake:
        elapsed = shake.elapsed + real_dt
        camera._shake = replace(shake, elapsed=elapsed) if elapsed < shake.seconds else None


def shaken(camera: Camera, view: View) -> View:
    """A pose as it is drawn. It moves by whole screen pixels, so that sprites keep together."""
    if not (shake := camera._shake):
        return view
    # Waves out of step with each other look random, and draw on no stream.
    t, reach = shake.elapsed, shake.reach
    across = 0.7 * math.cos(83 * t) + 0.3 * math.cos(139 * t - 1)
    down = 0.7 * math.sin(67 * t + 0.5) + 0.3 * math.sin(151 * t)
    x, y = round(reach * across) / view.zoom, round(reach * down) / view.zoom
    return view._replace(x=view.x + x, y=view.y + y)


def take_cut(camera: Camera) -> bool:
    """Whether the camera has jumped since this was last asked."""
    cut, camera._cut = camera._cut, False
    return cut


@dataclass(frozen=True)
class SavedCamera:
    """A camera as plain data."""

    x: float
    y: float
    zoom: float
    bounds: Area | None
    clip: Area | None
    following: Following | None
    arrived: bool

    def __post_init__(self) -> None:
        for name, rule in Camera._rules.items():
            rule(f"Camera.{name}", getattr(self, name))

    @staticmethod
    def of(camera: Camera) -> "SavedCamera":
        """A camera's state."""
        fields = {name: getattr(camera, name) for name in Camera._rules}
        return SavedCamera(**fields, following=camera._following, arrived=camera._arrived)

    def restore(self, camera: Camera) -> None:
        """Set a camera to this state, with a cut."""
        for name in Camera._rules:
            setattr(camera, name, getattr(self, name))
        camera._following, camera._arrived, camera._cut = self.following, self.arrived, True
        camera._shake = None  # it is saved apart, to stay out of the checksum
