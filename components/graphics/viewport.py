"""`Viewport`, one more view of a room, and `ShownIn`, which keeps an entity to some views."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from tickwork.components.attachments.hierarchy import hierarchy
from tickwork.components.graphics.viewpoint import (
    Following,
    Viewpoint,
    covers,
    followed,
    reads_ahead,
    slack_rule,
    stored,
)
from tickwork.components.position import Position
from tickwork.components.values.names import names
from tickwork.core import checks
from tickwork.core.checks import Area, Point
from tickwork.core.errors import BadValue
from tickwork.ecs.arguments import as_id
from tickwork.ecs.fields import Name
from tickwork.ecs.interning import text_of
from tickwork.ecs.markers import Killed
from tickwork.ecs.packed import Checked
from tickwork.ecs.table import Table
from tickwork.ecs.watched import Rule, Watched, optional

CAMERA = "camera"
"""The name of the view that a room's `Camera` gives."""


def _view_name(what: str, value: Any) -> str:
    name = checks.text(what, value)
    if not name or "\n" in name:
        raise BadValue(f"{what} must be one line of text, not {name!r}")
    return name


_entity = optional(lambda _, value: as_id(value))


@reads_ahead
@dataclass
class Viewport(Viewpoint, Watched):
    """Shows its room once more, in a rectangle of the screen: for split screen, or a minimap."""

    __slots__ = ("_locate",)  # so that a copy belongs to no room

    rect: Area
    """(left, top, width, height) in screen pixels."""
    _: KW_ONLY
    x: float = 0
    """The centre of the view, in world pixels."""
    y: float = 0
    """The centre of the view, in world pixels."""
    zoom: float = 1
    """Screen pixels for each world pixel, from 0.001 to 1000."""
    angle: float = 0
    """Degrees that it is turned clockwise, so the world seems to turn the other way."""
    follow: int | None = None
    """The entity to keep in the centre. The view starts on it with a cut."""
    offset: Point = (0, 0)
    """World pixels from that entity to the centre."""
    lag: float = 0
    """The seconds in which it closes 63% of a gap."""
    slack: Point = (0, 0)
    """How many world pixels the entity may stray each way."""
    bounds: Area | None = None
    """(left, top, width, height) in world pixels that the view stays inside, or None."""
    lit: bool = True
    """Whether the room's lights and darkness show in it."""
    name: str = "viewport"
    """What `ShownIn` knows it by. Several may share one."""
    reached: int | None = field(default=None, init=False, repr=False)  # whom it has cut to

    _internal: ClassVar[tuple[str, ...]] = ("reached",)
    _rules: ClassVar[dict[str, Rule]] = {
        **Viewpoint._rules,
        "rect": checks.area,
        "follow": _entity,
        "offset": checks.point,
        "lag": partial(checks.number, low=0),
        "slack": slack_rule,
        "lit": checks.flag,
        "name": _view_name,
        "reached": _entity,
    }

    def _bind(self, locate: Callable[[Viewpoint], Point | None]) -> None:
        self._locate = locate

    def _unsaved(self) -> dict[str, Any]:
        return dict(zip("xy", stored(self), strict=True))

    def _frame(self) -> Area:
        return self.rect

    def _awaited(self) -> Point | None:
        return self._locate(self) if hasattr(self, "_locate") else None

    @property
    def _following(self) -> Following | None:  # type: ignore[override]
        if self.follow is None:
            return None
        return Following(self.follow, self.offset, self.lag, self.slack)

    @property
    def _arrived(self) -> bool:
        return self.reached is not None and self.reached == self.follow

    @_arrived.setter
    def _arrived(self, arrived: bool) -> None:
        self.reached = self.follow if arrived else None


def viewports(table: Table) -> dict[int, Viewport]:
    """A room's by entity, from the back to the front."""
    if not (selection := table.select(Viewport)).count:
        return {}
    return {entity: table.fetch(entity, Viewport) for entity in selection.ids.tolist()}


def players_views(table: Table, camera: Viewpoint) -> list[Viewpoint]:
    """The camera, and each viewport that follows someone else: a player's, but not a minimap."""
    views: dict[int | None, Viewpoint] = {followed(camera): camera}
    for viewport in viewports(table).values():
        if viewport.follow is not None:
            views.setdefault(viewport.follow, viewport)
    return list(views.values())


def view_at(table: Table, camera: Viewpoint, x: float, y: float) -> Viewpoint:
    """The foremost viewport over a screen pixel, or else the camera."""
    over = (each for each in reversed(viewports(table).values()) if covers(each.rect, x, y))
    return next(over, camera)


def name_of_view(view: Viewpoint) -> str:
    """What `ShownIn` knows a view by."""
    return view.name if isinstance(view, Viewport) else CAMERA


class _Views(Name):
    """One name or several, stored as one text."""

    def _checked(self, value: Any) -> str:
        given = value.split("\n") if isinstance(value, str) else names(self.label, value)
        if not given:
            raise BadValue(f"{self.label} needs the name of at least one view")
        return "\n".join(_view_name(f"a name in {self.label}", name) for name in given)

    def interned(self, value: Any) -> Any:
        return super().interned(self._checked(value))

    def decode(self, stored: int) -> Any:
        return tuple(text_of(stored).split("\n"))

    def __set__(self, instance: Any, value: str | Iterable[str]) -> None:
        super().__set__(instance, self._checked(value))


class ShownIn(Checked):
    """Keeps an entity to some views. Its children do likewise, unless they have their own."""

    views: _Views = _Views()
    """A `Viewport.name`, or `"camera"` for the room's camera; or a list of these."""


def views_by_row(table: Table) -> NDArray[np.int32] | None:
    """The code of the `ShownIn.views` that each row has or inherits, or 0. None if all are 0."""
    if ShownIn not in table.pool.columns:
        return None
    living, killed = table.select(ShownIn), table.select(ShownIn, Killed)
    if not (living.count or killed.count):
        return None
    codes = np.zeros(table.pool.top, np.int32)
    for rows in living.rows, killed.rows:
        codes[rows] = table.data(ShownIn)["views"][rows]
    hierarchy(table, Position).inherit(codes)
    return codes


def hidden_from(name: str, codes: NDArray[np.int32]) -> NDArray[np.bool_]:
    """Which of those codes leave a view out."""
    hidden = np.bincount(codes, minlength=1) > 0
    hidden[0] = False
    for code in hidden.nonzero()[0].tolist():
        hidden[code] = name not in text_of(code).split("\n")
    return hidden.take(codes)


def shows(table: Table, view: Viewpoint, entity: int) -> bool:
    """Whether no `ShownIn` keeps an entity out of a view."""
    codes = views_by_row(table)
    return codes is None or not hidden_from(name_of_view(view), codes[[table.rows[entity]]])[0]
