"""`Actor` and `Selected`: clickable entities, and the one that the player controls."""

from dataclasses import KW_ONLY, dataclass
from typing import ClassVar, Literal

from tickwork.components.actors.facing import Facing
from tickwork.components.position import Position
from tickwork.ecs.bundles import Bundle
from tickwork.ecs.fields import Name, Number, Pair
from tickwork.ecs.packed import Checked


class Actor(Checked):
    """Has a name, wears a costume, and notices the pointer on its `Sprite`, `Text` or `Hitbox`."""

    name: Name = Name()
    """What to call it on screen."""
    _: KW_ONLY
    clickable: bool = True
    """While False, the pointer passes through it."""
    costume: Name = Name("")
    """A prefix: with "battle", the animation "walk" plays "battle_walk" if the sheet has it."""
    hotspot: bool = False
    """Whether it can be pointed at even while its sprite or text is unseen."""
    hovered: bool = False
    """Read it: whether the pointer is on it."""

    _outputs: ClassVar[tuple[str, ...]] = ("hovered",)

    def _companions(self) -> Bundle:
        return Position(), Facing()


class Selected(Checked):
    """Marks the player's actor. Adding it to one entity takes it from any other."""

    _: KW_ONLY
    speed: Number = Number(80, low=0, high=1e6)
    """Pixels a second. A `Platformer` goes at its own `run_speed`."""
    steer: bool = True
    """Whether clicks, the arrow keys and the pad move it."""
    track: bool = True
    """Whether the camera follows it, and the game goes with it to another room."""

    # A steered body's velocity, kept here between ticks so that it stops when the steering does.
    gait: Pair = Pair((0, 0))
    _internal: ClassVar[tuple[str, ...]] = ("gait",)

    def _companions(self) -> Bundle:
        return Position(), Facing()


@dataclass(frozen=True)
class Hovered:
    """The event for the pointer coming on to an actor."""

    entity: int
    """The actor."""


@dataclass(frozen=True)
class Unhovered:
    """The event for the pointer leaving an actor."""

    entity: int
    """The actor."""


@dataclass(frozen=True)
class Clicked:
    """The event for a mouse button going down on an actor."""

    entity: int
    """The actor."""
    button: Literal["left", "middle", "right"]
    """"left", "middle" or "right"."""
    point: tuple[float, float]
    """Where the pointer was, in world pixels; for an `Overlay`, in screen pixels."""
