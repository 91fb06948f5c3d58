"""The built-in components: data and its validation, no behaviour."""

from tickwork.components.actors.actor import Actor, Clicked, Hovered, Selected, Unhovered
from tickwork.components.actors.chase import Chase
from tickwork.components.actors.draggable import Draggable, Dragged, Dropped, DropTarget, PickedUp
from tickwork.components.actors.facing import Facing
from tickwork.components.actors.walk import Arrived, Route, Walk
from tickwork.components.animation import Animation, AnimationEnded, AnimationEvent
from tickwork.components.attachments.attached import Attached
from tickwork.components.attachments.children import Children
from tickwork.components.attachments.group import Group
from tickwork.components.axis_lock import AxisLock
from tickwork.components.body import Body
from tickwork.components.fades.fade import Fade, FadeEnded
from tickwork.components.gameplay.offscreen import Offscreen
from tickwork.components.gameplay.preferences import Preferences
from tickwork.components.gameplay.resized import Resized
from tickwork.components.gameplay.rooms import Global, RoomEntered, RoomLeft
from tickwork.components.gameplay.saving import SaveFailed
from tickwork.components.gameplay.sound import Sound
from tickwork.components.gameplay.timing import Expired, KillAtRest, Lifetime, Timer
from tickwork.components.graphics.effect import Effect, ScreenEffect
from tickwork.components.graphics.emitter import Emitter
from tickwork.components.graphics.light import Light, Shadow
from tickwork.components.graphics.lines import Stroke, Trail
from tickwork.components.graphics.nine_slice import NineSlice
from tickwork.components.graphics.placement import ClipRect, Overlay, Parallax
from tickwork.components.graphics.text import Text
from tickwork.components.graphics.viewport import ShownIn, Viewport
from tickwork.components.ground.terrain import Terrain
from tickwork.components.ground.tilemap import Tile, Tilemap
from tickwork.components.joints.drag_joint import DragJoint
from tickwork.components.joints.hinge import Hinge
from tickwork.components.joints.joint import JointBroke
from tickwork.components.joints.rope import Rope
from tickwork.components.joints.slider import Slider
from tickwork.components.joints.spring import Spring
from tickwork.components.killed import Immortal, Killed
from tickwork.components.physics.attractor import Attractor
from tickwork.components.physics.explosion import Explosion
from tickwork.components.physics.force import Force, Inertia
from tickwork.components.physics.hitbox import Hitbox
from tickwork.components.physics.swept import Swept
from tickwork.components.physics.water import Water
from tickwork.components.physics.wind import Wind
from tickwork.components.platformer.platformer import Platformer
from tickwork.components.position import Position
from tickwork.components.sprite import Sprite
from tickwork.components.story.choices import Choices, Chosen
from tickwork.components.story.cutscene import Cutscene, CutsceneEnded
from tickwork.components.story.inventory import Inventory
from tickwork.components.story.step import Step
from tickwork.components.story.text_box import Dismissed, TextBox
from tickwork.components.story.topics import Topics
from tickwork.components.values.final import seal
from tickwork.components.values.shapes import Box, Circle, Polygon
from tickwork.components.velocity import Velocity

__all__ = [
    "Actor",
    "Animation",
    "AnimationEnded",
    "AnimationEvent",
    "Arrived",
    "Attached",
    "Attractor",
    "AxisLock",
    "Body",
    "Box",
    "Chase",
    "Children",
    "Choices",
    "Chosen",
    "Circle",
    "Clicked",
    "ClipRect",
    "Cutscene",
    "CutsceneEnded",
    "Dismissed",
    "DragJoint",
    "Draggable",
    "Dragged",
    "DropTarget",
    "Dropped",
    "Effect",
    "Emitter",
    "Expired",
    "Explosion",
    "Facing",
    "Fade",
    "FadeEnded",
    "Force",
    "Global",
    "Group",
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
    "NineSlice",
    "Offscreen",
    "Overlay",
    "Parallax",
    "PickedUp",
    "Platformer",
    "Polygon",
    "Position",
    "Preferences",
    "Resized",
    "RoomEntered",
    "RoomLeft",
    "Rope",
    "Route",
    "SaveFailed",
    "ScreenEffect",
    "Selected",
    "Shadow",
    "ShownIn",
    "Slider",
    "Sound",
    "Spring",
    "Sprite",
    "Step",
    "Stroke",
    "Swept",
    "Terrain",
    "Text",
    "TextBox",
    "Tile",
    "Tilemap",
    "Timer",
    "Topics",
    "Trail",
    "Unhovered",
    "Velocity",
    "Viewport",
    "Walk",
    "Water",
    "Wind",
]

# A Timer's subclasses tick, and the other two also serve as resources, which a base class finds.
seal(globals()[name] for name in __all__ if name not in ("Timer", "Inventory", "Topics"))
