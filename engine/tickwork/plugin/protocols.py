"""The game and its rooms, as plugins use them. Each protocol but `RoomLike` is a resource."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from tickwork.ecs.events import Events
from tickwork.ecs.table import Table
from tickwork.state.parts import Part

T = TypeVar("T")


class RoomLike(Protocol):
    """A room."""

    name: str
    table: Table
    events: Events
    resources: dict[type, Any]
    parts: dict[str, Part]
    hints: dict[str, Part]
    on_clear: list[Callable[[], None]]


class RoomsLike(Protocol):
    """A game's rooms."""

    @property
    def building(self) -> bool:
        """Whether `build` is still running."""

    @property
    def all(self) -> Mapping[str, RoomLike]:
        """Every room by name."""

    @property
    def current(self) -> RoomLike:
        """The room that ticks."""

    @property
    def shown(self) -> Sequence[RoomLike]:
        """The current room, after those that it is laid over."""

    @property
    def stack(self) -> list[str]:
        """The names of `shown`."""

    @property
    def planned(self) -> list[str]:
        """What `stack` will be once the changes asked for in this tick are made."""

    def get(self, name: str) -> RoomLike:
        """The room of this name, which is made if it is new."""

    def holding(self, entity: int) -> RoomLike | None:
        """The room in which an entity is alive."""

    def equip(self, equip: Callable[[RoomLike], None]) -> None:
        """Call a function with every room, now and as each is made."""

    def bring(self, source: RoomLike, entities: list[int]) -> None:
        """Move entities to the current room at once. A child stays with its parent."""

    def plan_enter(self, name: str) -> Callable[[], None]:
        """Check a change of room, and return what makes it."""


class GameLike(Protocol):
    """A game."""

    @property
    def size(self) -> tuple[int, int]:
        """The picture's width and height."""

    def resource(self, cls: Callable[..., T], /) -> T:
        """The resource of a type."""

    def add_resource(self, *resources: object) -> None:
        """Add resources. A built-in plugin's are not saved, except through `Hooks.parts`."""

    def enter(self, name: str) -> None:
        """Change room when this tick is over."""

    def pop(self) -> None:
        """Take the pushed room away when this tick is over."""

    def move(self, entity: int, room: str) -> None:
        """Take an entity to a room when this tick is over."""
