"""Tickwork: a 2D Entity-Component-System game engine."""

from tickwork import quiet as _quiet  # noqa: F401 (before anything imports pygame)

# isort: split

from tickwork.chance import Random
from tickwork.clock.time import Time
from tickwork.components import (
    Animation,
    AnimationEnded,
    Attached,
    AxisLock,
    Body,
    Box,
    Circle,
    ClipRect,
    Emitter,
    Force,
    Hitbox,
    Immortal,
    Inertia,
    KillAtRest,
    Killed,
    Lifetime,
    Offscreen,
    Overlay,
    Parallax,
    Polygon,
    Position,
    RoomEntered,
    RoomLeft,
    Sprite,
    Terrain,
    Text,
    Tile,
    Tilemap,
    Timer,
    Velocity,
)
from tickwork.content.assets import Assets
from tickwork.content.sheet import Frames
from tickwork.display.camera import Camera
from tickwork.display.canvas import Canvas
from tickwork.ecs.bundles import Bundle
from tickwork.ecs.errors import TickworkError, WorldFull
from tickwork.ecs.packed import Packed
from tickwork.ecs.world import World
from tickwork.game import Game
from tickwork.input.input import Input
from tickwork.physics.contacts import Contact, Hit
from tickwork.physics.physics import Physics
from tickwork.state.saves import Saves, Slot
from tickwork.state.schema import SaveError
from tickwork.systems import AnimTick, Calc, Draw, Erase, PhysicsSolve, Reap, Update

__all__ = [
    "AnimTick",
    "Animation",
    "AnimationEnded",
    "Assets",
    "Attached",
    "AxisLock",
    "Body",
    "Box",
    "Bundle",
    "Calc",
    "Camera",
    "Canvas",
    "Circle",
    "ClipRect",
    "Contact",
    "Draw",
    "Emitter",
    "Erase",
    "Force",
    "Frames",
    "Game",
    "Hit",
    "Hitbox",
    "Immortal",
    "Inertia",
    "Input",
    "KillAtRest",
    "Killed",
    "Lifetime",
    "Offscreen",
    "Overlay",
    "Packed",
    "Parallax",
    "Physics",
    "PhysicsSolve",
    "Polygon",
    "Position",
    "Random",
    "Reap",
    "RoomEntered",
    "RoomLeft",
    "SaveError",
    "Saves",
    "Slot",
    "Sprite",
    "Terrain",
    "Text",
    "TickworkError",
    "Tile",
    "Tilemap",
    "Time",
    "Timer",
    "Update",
    "Velocity",
    "World",
    "WorldFull",
]
