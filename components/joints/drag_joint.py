"""`DragJoint`: what other engines call a mouse joint."""

from dataclasses import dataclass

from tickwork.components.joints.joint import Joint


@dataclass(kw_only=True)
class DragJoint(Joint):
    """Pulls a dragged body `a` to the point `b`, with too little force to go through a wall.

    The engine spawns one for a `Draggable` body, and kills it when the drag ends.
    """
