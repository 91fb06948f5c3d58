"""The rule for a camera or a viewport that follows an entity."""

from collections.abc import Sequence

from tickwork.components import Attached, Position, Selected
from tickwork.components.attachments.hierarchy import hierarchy
from tickwork.components.graphics.viewpoint import Viewpoint, cut, followed, pursue
from tickwork.core.checks import Point
from tickwork.ecs.table import Table


def track(table: Table, view: Viewpoint, dt: float) -> None:
    """Move a view after its entity. Once that is gone, the view stays where it is."""
    pursue(view, _place(table, followed(view)), dt)


def awaited(table: Table, view: Viewpoint) -> Point | None:
    """Where a view is about to cut to, if it is."""
    following = None if view._arrived else view._following
    return _goal(table, view, following.entity) if following else None


def awaited_by_camera(table: Table, camera: Viewpoint) -> Point | None:
    """The same, or the selected actor that a camera is about to take up."""
    if Selected in table.pool.columns and (actors := table.select(Selected, Position)).count:
        actor = int(actors.ids[-1])
        if actor != followed(camera) and table.fetch(actor, Selected).track:
            return _goal(table, camera, actor)
    return awaited(table, camera)


def cut_if_teleported(table: Table, view: Viewpoint, rows: Sequence[int]) -> None:
    """Cut if the followed entity, or one that it is attached to, is in these rows."""
    entity, seen = followed(view), set()
    while entity in table.rows and entity not in seen:
        if table.rows[entity] in rows:
            cut(view)
            return
        seen.add(entity)
        link = table.find(entity, Attached)
        entity = link.parent if link else None


def _goal(table: Table, view: Viewpoint, entity: int | None) -> Point | None:
    if (place := _place(table, entity)) is None:
        return None
    x, y = wish.offset if (wish := view._following) else (0, 0)
    return place[0] + x, place[1] + y


def _place(table: Table, entity: int | None) -> Point | None:
    if entity is None or not (position := table.find(entity, Position)):
        return None
    if Attached in table.archetype_of(entity).types:
        x, y, *_ = hierarchy(table).positions(table.rows_of([entity]))[0].tolist()
        return x, y
    return position.x, position.y
