"""The rule for Camera.follow."""

from collections.abc import Sequence

from tickwork.components import Attached, Position, Selected
from tickwork.components.attachments.hierarchy import hierarchy
from tickwork.core.checks import Point
from tickwork.ecs.table import Table
from tickwork.render.camera import Camera, cut, followed, pursue


def track(table: Table, camera: Camera, dt: float) -> None:
    """Move the camera after its entity. Once that is gone, the camera stays where it is."""
    pursue(camera, _place(table, followed(camera)), dt)


def awaited(table: Table, camera: Camera) -> Point | None:
    """Where a camera is about to cut to, if it is."""
    entity, wish = None if camera._arrived else followed(camera), camera._following
    if Selected in table.pool.columns and (actors := table.select(Selected, Position)).count:
        actor = int(actors.ids[-1])
        if actor != followed(camera) and table.fetch(actor, Selected).track:
            entity = actor
    if (place := _place(table, entity)) is None:
        return None
    x, y = wish.offset if wish else (0, 0)
    return place[0] + x, place[1] + y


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


def _place(table: Table, entity: int | None) -> Point | None:
    if entity is None or not (position := table.find(entity, Position)):
        return None
    if Attached in table.archetype_of(entity).types:
        x, y, *_ = hierarchy(table).positions(table.rows_of([entity]))[0].tolist()
        return x, y
    return position.x, position.y
