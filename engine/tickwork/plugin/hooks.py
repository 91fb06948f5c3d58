"""Where built-in plugins take part in ticks, changes of room and saves."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from tickwork.ecs.table import Table
from tickwork.plugin.protocols import RoomLike
from tickwork.state.parts import Part


class Move(NamedTuple):
    """An entity that is about to change room."""

    entity: int
    party: list[int]
    """It, and all that goes with it."""
    source: RoomLike
    target: RoomLike


class Hierarchy(NamedTuple):
    """Who is attached to whom. By default no one is."""

    parent: Callable[[Table, int], int] = lambda _table, _entity: 0
    """An entity's living parent, or 0."""
    children: Callable[[Table, int], list[int]] = lambda _table, _entity: []
    family: Callable[[Table, list[int]], list[int]] = lambda _table, entities: entities
    """Some entities, and all that is below them."""


@dataclass
class Hooks:
    """A resource. Plugins add to its lists, and the loop and the rooms call what is in them."""

    parts: dict[str, Part] = field(default_factory=dict)
    """The game's saved state, beyond its rooms and the user's resources, by name."""

    between_ticks: list[Callable[[], None]] = field(default_factory=list)
    """Called before a tick, before each save or change of room that it asked for, and after it."""
    this_tick: list[Callable[[], None]] = field(default_factory=list)
    """Called once after this tick's Reap, before whatever the game has asked for."""

    hierarchy: Hierarchy = field(default_factory=Hierarchy)
    """A child changes room with its parent, and never without."""
    partners: list[Callable[[Table, int], list[int]]] = field(default_factory=list)
    """Gives the entities that change room with one, unless a parent holds any of them back."""
    followers: list[Callable[[Table, list[int]], list[int]]] = field(default_factory=list)
    """Gives the entities that always change room with some others."""
    forwarded: list[type] = field(default_factory=list)
    """The types of event that, while unread, follow their `entity` to another room."""
    leads: list[Callable[[Table, int], bool]] = field(default_factory=list)
    """Says whether the game goes where `game.move` takes this entity."""
    move_checks: list[Callable[[Table, int, str], None]] = field(default_factory=list)
    """Raises if `game.move` must not take an entity to a room."""
    moving: list[Callable[[Move], None]] = field(default_factory=list)
    gathering: list[Callable[[], None]] = field(default_factory=list)
    """Called before a tick, on a change of room and before a removal, to `bring` entities."""

    entered: list[Callable[[RoomLike], None]] = field(default_factory=list)
    left: list[Callable[[RoomLike], None]] = field(default_factory=list)
    removed: list[Callable[[RoomLike], None]] = field(default_factory=list)
