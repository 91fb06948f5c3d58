"""`Walk`: moving to a point."""

from dataclasses import KW_ONLY, dataclass, field
from typing import ClassVar, TypedDict

from tickwork.components.actors.facing import Facing
from tickwork.components.position import Position
from tickwork.ecs.bundles import Bundle
from tickwork.ecs.fields import Number, Pair
from tickwork.ecs.packed import Checked


class Walk(Checked):
    """Takes `Position` to a point, round what is solid. It ends with `Arrived`."""

    x: Number = Number(low=-1e9, high=1e9)
    """The goal, in world pixels. It may be changed on the way."""
    y: Number = Number(low=-1e9, high=1e9)
    """The goal, in world pixels."""
    _: KW_ONLY
    speed: Number = Number(80, low=0, high=1e6)
    """Pixels a second."""

    # What the route was planned for, which is here so that it is saved.
    planned: bool = False
    planned_for: Pair = Pair((0, 0))  # x and y, a tick ago
    last: Pair = Pair((0, 0))  # any difference from this place is a move from outside
    floor: int = 0  # a hash of what is solid
    corner: Pair = Pair((0, 0))  # the first point of its Route
    _internal: ClassVar[tuple[str, ...]] = ("planned", "planned_for", "last", "floor", "corner")

    def _companions(self) -> Bundle:
        return Position(), Facing()


class WalkOptions(TypedDict, total=False):
    """The keywords of `Walk`."""

    speed: float


@dataclass
class Route:
    """The rest of a `Walk`. The engine adds and removes it; a game only reads it."""

    points: list[tuple[float, float]] = field(default_factory=list)
    """The corners still to come and then the end, in world pixels."""


@dataclass(frozen=True)
class Arrived:
    """The event for a `Walk` having ended."""

    entity: int
    """Who walked."""
    reached: bool = True
    """False if the goal could not be reached, so that it stopped at the nearest place."""
