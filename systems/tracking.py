"""The rule for Camera.follow."""

from tickwork.components import Position
from tickwork.display.camera import Camera, followed, pursue
from tickwork.ecs.table import Table


def track(table: Table, camera: Camera, dt: float) -> None:
    """Move the camera after its entity. Once that is gone, the camera stays where it is."""
    entity = followed(camera)
    if entity is not None and (position := table.find(entity, Position)):
        jumped = bool(table.pool.column(Position).fresh[table.rows[entity]])
        pursue(camera, (position.x, position.y), dt, jumped=jumped)
    else:
        pursue(camera, None, dt, jumped=False)
