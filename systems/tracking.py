"""The rule for Camera.follow."""

from collections.abc import Sequence

from tickwork.components import Attached, Position, Selected
from tickwork.display.camera import Camera, cut, followed, pursue
from tickwork.ecs.checks import Point
from tickwork.ecs.table import Table


def track(table: Table, camera: Camera, dt: float) -> None:
    """Move the camera after its entity. Once that is gone, the camera stays where it is."""
    entity = followed(camera)
    position = None if entity is None else table.find(entity, Position)
    pursue(camera, (position.x, position.y) if position else None, dt)


def awaited(table: Table, camera: Camera) -> Point | None:
    """Where a camera is about to cut to, if it is."""
    entity, wish = None if camera._arrived else followed(camera), camera._following
    if Selected in table.pool.columns and (actors := table.select(Selected, Position)).count:
        actor = int(actors.ids[-1])
        if actor != followed(camera) and table.fetch(actor, Selected).track:
            entity = actor
    if entity is None or not (position := table.find(entity, Position)):
        return None
    x, y = wish.offset if wish else (0, 0)
    return position.x + x, position.y + y


def cut_if_teleported(table: Table, camera: Camera, rows: Sequence[int]) -> None:
    """Cut if the followed entity, or one that it is attached to, is in these rows."""
    entity, seen = followed(camera), set()
    while entity in table.rows and entity not in seen:
        if table.rows[entity] in rows:
            cut(camera)
            return
        seen.add(entity)
        link = table.find(entity, Attached)
        entity = link.parent if link else None
