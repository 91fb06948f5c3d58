"""`Camera`: the part of the world that is on screen."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from tickwork.components.graphics.viewpoint import (
    Following,
    Pose,
    Viewpoint,
    between,
    overlap,
    reads_ahead,
    slack_rule,
    stored,
)
from tickwork.core import checks
from tickwork.core.checks import Area, Point
from tickwork.ecs.arguments import as_id
from tickwork.ecs.resources import provided
from tickwork.ecs.watched import Rule, optional


class View(NamedTuple):
    """The point of the world at the centre of a picture, with the picture's size."""

    x: float
    y: float
    zoom: float
    width: int
    height: int
    angle: float = 0
    """Degrees, from 0 to 360. The world is drawn turned anticlockwise about the centre."""


@provided()
@reads_ahead
class Camera(Viewpoint):
    """A room's view. It starts with the world's (0, 0) at the top left."""

    x: float
    """The centre of the view, in world pixels."""
    y: float
    """The centre of the view, in world pixels."""
    zoom: float
    """Screen pixels for each world pixel, from 0.001 to 1000."""
    angle: float
    """Degrees that it is turned clockwise, so the world seems to turn the other way."""
    bounds: Area | None
    """(left, top, width, height) in world pixels that the view stays inside, or None."""
    clip: Area | None
    """(left, top, width, height) in screen pixels outside which the world is not drawn, or None.

    Following, bounds and turning work within it.
    """

    _rules: ClassVar[dict[str, Rule]] = {**Viewpoint._rules, "clip": optional(checks.area)}

    def __init__(self, game_size: Callable[[], tuple[int, int]]) -> None:
        self._game_size, size = game_size, game_size()
        self._following, self._arrived = None, False
        self._locate: Callable[[Camera], Point | None] = lambda _: None
        self.x, self.y, self.zoom, self.angle = size[0] / 2, size[1] / 2, 1, 0
        self.bounds = self.clip = None

    def follow(
        self, entity: int | None, *, offset: Point = (0, 0), lag: float = 0, slack: Point = (0, 0)
    ) -> None:
        """Keep an entity in the centre, or with None stop. The view starts on it with a cut.

        `offset` is world pixels from the entity to the centre. `lag` is the seconds in which the
        camera closes 63% of a gap. `slack` is how many world pixels the entity may stray each way.
        """
        stray = slack_rule("slack", slack)
        options = checks.point("offset", offset), checks.number("lag", lag, low=0), stray
        following = None if entity is None else Following(as_id(entity), *options)
        same = following and self._following and following.entity == self._following.entity
        self._following, self._arrived = following, bool(same) and self._arrived

    @property
    def _size(self) -> tuple[int, int]:
        return self._game_size()

    def _frame(self) -> Area:
        return 0, 0, *self._game_size()

    def _rect(self) -> Area:
        return overlap(self.clip, self._size) if self.clip else self._frame()

    def _aside(self) -> Point:
        return between(self._frame(), self._rect()) if self.clip else (0, 0)

    def _awaited(self) -> Point | None:
        return self._locate(self)

    if not TYPE_CHECKING:  # or a type checker would accept any attribute

        def __setattr__(self, name, value):
            value = self._checked(name, value)
            if name == "zoom" and self._following and self.clip:
                # About the clip's centre, or the entity would slide away and be caught up with.
                (x, y), (dx, dy), change = stored(self), self._aside(), 1 / self.zoom - 1 / value
                self.x, self.y = x + dx * change, y + dy * change
            object.__setattr__(self, name, value)


def adapt(camera: Camera, before: tuple[int, int]) -> None:
    """After a resize, keep the view's centre; or, if it is as it started, its top left."""
    start = before[0] / 2, before[1] / 2, 1
    if not (camera._following or camera.bounds) and (*stored(camera), camera.zoom) == start:
        camera.x, camera.y = camera._size[0] / 2, camera._size[1] / 2
    camera._cut = True


def travel(camera: Camera, at: Pose) -> Point:
    """How far a view is from the place where `Parallax` shifts nothing.

    It is the camera's place for every view, so that two views of one spot show the same.
    """
    (dx, dy), (width, height) = camera._aside(), camera._size
    return at.x - dx / at.zoom - width / 2, at.y - dy / at.zoom - height / 2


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
    angle: float = 0.0

    def __post_init__(self) -> None:
        for name, rule in Camera._rules.items():
            rule(f"Camera.{name}", getattr(self, name))

    @staticmethod
    def of(camera: Camera) -> "SavedCamera":
        """A camera's state."""
        fields = {name: getattr(camera, name) for name in Camera._rules}
        fields["x"], fields["y"] = stored(camera)
        return SavedCamera(**fields, following=camera._following, arrived=camera._arrived)

    def restore(self, camera: Camera) -> None:
        """Set a camera to this state, with a cut."""
        camera._following = None  # so that setting the zoom moves nothing
        for name in Camera._rules:
            setattr(camera, name, getattr(self, name))
        camera._following, camera._arrived, camera._cut = self.following, self.arrived, True
        camera._shake = None  # it is saved apart, to stay out of the checksum
