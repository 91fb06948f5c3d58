"""Warnings for queries that can never match, because a component is missing."""

import warnings

from tickwork.components import Body, Hitbox, Terrain, Tilemap
from tickwork.ecs.table import Table


class MissingComponents:
    """Warns once for a type, and never for one that has had the component, as games remove it."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._outlined: set[type] = set()
        self._solid: set[type] = set()

    def check_outlines(self, kind: type) -> None:
        """For a type that was given to `overlaps`."""
        if kind in self._outlined or not self._table.select(kind).count:
            return
        self._outlined.add(kind)
        if self._ever(kind, Hitbox, Body):
            return
        name = kind.__name__
        if self._ever(kind, Tilemap, Terrain):
            advice = (
                f"physics.overlaps does not look at tiles or terrain, so it finds no {name}: "
                "give the other entity Body(mass=0, sensor=True), and ask "
                f"physics.contacts(Other, {name})"
            )
        else:
            advice = (
                f"no {name} has a Hitbox or a Body, so physics.overlaps finds none: "
                "spawn it with Hitbox(), or Hitbox(shape)"
            )
        warnings.warn(advice, stacklevel=4)

    def passed(self, a: object, b: object) -> bool:
        """Whether `check_bodies` has no more to say of two classes."""
        try:
            return a in self._solid and b in self._solid
        except TypeError:  # an instance given for a class is seldom hashable
            return False

    def check_bodies(self, kind: type) -> None:
        """For a type that was given to `contacts`, `touching` or `separations`."""
        if kind in self._solid or not self._table.select(kind).count:
            return
        self._solid.add(kind)
        if self._ever(kind, Hitbox) and not self._ever(kind, Body, Tilemap, Terrain):
            warnings.warn(
                f"no {kind.__name__} has a Body, so it has no contacts: for a Hitbox, use "
                "physics.overlaps(A, B).pairs()",
                stacklevel=4,
            )

    def _ever(self, kind: type, *others: type) -> bool:
        return any(self._table.select(kind, other).archetypes for other in others)
