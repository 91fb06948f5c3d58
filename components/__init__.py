"""The built-in components: data and its validation, no behaviour."""

from tickwork.components.actor import Actor, Clicked, Hovered, Selected, Unhovered
from tickwork.components.attractor import Attractor
from tickwork.components.body import Body
from tickwork.components.box_style import BoxStyle
from tickwork.components.choices import Choices, Chosen
from tickwork.components.cutscene import Cutscene, CutsceneEnded
from tickwork.components.emitter import Emitter
from tickwork.components.explosion import Explosion
from tickwork.components.facing import Facing
from tickwork.components.fade import Fade, FadeEnded
from tickwork.components.force import Force, Inertia
from tickwork.components.hinge import Hinge
from tickwork.components.hitbox import Hitbox
from tickwork.components.inventory import Inventory
from tickwork.components.joint import JointBroke
from tickwork.components.light import Effect, Light, Shadow
from tickwork.components.motion import Attached, AxisLock, Position, Velocity
from tickwork.components.offscreen import Offscreen
from tickwork.components.placement import ClipRect, Overlay, Parallax
from tickwork.components.platformer import Platformer
from tickwork.components.rooms import Global, RoomEntered, RoomLeft
from tickwork.components.rope import Rope
from tickwork.components.saving import SaveFailed
from tickwork.components.sealing import seal
from tickwork.components.shapes import Box, Circle, Polygon
from tickwork.components.slider import Slider
from tickwork.components.sound import Sound
from tickwork.components.spring import Spring
from tickwork.components.sprite import Animation, AnimationEnded, Sprite
from tickwork.components.step import Step
from tickwork.components.terrain import Terrain
from tickwork.components.text import Text
from tickwork.components.text_box import Dismissed, TextBox
from tickwork.components.tilemap import Tile, Tilemap
from tickwork.components.timing import KillAtRest, Lifetime, Timer
from tickwork.components.topics import Topics
from tickwork.components.walk import Arrived, Route, Walk
from tickwork.components.water import Water
from tickwork.components.wind import Wind
from tickwork.ecs.markers import Immortal, Killed

__all__ = [
    "Actor",
    "Animation",
    "AnimationEnded",
    "Arrived",
    "Attached",
    "Attractor",
    "AxisLock",
    "Body",
    "Box",
    "BoxStyle",
    "Choices",
    "Chosen",
    "Circle",
    "Clicked",
    "ClipRect",
    "Cutscene",
    "CutsceneEnded",
    "Dismissed",
    "Effect",
    "Emitter",
    "Explosion",
    "Facing",
    "Fade",
    "FadeEnded",
    "Force",
    "Global",
    "Hinge",
    "Hitbox",
    "Hovered",
    "Immortal",
    "Inertia",
    "Inventory",
    "JointBroke",
    "KillAtRest",
    "Killed",
    "Lifetime",
    "Light",
    "Offscreen",
    "Overlay",
    "Parallax",
    "Platformer",
    "Polygon",
    "Position",
    "RoomEntered",
    "RoomLeft",
    "Rope",
    "Route",
    "SaveFailed",
    "Selected",
    "Shadow",
    "Slider",
    "Sound",
    "Spring",
    "Sprite",
    "Step",
    "Terrain",
    "Text",
    "TextBox",
    "Tile",
    "Tilemap",
    "Timer",
    "Topics",
    "Unhovered",
    "Velocity",
    "Walk",
    "Water",
    "Wind",
]

# A Timer's subclasses tick, and the other two also serve as resources, which a base class finds.
seal(globals()[name] for name in __all__ if name not in ("Timer", "Inventory", "Topics"))
