"""Tickwork: a 2D Entity-Component-System game engine."""

from tickwork import quiet as _quiet  # noqa: F401 (before anything imports pygame)

# isort: split

from tickwork.audio.audio import Audio
from tickwork.chance import Random
from tickwork.clock.time import Time
from tickwork.components import (
    Animation,
    AnimationEnded,
    Attached,
    Attractor,
    AxisLock,
    Body,
    Box,
    Circle,
    ClipRect,
    Effect,
    Emitter,
    Explosion,
    Fade,
    FadeEnded,
    Force,
    Global,
    Hinge,
    Hitbox,
    Immortal,
    Inertia,
    JointBroke,
    KillAtRest,
    Killed,
    Lifetime,
    Light,
    Offscreen,
    Overlay,
    Parallax,
    Platformer,
    Polygon,
    Position,
    RoomEntered,
    RoomLeft,
    Rope,
    Shadow,
    Slider,
    Sound,
    Spring,
    Sprite,
    Terrain,
    Text,
    Tile,
    Tilemap,
    Timer,
    Velocity,
    Water,
    Wind,
)
from tickwork.content.assets import Assets
from tickwork.content.sheet import Frames
from tickwork.display.camera import Camera
from tickwork.display.canvas import Canvas
from tickwork.display.lighting import Lighting
from tickwork.ecs.bundles import Bundle
from tickwork.ecs.errors import TickworkError, WorldFull
from tickwork.ecs.packed import Packed
from tickwork.ecs.world import World
from tickwork.game import Game
from tickwork.input.input import Input
from tickwork.maps.maps import Level, Maps
from tickwork.physics.contacts import Contact, Hit
from tickwork.physics.joints.chain import chain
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
    "Attractor",
    "Audio",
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
    "Effect",
    "Emitter",
    "Erase",
    "Explosion",
    "Fade",
    "FadeEnded",
    "Force",
    "Frames",
    "Game",
    "Global",
    "Hinge",
    "Hit",
    "Hitbox",
    "Immortal",
    "Inertia",
    "Input",
    "JointBroke",
    "KillAtRest",
    "Killed",
    "Level",
    "Lifetime",
    "Light",
    "Lighting",
    "Maps",
    "Offscreen",
    "Overlay",
    "Packed",
    "Parallax",
    "Physics",
    "PhysicsSolve",
    "Platformer",
    "Polygon",
    "Position",
    "Random",
    "Reap",
    "RoomEntered",
    "RoomLeft",
    "Rope",
    "SaveError",
    "Saves",
    "Shadow",
    "Slider",
    "Slot",
    "Sound",
    "Spring",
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
    "Water",
    "Wind",
    "World",
    "WorldFull",
    "chain",
]
