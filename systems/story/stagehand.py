"""What the story's rules need of the game beyond the current room."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tickwork.components import BoxStyle, Global
from tickwork.ecs.resources import Resources
from tickwork.ecs.table import Table


class Stagehand(NamedTuple):
    """A resource that `Game` fills in, since systems lie below it."""

    resources: Resources
    page: tuple[int, int]
    room_resources: tuple[type, ...]
    """The types of which each room has its own."""
    tables: Callable[[], Iterable[Table]]
    """Every room's."""
    enter: Callable[[str], None]
    move: Callable[[int, str], None]
    at_end: Callable[[Callable[[], None]], None]
    """Does something after Reap, before whatever the game has asked for."""
    staying: Callable[[], bool]
    """Whether the game has asked for no change of room in this tick."""

    def style(self, table: Table, entity: int) -> BoxStyle:
        """An entity's own style, or else the game's."""
        return table.find(entity, BoxStyle) or self.resources.get(BoxStyle) or BoxStyle()


def finish(table: Table, entity: int, cls: type) -> None:
    """Remove a component that has played out, and the entity if it was there for nothing else."""
    table.remove(entity, (cls,))
    if table.archetype_of(entity).types <= {BoxStyle, Global}:
        table.kill(entity)
