"""Drag and drop: what the player can pick up, where it can go, and the events."""

from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from tickwork.components.position import Position
from tickwork.ecs.bundles import Bundle
from tickwork.ecs.fields import Number, OptionalEntity, Pair
from tickwork.ecs.packed import Checked


class Draggable(Checked):
    """Lets the player drag an entity by its sprite, text or hitbox, or a group by any member."""

    _: KW_ONLY
    enabled: bool = True
    """While False, the pointer passes through it. Clearing it cancels a drag."""
    threshold: Number = Number(4, low=0)
    """Screen pixels that a press must travel to be a drag and not a click. 0 picks up at once."""
    lift: Number = Number(1000)
    """Added to `Position.z` while it is dragged, unless it is a body that is pulled."""
    focusable: bool = False
    """Whether the arrow keys and the pad can choose it, pick it up and drop it too."""
    hovered: bool = False
    """Read it: whether the pointer is on it, or the keys have chosen it."""

    pressed: bool = False  # whether the button is down on it, with no drag yet
    chosen: bool = False  # whether it is hovered by the keys
    pointer: Pair = Pair((0, 0))  # on the screen, when it was pressed or chosen
    grab: Pair = Pair((0, 0))  # the point that is held, in its own unturned and unscaled pixels

    _outputs: ClassVar[tuple[str, ...]] = ("hovered",)
    _internal: ClassVar[tuple[str, ...]] = ("pressed", "chosen", "pointer", "grab")

    def _companions(self) -> Bundle:
        return (Position(),)


class DropTarget(Checked):
    """Marks an entity that a `Draggable` can be dropped on, and is pointed at as that is."""

    _: KW_ONLY
    enabled: bool = True
    """While False, a drop passes through it."""

    def _companions(self) -> Bundle:
        return (Position(),)


class Dragged(Checked):
    """The engine gives this to a `Draggable` for as long as the player is dragging it."""

    _: KW_ONLY
    target: OptionalEntity = OptionalEntity(None)
    """The `DropTarget` that it is over, or None."""
    origin: Pair = Pair((0, 0))
    """The x and y that it was picked up from: of its `Attached`, or else of its `Position`."""

    by_keys: bool = False
    depths: Pair = Pair((0, 0))  # its z before it was lifted, and after

    _internal: ClassVar[tuple[str, ...]] = ("by_keys", "depths")


@dataclass(frozen=True)
class PickedUp:
    """The event for a drag beginning."""

    entity: int
    """The `Draggable`."""


@dataclass(frozen=True)
class Dropped:
    """The event for a drag ending, by a drop or by being cancelled."""

    entity: int
    """The `Draggable`."""
    target: int | None
    """The `DropTarget` that it was dropped on. None if there was none, or it was cancelled."""
    origin: tuple[float, float]
    """As in `Dragged`: where to put it back."""
