"""The built-in components: data and its validation, no behaviour."""

from tickwork.components.body import Body
from tickwork.components.emitter import Emitter
from tickwork.components.force import Force, Inertia
from tickwork.components.hitbox import Hitbox
from tickwork.components.motion import Attached, AxisLock, Position, Velocity
from tickwork.components.offscreen import Offscreen
from tickwork.components.placement import ClipRect, Overlay, Parallax
from tickwork.components.rooms import RoomEntered, RoomLeft
from tickwork.components.shapes import Box, Circle, Polygon
from tickwork.components.sprite import Animation, AnimationEnded, Sprite
from tickwork.components.terrain import Terrain
from tickwork.components.text import Text
from tickwork.components.tilemap import Tile, Tilemap
from tickwork.components.timing import KillAtRest, Lifetime, Timer
from tickwork.ecs.markers import Immortal, Killed

__all__ = [
    "Animation",
    "AnimationEnded",
    "Attached",
    "AxisLock",
    "Body",
    "Box",
    "Circle",
    "ClipRect",
    "Emitter",
    "Force",
    "Hitbox",
    "Immortal",
    "Inertia",
    "KillAtRest",
    "Killed",
    "Lifetime",
    "Offscreen",
    "Overlay",
    "Parallax",
    "Polygon",
    "Position",
    "RoomEntered",
    "RoomLeft",
    "Sprite",
    "Terrain",
    "Text",
    "Tile",
    "Tilemap",
    "Timer",
    "Velocity",
]
