"""The kinds of joint, and finding them in a room."""

from collections.abc import Iterator

from tickwork.components import DragJoint, Hinge, Rope, Slider, Spring
from tickwork.components.joints.joint import Joint
from tickwork.ecs.table import Table

KINDS: tuple[type[Joint], ...] = Spring, Rope, Slider, Hinge, DragJoint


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
