"""The kinds of joint, and finding them in a room."""

from collections.abc import Callable, Iterator, Mapping
from types import MappingProxyType
from typing import Any

from tickwork.components import Hinge, Rope, Slider, Spring
from tickwork.components.joints.joint import Joint
from tickwork.ecs.table import Table
from tickwork.physics.joints import hinge, rope, slider, spring
from tickwork.physics.joints.ends import End, Piece

KINDS: Mapping[type[Joint], Callable[[Any, End, End], list[Piece]]] = MappingProxyType(
    {Spring: spring.pieces, Rope: rope.pieces, Slider: slider.pieces, Hinge: hinge.pieces}
)
"""For each, what turns it into constraints. The first of those is the one that bears its load."""


def joints_in(table: Table) -> Iterator[tuple[int, Joint]]:
    """Each living joint, with its entity."""
    for kind in KINDS:
        for entity in table.select(kind).ids.tolist():
            yield entity, table.fetch(entity, kind)


def any_joints(table: Table) -> bool:
    """Whether a room has a living joint."""
    return any(table.select(kind).count for kind in KINDS)


def any_marked(table: Table) -> bool:
    """Whether a joint has come, gone or changed since the simulation last looked."""
    return any(map(table.changed.get, KINDS))
