"""A warning for what cannot be drawn, or collide, because it has no `Position`."""

import warnings
from collections.abc import Sequence

from tickwork.components import Body, Emitter, Light, Position, Sprite, Stroke, Text, Tilemap, Trail
from tickwork.ecs.table import Table
from tickwork.render.scene import Shown, Source

_WITHOUT = (Position,)


class Unplaced(Source):
    """Warns once for each type in a game."""

    def __init__(self) -> None:
        self._unwarned: tuple[type, ...] = (
            Sprite,
            Text,
            Tilemap,
            Body,
            Stroke,
            Trail,
            Light,
            Emitter,
        )

    def begin(self, rooms: Sequence[Shown]) -> None:
        """Look at the rooms that are being drawn."""
        for room in rooms:
            if room.table.select(without=_WITHOUT).count:
                self._check(room.table)

    def _check(self, table: Table) -> None:
        for cls in self._unwarned:
            selection = table.select(cls, without=_WITHOUT)
            if not selection.count:
                continue
            ids = selection.ids
            if cls is Sprite:
                ids = ids[table.data(Sprite)["visible"][selection.ordered]]
            shown = (e for e in ids.tolist() if getattr(table.fetch(e, cls), "visible", True))
            if entity := next(shown, None):
                self._unwarned = tuple(each for each in self._unwarned if each is not cls)
                result = "meets nothing" if cls is Body else "is not drawn"
                warnings.warn(
                    f"entity {entity} has a {cls.__name__} but no Position, so it {result}",
                    stacklevel=2,
                )
