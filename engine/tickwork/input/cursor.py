"""`Cursor`: how the mouse's pointer looks, and whether it may leave the window."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from tickwork.core import checks
from tickwork.core.checks import Point
from tickwork.ecs.resources import provided
from tickwork.ecs.watched import Rule, Validated, optional


def _anchor(what: str, value: Any) -> Point:
    x, y = (checks.number(what, each, low=0, high=1) for each in checks.point(what, value))
    return x, y


@provided()
class Cursor(Validated):
    """The mouse's pointer. The system draws it, so it never lags and is in no screenshot."""

    image: str | None
    """An image's name, or None for the system's arrow. It grows with the game's picture."""
    anchor: Point
    """The point of the image that points: (0, 0) is its top left, and (0.5, 0.5) its middle."""
    visible: bool
    """Whether it shows over the window. A hidden one still moves and clicks."""
    confined: bool
    """Whether it is kept inside the window, for as long as that has the focus."""

    _rules: ClassVar[dict[str, Rule]] = {
        "image": optional(checks.text),
        "anchor": _anchor,
        "visible": checks.flag,
        "confined": checks.flag,
    }

    def __init__(self, find_image: Callable[[str], object]) -> None:
        self._find_image = find_image
        restore_cursor(self, None)

    def _checked(self, name: str, value: Any) -> Any:
        value = super()._checked(name, value)
        if name == "image" and value is not None:
            self._find_image(value)  # now, so that a test with no window finds a misspelling
        return value


@dataclass(frozen=True)
class SavedCursor:
    """`Cursor` as plain data."""

    image: str | None = None
    anchor: tuple[float, float] = (0.0, 0.0)
    visible: bool = True
    confined: bool = False

    def __post_init__(self) -> None:
        _anchor("the cursor's anchor", self.anchor)


_PLAIN = SavedCursor()


def saved_cursor(cursor: Cursor) -> SavedCursor | None:
    """Its state, or None for the system's own arrow, shown and free."""
    if cursor.image is None and cursor.visible and not cursor.confined and not any(cursor.anchor):
        return None
    return SavedCursor(cursor.image, cursor.anchor, cursor.visible, cursor.confined)


def restore_cursor(cursor: Cursor, saved: SavedCursor | None) -> None:
    """Give it a state that a load has checked."""
    vars(cursor).update(vars(saved or _PLAIN))
