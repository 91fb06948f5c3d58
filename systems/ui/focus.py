"""`Focus`: what the player is doing with a room's widgets. It is saved with the room."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tickwork.core import checks
from tickwork.core.checks import Point


@dataclass
class Focus:
    """An entity of 0 is none."""

    entity: int = 0
    """The widget that has the keyboard and the pad."""
    place: Point = (0.0, 0.0)
    """Where that was, so that a neighbour can take over if it goes."""
    trail: list[tuple[int, int]] = field(default_factory=list)
    """Each menu or dialog that took the focus, with the widget that had it before."""
    hovered: int = 0
    held: int = 0
    """The widget on which the mouse went down."""
    start: Point = (0.0, 0.0)
    """Where in it."""
    pointer: Point | None = None
    """Where the mouse last was, since it takes the focus only when it moves."""
    keyed: bool = False
    """Whether keys or a pad were used since then."""
    steered: bool = False
    """Whether a direction was pressed here, since a key held from before must not repeat."""
    resting: int = 0
    """The entity with a tooltip on which the pointer or the focus is."""
    rested: float = 0.0
    """For how many real seconds, up to the tooltip's delay."""

    def __post_init__(self) -> None:
        for point in self.place, self.start, self.pointer or (0, 0), (self.rested, 0):
            checks.point("a place in the focus", point)

    def renumber(self, ids: Mapping[int, int]) -> None:
        """Follow widgets whose ids have changed. No pointer has been over them yet."""
        self.entity = ids.get(self.entity, self.entity)
        self.trail = [(ids.get(menu, menu), ids.get(last, last)) for menu, last in self.trail]

    def saved(self) -> "Focus | None":
        """Itself, or None if there is nothing to save."""
        return None if self == _BLANK else self

    def restore(self, saved: "Focus | None") -> None:
        """Become a copy of another, or blank."""
        vars(self).update(vars(saved or _BLANK))
        self.trail = list(self.trail)


_BLANK = Focus()
